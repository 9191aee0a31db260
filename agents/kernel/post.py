"""Carries mail and reports along the hierarchy's links, with their delay, loss and capacity."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ...beliefs.reports import Report
from .agent import Agent
from .mail import PERFECT, Link, Message
from .manager import Manager

if TYPE_CHECKING:
    from .world import World


class Post:
    def __init__(self, world: World) -> None:
        self._world = world
        roles = world.organisation.hierarchy.managers.values()
        links = [link for role in roles for link in (role.link, role.unit_link)]
        self.perfect = all(link == PERFECT for link in links)
        self.lossless = not any(link.loss for link in links)
        self.messages = self.reports = self.lost = self.report_frames = 0
        """Totals: messages sent, reports that reached the store, losses, and reports' delays."""
        self.sent_by: Counter[str] = Counter()
        """Messages, by the sender's role."""
        self._in_flight: dict[int, list[Callable[[], None]]] = defaultdict(list)
        self._next_slot: dict[str, float] = {}

    def set_link(self, agent: Agent, link: Link) -> None:
        """Change the link between an agent and its present parent."""
        agent.link = link
        self.perfect &= link == PERFECT
        self.lossless &= not link.loss

    def deliver(self) -> None:
        for arrive in self._in_flight.pop(self._world.now, ()):
            arrive()

    def send(self, message: Message, to: Agent) -> None:
        self.messages += 1
        self.sent_by[message.sender.role.name] += 1
        arrival: int | None = self._world.now
        if not self.perfect:
            for owner in self._links(message.sender, to):
                if (arrival := self._cross(owner, arrival)) is None:
                    return
        self._at(arrival, partial(self._put_in_mailbox, message, to))

    def report(self, report: Report) -> None:
        """From the witness up through its managers to the store."""
        organisation = self._world.organisation
        witness = organisation.units.get(report.witness)
        if witness is None or witness.parent is None:
            return
        chain = organisation.links_between(witness.parent, None)
        route = ""
        arrival = self._cross(witness, self._world.now)
        for manager in chain:
            if arrival is None:
                return
            route = f"{route} > {manager.name}" if route else manager.name
            if private := manager.private_store:
                self._at(arrival, partial(private.receive, report, witness.name, route))
            arrival = self._cross(manager, arrival)
        if arrival is not None:
            self.reports += 1
            self.report_frames += arrival - self._world.now
            self._at(arrival, partial(self._world.store.receive, report, witness.name, route))

    def _links(self, sender: Agent, to: Agent) -> Iterator[Agent]:
        """The agents whose upward links a message crosses. Units with no manager talk directly."""
        ends = [end if isinstance(end, Manager) else end.parent for end in (sender, to)]
        if sender is not ends[0]:
            yield sender
        if ends[0] and ends[1] and ends[0].alive and ends[1].alive:
            yield from self._world.organisation.links_between(ends[0], ends[1])
        if to is not ends[1]:
            yield to

    def _cross(self, owner: Agent, frame: int) -> int | None:
        """When something that enters the link on `frame` comes out, or None if it is lost."""
        delay, loss, capacity = owner.link
        if loss and self._world.link_random.random() < loss:
            self.lost += 1
            return None
        if capacity:
            slot = max(self._next_slot.get(owner.name, 0), frame)
            self._next_slot[owner.name] = slot + 1 / capacity
            frame = int(slot + 1e-6)
        return frame + delay

    def _at(self, frame: int, arrive: Callable[[], None]) -> None:
        if frame == self._world.now:
            arrive()
        else:
            self._in_flight[frame].append(arrive)

    def _put_in_mailbox(self, message: Message, to: Agent) -> None:
        if to.alive:
            to.mailbox.append(message)
            to.wake_in(0)
