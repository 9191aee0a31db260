"""The enemy's plan: each cue multiplies the odds of the plans that it speaks for or against."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from math import dist
from typing import NamedTuple

from ...game.clock import MINUTE
from ...game.geometry import TILE
from ...game.types import Race, TechType, UnitType
from ..enemy_unit import EnemyUnit, started_by
from ..knowledge import Knowledge
from ..subjects import Clue, Thing
from .habits import Habits

U = UnitType


class Plan(StrEnum):
    STANDARD = "standard"
    WORKER_RUSH = "worker rush"
    FAST_RUSH = "fast rush"
    HEAVY_RUSH = "heavy rush"
    PROXY = "proxy"
    CONTAIN = "contain"
    FAST_EXPANSION = "fast expansion"
    TURTLE = "turtle"
    FACTORY = "factory"
    CLOAK = "cloak"
    AIR = "air"
    DROP = "drop"


P = Plan

_USUAL = {
    P.STANDARD: 30, P.WORKER_RUSH: 2, P.FAST_RUSH: 7, P.HEAVY_RUSH: 12, P.PROXY: 3, P.CONTAIN: 2,
    P.FAST_EXPANSION: 20, P.TURTLE: 4, P.FACTORY: 20, P.CLOAK: 7, P.AIR: 8, P.DROP: 3,
}  # fmt: skip
"""These odds, and the factors below, are judged from common openings. They are not fitted."""
_WOULD_HAVE_SHOWN = {
    P.WORKER_RUSH: 2600,
    P.FAST_RUSH: 4200,
    P.PROXY: 6000,
    P.HEAVY_RUSH: 7500,
    P.CONTAIN: 9000,
}
_STARTED_EARLY: tuple[tuple[Thing, int, Plan, float], ...] = (
    (U.SPAWNING_POOL, 1300, P.FAST_RUSH, 200),
    (U.SPAWNING_POOL, 1750, P.FAST_RUSH, 8),
    (U.BARRACKS, 1500, P.FAST_RUSH, 100),
    (U.GATEWAY, 1450, P.FAST_RUSH, 100),
    (U.FACTORY, 5200, P.FACTORY, 12),
    (U.CITADEL_OF_ADUN, 6600, P.CLOAK, 20),
    (U.TEMPLAR_ARCHIVES, 8400, P.CLOAK, 20),
    (TechType.LURKER_ASPECT, 9000, P.CLOAK, 150),
    (TechType.CLOAKING_FIELD, 10_000, P.CLOAK, 60),
    (U.SPIRE, 8400, P.AIR, 150),
    (U.STARGATE, 7500, P.AIR, 60),
    (U.STARPORT, 6600, P.AIR, 20),
    (U.WRAITH, 8400, P.AIR, 8),
    (U.LAIR, 5000, P.AIR, 4),
    (U.ROBOTICS_SUPPORT_BAY, 9000, P.DROP, 30),
    (Clue.TRANSPORT, 10_500, P.DROP, 100),
)
_DEFENCES = (U.PHOTON_CANNON, U.SUNKEN_COLONY, U.CREEP_COLONY, U.BUNKER)
_AT_OUR_GATES = 28 * TILE


class Cue(NamedTuple):
    plan: Plan
    factor: float
    because: tuple[int, ...]


class PlanClaim(NamedTuple):
    plan: Plan
    probability: float

    def __str__(self) -> str:
        return f"its plan is {self.plan} ({self.probability:.0%})"


def recognise(
    known: Knowledge, habits: Sequence[Habits], producers: dict[U, tuple[int, tuple[int, ...]]]
) -> tuple[dict[Plan, float], list[Cue]]:
    odds = {plan: float(usual) for plan, usual in _USUAL.items()}
    odds[P.FACTORY] *= {Race.TERRAN: 1, Race.UNKNOWN: 1 / 3}.get(known.race, 0)
    odds = _normalised(odds)
    for past in habits:
        if past.plans:
            odds = {p: o + past.weight * (past.plans.get(p, 0) - o) for p, o in odds.items()}
    cues = [*_timings(known), *_sightings(known), *_expansion(known)]
    for maker in (U.BARRACKS, U.GATEWAY):
        count, because = producers.get(maker, (0, ()))
        early = [u for u in known.tracker.ever.values() if u.kind is maker and u.first_seen < 4800]
        if count >= 2 and (len(early) >= 2 or known.clock.frame < 5 * MINUTE):
            cues.append(Cue(P.HEAVY_RUSH, 25, because))
    for cue in cues:
        odds[cue.plan] *= cue.factor
    for plan, frame in _WOULD_HAVE_SHOWN.items():
        if not any(cue.plan is plan and cue.factor > 1 for cue in cues):
            odds[plan] /= 1 + (known.clock.frame / frame) ** 8
    return _normalised(odds), cues


def _normalised(odds: dict[Plan, float]) -> dict[Plan, float]:
    total = sum(odds.values())
    return {plan: each / total for plan, each in odds.items()}


def _timings(known: Knowledge) -> Iterator[Cue]:
    for thing, frame, plan, factor in _STARTED_EARLY:
        fact = known.facts.get(thing)
        if fact and fact.by_frame <= frame:
            yield Cue(plan, factor if fact.certain else factor**0.4, (fact.note,))
    if proxy := known.facts.get(Clue.PROXY):
        yield Cue(P.PROXY, 20_000 if proxy.certain else 40, (proxy.note,))


def _sightings(known: Knowledge) -> Iterator[Cue]:
    home = known.home
    gates = (home.centre, (known.terrain.natural_of(home) or home).centre)

    def near_us(unit: EnemyUnit) -> bool:
        return min(dist(unit.first.position, gate) for gate in gates) < _AT_OUR_GATES

    raiders, rushers, fighters, defences, besiegers = [], [], [], [], []
    for unit in known.tracker.ever.values():
        kind, seen = unit.kind, unit.first_seen
        if seen > 7 * MINUTE:
            continue
        if kind.is_worker:
            raiders += [unit] if seen < 3000 and near_us(unit) else []
        elif kind in _DEFENCES:
            (besiegers if near_us(unit) else defences).append(unit)
        elif kind in (U.ZERGLING, U.MARINE, U.ZEALOT, U.HYDRALISK):
            fighters += [unit] * kind.supply if seen < 5 * MINUTE else []
            rushers += (
                [unit] if seen < (3500 if kind is U.ZERGLING else 3900) and near_us(unit) else []
            )
        elif kind is U.SIEGED_TANK and near_us(unit):
            besiegers.append(unit)
    for plan, factor, units, least in (
        (P.WORKER_RUSH, 2000, raiders, 3),
        (P.FAST_RUSH, 60, rushers, 1),
        (P.HEAVY_RUSH, 15, fighters, 16),
        (P.TURTLE, 60, defences, 4),
        (P.CONTAIN, 300, besiegers, 1),
    ):
        if len(units) >= least:
            yield Cue(plan, factor, tuple(dict.fromkeys(u.evidence for u in units[:least])))


def _expansion(known: Knowledge) -> Iterator[Cue]:
    bases, start = known.bases, known.bases.start
    natural = known.terrain.natural_of(start) if start else None
    deadline = 3600 if known.race is Race.ZERG else 5400
    for base, depots in bases.depots.items():
        first = min(depots.values(), key=lambda depot: started_by(depot.first), default=None)
        if first and not base.is_start and started_by(first.first) < deadline:
            yield Cue(P.FAST_EXPANSION, 25, (first.evidence,))
            return
    if natural and (vacancy := bases.vacant.get(natural)) and vacancy.frame > deadline * 0.7:
        yield Cue(P.FAST_EXPANSION, 0.05 if vacancy.frame > deadline else 0.4, (vacancy.note,))
    if (forge := known.facts.get(U.FORGE)) and forge.by_frame < 2700:
        yield Cue(P.FAST_EXPANSION, 5, (forge.note,))
