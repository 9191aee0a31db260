"""The living hierarchy: who exists, and who is under whom."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mesa.agent import Agent as MesaAgent

from ...beliefs.body import Body
from ...game.errors import InputError
from ...game.names import Names
from ...traces.journal import Kind
from .agent import Agent
from .mail import Mood
from .manager import Manager
from .rejoining import with_rejoining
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
        self.roles = dict(hierarchy.roles)
        """The file's, and those of the managers that were spawned from a class."""
        self.parents = {name: role.parent for name, role in self.roles.items()}
        """Each role's parent, which an event can change."""
        self._heirs: dict[str, str] = {}
        self._roles_of_classes: dict[type, Role] = {}
        self._routes: dict[tuple[Manager | None, Manager | None], tuple[Manager, ...]] = {}
        self._channels: dict[str, list[Agent]] = defaultdict(list)
        self._unfinished: dict[int, UnitAgent] = {}
        self._retiring: list[Manager] = []

    def found(self) -> None:
        for role in self.hierarchy.managers.values():
            if not role.spawned:
                self._start(role, role.name, self.managers.get(role.parent or ""), {})

    def update(self) -> None:
        """Launch and bury the units' agents, which happens only here, between steps."""
        senses = self._world.senses
        while self._retiring:
            self.dissolve(self._retiring.pop())
        for body in senses.lost:
            self._bury(self.units[body.id])
        for body in senses.born:
            self._launch(body)
        # A morph can end with no event.
        if self._unfinished and (senses.eventful_at == senses.now or senses.now % 4 == 0):
            for agent in [agent for agent in self._unfinished.values() if agent.body.completed]:
                self.relaunch(agent)

    def listeners(self, channel: str) -> list[Agent]:
        return self._channels[channel]

    def links_between(self, one: Manager | None, other: Manager | None) -> tuple[Manager, ...]:
        """Returns the managers whose upward links join two, in order. None is the store."""
        if (one, other) not in self._routes:
            up, down = _chain(one), _chain(other)
            while up and down and up[-1] is down[-1]:
                del up[-1], down[-1]
            self._routes[one, other] = (*up, *reversed(down))
        return self._routes[one, other]

    def living(self, name: str | None) -> Manager | None:
        """Returns the manager of that name or else, while there is none, whoever stands in."""
        for _ in self.parents:
            if not name or name in self.managers:
                break
            name = self._heirs.get(name) or self.parents.get(name)
        return self.managers.get(name or "")

    def home_of(self, role: Role) -> Manager | None:
        return self.living(self.parents.get(role.name, role.parent))

    # Managers

    def spawn(
        self, kind: str | type[Manager], name: str, parent: Manager, attributes: Mapping[str, Any]
    ) -> Manager:
        if isinstance(kind, str):
            role = self.hierarchy.managers.get(kind) or Names("role", self.hierarchy.managers)[kind]
        elif not (role := self._roles_of_classes.get(kind)):
            role = self._roles_of_classes[kind] = self.hierarchy.role_for(kind)
            self.roles.setdefault(role.name, role)
            self._world.post.expect(role.link)
        name = stem = name or role.name
        copies = 1
        while name in self.managers:
            name = f"{stem} {(copies := copies + 1)}"
        manager = self._start(role, name, parent, attributes)
        if not role.spawned and name == role.name:
            self._recall(manager)
        return manager

    def appoint(self, role: Role) -> None:
        """Fill an empty role that is not spawned. Those who belong under it come back."""
        self._heirs.pop(role.name, None)
        self._recall(self._start(role, role.name, self.home_of(role), {}))

    def replace(self, old: Manager) -> None:
        """Give a crashed manager's name, place and subordinates to a new agent in its role."""
        order = list(self.managers)
        self._drop(old)
        new = self._seat(old.role, old.name, old.parent)
        self.managers = {name: self.managers[name] for name in order}
        new.is_cut = old.is_cut
        for manager in list(old.managers):
            self.adopt(manager, new)
        for unit in list(old.units.values()):
            self.move(unit, new)
        self._enrol(new)

    def retire(self, manager: Manager) -> None:
        if not manager.retiring:
            manager.retiring = True
            self._retiring.append(manager)

    def dissolve(self, manager: Manager, heir: Manager | None = None) -> None:
        """End a manager. Its managers go to its heir or its parent, and its units go home."""
        if self.managers.get(manager.name) is not manager:
            return
        self._drop(manager)
        if heir and heir is not manager:
            self._heirs[manager.name] = heir.name
            if manager in _chain(heir):
                self.adopt(heir, manager.parent)
        else:
            heir = manager.parent
        for orphan in list(manager.managers):
            self.adopt(orphan, heir)
        for unit in list(manager.units.values()):
            self.send_home(unit)
        self.strike_off(manager)

    def adopt(self, manager: Manager, parent: Manager | None) -> None:
        """Put a manager under another. It keeps its job."""
        if manager in _chain(parent):
            raise InputError(f"{manager.name} cannot go under {parent}, which is under it")
        if manager.parent:
            manager.parent.managers.remove(manager)
        self._attach(manager, parent)
        self._drop_orders(manager)
        self._announce(manager)

    def _start(
        self, role: Role, name: str, parent: Manager | None, attributes: Mapping[str, Any]
    ) -> Manager:
        manager = self._seat(role, name, parent)
        for attribute, value in attributes.items():
            setattr(manager, attribute, value)
        self._enrol(manager)
        return manager

    def _seat(self, role: Role, name: str, parent: Manager | None) -> Manager:
        self.managers[name] = manager = self._make(role, Manager, name, role)
        self._attach(manager, parent)
        return manager

    def _attach(self, manager: Manager, parent: Manager | None) -> None:
        manager.parent = parent
        if parent:
            parent.managers.append(manager)
        self._routes.clear()
        self._world.heartbeats.follow(manager)

    def _drop(self, manager: Manager) -> None:
        del self.managers[manager.name]
        if manager.parent:
            manager.parent.managers.remove(manager)
        self._routes.clear()
        self._forget(manager)

    def _recall(self, manager: Manager) -> None:
        """Bring back those who belong under a manager, from whoever stood in for it."""
        for other in list(self.managers.values()):
            if self.home_of(other.role) is manager and other not in _chain(manager):
                self.adopt(other, manager)
        for unit in self.units.values():
            on_loan = unit.parent and unit.parent.role.spawned
            if self.home_of(unit.role) is manager and not on_loan:
                self.move(unit, manager)

    # Units

    def move(self, unit: UnitAgent, to: Manager | None) -> None:
        """The unit gives up its old job."""
        if self.units.get(unit.unit_id) is unit and unit.parent is not to:
            self._place(unit, to)
            self._announce(unit)
        unit.forget_job()
        unit.assigned = unit.outcome = None
        self._drop_orders(unit)

    def send_home(self, unit: UnitAgent) -> None:
        self.move(unit, self.home_of(unit.role))

    def relaunch(self, unit: UnitAgent) -> None:
        self._bury(unit)
        self._launch(unit.body)

    def _place(self, unit: UnitAgent, parent: Manager | None) -> None:
        if unit.parent:
            del unit.parent.units[unit.unit_id]
        unit.parent, role = parent, unit.role
        if parent:
            parent.units[unit.unit_id] = unit
        if not self._world.post.perfect:
            unit.link = role.link
            if above := unit.superior:
                usual = above.node.role.unit_link
                unit.link = usual._replace(**{**above.role.edits.unit_link, **role.edits.link})
            if above and unit.link.range and unit.program is role.program:
                unit.program = with_rejoining(role.program)
            self._world.heartbeats.follow(unit)

    def _launch(self, body: Body) -> None:
        roles = self.hierarchy.finished if body.completed else self.hierarchy.unfinished
        role = roles[body.kind]
        agent = self._make(role, UnitAgent, role, body)
        self.units[body.id] = agent
        if not body.completed:
            self._unfinished[body.id] = agent
        self._place(agent, self.home_of(role))
        self._enrol(agent)
        if agent.parent:
            agent.parent.wake_in(0)

    def _bury(self, unit: UnitAgent) -> None:
        del self.units[unit.unit_id]
        self._unfinished.pop(unit.unit_id, None)
        if unit.parent:
            del unit.parent.units[unit.unit_id]
        self._forget(unit)
        self.strike_off(unit)

    # Both

    def strike_off(self, agent: Agent, how: str = "ended") -> None:
        """Stop an agent for good."""
        if agent.alive:
            agent.alive = False
            for channel in agent.channels:
                self._channels[channel].remove(agent)
            self._world.journal.note(Kind.DEATH, agent.name, agent.name, how, unit=agent.unit_id)
            MesaAgent.remove(agent)

    def _forget(self, agent: Agent) -> None:
        self._world.heartbeats.forget(agent)
        self._world.faults.forget(agent)
        if isinstance(agent, Manager):
            self._world.own_stores.forget(agent)

    def _drop_orders(self, agent: Agent) -> None:
        """Drop those from before a change of parent: in its mailbox, and still on their way."""
        agent.tenure += 1
        if agent.mailbox:
            agent.mailbox[:] = [each for each in agent.mailbox if each.mood is not Mood.ORDER]

    def _make(self, role: Role, plain: type[A], *arguments: Any) -> A:
        """If the role's class cannot be made, a plain agent with no rules keeps its place."""
        try:
            agent = cast(type[A], role.agent_class)(self._world, *arguments)
        except Exception as error:
            self._world.supervisor.record(role.name, error)
            agent = plain(self._world, *arguments)
            agent.program = Module(role.name)
        agent.is_cut = self._world.faults.starts_cut(role)
        return agent

    def _enrol(self, agent: Agent) -> None:
        for channel in agent.channels:
            self._channels[channel].append(agent)
        self._announce(agent)
        if isinstance(agent, Manager):
            self._world.own_stores.review(agent)
            if agent.node.role.convention:
                MesaAgent.remove(agent)
        self._world.supervisor.start(agent)
        agent.wake_in(0)

    def _announce(self, agent: Agent) -> None:
        if agent.alive:
            parent = agent.parent.name if agent.parent else ""
            claim = type(agent).__name__
            self._world.journal.note(
                Kind.BIRTH, agent.name, parent, claim, agent.role.name, unit=agent.unit_id
            )


def _chain(manager: Manager | None) -> list[Manager]:
    """Returns a manager and all those above it, from the bottom."""
    chain = []
    while manager:
        chain.append(manager)
        manager = manager.parent
    return chain
