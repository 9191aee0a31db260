"""Conditions and amounts that only Zerg's plans use."""

from math import dist

from ...game.items import value
from ...game.roles import AIR_TO_AIR, FIGHTS
from ...game.types import UnitType
from ...managers.macro.planner import Planner
from ..amounts import Amount
from ..conditions import Condition, Kinds, cite, condition, kinds_of, words
from ..recipes import word


@word
def per_expected(kinds: Kinds, each: float = 1) -> Amount:
    """Like `per_enemy`, but it also counts types that the enemy is only guessed to have made."""
    listed = kinds_of(kinds)

    def number(me: Planner) -> float:
        army = me.store.army()
        cite(me, me.stance_note, *(f.note for f in map(me.store.has_existed, listed) if f))
        return each * sum(army.get(kind, 0) for kind in listed)

    return Amount(f"{each:g} per expected {words(1, listed)}", number)


@word
def per_seen(kinds: Kinds, each: float = 1) -> Amount:
    """Like `per_enemy`, but it counts only those that have been seen and have not died."""
    listed = kinds_of(kinds)

    def number(me: Planner) -> float:
        seen = [unit for unit in me.store.units.values() if unit.kind in listed]
        cite(me, *(unit.note for unit in seen[:4]))
        return each * len(seen)

    return Amount(f"{each:g} per seen {words(1, listed)}", number)


@word
def invaded_by(worth: int) -> Condition:
    """Like `invaded`, by fighters worth so much. Those that only shoot up do not count."""

    def test(me: Planner) -> bool:
        home, within = me.our_bases.front_base.centre, me.invaded_within
        near = [
            unit
            for unit in me.store.units.values()
            if FIGHTS[unit.kind] and unit.kind not in AIR_TO_AIR
            if dist(unit.position, home) < within
            if me.terrain.distance(unit.position, home) < within
        ]
        cite(me, *(unit.note for unit in near[:4]))
        return sum(value(unit.kind) for unit in near) >= worth

    return Condition(f"invaded by {worth} minerals' worth", test)


@condition
def short_of_geysers(me: Planner) -> bool:
    """There are drones for one more geyser than our bases have, at eleven for each."""
    geysers = sum(len(base.geysers) for base in me.our_bases.depots)
    return me.census.total(me.model.basics.worker) >= 11 * (geysers + 1)


@condition
def natural_is_fortified(me: Planner) -> bool:
    ours = me.our_bases
    door = ours.main if ours.natural_is_behind else ours.natural
    return bool(door and ours.finished_at(door, UnitType.SUNKEN_COLONY))
