"""Chooses whom to attack: the most worth for the least time, with no overkill and no chase."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

from ...beliefs.sighting import Sighting
from ...game.roles import MELEE_RANGE
from ...game.types import UnitType
from ..jobs import DefendBox

if TYPE_CHECKING:
    from ..kernel.world import World
    from ..units.fighter import Fighter
    from ..units.mobile import Foe

_SIEGED_TANK, _SPIDER_MINE = UnitType.SIEGED_TANK, UnitType.SPIDER_MINE


class CalledShots:
    """Damage that our units have said is on its way, so that others pick another target."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._calls: dict[int, dict[int, tuple[float, int, int]]] = {}
        """By target and attacker: the damage, when it will have landed, and the health before."""
        self._tidied_at = 0

    def call(self, attacker: int, target: Sighting, damage: float, frames: int) -> None:
        now = self._world.now
        if now - self._tidied_at > 240:
            self._tidied_at = now
            self._calls = {t: c for t, c in self._calls.items() if t in self._world.senses.enemies}
        call = damage, now + frames, target.hp + target.shields
        self._calls.setdefault(target.id, {})[attacker] = call

    def coming(self, target: Sighting, apart_from: int) -> float:
        """Returns the damage that others have called and that has not landed yet."""
        calls = self._calls.get(target.id)
        if not calls:
            return 0
        now, total = self._world.now, 0.0
        most = health = target.hp + target.shields
        for attacker, (damage, until, before) in calls.items():
            if until > now and attacker != apart_from:
                total += damage
                most = before if before > most else most
        return max(total - (most - health), 0)


@dataclass(frozen=True)
class Focus:
    """Scores each enemy by its worth over the time that killing it would take."""

    loyalty: float = 1.3
    """The bonus for the present target, while it walks to it."""
    steady_aim: float = 1.1
    """The same, in range. A quick gun needs more, as a new order restarts its animation."""
    fixed_frames: float = 10
    """Added to each target's time. The less it is, the more the wounded draw fire."""
    self_defence: int = 64
    """Pixels that it goes out of its way for something that can hit it, whatever its orders."""
    splash: int = 0
    """Pixels round a target within which other enemies add to its worth."""
    unfinished: float = 0.5
    """The worth of a building that is not finished, as a share."""

    def choose(self, me: Fighter, current: int) -> Foe | None:
        """Returns the best target. `current` is the id of the one that it has."""
        job = me.job if type(me.job) is DefendBox else None
        speed, best, best_score = max(me.speed, 0.5), None, 0.0
        kind = me.body.kind
        rooted = me.body.burrowed or kind is _SIEGED_TANK
        least_gap = weapon.min_range if (weapon := kind.ground_weapon) else 0
        for foe in me.foes:
            gap, seen, duel = foe
            if not (duel.worth and seen.detected) or seen.invincible or gap < least_gap:
                continue
            if seen.under_swarm and duel.reach > MELEE_RANGE and not self.splash:
                continue
            walk, frames = gap - duel.reach, self.fixed_frames
            if walk > 0:
                if rooted or not self._may_walk_to(me, foe, job, seen.id == current):
                    continue
                frames += 3 * walk / speed + 8
                if walk > 8 and duel.their_speed >= speed and _is_leaving(me, foe):
                    if duel.their_speed > 1.1 * speed and not (job and job.dig_in):
                        continue
                    frames += 120
            hp, shields = seen.hp, seen.shields - me.shots.coming(seen, me.unit_id)
            if shields < 0:
                hp, shields = hp + shields, 0
            attacks = hp / duel.damage + shields / duel.shield_damage
            score = duel.worth / (frames + 3 * attacks if hp > 0 else 10 * frames + 300)
            if self.splash and duel.worth > 30:
                score *= self._splash_bonus(me, foe)
            if seen.id == current:
                score *= self.loyalty if walk > 0 or not duel.threat else self.steady_aim
            if not seen.completed:
                score *= self.unfinished
            if score > best_score:
                best, best_score = foe, score
        return best

    def _may_walk_to(self, me: Fighter, foe: Foe, job: DefendBox | None, kept: bool) -> bool:
        gap, seen, duel = foe
        walk = gap - duel.reach
        if me.given_up and me.given_up.get(seen.id, 0) > me.now:
            return False
        if seen.kind is _SPIDER_MINE:
            return walk <= MELEE_RANGE
        if not seen.completed and seen.kind.is_detector and me.kind.always_cloaked:
            return True
        if job and job.leash is not None:
            from_the_post = dist(job.post, seen.position) - duel.reach - duel.half_width
            if from_the_post > job.leash + (self.self_defence if duel.reach <= MELEE_RANGE else 0):
                return False
        if job and job.box.holds(seen.position, job.margin if kept else 0):
            return True
        threatens = duel.threat > 0 and not seen.kind.is_worker and seen.kind.can_move
        return threatens and walk <= self.self_defence

    def _splash_bonus(self, me: Fighter, foe: Foe) -> float:
        (x, y), reach = foe[1].position, self.splash
        caught = sum(
            duel.worth
            for _, seen, duel in me.foes
            if abs(seen.position[0] - x) <= reach and abs(seen.position[1] - y) <= reach
        )
        return 0.5 + 0.5 * caught / foe[2].worth


def _is_leaving(me: Fighter, foe: Foe) -> bool:
    seen = foe[1]
    dx, dy = seen.position[0] - me.position[0], seen.position[1] - me.position[1]
    return dx * seen.velocity_x + dy * seen.velocity_y > 0.7 * foe[2].their_speed * (foe[0] + 16)
