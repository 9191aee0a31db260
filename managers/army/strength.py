"""Puts our units and our beliefs into the form that the fight estimate takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from math import sqrt

from ...agents.kernel import Manager
from ...beliefs.body import Body
from ...beliefs.store import Status
from ...game import stats
from ...game.damage import weapon_against
from ...game.fights import Fighter, Side, estimate_fight
from ...game.geometry import TILE
from ...game.items import value
from ...game.types import UnitType as U
from .picture import Cluster, presence

LOPSIDED = 9.0

# Guessed: what a type is worth in a battle, against its price.
_EFFICIENCY = {
    U.SIEGE_TANK: 1.2, U.SIEGED_TANK: 1.2, U.BUNKER: 3.0, U.SUNKEN_COLONY: 1.5, U.MEDIC: 0.9,
    U.PHOTON_CANNON: 1.4, U.ZERGLING: 1.15, U.MUTALISK: 0.7, U.WRAITH: 0.5, U.SCOUT: 0.4,
    U.HIGH_TEMPLAR: 0.7, U.DEFILER: 0.7, U.DRAGOON: 0.85, U.ARCHON: 0.85, U.DARK_TEMPLAR: 0.7,
    U.ZEALOT: 1.15, U.LURKER: 0.9, U.GOLIATH: 0.85, U.MARINE: 0.9,
}  # fmt: skip


def strength_ratio(
    ours: Mapping[U, float],
    levels: stats.Levels,
    theirs: Mapping[U, float],
    their_levels: stats.Levels,
) -> float:
    """One army over another, wherever they are, each discounted for what it cannot shoot at."""
    ratio = (_strength(ours, levels, theirs) + 50) / (_strength(theirs, their_levels, ours) + 50)
    return min(ratio, LOPSIDED)


def _strength(army: Mapping[U, float], levels: stats.Levels, against: Mapping[U, float]) -> float:
    whole = sum(value(kind) * count for kind, count in against.items())
    air = sum(value(k) * count for k, count in against.items() if k.flies) / whole if whole else 0
    total = 0.0
    for kind, count in army.items():
        hits_ground, hits_air = _can_hit(kind)
        ranks = sum(levels[upgrade] for upgrade in kind.upgrades)
        use = sqrt(hits_ground * (1 - air) + hits_air * air)
        total += value(kind) * count * _EFFICIENCY.get(kind, 1) * use * (1 + 0.06 * ranks)
    return total


@cache
def _can_hit(kind: U) -> tuple[bool, bool]:
    ground, air = (weapon_against(kind, flying)[0] is not None for flying in (False, True))
    return (True, kind is not U.REAVER) if not (ground or air) else (ground, air)


def battle_margin(me: Manager, ours: Iterable[Body], theirs: Cluster, we_detect: bool) -> float:
    """From -1, all ours lost for nothing, to 1."""
    height = me.model.terrain.height.item
    friends: list[Fighter] = []
    for body in ours:
        x, y = body.position
        hidden = body.cloaked or body.kind is U.LURKER
        ground = height(x // TILE, y // TILE)
        friends.append(
            Fighter(body.kind, x, y, body.hp, body.shields, 1.0, body.burrowed, hidden, ground)
        )
    foes: list[Fighter] = []
    for unit, (x, y) in zip(theirs.units, theirs.places, strict=True):
        last, burrowed = unit.last, unit.last.burrowed or unit.status is Status.BURROWED
        hidden = last.cloaked or burrowed or unit.kind.always_cloaked
        if unit.status is Status.VISIBLE:
            hidden = not last.detected
        ground = height(x // TILE, y // TILE)
        foes.append(
            Fighter(
                unit.kind, x, y, unit.hp, unit.shields, presence(unit), burrowed, hidden, ground
            )
        )
    they_detect = (
        any(
            unit.kind.is_detector
            for unit in me.store.units.values()
            if theirs.box.holds(unit.position, 8 * TILE)
        )
        if any(f.cloaked for f in friends)
        else False
    )
    a = Side(friends, me.model.senses.levels, detects=we_detect)
    return estimate_fight(a, Side(foes, theirs.levels, detects=they_detect)).margin
