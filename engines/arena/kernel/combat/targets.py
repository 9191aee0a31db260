"""What a unit can attack, and what it would rather."""

from ..compiler import compiled
from ..core.figures import Weapon
from ..core.geometry import apart, gap, turn_between
from ..core.lifecycle import held
from ..core.space import beside, found, side
from ..core.states import is_rooted
from ..core.unit import Unit
from ..core.world import World, about, roll, unit, weapon_of
from ..ids import NOBODY, By, U
from ..movement.goals import is_moving
from ..movement.steering import halting_distance

BUNKER_RANGE = 64
_NO_RANK = 9


@compiled
def weapon_for(w: World, u: Unit, target: Unit) -> Weapon:
    kind = about(w, u)
    return weapon_of(w, u.owner, kind.air_weapon if target.flying else kind.ground_weapon)


@compiled
def is_enemy(u: Unit, other: Unit) -> bool:
    return u.owner + other.owner == 1 and other.alive


@compiled
def sees(u: Unit, other: Unit) -> bool:
    return (other.seen & other.detected) >> u.owner & 1 != 0


@compiled
def can_hit(w: World, u: Unit, target: Unit) -> bool:
    """At any distance."""
    if not target.present or target.invincible or not target.detected >> u.owner & 1:
        return False
    if u.disabled or u.burrowed != (u.kind == U.LURKER):
        return False
    return weapon_for(w, u, target).delivery != By.NONE


@compiled
def range_of(u: Unit, weapon: Weapon) -> int:
    return weapon.range + (0 if u.present else BUNKER_RANGE)


@compiled
def glide_towards(w: World, u: Unit, target: Unit) -> int:
    """How much nearer it would come if it stopped now."""
    fleeing = is_moving(target) and abs(turn_between(u.course, target.course)) <= 32
    return 0 if fleeing or u.speed == 0 else halting_distance(w, u)


@compiled
def in_reach(w: World, u: Unit, target: Unit) -> bool:
    weapon, distance = weapon_for(w, u, target), gap(u, target)
    if not sees(u, target) or (weapon.min_range and distance <= weapon.min_range):
        return False
    return distance <= range_of(u, weapon) + glide_towards(w, u, target)


@compiled
def rank(w: World, u: Unit, target: Unit) -> int:
    """0 for what can hit back, up to 5 for larvae and eggs."""
    sheltered = target.kind == U.BUNKER and target.held > 0
    if sheltered:
        target = held(w, target, 0)
    kind = about(w, target)
    if target.kind == U.LARVA or kind.is_shell:
        return 5
    lowered = int(sheltered or not target.completed)
    if kind.is_worker:
        return 2 + lowered
    if weapon_for(w, target, u).delivery != By.NONE and not target.disabled:
        return lowered + (0 if u.present and u.detected >> target.owner & 1 else 2)
    return lowered + (2 if kind.is_armed else 4 if is_rooted(w, target) else 3)


@compiled
def seek(w: World, u: Unit, at_random: bool) -> Unit:
    """The nearest of the best rank within its acquisition range, or any one of them."""
    reach = about(w, u).seek_range + (0 if u.present else BUNKER_RANGE)
    best, least = NOBODY, _NO_RANK << 16
    for at in beside(w, u, reach + 1, side(1 - u.owner)):
        other = found(w, at)
        if sees(u, other) and can_hit(w, u, other):
            distance, too_near = gap(u, other), weapon_for(w, u, other).min_range
            if distance <= reach and (distance > too_near or not too_near):
                score = rank(w, u, other) << 16 | (roll(w, 9999) if at_random else apart(u, other))
                if score < least:
                    best, least = other.id, score
    return unit(w, best)


@compiled
def _standing(w: World, u: Unit, target: Unit) -> int:
    if not can_hit(w, u, target):
        return _NO_RANK
    place = rank(w, u, target)
    return 1 if place == 0 and not in_reach(w, u, target) else place


@compiled
def reconsider(w: World, u: Unit) -> None:
    """A unit that chose its own target changes to a better one."""
    place = _standing(w, u, unit(w, u.target))
    provoker = unit(w, u.provoker)
    if place and is_enemy(u, provoker):
        rival = _standing(w, u, provoker)
        if rival < place:
            place, u.target = rival, provoker.id
    if place:
        other = seek(w, u, False)
        if other.alive and rank(w, u, other) < place:
            u.target = other.id
