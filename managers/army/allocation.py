"""Shares units out among plays, by priority."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import dist

from ...agents.kernel import Manager, UnitAgent
from ...game.items import value
from ..plays import Need


def fits(unit: UnitAgent, need: Need) -> bool:
    """Returns whether the unit is of a kind that the need asks for."""
    if need.ids:
        return unit.unit_id in need.ids
    if need.kinds:
        return unit.kind in need.kinds
    return not (unit.kind.is_worker or unit.kind.supply_provided)


def pick(play: Manager, need: Need, free: Iterable[UnitAgent]) -> list[UnitAgent]:
    """Returns the units that meet the need: first those that the play has, then the nearest."""
    fit = [unit for unit in free if fits(unit, need)]
    if not fit or (need.near is None and need == Need(need.kinds)):
        return fit

    def walk(unit: UnitAgent) -> float:
        return dist(unit.status.position, need.near) if need.near else 0

    fit = [u for u in fit if u.parent is play or (walk(u) < need.within and u.status.transport < 0)]
    picked: list[UnitAgent] = []
    worth = 0.0
    for unit in sorted(fit, key=lambda unit: (unit.parent is not play, walk(unit))):
        if len(picked) >= need.count or worth >= need.worth:
            break
        picked.append(unit)
        worth += value(unit.kind)
    return picked


def by_priority(
    requests: Sequence[tuple[Manager, Need]], units: Iterable[UnitAgent]
) -> list[list[UnitAgent]]:
    """Returns the units for each request. The first request picks first."""
    free = dict.fromkeys(units)
    shares: list[list[UnitAgent]] = []
    for play, need in requests:
        shares.append(pick(play, need, free))
        for unit in shares[-1]:
            del free[unit]
    return shares
