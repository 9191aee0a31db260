"""The commands that did nothing, and why."""

import warnings
from collections import Counter, deque
from typing import NamedTuple

from ...game.controls import Control
from ...game.ids import CommandType
from .kernel.ids import Refusal
from .kernel.records import Array

_KEPT = 1000


class UnmodelledCommand(UserWarning):
    """A player sent a command that the real engine acts on and the arena does not."""


class Refused(NamedTuple):
    frame: int
    """When it was sent, or when its builder found the site blocked."""
    seat: int
    unit: int
    command: str
    extra: int
    reason: Refusal

    def __str__(self) -> str:
        return (
            f"frame {self.frame}, seat {self.seat}: {self.command} for #{self.unit}: {self.reason}"
        )


def _name(kinds: type[CommandType] | type[Control], number: int) -> str:
    return str(kinds(number)) if 0 <= number <= max(kinds) else f"command {number}"


class Refusals:
    """BWAPI drops a bad command in silence. So does the arena, but it keeps the reason here."""

    def __init__(self) -> None:
        self.latest: deque[Refused] = deque(maxlen=_KEPT)
        self.counts: Counter[tuple[int, str, Refusal]] = Counter()
        """By seat, command and reason."""

    def _add(self, refused: Refused) -> None:
        key = refused.seat, refused.command, refused.reason
        if refused.reason is Refusal.NOT_MODELLED and key not in self.counts:
            warnings.warn(f"the arena does not model this: {refused}", UnmodelledCommand, 2)
        self.latest.append(refused)
        self.counts[key] += 1

    def add_log(self, log: Array) -> None:
        for kind, unit, _, _, _, extra, seat, frame, reason in log.tolist():
            self._add(Refused(frame, seat, unit, _name(CommandType, kind), extra, Refusal(reason)))

    def add_control(self, frame: int, seat: int, kind: int, value: int) -> None:
        self._add(Refused(frame, seat, -1, _name(Control, kind), value, Refusal.NOT_MODELLED))
