"""The words in which a build is described. Join them with `&`, `|` and `~`.

`~` means "nothing shows that", so a build that rests on it falls when something does.
"""

from collections.abc import Callable
from functools import partial

from ...game.clock import SECOND, parse_time
from ...game.items import Item, item
from ...game.types import BASICS, Race, UnitType
from ..subjects import Clue
from ..timings import Dated, Place, Purchase, Timings, purchase

Evidence = tuple[int, ...] | None
"""The notes that show a condition to hold, or None if nothing does."""

_NOTES_KEPT = 4


class Condition:
    """It holds no closures, so that a store can be copied by pickling."""

    def __init__(self, test: Callable[..., Evidence], *arguments: object) -> None:
        self.evidence: Callable[[Timings], Evidence] = partial(test, *arguments)
        self.unless: tuple[Condition, ...] = ()
        """It cannot hold if any of these does."""
        self._alternatives: tuple[Condition, ...] = ()

    def __and__(self, other: "Condition") -> "Condition":
        both = Condition(_both, self, other)
        both.unless = self.unless + other.unless
        return both

    def __or__(self, other: "Condition") -> "Condition":
        either = Condition(_either, self, other)
        either._alternatives = (self._alternatives or (self,)) + (other._alternatives or (other,))
        return either

    def __invert__(self) -> "Condition":
        opposite = Condition(_nothing_shows, self)
        opposite.unless = self._alternatives or (self,)
        return opposite

    def is_ruled_out(self, timings: Timings) -> bool:
        """Returns whether something has been seen that it cannot hold with."""
        return any(each.evidence(timings) is not None for each in self.unless)


class Build(Condition):
    """An enemy's opening, and the condition by which it is recognised. It is a condition too.

    `race` is None for what any race can do.
    """

    def __init__(self, name: str, race: Race | None, when: Condition) -> None:
        super().__init__(when.evidence)
        self.name, self.race, self.unless = name, race, when.unless

    def __repr__(self) -> str:
        return self.name


def started_by(thing: Purchase, time: str, count: int = 1, at: Place = Place.ANYWHERE) -> Condition:
    """That many had been started by a game time such as "2:18"."""
    return Condition(_started, purchase(thing), parse_time(time), count, at)


def complete_by(thing: Purchase, time: str, count: int = 1) -> Condition:
    """That many were complete by then. One seen unfinished counts by when it will be done."""
    wanted = purchase(thing)
    return Condition(_started, wanted, parse_time(time) - wanted.frames, count, Place.ANYWHERE)


def arrives_by(kind: UnitType, time: str, count: int = 1) -> Condition:
    """That many were at our base by then, or were seen near enough on the way."""
    return Condition(_arrived, kind, parse_time(time), count)


def expanded_by(race: Race, time: str, count: int = 1) -> Condition:
    """That many depots besides its first had been started by then, wherever they stand."""
    return started_by(BASICS[race].depot, time, count, Place.OFF_THE_START)


def none_by(kind: UnitType, time: str) -> Condition:
    """The building was seen not to have been started by then."""
    return Condition(_absent, kind, parse_time(time))


def none_after(kind: UnitType, other: UnitType, seconds: int) -> Condition:
    """The building was seen not to have been started that long after `other` was complete."""
    return Condition(_absent_after, kind, item(other), seconds * SECOND)


def shows(clue: Clue) -> Condition:
    """The store holds that clue, such as a main base that is too empty."""
    return Condition(_shown, clue)


def _both(one: Condition, other: Condition, timings: Timings) -> Evidence:
    if (first := one.evidence(timings)) is None or (second := other.evidence(timings)) is None:
        return None
    return first + second


def _either(one: Condition, other: Condition, timings: Timings) -> Evidence:
    first = one.evidence(timings)
    return other.evidence(timings) if first is None else first


def _nothing_shows(condition: Condition, timings: Timings) -> Evidence:
    return () if condition.evidence(timings) is None else None


def _by(dates: list[Dated], frame: int, count: int) -> Evidence:
    if len(dates) < count or dates[count - 1].frame > frame:
        return None
    return tuple(note for date in dates[:count][-_NOTES_KEPT:] for note in date.because)


def _started(wanted: Item, frame: int, count: int, at: Place, timings: Timings) -> Evidence:
    return _by(timings.starts(wanted, at), frame, count)


def _arrived(kind: UnitType, frame: int, count: int, timings: Timings) -> Evidence:
    return _by(timings.arrivals(kind), frame, count)


def _absent(kind: UnitType, frame: int, timings: Timings) -> Evidence:
    absent = timings.absent_until(kind)
    return absent.because if absent and absent.frame >= frame else None


def _absent_after(kind: UnitType, earlier: Item, frames: int, timings: Timings) -> Evidence:
    for first in timings.starts(earlier)[:1]:
        absent = _absent(kind, first.frame + earlier.frames + frames, timings)
        return None if absent is None else first.because + absent
    return None


def _shown(clue: Clue, timings: Timings) -> Evidence:
    found = timings.clue(clue)
    return found.because if found else None
