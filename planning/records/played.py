"""Writing down a build that was played, as an opening."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ...game.economy import NEVER, EconomyState
from ...game.errors import InputError
from ...game.items import ITEMS, MORPHS_FROM_BUILDING, Item, for_sale, item
from ...game.tech_tree import TECH_TREE
from ...game.types import BASICS, UNIT_TYPES, Race, TechType, UnitType
from ..builder import Builder, Purchase
from ..openings import Opening
from ..openings.builds import nearest_strategy, steps_of

_AMMUNITION = (UnitType.SCARAB, UnitType.INTERCEPTOR)
_LOOKAHEAD = 8
_MOST_PURCHASES = 400
_NEXT_BASE = 12 * 32  # Pixels from every other depot, beyond which one is a base.


def opening_from(
    name: str, race: Race, build: Iterable[Purchase], until: int, glimpsed: bool
) -> Opening:
    """A `glimpsed` build lacks whatever went unseen: prerequisites are added, and as many workers
    as would still have let each item start on time."""
    wanted = [
        each for each in build if each.item.race is race and each.item.unit not in _AMMUNITION
    ]
    if glimpsed:
        wanted = _with_prerequisites(
            [each for each in wanted if each.item.unit not in _economy(race)]
        )
    wanted = sorted((each for each in wanted if each.start <= until), key=lambda each: each.start)
    builder = Builder(EconomyState.at_start(race))
    for at, purchase in enumerate(wanted[:_MOST_PURCHASES]):
        while glimpsed and _has_time_for_a_worker(builder, wanted[at : at + _LOOKAHEAD]):
            _buy(builder, Purchase(builder.worker, 0))
        _buy(builder, purchase)
    if not (steps := steps_of(builder.purchases)):
        raise InputError(f"nothing but workers is known of the build of {name}")
    return Opening(name, race, steps, nearest_strategy(race, (s.item for s in steps)).name)


def _economy(race: Race) -> tuple[UnitType, ...]:
    return BASICS[race].worker, BASICS[race].supply


def _with_prerequisites(build: list[Purchase]) -> list[Purchase]:
    """Each first of its kind starts in time for whatever needs it."""
    build = sorted(build, key=lambda each: each.start)
    firsts = {each.item: at for at, each in reversed(list(enumerate(build)))}

    def require(wanted: Item, start: int) -> None:
        for need in TECH_TREE.predecessors(wanted):
            if need.unit is BASICS[need.race].depot:
                continue
            mining = int(wanted.gas / 0.2) if need.unit and need.unit.is_refinery else 0
            latest = max(start - need.frames - mining, 0)
            if need not in firsts:
                firsts[need] = len(build)
                build.append(Purchase(need, NEVER))
            if latest < build[firsts[need]].start:
                build[firsts[need]] = build[firsts[need]]._replace(start=latest)
                require(need, latest)

    for each in build[:]:
        require(each.item, each.start)
    return build


def _buy(builder: Builder, purchase: Purchase) -> int:
    """With whatever it lacks. What the model cannot place, such as a lost refinery's heir, goes."""
    wanted, state = purchase.item, builder.state
    if state.supply_used + wanted.supply > state.supply_planned and wanted.supply:
        builder.buy(builder.provider)
    while (step := builder.step_towards(wanted)) is not wanted:
        if _buy(builder, Purchase(step, 0)) == NEVER:
            return NEVER
    return state.frame if builder.buy(wanted, purchase.away) else NEVER


def _has_time_for_a_worker(builder: Builder, coming: Sequence[Purchase]) -> bool:
    def lateness(first: list[Purchase]) -> int:
        trial = Builder(builder.state)
        if any(_buy(trial, each) == NEVER for each in first):
            return NEVER
        starts = ((_buy(trial, each), each.start) for each in coming)
        return sum(max(start - due, 0) for start, due in starts if start < NEVER)

    if builder.saturated:
        return False
    with_one = lateness([Purchase(builder.worker, 0)])
    return with_one < NEVER and with_one <= lateness([])


def build_in_truth(
    units: NDArray[np.void], player: NDArray[np.void] | None = None
) -> list[Purchase]:
    """The build behind a recording's truth tables: the enemy's units and player, or own units."""
    columns = units.dtype.names or ()
    keys = units["engine_id"].astype(np.int64) * 256 + units["type"]
    build: list[Purchase] = []
    depots: list[complex] = []
    twins = 0
    for row in units[np.sort(np.unique(keys, return_index=True)[1])]:
        if not (row["type"] < len(UNIT_TYPES) and for_sale(kind := UNIT_TYPES[row["type"]])):
            continue
        away = kind.is_depot and kind not in MORPHS_FROM_BUILDING
        if away and "x" in columns:
            depots.append(complex(row["x"], row["y"]))
            away = all(abs(depots[-1] - other) > _NEXT_BASE for other in depots[:-1])
        twins += kind.twins
        if row["frame"] and not (kind.twins and twins % 2 == 0):
            hatched = kind.race is Race.ZERG and not kind.is_building
            start = int(row["frame"]) - item(kind).frames * hatched
            build.append(Purchase(item(kind), max(start, 0), away))
    for each in ITEMS if player is not None else ():
        if player is not None and not each.unit:
            levels = player["researched" if isinstance(each.kind, TechType) else "upgrade_level"]
            if len(done := player["frame"][levels[:, each.kind] >= each.level]) and done[0]:
                build.append(Purchase(each, max(int(done[0]) - each.frames, 0)))
    return sorted(build, key=lambda each: each.start)
