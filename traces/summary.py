"""A game in brief: its battles, supply blocks, surprises and decisions."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import groupby
from math import dist
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..game.clock import MINUTE, SECOND, clock
from ..game.geometry import TILE, Point
from ..game.types import per_type
from .journal import NO_UNIT, Kind
from .kinds import FIGHTS, TYPES_BY_NAME, VALUES, WORKS
from .notes import Entry
from .why import explain

if TYPE_CHECKING:
    from .trace import Trace

LULL = 12 * SECOND
FIELD = 16 * TILE
"""Losses this close in time and place belong to one battle."""
LONGEST = MINUTE
"""A longer one is told in parts, since no prediction reaches further."""
SKIRMISH = 100
"""Minerals and gas lost, below which it was no battle."""
MERE_GUESS = 35
"""The percent under which another likeliest plan is no change of plan."""
SHORTEST_BLOCK = 5 * SECOND
LONG_UNKNOWN = 90 * SECOND
MAX_SUPPLY = 200

_ROUTINE = per_type(
    lambda kind: kind.supply_provided > 0 or kind.is_refinery or kind.is_worker, bool
)


class Loss(NamedTuple):
    frame: int
    ours: int
    unit: int
    type: str
    x: int
    y: int


class Battle(NamedTuple):
    """Strengths and losses are in minerals and gas. A margin runs from -1, all lost, to 1."""

    frame: int
    end: int
    place: Point
    ours: int
    theirs: int
    lost: int
    killed: int
    margin: float
    predicted: float | None
    engaged: bool | None
    note: int | None


class SupplyBlock(NamedTuple):
    frame: int
    end: int
    supply: float
    minerals: int
    """Unspent at its end."""


class Event(NamedTuple):
    frame: int
    words: str
    note: int


@dataclass
class Summary:
    header: dict[str, Any]
    frame_ms: dict[str, float]
    battles: list[Battle]
    supply_blocks: list[SupplyBlock]
    surprises: list[Event]
    decisions: list[Event]
    errors: list[Event]

    def as_json(self) -> dict[str, Any]:
        lists = {k: [e._asdict() for e in v] for k, v in vars(self).items() if isinstance(v, list)}
        return self.header | {"frame_ms": self.frame_ms} | lists


def summarise(trace: Trace) -> Summary:
    notes, times = trace.journal, trace.table("times")["microseconds"] / 1000
    frame_ms = {}
    if len(times):
        figures = times.mean(), np.percentile(times, 99), times.max()
        frame_ms = {
            k: round(float(v), 3) for k, v in zip(("mean", "p99", "max"), figures, strict=True)
        }
    decisions = [
        Event(note.frame, f"{note.agent}, {note.subject}: {note.claim}", note.id)
        for note in notes.entries(notes.where(Kind.DECISION))
        if note.subject != "battle" and note.unit == NO_UNIT
    ]
    errors = [
        Event(note.frame, f"{note.agent}: {note.claim.strip().rpartition(chr(10))[2]}", note.id)
        for note in notes.entries(notes.where(Kind.ERROR))
    ]
    found = battles(trace), supply_blocks(trace), surprises(trace)
    return Summary(trace.header, frame_ms, *found, decisions, errors)


def battles(trace: Trace) -> list[Battle]:
    groups: list[list[Loss]] = []
    raging: list[list[Loss]] = []
    for loss in map(Loss._make, trace.rows("losses")):
        if _worth(loss):
            raging = [
                group
                for group in raging
                if loss.frame - group[-1].frame <= LULL and loss.frame - group[0].frame <= LONGEST
            ]
            near = (g for g in raging if any(dist(loss[4:], e[4:]) <= FIELD for e in g[-5:]))
            if group := next(near, None):
                group.append(loss)
            else:
                groups.append([loss])
                raging.append(groups[-1])
    notes = trace.journal
    calls = notes.entries(notes.where(Kind.DECISION, subject="battle"))
    calls = [call for call in calls if None not in call.detail]
    return [_battle(trace, g, calls) for g in groups if sum(map(_worth, g)) >= SKIRMISH]


def _worth(loss: Loss) -> int:
    return int(VALUES[TYPES_BY_NAME[loss.type]]) if loss.type in TYPES_BY_NAME else 0


def _battle(trace: Trace, losses: list[Loss], calls: list[Entry]) -> Battle:
    start, end = losses[0].frame, losses[-1].frame
    x, y = np.median([loss[4:] for loss in losses], axis=0).astype(int).tolist()

    def side(block: str, ours: bool) -> tuple[int, int]:
        table = trace.table(block)
        span = slice(*table["frame"].searchsorted([start - 2 * SECOND, end + SECOND]))
        units, kinds = table["unit"][span], table["type"][span]
        there = np.hypot(table["x"][span] - x, table["y"][span] - y) <= FIELD
        there &= FIGHTS[kinds] & ~WORKS[kinds] & (table["completed"][span] > 0)
        dead = {loss.unit: _worth(loss) for loss in losses if loss.ours == ours}
        present = dict(zip(units[there].tolist(), VALUES[kinds[there]].tolist(), strict=True))
        return sum((present | dead).values()), sum(dead.values())

    (ours, lost), (theirs, killed) = side("own", True), side("seen", False)
    margin = killed / max(theirs, 1) - lost / max(ours, 1)
    near = [
        call
        for call in calls
        if start - MINUTE <= call.frame <= end
        and min(dist(call.detail[2:4], place) for place in ((x, y), losses[0][4:])) <= 1.5 * FIELD  # pyright: ignore[reportArgumentType]
    ]
    call = next((each for each in reversed(near) if each.frame <= start), near[0] if near else None)
    prediction = (None, None, None)
    if call:
        prediction = call.detail.value, call.detail.status == "engage", call.id
    return Battle(start, end, (x, y), ours, theirs, lost, killed, round(margin, 2), *prediction)


def supply_blocks(trace: Trace) -> list[SupplyBlock]:
    def blocked(row: tuple[Any, ...]) -> bool:
        _, _, _, used, total, _ = row
        return 0 < total < MAX_SUPPLY and total - used < 1

    runs = [list(rows) for stuck, rows in groupby(trace.rows("economy"), blocked) if stuck]
    found = [SupplyBlock(run[0][0], run[-1][0] + SECOND, run[0][4], run[-1][1]) for run in runs]
    return [block for block in found if block.end - block.frame >= SHORTEST_BLOCK]


def first_facts(trace: Trace) -> dict[str, Entry]:
    """Returns the note on which each thing in the enemy's tech tree came to be believed."""
    first: dict[str, Entry] = {}
    for note in trace.journal.shared_entries:
        if note.detail.about == note.subject and note.detail.value is not None:
            first.setdefault(note.subject, note)
    return first


def surprises(trace: Trace) -> list[Event]:
    """Returns late discoveries, retractions, changes of plan, and units that were not dead."""
    notes, found = trace.journal, []
    late: dict[int, list[Entry]] = {}
    for name, note in first_facts(trace).items():
        kind = TYPES_BY_NAME.get(name)
        unknown = note.frame - int(note.detail.value or 0)
        betrayed = kind and kind.is_building and note.detail.status == "inferred"
        if (
            kind
            and note.detail.value
            and not _ROUTINE[kind]
            and (betrayed or unknown >= LONG_UNKNOWN)
        ):
            late.setdefault(note.frame, []).append(note)
    for frame, facts in late.items():
        steps = (step.note for step in explain(notes, facts[0]).walk() if step.note)
        sightings = [note for note in steps if note.kind is Kind.SIGHTING]
        shown = max(sightings, key=lambda note: note.id).claim if sightings else facts[0].claim
        names = ", ".join(
            f"{n.subject} (begun by {clock(int(n.detail.value or 0))})" for n in facts
        )
        found.append(Event(frame, f"{shown} showed {names}", facts[0].id))
    status: dict[str, str | None] = {}
    plan = None
    for note in notes.shared_entries:
        if note.kind is Kind.RETRACTION and status.get(note.subject) in ("inferred", "suspected"):
            found.append(Event(note.frame, note.claim, note.id))
        elif status.get(note.subject) == "dead" and note.detail.status == "visible":
            words = f"{note.detail.about} {note.subject} was believed dead, and is not"
            found.append(Event(note.frame, words, note.id))
        elif note.subject == "plan":
            likeliest, _, chance = note.claim.partition(" (")
            percent = re.match(r"(\d+)%", chance)
            is_a_guess = percent and int(percent[1]) < MERE_GUESS
            if plan not in (None, likeliest) and not is_a_guess:
                found.append(Event(note.frame, note.claim, note.id))
            plan = plan if plan and is_a_guess else likeliest
        status[note.subject] = note.detail.status
    return sorted(found)
