"""All the evidence of one moment as plain arrays, against which hypotheses are weighed."""

from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.items import MORPHS_FROM_BUILDING, item
from ...game.roles import base_type
from ...game.terrain import Base
from ...game.types import Race, UnitType
from ..enemy_unit import Status
from ..knowledge import Knowledge
from ..recognisers import BUILDS
from ..subjects import Clue
from ..timings import Place, SeenTimings
from .library import RANKS, USUAL_WALK, kinds_of
from .network import Floats
from .plans import FAMILIES, RUSH

WEIGHED = (*BUILDS, *FAMILIES.values(), RUSH)
"""The builds that hypotheses are labelled with, and that have a probability."""
UNKNOWN, SUSPECTED, CERTAIN = range(3)
SHARES_OF_THE_GAME = np.linspace(0, 1, 25)
_WHERE_IT_BUILDS = np.array([0.75, 0.2, 0.05])
"""Of its buildings, those in the main base, in the natural, and elsewhere."""
_NEW_FOR, _FRESH_FOR = 3000, 1440


class Tallies(NamedTuple):
    """By kind, of the units that have been seen complete. Unfinished buildings count too."""

    alive: Floats
    dead: Floats
    new: Floats
    """Each counts for less the longer ago it was first seen."""
    fresh: Floats
    """The living, each counting for less the longer ago it was last seen."""
    newest: Floats
    """The frame on which the newest was first seen."""


class Observations(NamedTuple):
    race: Race
    now: int
    dated: NDArray[np.intp]
    """Rows of kind, rank, and the frame by which that one had been started."""
    absent: Floats
    """[kind]: the frame before which the first was not started."""
    known: NDArray[np.intp]
    """[kind]: UNKNOWN, SUSPECTED or CERTAIN."""
    unseen: Floats
    """[kind][share of the game]: the share of its possible places not seen since then."""
    tallies: Tallies
    natural_vacant: int
    front_seen: int
    """When we last saw its natural's depot site, where its army tends to wait."""
    recognised: NDArray[np.bool_]
    ruled_out: NDArray[np.bool_]
    """Like `recognised`, for each of `WEIGHED`."""
    opened_at_home: bool
    walk: float
    because: tuple[int, ...]
    """Notes of the evidence that says most."""


def observe(known: Knowledge, timings: SeenTimings, race: Race, start: Base) -> Observations:
    timings.refresh()
    kinds, now, facts = kinds_of(race), known.clock.frame, known.facts
    dated, because = [], []
    absent, status = np.zeros(len(kinds.all)), np.zeros(len(kinds.all), np.intp)
    for at, kind in enumerate(kinds.all):
        if fact := facts.get(kind):
            status[at] = CERTAIN if fact.certain else SUSPECTED
        if kind.is_building and at != kinds.depot and (gap := timings.absent_until(kind)):
            absent[at] = gap.frame
            because += gap.because
        if fact or kind in timings.kinds():
            place = Place.OFF_THE_START if at == kinds.depot else Place.ANYWHERE
            dates = timings.starts(item(kind), place)
            dated += [(at, r, dates[n - 1].frame) for r, n in enumerate(_RANKS) if n <= len(dates)]
            because += [note for date in dates[:1] if date.frame > 0 for note in date.because]
    natural = known.terrain.natural_of(start) or start
    vacancy = known.bases.vacant.get(natural) if known.bases.start else None
    x, y = natural.tile
    walk = known.terrain.distance(
        start.centre, (known.terrain.natural_of(known.home) or known.home).centre
    )
    return Observations(
        race,
        now,
        np.array(dated, np.intp).reshape(-1, 3),
        absent,
        status,
        _unseen(known, race, SHARES_OF_THE_GAME * now),
        tally(known, race),
        vacancy.frame if vacancy else -1,
        int(known.ground.last_seen[x, y]),
        np.array([b.race in (None, race) and bool(b.evidence(timings)) for b in WEIGHED]),
        np.array([b.race is race and b.is_ruled_out(timings) for b in WEIGHED]),
        facts.get(Clue.OPENED_AT_HOME) is not None,
        walk if walk < np.inf else 2 * USUAL_WALK,
        tuple(dict.fromkeys([*because, *([vacancy.note] if vacancy else [])])),
    )


_RANKS = RANKS.tolist()


def tally(known: Knowledge, race: Race) -> Tallies:
    index, now = kinds_of(race).index, known.clock.frame
    alive, dead, new, fresh, newest = ([0.0] * len(index) for _ in range(5))
    for unit in known.tracker.ever.values():
        at = index.get(base_type(unit.kind))
        if at is None or unit.captured or not (unit.last.completed or unit.kind.is_building):
            continue
        first = unit.first.frame
        new[at] += exp((first - now) / _NEW_FOR)
        newest[at] = max(newest[at], first)
        if unit.status is Status.DEAD:
            dead[at] += 1
        elif unit.id in known.tracker.units:
            alive[at] += 1
            fresh[at] += exp((unit.last.frame - now) / _FRESH_FOR)
    # Rounding makes the sums the same in whatever order the units were heard of.
    return Tallies(*np.array([alive, dead, new, fresh, newest]).round(6))


def _unseen(known: Knowledge, race: Race, times: Floats) -> Floats:
    kinds, start = kinds_of(race), known.bases.start
    unseen = np.ones((len(kinds.all), len(times)), np.float32)
    if start is None:
        return unseen
    shares = [np.ones(len(times))] * 3
    for at, base in enumerate((start, known.terrain.natural_of(start) or start)):
        if len(seen := np.sort(known.ground.last_seen.take(known.bases.yard(base)[::3]))):
            shares[at] = seen.searchsorted(times) / len(seen)
    unseen[:] = _WHERE_IT_BUILDS @ shares
    last_seen: dict[UnitType, int] = {}
    for unit in known.tracker.units.values():
        if unit.kind.is_building:
            last_seen[unit.kind] = min(last_seen.get(unit.kind, unit.last.frame), unit.last.frame)
    # A refinery, an add-on or a morph can only be where its geyser or its maker is.
    for at, kind in enumerate(kinds.all):
        maker = kind.maker or kind
        if kind.is_refinery and start.geysers:
            seen = min(known.ground.last_seen[g.tile[0] + 1, g.tile[1]] for g in start.geysers)
            unseen[at] = np.where(times > seen, 1, 0.1)
        elif (kind.is_addon or kind in MORPHS_FROM_BUILDING) and maker in last_seen:
            unseen[at] = np.where(times > last_seen[maker], 1, 0.2)
    return unseen
