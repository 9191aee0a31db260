"""A play: the agent of one tactic. It says which units it needs, and ends done or failed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from typing import ClassVar, NamedTuple

from ...agents.kernel import Goal, Message, UnitAgent
from ...game.geometry import Point
from ...game.types import UnitType
from ..base_manager import BaseManager
from ..stance import STANCE


@dataclass(frozen=True, slots=True)
class Need:
    """Units that a play wants. It gets the nearest, until either limit is reached."""

    kinds: tuple[UnitType, ...] = ()
    """With none, any of the army."""
    count: float = inf
    worth: float = inf
    """In minerals and gas."""
    near: Point | None = None
    within: float = inf
    """Pixels from `near`."""
    make: bool = False
    """Whether to ask the game plan for `count` of the first kind."""
    ids: tuple[int, ...] = ()
    """If given, only these units will do."""


class PlayStatus(NamedTuple):
    """What a play tells the army."""

    needs: tuple[Need, ...]
    anchor: Point | None = None
    """Where most of its units are."""
    post: Point | None = None
    """The place that it holds, if it is holding one."""


class MainArmy(NamedTuple):
    """What the army tells its other plays of the main one."""

    anchor: Point | None = None
    post: Point | None = None
    invaded_at: Point | None = None
    """Where a grave attack on our bases is."""

    def __str__(self) -> str:
        if self.invaded_at:
            return f"we are invaded at {self.invaded_at}"
        return f"the main army is at {self.anchor}" if self.anchor else "there is no main army"


@dataclass(frozen=True, slots=True)
class Run(Goal):
    play: str

    def achieved(self, agent: Play) -> bool:
        return agent.is_done()


class Play(BaseManager):
    """Subclasses give `needs`, and rules that order `self.units`. They may give `is_done`."""

    period = 24
    channels = (STANCE,)
    is_main: ClassVar[bool] = False
    """Whether it takes every unit that no other play needs. Only one such play runs at a time."""
    point_of_no_return: ClassVar[float | None] = None
    """For a slow main army: the share of the way to the enemy past which it is not called home."""
    retry_after = 480
    """Frames after it has failed before the army starts it again."""
    main_army = MainArmy()

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        """Returns whether it should run now, given that a game plan or the army lists it."""
        return True

    def needs(self) -> Iterable[Need]:
        return ()

    def is_done(self) -> bool:
        return False

    def fail(self, reason: str) -> None:
        """Ends the play, and tells the army why."""
        if self.job:
            self.give_up(self.job, reason)

    def setup(self) -> None:
        super().setup()
        self.anchor: Point | None = None
        self.post: Point | None = None
        self.started_at = self.now
        self._has_run = False

    def hear(self, message: Message) -> None:
        if isinstance(message.content, MainArmy):
            self.main_army = message.content
        super().hear(message)

    def perceive(self) -> None:
        self._has_run |= self.job is not None

    def step(self) -> None:
        super().step()
        if self._has_run and self.job is None:
            self.retire()
        else:
            self.publish(PlayStatus(tuple(self.needs()), self.anchor, self.post))

    def members(self, *kinds: UnitType) -> list[UnitAgent]:
        """Returns its units of those types."""
        return [unit for unit in self.units.values() if unit.kind in kinds]
