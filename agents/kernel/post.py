"""Carries mail and reports along the hierarchy's links, with their delay, loss, capacity and range.

A link belongs to the agent at its lower end, its owner.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import dist
from typing import TYPE_CHECKING

from ...beliefs.reports import Report
from ...beliefs.tracking import Source
from ...game.geometry import TILE, Point
from .agent import Agent
from .conversations import News
from .mail import PERFECT, Link, Message, Mood
from .manager import Manager
from .unit_agent import UnitAgent

if TYPE_CHECKING:
    from .world import World

BASE_REACH = 12 * TILE

Arrival = Callable[[], None]


class Post:
    def __init__(self, world: World) -> None:
        self._world = world
        self.perfect = self.lossless = True
        """Whether every link has been so, all game."""
        for role in world.organisation.hierarchy.roles.values():
            self.expect(role.link)
            self.expect(role.unit_link)
        roles = world.organisation.hierarchy.roles.values()
        self._has_readers = any(role.reads_store and not role.inside for role in roles)
        self.carries_reports = any(
            issubclass(role.agent_class, Manager) and not (role.convention or role.inside)
            for role in roles
        )
        self.messages = self.reports = self.lost = self.report_frames = 0
        """Totals: messages sent, reports that reached the store, losses, and reports' delays."""
        self.sent_by: Counter[str] = Counter()
        """Messages, by the sender's role."""
        self._in_flight: dict[int, list[Arrival]] = defaultdict(list)
        self._next_slot: dict[str, float] = {}

    def expect(self, link: Link) -> None:
        """Leave the shortcuts that a link like this one rules out."""
        self.perfect &= link == PERFECT
        self.lossless &= not (link.loss or link.range)

    def set_link(self, agent: Agent, link: Link) -> None:
        """Change the link between an agent and its present parent."""
        agent.link = link
        self.expect(link)
        self._world.heartbeats.follow(agent)

    def deliver(self) -> None:
        for arrive in self._in_flight.pop(self._world.now, ()):
            arrive()

    # Mail

    def send(self, message: Message, to: Agent) -> None:
        self.messages += 1
        self.sent_by[message.sender.role.name] += 1
        if self.perfect:
            self.put_in_mailbox(message, to, to.tenure)
        else:
            arrive = partial(self.put_in_mailbox, message, to, to.tenure)
            self.carry(self._links(message.sender, to), arrive, (message.sender, to))

    def put_in_mailbox(self, message: Message, to: Agent, tenure: int) -> None:
        if message.deadline is not None and self._world.now > message.deadline:
            return
        if to.alive and (tenure == to.tenure or message.mood is not Mood.ORDER):
            to.mailbox.append(message)
            self._world.clock.wake(to, self._world.now)

    def connects(self, one: Agent, other: Agent) -> bool:
        """Whether every link between two agents is up."""
        if self.lossless:
            return True
        return other.alive and all(self.is_up(o, (one, other)) for o in self._links(one, other))

    def source_of(self, unit_id: int) -> Source | None:
        """Returns a unit's name and the route that its reports take, if it has one."""
        organisation = self._world.organisation
        unit = organisation.units.get(unit_id)
        if unit is None or unit.parent is None:
            return None
        chain = organisation.links_between(unit.parent, None)
        return Source(unit.name, " > ".join(manager.name for manager in chain))

    def _links(self, sender: Agent, to: Agent) -> Sequence[Agent]:
        """Returns the owners of the links that a message crosses, in order."""
        first, last = (end if isinstance(end, Manager) else end.superior for end in (sender, to))
        if sender is to or any(end and end.node.role.convention for end in (first, last)):
            return ()
        between = self._world.organisation.links_between(first, last)
        return (*[sender] * (sender is not first), *between, *[to] * (to is not last))

    # Reports

    def report(self, report: Report) -> None:
        """Send a report from its witness up through its managers to the store."""
        witness = self._world.organisation.units.get(report.witness)
        if not (witness and witness.parent and witness.alive):
            return
        if witness.superior:
            self._cross(witness, self._reach, witness.parent, report, witness.name, "")
        elif readings := tuple(each for each in report.readings if self._is_mined(each.position)):
            books = News(Report(report.witness, report.frame, readings=readings), witness.name, "")
            self._world.own_stores.hear(witness.parent.node, books)

    def _is_mined(self, place: Point) -> bool:
        """What is left at our own bases is common knowledge, and so all that a convention hears."""
        return any(body.kind.is_depot for body in self._world.senses.own_near(place, BASE_REACH))

    def _reach(self, manager: Manager, report: Report, witness: str, route: str) -> None:
        if not manager.alive:
            return
        route = f"{route} > {manager.name}" if route else manager.name
        if manager in self._world.own_stores.by_manager:
            self._world.own_stores.hear(manager, News(report, witness, route))
        try:
            passed = manager.pass_up(report)
        except Exception as error:
            self._world.supervisor.record(manager.name, error)
            passed = report
        if passed:
            self.climb(manager, passed, witness, route)

    def climb(self, manager: Manager, report: Report, witness: str, route: str) -> None:
        """Send a report on up from a manager."""
        if manager.parent:
            self._cross(manager, self._reach, manager.parent, report, witness, route)
        elif self._has_readers:
            self._cross(manager, self._file, report, witness, route)

    def _file(self, report: Report, witness: str, route: str) -> None:
        self.reports += 1
        self.report_frames += self._world.now - report.frame
        self._world.store.receive(report, witness, route)
        if self._world.own_stores.by_manager:
            self._world.own_stores.relay(News(report, witness, route))

    # Links

    def _cross(self, owner: Agent, arrive: Callable[..., None], *arguments: object) -> None:
        if self.perfect:
            arrive(*arguments)
        else:
            self.carry((owner,), partial(arrive, *arguments))

    def carry(self, owners: Sequence[Agent], arrive: Arrival, ends: Sequence[Agent] = ()) -> None:
        """Call `arrive` once something has crossed these links in turn, unless it is lost."""
        for crossed, owner in enumerate(() if self.perfect else owners, 1):
            link = owner.link
            if not (self.is_up(owner, ends) and self.gets_through(link)):
                self.lost += 1
                return
            if wait := link.delay + (link.capacity and self._queue(owner)):
                self.after(wait, partial(self.carry, owners[crossed:], arrive, ends))
                return
        arrive()

    def is_up(self, owner: Agent, ends: Sequence[Agent] = ()) -> bool:
        """Whether a link can carry anything now.

        The link of a unit with no manager is its radio, which must reach between the two `ends`.
        """
        link, parent = owner.link, owner.superior
        if owner.is_cut or link.loss >= 1 or self._world.faults.has_crashed(owner, parent):
            return False
        if link.range:
            one, other = (owner, parent) if parent or isinstance(owner, Manager) else ends
            return dist(self._place(one), self._place(other)) <= link.range
        return True

    def gets_through(self, link: Link) -> bool:
        return not link.loss or self._world.link_random.random() >= link.loss

    def after(self, frames: int, arrive: Arrival) -> None:
        if frames:
            self._in_flight[self._world.now + frames].append(arrive)
        else:
            arrive()

    def _place(self, agent: Agent | None) -> Point:
        if isinstance(agent, UnitAgent):
            return agent.body.position if agent.alive else agent.position
        return agent.position if agent else self._world.home.centre

    def _queue(self, owner: Agent) -> int:
        """Takes the link's next free slot, and returns the frames until then."""
        now = self._world.now
        slot = max(self._next_slot.get(owner.name, 0), now)
        self._next_slot[owner.name] = slot + 1 / owner.link.capacity
        return int(slot + 1e-6) - now
