"""Assertions over a game's time, for tests. A failure says what did not hold, and when.

```python
within(240, trace.sees("vulture"), trace.believes("factory"))
never(trace.series("minerals") > 1000, until="6:00")
```
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..game.clock import clock, parse_time

Time = int | str
"""A frame, or a game time such as "4:10"."""


def frame_of(time: Time) -> int:
    return parse_time(time) if isinstance(time, str) else int(time)


@dataclass(frozen=True, eq=False)
class Condition:
    """True or false on each frame. Combine them with `&`, `|` and `~`."""

    name: str
    values: NDArray[np.bool_]

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(f"({self.name} and {other.name})", self.values & other.values)

    def __or__(self, other: "Condition") -> "Condition":
        return Condition(f"({self.name} or {other.name})", self.values | other.values)

    def __invert__(self) -> "Condition":
        return Condition(f"not {self.name}", ~self.values)

    def __bool__(self) -> bool:
        raise TypeError(
            f"{self.name} varies over time: use eventually, always, never, within or at"
        )

    def at(self, time: Time) -> bool:
        return bool(self.values[frame_of(time)])


@dataclass(frozen=True, eq=False)
class Series:
    """A number on each frame, or NaN before it is known. Comparing it gives a `Condition`."""

    name: str
    values: NDArray[np.float64]

    def __lt__(self, other: "float | Series") -> Condition:
        return self._compare(np.less, "<", other)

    def __le__(self, other: "float | Series") -> Condition:
        return self._compare(np.less_equal, "<=", other)

    def __gt__(self, other: "float | Series") -> Condition:
        return self._compare(np.greater, ">", other)

    def __ge__(self, other: "float | Series") -> Condition:
        return self._compare(np.greater_equal, ">=", other)

    def at(self, time: Time) -> float:
        return float(self.values[frame_of(time)])

    def _compare(self, test: np.ufunc, sign: str, other: "float | Series") -> Condition:
        name, values = (other.name, other.values) if isinstance(other, Series) else (other, other)
        return Condition(f"{self.name} {sign} {name}", test(self.values, values))


def _when(frame: int) -> str:
    return f"{clock(frame)} (frame {frame})"


def _frames(condition: Condition, since: Time, until: Time | None) -> list[int]:
    """Those on which it holds. A span that misses the game would make any check pass."""
    first, last = max(frame_of(since), 0), len(condition.values) - 1
    last = last if until is None else min(frame_of(until), last)
    if first > last:
        raise AssertionError(f"{condition.name}: the trace has no frames from {since} to {until}")
    return (condition.values[first : last + 1].nonzero()[0] + first).tolist()


def eventually(condition: Condition, *, since: Time = 0, until: Time | None = None) -> int:
    """Returns the first frame on which it holds."""
    __tracebackhide__ = True
    if frames := _frames(condition, since, until):
        return frames[0]
    elsewhen = _frames(condition, 0, None)
    hint = f"; it first held at {_when(elsewhen[0])}" if elsewhen else ""
    end = "the end" if until is None else _when(frame_of(until))
    raise AssertionError(
        f"{condition.name} never held from {_when(frame_of(since))} to {end}{hint}"
    )


def never(condition: Condition, *, since: Time = 0, until: Time | None = None) -> None:
    __tracebackhide__ = True
    if frames := _frames(condition, since, until):
        raise AssertionError(
            f"{condition.name} held on {len(frames)} frames, from {_when(frames[0])}"
        )


def always(condition: Condition, *, since: Time = 0, until: Time | None = None) -> None:
    __tracebackhide__ = True
    if frames := _frames(~condition, since, until):
        raise AssertionError(
            f"{condition.name} failed on {len(frames)} frames, from {_when(frames[0])}"
        )


def within(frames: Time, cause: Condition, effect: Condition) -> None:
    """Each time that `cause` comes to hold, `effect` holds then or within so many frames.

    A cause too near the end to tell is passed over. It fails if no cause is left to check.
    """
    __tracebackhide__ = True
    limit, length = frame_of(frames), len(cause.values)
    starts = (np.diff(cause.values.astype(np.int8), prepend=0) > 0).nonzero()[0]
    answers = np.append(effect.values.nonzero()[0], 2**31 - 1)
    late = answers[answers.searchsorted(starts)] - starts > limit
    told = ~late | (starts + limit < length)
    if not told.any():
        raise AssertionError(f"{cause.name} never held early enough to check {effect.name}")
    if len(failures := starts[late & told]):
        raise AssertionError(
            f"{effect.name} did not follow within {limit} frames of {cause.name}"
            f" at {_when(int(failures[0]))}"
        )
