"""A squad's meeting with one cluster of enemies: fight, or fall back, without dithering."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

import numpy as np

from ...agents.kernel import Goal, UnitAgent
from ...agents.units.jobs import DefendBox, FallBack
from ...beliefs.body import Body
from ...game.geometry import TILE, Box, Point, towards
from ...game.items import value
from .missions import Battle, Mission, Secure
from .picture import FIGHTS, Cluster
from .strength import battle_margin

if TYPE_CHECKING:
    from .squad import Squad

CONTACT = 13 * TILE
"""Members this near to being in the enemy's range are in the battle."""
IN_SUPPORT = 15 * TILE
COMMITMENT = 48
"""Frames before a decision to fall back can be taken back; half as long for one to fight."""
LAST_STAND = -0.45
TRIFLE = 0.2
GRID = 2 * TILE


@dataclass(slots=True)
class Resolve:
    """What a member was last told about fighting, and since when."""

    engage: bool
    since: int
    note: int


def meet(
    me: Squad, mission: Mission, members: list[UnitAgent], foes: Cluster, depth: float
) -> Goal | None:
    """The order for the members in contact, or None if these enemies are not worth turning for.

    `members` come nearest first, and `depth` is how far the first is outside the enemy's range.
    """
    vanguard = members[0].body.position
    front = foes.nearest_to(vanguard)
    goal = mission if isinstance(mission, Secure) else None
    trespassing = bool(goal) and any(goal.box.holds(place, TILE) for place in foes.places)
    friends, we_detect = _friends(me, foes)
    worth = sum(value(body.kind) for body in friends)
    if not trespassing and depth > TILE and foes.value < TRIFLE * worth and foes.is_mobile:
        return None

    margin = battle_margin(me, friends, foes, we_detect)
    cornered = dist(front, mission.refuge) < 7 * TILE or (
        depth < 0 and dist(vanguard, mission.refuge) < 5 * TILE
    )
    engage = _resolve(
        me, members, foes, Battle(front, round(margin, 2), False), cornered, trespassing
    )
    if not engage:
        return FallBack(_safe_spot(me, vanguard, foes, mission.refuge))
    if goal and goal.hold and not trespassing and depth > 0:
        return None
    left, top, right, bottom = (edge // GRID * GRID for edge in foes.box)
    box = Box(left - 2 * GRID, top - 2 * GRID, right + 3 * GRID, bottom + 3 * GRID)
    return DefendBox(box, (front[0] // GRID * GRID + TILE, front[1] // GRID * GRID + TILE))


def _friends(me: Squad, foes: Cluster) -> tuple[list[Body], bool]:
    """All of ours that would take part, whichever squad they are in, and whether any detects."""
    senses = me.model.senses
    ids, beyond = senses.own_ids, foes.beyond_reach(senses.own_places())
    near = beyond < IN_SUPPORT
    friends: list[Body] = []
    detects = False
    for id, outside in zip(ids[near].tolist(), beyond[near].tolist(), strict=True):
        body = senses.own[id]
        kind = body.kind
        if (FIGHTS[kind] or kind.is_detector) and body.completed and body.transport < 0:
            if not kind.is_building or outside < 6 * TILE:
                detects |= kind.is_detector
                if FIGHTS[kind]:
                    friends.append(body)
    return friends, detects or me.can_scan()


def _resolve(
    me: Squad,
    members: list[UnitAgent],
    foes: Cluster,
    battle: Battle,
    cornered: bool,
    trespassing: bool,
) -> bool:
    known = [r for unit in members if (r := me.resolves.get(unit.unit_id))]
    engaged = 2 * sum(r.engage for r in known) > len(known)
    last = next((r for r in known if r.engage == engaged), None)
    bar = me.disengage_below if engaged else me.engage_above
    if trespassing and me.is_defending():
        bar -= 0.15
    engage = cornered or battle.margin > bar - me.recklessness()
    if last and engage != engaged and not cornered:
        patience = COMMITMENT // 2 if engaged else COMMITMENT
        if me.now - last.since < patience and battle.margin > LAST_STAND:
            engage = engaged
    if last is None or engage != engaged:
        evidence = sorted(foes.units, key=lambda unit: -value(unit.kind))[:6]
        note = me.decide("battle", battle._replace(engage=engage), *(u.note for u in evidence))
        last = Resolve(engage, me.now, note)
    me.because(last.note)
    for unit in members:
        me.next_resolves[unit.unit_id] = last
    return engage


def _safe_spot(me: Squad, start: Point, foes: Cluster, refuge: Point) -> Point:
    """On the way back, out of range, and farther from an enemy that can follow."""
    room = 11 * TILE if foes.is_mobile else 5 * TILE
    base = me.terrain.base_at(refuge) or me.holdings.home
    steps = range(0, 1100, 96)
    if me.flies:
        spots = [towards(start, refuge, min(step, dist(start, refuge))) for step in steps]
    else:
        way = me.terrain.distance(start, base.centre) - me.terrain.distance(refuge, base.centre)
        spots = [start]
        for step in steps[1:]:
            spots.append(me.terrain.step_towards(spots[-1], base, 96) if step < way else refuge)
    safe = foes.beyond_reach(np.array(spots, np.float32)) > room
    if not safe.any():
        return refuge
    spot = spots[int(safe.argmax())]
    if me.last_refuge and dist(spot, me.last_refuge) < 3 * TILE:
        return me.last_refuge
    me.last_refuge = spot
    return spot
