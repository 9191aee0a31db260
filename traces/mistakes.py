"""The worst beliefs of a game, judged by the truth or, without it, by later sightings."""

from __future__ import annotations

from collections.abc import Iterator
from math import dist
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..game.clock import MINUTE, SECOND, clock
from ..game.geometry import TILE
from ..game.types import UNIT_TYPES
from .journal import Kind
from .kinds import NAMES, SAME_AS, TYPES_BY_NAME, VALUES
from .notes import Entry
from .schema import BELIEF_PERIOD, STATUSES
from .summary import first_facts
from .true_figures import true_figure

if TYPE_CHECKING:
    from .trace import Trace

FAR = 15 * TILE
TRUTH, HINDSIGHT = "truth", "hindsight"

_WORKER_VALUE = 50
_MINUTES_A_SAMPLE = BELIEF_PERIOD / MINUTE


class Mistake(NamedTuple):
    frame: int
    end: int
    kind: str
    """Unknown, false, phantom, misplaced, written off or out of bounds."""
    subject: str
    """What to ask `why` about."""
    words: str
    weight: int
    """The minerals and gas that it was wrong about, times the minutes that it lasted."""
    judged_by: str


def mistakes(trace: Trace) -> list[Mistake]:
    """Worst first."""
    judges = (_of_types, _of_units, _of_estimates) if trace.has_truth else (_late, _reappearances)
    found = [mistake for judge in judges for mistake in judge(trace) if mistake.weight > 0]
    return sorted(found, key=lambda mistake: (-mistake.weight, mistake))


def _runs(mask: NDArray[np.bool_]) -> Iterator[slice]:
    edges = np.diff(mask, prepend=False, append=False).nonzero()[0].tolist()
    return map(slice, edges[::2], edges[1::2])


def _judged(run: slice, kind: str, subject: str, words: str, values: float) -> Mistake:
    frames = run.start * BELIEF_PERIOD, run.stop * BELIEF_PERIOD
    return Mistake(*frames, kind, subject, words, round(values * _MINUTES_A_SAMPLE), TRUTH)


def _samples_with_truth(trace: Trace) -> NDArray[np.bool_]:
    samples = trace.table("true_economy")["frame"] // BELIEF_PERIOD
    return (
        np.bincount(samples, minlength=trace.frames // BELIEF_PERIOD + 1)[
            : trace.frames // BELIEF_PERIOD + 1
        ]
        > 0
    )


def _of_types(trace: Trace) -> Iterator[Mistake]:
    truth, known = trace.table("truth"), _samples_with_truth(trace)
    samples = truth["frame"] // BELIEF_PERIOD
    for name, kind in TYPES_BY_NAME.items():
        believed = trace.believes(name).values[::BELIEF_PERIOD]
        rows = SAME_AS[truth["type"]] == kind if SAME_AS[kind] == kind else truth["type"] == kind
        begun = np.bincount(samples[rows], minlength=len(known))[: len(known)]
        counts = np.bincount(samples[rows & (truth["completed"] > 0)], minlength=len(known))
        counts = counts[: len(known)] * (SAME_AS[kind] == kind)
        for run in _runs((counts > 0) & ~believed & known):
            words = f"the enemy had {counts[run].max()} {name}, and none was believed"
            yield _judged(run, "unknown", name, words, counts[run].sum() * VALUES[kind])
        for run in _runs(believed & (begun.cumsum() == 0) & known):
            words = f"{name} was believed, and the enemy had made none"
            yield _judged(run, "false", name, words, (run.stop - run.start) * VALUES[kind])


def _of_units(trace: Trace) -> Iterator[Mistake]:
    believed, truth, known = (
        trace.table("believed"),
        trace.table("truth"),
        _samples_with_truth(trace),
    )
    if not len(truth["unit"]):
        return
    samples = (believed["frame"] // BELIEF_PERIOD).clip(max=len(known) - 1)
    true_keys = (truth["frame"] // BELIEF_PERIOD).astype(np.int64) << 32 | truth["unit"]
    keys, order = samples.astype(np.int64) << 32 | believed["unit"], true_keys.argsort()
    match = order[true_keys.searchsorted(keys, sorter=order).clip(max=len(order) - 1)]
    alive = true_keys[match] == keys
    away = np.hypot(truth["x"][match] - believed["x"], truth["y"][match] - believed["y"])
    hidden = (believed["status"] != STATUSES.index("visible")) & known[samples]
    kinds = SAME_AS[believed["type"]]
    for kind in np.unique(kinds[hidden]).tolist():
        mine = hidden & (kinds == kind)
        held = np.bincount(samples[mine], minlength=len(known))
        for label, wrong in (
            ("phantom", mine & ~alive),
            ("misplaced", mine & alive & (away > FAR)),
        ):
            places = wrong.nonzero()[0]
            counts = np.bincount(samples[places], minlength=len(known))
            for run in _runs((counts > 0) & ((2 * counts >= held) | (label == "phantom"))):
                rows = places[slice(*samples[places].searchsorted([run.start, run.stop]))]
                how = "believed alive, and dead"
                if label == "misplaced":
                    how = f"about {away[rows].mean() / TILE:.0f} tiles from where believed"
                words = f"up to {counts[run].max()} {NAMES[kind]} {how}"
                example = f"#{believed['unit'][rows[0]]}"
                yield _judged(run, label, example, words, len(rows) * int(VALUES[kind]))


def _of_estimates(trace: Trace) -> Iterator[Mistake]:
    frames = trace.table("true_economy")["frame"]
    for name, (since, low, _, high) in trace.estimate_series.items():
        each = VALUES[TYPES_BY_NAME[name]] if name in TYPES_BY_NAME else _WORKER_VALUE
        true = true_figure(trace, name) if name in TYPES_BY_NAME or name == "workers" else None
        if true is None:
            continue
        at = since.searchsorted(frames, side="right") - 1
        excess = np.nan_to_num(np.maximum(true - high[at], low[at] - true)) * (at >= 0)
        for run in _runs(excess > 0):
            worst = run.start + excess[run].argmax()
            bounds = f"{low[at[worst]]:g} to {high[at[worst]]:g}"
            when = clock(int(frames[worst]))
            words = f"{name}: {true[worst]:g} at {when}, and believed to be {bounds}"
            start, end = int(frames[run.start]), int(frames[run.stop - 1]) + BELIEF_PERIOD
            weight = round(excess[run].sum() * each * _MINUTES_A_SAMPLE)
            yield Mistake(start, end, "out of bounds", name, words, weight, TRUTH)


def _in_hindsight(
    start: int, end: int, kind: str, subject: str, words: str, worth: float
) -> Mistake:
    return Mistake(
        start, end, kind, subject, words, round(worth * (end - start) / MINUTE), HINDSIGHT
    )


def _late(trace: Trace) -> Iterator[Mistake]:
    first = first_facts(trace)
    for name, note in first.items():
        if (
            (kind := TYPES_BY_NAME.get(name))
            and note.detail.value
            and note.detail.status != "suspected"
        ):
            ready = int(note.detail.value) + kind.build_time
            words = f"the enemy had {name} by {clock(ready)}, and that was not believed"
            yield _in_hindsight(ready, note.frame, "unknown", name, words, VALUES[kind])
    for note in trace.journal.shared_entries:
        kind = TYPES_BY_NAME.get(note.subject)
        if note.kind is Kind.RETRACTION and kind and note.subject in first:
            words = f"{kind} was believed, and later taken back"
            start = first[note.subject].frame
            yield _in_hindsight(start, note.frame, "false", note.subject, words, VALUES[kind])


def _reappearances(trace: Trace) -> Iterator[Mistake]:
    believed = trace.table("believed")
    before: dict[str, Entry] = {}
    groups: dict[tuple[int, int], list[tuple[Entry, Entry, float]]] = {}
    for note in trace.journal.shared_entries:
        last, kind = before.get(note.subject), TYPES_BY_NAME.get(note.detail.about or "")
        before[note.subject] = note
        if not (last and kind and note.detail.status == "visible" != last.detail.status):
            continue
        if last.detail.status == "dead":
            words = f"{kind} {note.subject} was believed dead, and was seen again"
            yield _in_hindsight(
                last.frame, note.frame, "written off", note.subject, words, VALUES[kind]
            )
            continue
        span = slice(
            *believed["frame"].searchsorted(
                np.array([note.frame - BELIEF_PERIOD, note.frame], np.int32)
            )
        )
        for row in (believed["unit"][span] == note.unit).nonzero()[0] + span.start:
            seen_at = note.detail.x or 0, note.detail.y or 0
            if (away := dist((believed["x"][row], believed["y"][row]), seen_at)) > FAR:
                key = int(SAME_AS[kind]), note.frame // (20 * SECOND)
                groups.setdefault(key, []).append((last, note, away))
    for (kind, _), group in groups.items():
        tiles = sum(away for *_, away in group) / len(group) / TILE
        words = (
            f"{len(group)} {UNIT_TYPES[kind]} turned up about {tiles:.0f} tiles from where believed"
        )
        start, note = int(np.median([last.frame for last, *_ in group])), group[0][1]
        yield _in_hindsight(
            start, note.frame, "misplaced", note.subject, words, VALUES[kind] * len(group)
        )
