"""The living hierarchy: who exists, and who is under whom."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any, TypeVar, cast

import networkx as nx

from ...beliefs.body import Body
from ...traces.journal import STORE, Kind
from .agent import Agent
from .manager import Manager
from .roles import Hierarchy, Role
from .rules import Module
from .unit_agent import UnitAgent

if TYPE_CHECKING:
    from .world import World

A = TypeVar("A", bound=Agent)


class Organisation:
    def __init__(self, world: World, hierarchy: Hierarchy) -> None:
        self._world, self.hierarchy = world, hierarchy
        self.managers: dict[str, Manager] = {}
        """Parents before their children."""
        self.units: dict[int, UnitAgent] = {}
        self._graph: nx.Graph[str] = nx.Graph()
        self._graph.add_node(STORE)
        self._routes: dict[tuple[str, str], tuple[Manager, ...]] = {}
        self._channels: dict[str, list[Agent]] = defaultdict(list)
        self._unfinished: dict[int, UnitAgent] = {}
        self._retiring: list[Manager] = []

    def found(self) -> None:
        for role in self.hierarchy.managers.values():
            if not role.spawned:
                self.spawn(role.name, role.name, self.managers.get(role.parent or ""))

    def update(self) -> None:
        """Births and deaths, which happen only here, between steps."""
        senses = self._world.senses
        while self._retiring:
            self._dissolve(self._retiring.pop())
        for body in senses.lost:
            self._bury(self.units[body.id])
        for body in senses.born:
            self._launch(body)
        if len(senses.events) > 1 or senses.now % 4 == 0:  # A morph can end with no event.
            for agent in [agent for agent in self._unfinished.values() if agent.body.completed]:
                self._bury(agent)
                self._launch(agent.body)

    def listeners(self, channel: str) -> list[Agent]:
        return self._channels[channel]

    def links_between(self, one: Manager, other: Manager | None) -> tuple[Manager, ...]:
        """The managers whose upward links join two managers, or one and the store, in order."""
        ends = one.name, other.name if other else STORE
        if ends not in self._routes:
            path: list[str] = nx.shortest_path(self._graph, *ends)
            top = min(path, key=lambda name: self._graph.nodes[name].get("depth", 0))
            self._routes[ends] = tuple(self.managers[name] for name in path if name != top)
        return self._routes[ends]

    # Managers

    def spawn(self, role_name: str, name: str, parent: Manager | None) -> Manager:
        role = self.hierarchy.managers[role_name]
        stem, copies = name, 1
        while name in self.managers:
            name = f"{stem} {(copies := copies + 1)}"
        manager = self._make(role, Manager, name, role)
        self.managers[name] = manager
        self._attach(manager, parent)
        self._enrol(manager)
        return manager

    def retire(self, manager: Manager) -> None:
        if not manager.retiring:
            manager.retiring = True
            self._retiring.append(manager)

    def _attach(self, manager: Manager, parent: Manager | None) -> None:
        manager.parent = parent
        above = parent.name if parent else STORE
        self._graph.add_node(manager.name, depth=self._graph.nodes[above].get("depth", 0) + 1)
        self._graph.add_edge(manager.name, above)
        if parent:
            parent.managers.append(manager)

    def _dissolve(self, manager: Manager) -> None:
        self._graph.remove_node(manager.name)
        self._routes.clear()
        del self.managers[manager.name]
        if manager.parent:
            manager.parent.managers.remove(manager)
        for orphan in manager.managers:
            self._attach(orphan, manager.parent)
            self._announce(orphan)
        for unit in list(manager.units.values()):
            self.send_home(unit)
        self._strike_off(manager)

    # Units

    def move(self, unit: UnitAgent, to: Manager | None) -> None:
        """The unit gives up its old job."""
        if unit.alive and unit.parent is not to:
            self._place(unit, to)
            self._announce(unit)
        unit.forget_job()
        unit.assigned = None
        unit.mailbox.clear()

    def send_home(self, unit: UnitAgent) -> None:
        self.move(unit, self._home_of(unit.role))

    def _home_of(self, role: Role) -> Manager | None:
        name = role.parent
        while name and name not in self.managers:
            name = self.hierarchy.managers[name].parent
        return self.managers[name] if name else None

    def _place(self, unit: UnitAgent, parent: Manager | None) -> None:
        if unit.parent:
            del unit.parent.units[unit.unit_id]
        unit.parent = parent
        if parent:
            parent.units[unit.unit_id] = unit
            unit.link = parent.role.unit_link

    def _launch(self, body: Body) -> None:
        roles = self.hierarchy.finished if body.completed else self.hierarchy.unfinished
        role = roles[body.kind]
        agent = self._make(role, UnitAgent, role, body)
        self.units[body.id] = agent
        if not body.completed:
            self._unfinished[body.id] = agent
        self._place(agent, self._home_of(role))
        self._enrol(agent)
        if agent.parent:
            agent.parent.wake_in(0)

    def _bury(self, unit: UnitAgent) -> None:
        del self.units[unit.unit_id]
        self._unfinished.pop(unit.unit_id, None)
        if unit.parent:
            del unit.parent.units[unit.unit_id]
        self._strike_off(unit)

    # Both

    def _make(self, role: Role, plain: type[A], *arguments: Any) -> A:
        """If the role's class cannot be made, a plain agent with no rules keeps its place."""
        try:
            return cast(type[A], role.agent_class)(self._world, *arguments)
        except Exception as error:
            self._world.supervisor.record(role.name, error)
            agent = plain(self._world, *arguments)
            agent.program = Module(role.name)
            return agent

    def _enrol(self, agent: Agent) -> None:
        for channel in agent.channels:
            self._channels[channel].append(agent)
        self._announce(agent)
        self._world.supervisor.start(agent)
        agent.wake_in(0)

    def _announce(self, agent: Agent) -> None:
        parent = agent.parent.name if agent.parent else ""
        claim = type(agent).__name__
        self._world.journal.note(
            Kind.BIRTH, agent.name, parent, claim, agent.role.name, unit=agent.unit_id
        )

    def _strike_off(self, agent: Agent) -> None:
        agent.alive = False
        for channel in agent.channels:
            self._channels[channel].remove(agent)
        self._world.journal.note(Kind.DEATH, agent.name, agent.name, "ended", unit=agent.unit_id)
        agent.remove()
