"""An agent with no body, which has agents under it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from .agent import Agent
from .goals import Done, Failed, Goal
from .mail import Message, Mood
from .unit_agent import UnitAgent

if TYPE_CHECKING:
    from ...beliefs.store import BeliefStore
    from .roles import Role
    from .world import World


class Manager(Agent):
    """Sees to several things at once, so each step tries all of its rules."""

    all_rules_fire = True

    def __init__(self, model: World, name: str, role: Role) -> None:
        super().__init__(model, name, role)
        self.units: dict[int, UnitAgent] = {}
        """Those directly under it, by unit id."""
        self.managers: list[Manager] = []
        self.retiring = False
        self.private_store = None if role.reads_store else model.new_store(name)

    @property
    def store(self) -> BeliefStore:
        """The shared store or, for a manager denied it, the reports that passed through here."""
        return self.private_store or self.model.store

    def order(self, agent: Agent, goal: Goal) -> None:
        """Give an agent a job in place of its last. An order that it has is not sent again."""
        self.order_all((agent,), goal)

    def order_all(self, agents: Iterable[Agent], goal: Goal) -> None:
        lossless = self.model.post.lossless
        to = [a for a in agents if a.assigned != goal or not (lossless or a.job == goal)]
        for agent in to:
            agent.assigned = goal
        if to:
            address = to[0].name if len(to) == 1 else f"{to[0].name} and {len(to) - 1} more"
            self._post_mail(Mood.ORDER, address, to, goal)

    def hand_over(self, unit: UnitAgent, to: Manager) -> None:
        self.model.organisation.move(unit, to)

    def release(self, unit: UnitAgent) -> None:
        """Send a borrowed unit back to the manager that the hierarchy gives its type."""
        self.model.organisation.send_home(unit)

    def spawn(self, role: str, name: str) -> Manager:
        """Start a manager under this one, in a role that the hierarchy file marks as spawned."""
        return self.model.organisation.spawn(role, name, self)

    def retire(self) -> None:
        """End after this frame's steps. Its parent adopts whoever was under it."""
        self.model.organisation.retire(self)

    def conclude(self, won: bool | None) -> None:
        """The match is over; `won` is None if it was not decided."""

    def _open_mail(self, message: Message) -> None:
        news, sender = message.content, message.sender
        if isinstance(news, Done | Failed) and sender.assigned == news.goal:
            sender.assigned = None
        super()._open_mail(message)
