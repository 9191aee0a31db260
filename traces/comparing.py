"""Where two traces first differ."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .kinds import NAMES
from .notes import Notes
from .why import Reason, explain

if TYPE_CHECKING:
    from .trace import Trace


class Difference(NamedTuple):
    frame: int
    what: str
    """`minds`, `units` or `lengths`."""
    first: Reason
    second: Reason


def first_difference(one: Trace, other: Trace) -> Difference | None:
    """In what was noted, in where the units stood, or failing those in the games' lengths."""
    shared_frames = min(one.frames, other.frames)
    found = [_of_minds(one.journal, other.journal), _of_units(one, other)]
    found = [each for each in found if each and each.frame <= shared_frames]
    if not found and one.frames != other.frames:
        ends = (Reason(each.frames, "the trace ends") for each in (one, other))
        return Difference(shared_frames, "lengths", *ends)
    return min(found, key=lambda each: each.frame, default=None)


def _first_unequal(pairs: list[tuple[np.ndarray, np.ndarray]]) -> int | None:
    lengths = len(pairs[0][0]), len(pairs[0][1])
    shared = min(lengths)
    unequal = np.any([a[:shared] != b[:shared] for a, b in pairs], axis=0)
    if unequal.any():
        return int(unequal.argmax())
    return shared if lengths[0] != lengths[1] else None


def _of_minds(one: Notes, other: Notes) -> Difference | None:
    numbers = {text: number for number, text in enumerate(one.words)}
    as_in_one = np.array([numbers.get(text, -1) for text in other.words], np.int32)
    pairs = [(getattr(one, name), getattr(other, name)) for name in ("frame", "kind", "unit")]
    for name in ("agent", "subject", "claim", "rule"):
        pairs.append((getattr(one, name), as_in_one[getattr(other, name)]))
    place = _first_unequal(pairs)
    if place is None:
        return None
    frame = min(int(notes.frame[place]) for notes in (one, other) if place < len(notes))
    reasons = (
        explain(notes, notes[place])
        if place < len(notes) and notes.frame[place] == frame
        else Reason(frame, "nothing more is noted on this frame")
        for notes in (one, other)
    )
    return Difference(frame, "minds", *reasons)


def _of_units(one: Trace, other: Trace) -> Difference | None:
    tables = one.table("own"), other.table("own")
    place = _first_unequal([(tables[0][name], tables[1][name]) for name in tables[0]])
    if place is None:
        return None
    frame = min(int(table["frame"][place]) for table in tables if place < len(table["frame"]))
    reasons = []
    for table in tables:
        words = "no further unit"
        if place < len(table["frame"]) and table["frame"][place] == frame:
            _, unit, kind, x, y, hp, _ = (int(column[place]) for column in table.values())
            words = f"{NAMES[kind]} {unit} stands at ({x}, {y}) with {hp} hit points and shields"
        reasons.append(Reason(frame, words))
    return Difference(frame, "units", *reasons)
