"""Turns an engage decision into orders: charge, form a concave, stand, or fall back."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ....agents.jobs import DefendBox, FallBack
from ....agents.units.pathing import Pathing
from ....beliefs.clusters import Cluster
from ....game.geometry import TILE, Box, Point, towards
from ....game.items import value
from ....game.roles import MELEE_RANGE, can_hit, is_melee
from .engage import Contact, Decision
from .missions import Mission, Secure, on_a_grid

if TYPE_CHECKING:
    from .squad import Squad

GRID = 2 * TILE
IN_RANGE = 40
"""A depth is between centres, so a unit is in range up to about this depth."""


class Stand(NamedTuple):
    """Keep to a concave, and take what can be shot from within `leash` pixels of it."""

    focus: Point
    middle: Point
    leash: int
    box: Box


BattleOrder = DefendBox | FallBack | Stand


@dataclass(frozen=True)
class BattleRules:
    contact: int = 13 * TILE
    """Members this near to being in the enemy's range are in the battle."""
    trifling_share: float = 0.2
    """Mobile enemies worth less than this share of ours are not worth turning for."""
    led_about_share: float = 0.7
    """The same, for shooters that melee attackers cannot catch."""
    sally_margin: float = 0.45
    """The margin from which defenders go out to an enemy that only waits."""
    sally_range: int = 16 * TILE
    hovering: int = 48
    """Pixels beyond their range from a fortified line at which enemies only hover."""
    forming_frames: int = 120
    """The longest that attackers take to form a concave before contact."""
    forming_least: int = 3
    """The fewest ranged units that form one."""
    abreast: int = 2 * TILE
    """Pixels behind the foremost unit within which another is level with it."""
    formed_share: float = 0.7
    """The share of its value that must be level before it charges."""
    joined_share: float = 0.35
    """The share of members in the enemy's range from which the battle is on, formed or not."""
    no_forming_above: float = 0.75
    push_below: float = 0.75
    """The share of members in the enemy's range under which the front rank steps forward."""
    push_from: int = 18
    """The fewest members that need that in the open. In a choke, any number does."""
    stall_frames: int = 480
    """Frames of fighting without a shot after which it leaves those enemies alone."""
    lost_after: int = 72
    """Frames out of view after which attackers do not turn aside to look for an enemy."""
    long_way_round: int = 10 * TILE
    """Pixels of detour from which attackers do not turn aside for sieged tanks."""
    retreat_room: int = 11 * TILE
    """Pixels that it puts between itself and the range of an enemy that can follow."""

    def meet(self, me: Squad, mission: Mission, contact: Contact) -> BattleOrder | None:
        """Returns the members' order, or None if these enemies are not worth turning for."""
        members, foes = contact.members, contact.foes
        if not foes.concerns({unit.kind for unit in members}):
            return None
        holding = isinstance(mission, Secure) and mission.hold
        if not (holding or me.flies) and (_is_out_of_reach(contact) or _both_are_blind(contact)):
            return None
        trespassing = isinstance(mission, Secure) and any(
            mission.box.holds(place, TILE) for place in foes.places
        )
        if me.goes_round and not (foes.is_mobile or trespassing) and contact.depth > IN_RANGE:
            return None
        trifling = foes.value < self.trifling_share * sum(value(unit.kind) for unit in members)
        if trifling and foes.is_mobile and not trespassing and not (holding and contact.depth < 0):
            return None
        at_home = holding and trespassing and me.has_a_base_at(contact.front)
        decision = me.engage_rules.decide(me, contact, holding, at_home)
        if decision.engage and me.now - decision.fired_at > self.stall_frames:
            me.leave_alone(foes)
            return None

        optional = decision.engage and not (holding or trespassing)
        if optional and (me.slips_past(contact) or self._are_lost(me, mission, contact, decision)):
            return None
        if optional and foes.shells and self._are_beyond_a_cliff(me, contact):
            return None
        if not holding and (razing := me.raze.order(me, contact)):
            return razing
        vanguard, refuge = members[0].status.position, mission.refuge
        faster = foes.least_speed > 1.1 * me.speed_of(members[0])
        if faster and not holding and self._would_be_led_about(contact):
            return None
        run_down = faster and (contact.depth < 0 or at_home)
        run_down &= decision.margin > me.engage_rules.rout_margin
        cornered = dist(contact.front, refuge) < 7 * TILE or (
            contact.depth < TILE and dist(vanguard, refuge) < 5 * TILE
        )
        stays = decision.engage or cornered or run_down or contact.depth > 4 * TILE
        if (
            stays
            and isinstance(mission, Secure)
            and (stand := self._stand(me, mission, contact, decision))
        ):
            return stand
        if not (decision.engage or cornered or run_down):
            return self._fall_back(me, contact, refuge, holding)
        if not (trespassing or cornered):
            if faster and contact.depth > 0:
                return None
            if (
                isinstance(mission, Secure)
                and holding
                and not self._sallies(mission, contact, decision)
            ):
                return FallBack(mission.post) if contact.depth < 2 * TILE else None
        if not decision.engage:
            return DefendBox.around(refuge if cornered else on_a_grid(vanguard, GRID), 6 * TILE)
        if not holding and (forming := self._form_up(me, contact, decision)):
            return forming
        in_range = sum(depth < IN_RANGE for depth in contact.depths)
        near = sum(depth < 6 * TILE for depth in contact.depths)
        crowded = near >= self.push_from or me.model.service(Pathing).is_in_a_choke(vanguard)
        push = crowded and in_range < self.push_below * near
        post = on_a_grid(contact.front, GRID)
        post = post if me.flies else me.terrain.nearest_passable(post)
        return DefendBox(_box_round(contact), post, push=push)

    def _are_lost(self, me: Squad, mission: Mission, contact: Contact, decision: Decision) -> bool:
        """Returns whether they are lost in the fog, and behind us or no danger if we meet them."""
        foes = contact.foes
        if not (isinstance(mission, Secure) and foes.is_mobile):
            return False
        if any(unit.age < self.lost_after for unit in foes.units):
            return False
        vanguard, distance = contact.members[0].status.position, me.terrain.distance
        behind = distance(contact.front, mission.post) > distance(vanguard, mission.post)
        return behind or decision.margin > self.no_forming_above

    def _are_beyond_a_cliff(self, me: Squad, contact: Contact) -> bool:
        """Returns whether the way round to them is long, and leads past who knows what."""
        vanguard = contact.members[0].status.position
        extra = me.terrain.distance(vanguard, contact.front) - dist(vanguard, contact.front)
        return not me.flies and extra > self.long_way_round

    def _stand(
        self, me: Squad, mission: Secure, contact: Contact, decision: Decision
    ) -> Stand | None:
        """Returns the order to keep its concave, unless the enemy is past it or can be crushed."""
        foes, post = contact.foes, mission.post
        if mission.facing is None or foes.shells or all(unit.kind.flies for unit in foes.units):
            return None
        if min(dist(unit.status.position, post) for unit in contact.members) > 8 * TILE:
            return None
        is_past = sum(dist(place, post) < 2.5 * TILE for place in foes.places) >= 2
        kites = foes.reaches.max() <= MELEE_RANGE and not is_melee(contact.members[0].kind)
        if kites and contact.depth < 7 * TILE and mission.leash >= 4 * TILE:
            return None
        crushing = decision.going_out > self.sally_margin and mission.leash >= 4 * TILE
        if is_past or (crushing and dist(contact.front, post) < self.sally_range):
            return None
        leash = mission.leash if contact.depth < IN_RANGE + 8 else 0
        if me.is_fortified() and not self._have_come_on(foes, post):
            leash = min(leash, TILE)
        return Stand(mission.facing, post, leash, Box.around(post, self.sally_range))

    def _have_come_on(self, foes: Cluster, post: Point) -> bool:
        """Returns whether they attack the line. Those who only hover pick off whoever steps out."""
        gaps = np.hypot(*(foes.points - post).T) - foes.reaches
        return int(np.count_nonzero(gaps < self.hovering)) >= min(2, len(gaps))

    def _would_be_led_about(self, contact: Contact) -> bool:
        """Returns whether a few shooters would only kite melee attackers away from their goal."""
        ours = [unit.kind for unit in contact.members]
        few = contact.foes.value < self.led_about_share * sum(map(value, ours))
        return (
            few
            and all(map(is_melee, ours))
            and not any(is_melee(u.kind) for u in contact.foes.units)
        )

    def _sallies(self, mission: Secure, contact: Contact, decision: Decision) -> bool:
        """Returns whether defenders go out: all together or not at all, and never far."""
        aim = contact.foes.core if contact.foes.shells else contact.front
        near = dist(aim, mission.post) < self.sally_range
        return near and (contact.depth < 2 * TILE or decision.going_out > self.sally_margin)

    def _form_up(self, me: Squad, contact: Contact, decision: Decision) -> Stand | None:
        """Returns a concave just outside the enemy's range, while the squad is strung out."""
        members, foes, depths = contact.members, contact.foes, contact.depths
        if me.flies or foes.shells or decision.margin > self.no_forming_above:
            return None
        ranged = sum(not (is_melee(unit.kind) or unit.kind.flies) for unit in members)
        under_fire = sum(depth < IN_RANGE for depth in depths)
        if ranged < self.forming_least or under_fire > self.joined_share * len(members):
            return None
        level = max(contact.depth, IN_RANGE) + self.abreast + 3 * len(members)
        worth = [value(unit.kind) for unit in members]
        abreast = sum(each for each, depth in zip(worth, depths, strict=True) if depth < level)
        if abreast >= self.formed_share * sum(worth):
            return None
        if contact.depth > 6 * TILE or me.now - me.forming_since > 2 * self.forming_frames:
            me.forming_since = me.now
        chokes = me.terrain.chokepoints_between(members[0].status.position, contact.front) or ()
        if me.now - me.forming_since > self.forming_frames or any(c.width < 192 for c in chokes):
            return None
        middle = members[len(members) // 3].status.position
        radius = float(foes.reaches.max()) + 4 * TILE
        middle = me.terrain.nearest_passable(towards(contact.front, middle, radius))
        return Stand(contact.front, middle, 0, _box_round(contact))

    def _fall_back(
        self, me: Squad, contact: Contact, refuge: Point, holding: bool
    ) -> FallBack | Stand:
        """Returns the order to retreat or, once it is well out of range, to wait in a concave."""
        vanguard = contact.members[0].status.position
        if me.flies and me.anchor and dist(vanguard, me.anchor) > 16 * TILE:
            return FallBack(on_a_grid(me.anchor, 2 * GRID))
        if holding or (me.flies and contact.foes.flies):  # Whoever slows down is caught.
            return FallBack(refuge)
        spot = self._safe_spot(me, vanguard, contact, refuge)
        is_clear = contact.depth > self.retreat_room // 2 and dist(vanguard, spot) < 6 * TILE
        if is_clear and not me.flies and len(contact.members) >= self.push_from:
            facing = me.route(spot, contact.front) or [spot, contact.front]
            return Stand(towards(spot, facing[1], 8 * TILE), spot, 0, Box.around(spot, 8 * TILE))
        return FallBack(spot)

    def _safe_spot(self, me: Squad, start: Point, contact: Contact, refuge: Point) -> Point:
        """Returns the first place on the way back that is well out of range."""
        room = self.retreat_room if contact.foes.is_mobile else self.retreat_room // 2
        terrain, steps = me.terrain, range(0, 1200, 128)
        if me.flies:
            spots = [towards(start, refuge, min(step, dist(start, refuge))) for step in steps]
        else:
            base = terrain.base_at(refuge) or me.our_bases.home
            way = terrain.distance(start, refuge)
            spots = [start]
            for step in steps[1:]:
                spots.append(terrain.step_towards(spots[-1], base, 128) if step < way else refuge)
        safe = contact.foes.beyond_reach(np.array(spots, np.float32)) > room
        spot = spots[int(safe.argmax())] if safe.any() else refuge
        if not (me.last_refuge and dist(spot, me.last_refuge) < 3 * TILE):
            me.last_refuge = spot
        return me.last_refuge


def _box_round(contact: Contact) -> Box:
    left, top, right, bottom = (edge // GRID * GRID for edge in contact.foes.box)
    return Box(left - 2 * GRID, top - 2 * GRID, right + 3 * GRID, bottom + 3 * GRID)


def _both_are_blind(contact: Contact) -> bool:
    """Returns whether our cloaked units have met theirs, with nothing to show either side."""
    foes = contact.foes.units
    return (
        all(unit.kind.always_cloaked for unit in contact.members)
        and any(unit.kind.always_cloaked and not unit.last.detected for unit in foes)
        and not any(unit.kind.is_detector for unit in foes)
    )


def _is_out_of_reach(contact: Contact) -> bool:
    """Returns whether they are flyers that we can neither hit nor outrun."""
    foes = contact.foes.units
    return all(unit.kind.flies for unit in foes) and not any(
        can_hit(unit.kind, foes[0].kind) for unit in contact.members
    )
