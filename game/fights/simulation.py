"""Plays a fight out in about ten long steps, with every body's expected health.

Each step costs its number of numpy calls rather than its arithmetic, so constants are arrays.
"""

from typing import NamedTuple

import numpy as np

from .matchups import CANNOT_HIT
from .roster import Floats, Ints, Roster
from .sides import Side
from .tuning import Tuning

HORIZON = 1440
LOSS_PER_STEP = 0.15
"""A step's length is chosen so that the side that is losing faster loses about this much."""
FIRST_STEP, LONGEST_STEP, GROWTH = 24, 400, 1.5
CLOSE = 48
"""Frames from contact, within which the approach needs no step of its own."""

_HEAL_RATE, _MEDIC_HEALS = 200 / 256, 200
_FAR = np.array(2**20, np.float32)
_ZERO, _ONE, _TINY, _CANNOT_HIT = (np.array(it, np.float32) for it in (0, 1, 1e-6, CANNOT_HIT))


class Ending(NamedTuple):
    roster: Roster
    kept: Floats
    """The part of its health that each body keeps."""
    frames: float
    contact: float
    """When the first step with a loss ended, or 0."""
    crowding: Floats
    """The frames of fire that each body lost to the press."""
    fired: Floats

    @property
    def margin(self) -> float:
        share_a, share_b = self.roster.worth.dot(self.kept).tolist()
        return share_a - share_b


def simulate(a: Side, b: Side, tuning: Tuning) -> Ending:
    return _Simulation(Roster(a, b, tuning), tuning).run()


class _Simulation:
    """A body's life is the part of the fire that would kill it that it has yet to take."""

    def __init__(self, roster: Roster, tuning: Tuning) -> None:
        self.roster, self.tuning = roster, tuning
        numbers, weight, bodies = roster.numbers, roster.weight, len(roster.weight)
        self.position = roster.position - roster.position[0]
        self.life: Floats = _ONE - numbers.stim_cost * (roster.hp > 20) / roster.health
        self.saved = numbers.first_fire
        self.refund = np.zeros(bodies, np.float32)
        self.rows = np.arange(0, bodies * bodies, bodies)
        self.zeros = np.zeros((bodies, bodies), np.float32)
        many = np.maximum(weight, _ONE)
        # Several fighters in one body die one by one, so its fire fades for longer.
        self.fading = (_ONE - (1 - tuning.fading) / many) / weight
        self.regeneration = numbers.regeneration / (roster.health * weight)
        self.drift = np.maximum(numbers.speed, tuning.static_drift)
        elbows = numbers.radius * tuning.elbow_room
        self.room = (
            np.minimum(elbows[:, None] + elbows, numbers.on_ground[:, None] * _FAR)
            * numbers.on_ground
        )
        self.per_overlap = 0.5 / elbows
        self.push = np.sign(numbers.speed) * tuning.push
        self.blind = None
        if numbers.min_range.any():
            self.blind = (numbers.min_range[:, None] + elbows * 2) * np.sign(numbers.min_range)[
                :, None
            ]
        self.suicides = bool(numbers.spent_by_firing.any())
        self.splash = _Splash(roster) if numbers.splash_reach.any() else None
        self.heals = (roster.on_side.dot(numbers.heals * weight) * _MEDIC_HEALS).tolist()

    def run(self) -> Ending:
        roster, numbers, weight = self.roster, self.roster.numbers, self.roster.weight
        frames, contact, length, steps = 0.0, 0.0, float(FIRST_STEP), 0
        share_a, share_b = roster.worth.dot(self.life).tolist()
        lost, all_wanted, all_fired = 0.0, np.zeros_like(weight), np.zeros_like(weight)
        while frames < HORIZON and share_a > 0 and share_b > 0:
            power = np.minimum(self.life / self.fading, weight)
            offsets = self.position - self.position[:, None]
            distance = np.abs(offsets)
            distance += _FAR * (self.life <= _ZERO) + _ONE
            distance.ravel()[:: len(weight) + 1] = _FAR

            score = distance + roster.aversion
            if self.blind is not None:
                np.putmask(score, distance < self.blind, _FAR)
            target = score.argmin(axis=1)
            chosen = self.rows + target
            best, far = score.take(chosen), distance.take(chosen)
            armed = power * (best < _CANNOT_HIT)
            walk = self._frames_to_reach(far - roster.reach.take(chosen), target)

            step = length
            if lost <= 0:
                soonest = min(walk[armed > _ZERO].tolist(), default=HORIZON)
                if frames + soonest >= HORIZON:
                    break
                step = length + soonest if soonest < CLOSE else soonest - CLOSE / 2
            step = min(step, HORIZON - frames)
            span = np.array(step, np.float32)
            walk = np.minimum(walk, span)
            crowd = self._jostle(distance, power)
            self.position += offsets.take(chosen) * (numbers.speed * walk / far)

            firing = self._frames_of_fire(walk, span)
            if self.suicides:
                firing, armed = self._limit_suicides(firing, armed)
            wanted = firing * armed
            fire = wanted / (_ONE + numbers.crowd_fire * crowd)
            all_wanted += wanted
            all_fired += fire
            loss = self._shoot(score, best, fire, firing)
            if self.splash:
                loss += self.splash.loss(distance, target, fire)
            if self.suicides:
                loss += (firing - self.refund) * numbers.spent_by_firing * np.sign(armed)
            if any(self.heals):
                self._heal(loss, power, step)
            loss -= self.regeneration * power * span
            self.life = np.minimum(np.maximum(self.life - loss, _ZERO), _ONE)

            frames, steps = frames + step, steps + 1
            left_a, left_b = roster.worth.dot(self.life).tolist()
            lost, share_a, share_b = max(share_a - left_a, share_b - left_b), left_a, left_b
            contact = contact or (frames if lost > 0 else 0)
            if contact:
                fitting = step * LOSS_PER_STEP / max(lost, 1e-6)
                # The least length grows too, which bounds the number of steps.
                length = max(6 + steps**3 / 100, min(fitting, length * GROWTH, LONGEST_STEP))
        return Ending(
            roster,
            roster.health_kept(self.life),
            frames,
            contact,
            all_wanted - all_fired,
            all_fired,
        )

    def _frames_to_reach(self, gap: Floats, target: Ints) -> Floats:
        """A target that is on its own way to something closes part of the gap."""
        gap = (gap + self.roster.numbers.overrun) * (gap > _ZERO)
        closing = self.drift + self.roster.numbers.speed.take(target)
        return np.maximum(gap / closing, (gap - gap.take(target)) / self.drift)

    def _jostle(self, distance: Floats, power: Floats) -> Floats:
        """Pushes ground units apart, and gives how hard each is pressed."""
        overlap = np.maximum(self.room - distance, self.zeros)
        overlap *= power
        crowd = overlap.dot(self.roster.numbers.on_ground) * self.per_overlap
        overlap /= distance
        others = overlap.dot(self.position.view(np.float32).reshape(-1, 2)).view(np.complex64)
        away = self.position * overlap.dot(self.roster.numbers.on_ground) - others.ravel()
        self.position += away * (self.push / (_ONE + crowd))
        return crowd

    def _frames_of_fire(self, walk: Floats, span: Floats) -> Floats:
        """A weapon cools while its owner walks, so the first shot comes early."""
        saved = np.minimum(
            self.saved + walk * (self.saved >= _ZERO), self.roster.numbers.saved_fire
        )
        in_range = span - walk
        fires = np.minimum(in_range, _ONE)
        self.saved = saved - saved * fires
        return np.maximum(in_range + (saved + self.refund) * fires, _ZERO)

    def _limit_suicides(self, firing: Floats, armed: Floats) -> tuple[Floats, Floats]:
        """Their fire is their own life, which does not fade as well."""
        spent = self.roster.numbers.spent_by_firing
        limited = np.minimum(firing, self.life / (spent + _TINY) + _FAR * (spent == _ZERO))
        return limited, np.where(spent > _ZERO, self.roster.weight * np.sign(armed), armed)

    def _shoot(self, score: Floats, best: Floats, fire: Floats, firing: Floats) -> Floats:
        """Each body's loss. Part of the fire at what was already dead is kept for the next step."""
        roster = self.roster
        aim = (best + roster.numbers.spread)[:, None] - score
        np.maximum(aim, self.zeros, out=aim)
        total = aim.dot(roster.weight)
        loss = (fire / total).dot(aim * roster.rate)
        overkill = np.maximum(loss - self.life, _ZERO) / (loss + _TINY)
        self.refund = (
            aim.dot(overkill * roster.weight) * firing / total * self.tuning.overkill_refund
        )
        return loss

    def _heal(self, loss: Floats, power: Floats, step: float) -> None:
        roster, tuning = self.roster, self.tuning
        lasts = np.minimum(self.life / (loss + _TINY), _ONE) * step
        most = lasts * lasts / (lasts + tuning.medic_delay) * (_HEAL_RATE * tuning.patience)
        wanted = np.minimum((_ONE - self.life + loss) * roster.health, most)
        wanted *= roster.numbers.can_be_healed
        medics = roster.on_side.dot(roster.numbers.heals * power).tolist()
        for side, need in enumerate(roster.on_side.dot(wanted * roster.weight).tolist()):
            given = min(need, self.heals[side], medics[side] * _HEAL_RATE * tuning.healing * step)
            if given > 0:
                self.heals[side] -= given
                loss -= wanted * roster.on_side[side] / roster.health * (given / need)


class _Splash:
    """Damage to those round a target, for the bodies whose weapons do any."""

    def __init__(self, roster: Roster) -> None:
        numbers = roster.numbers
        self.who = who = numbers.splash_reach.nonzero()[0]
        self.rate = roster.rate.take(who, 0)
        self.strength = numbers.splash_strength.take(who)[:, None] * (self.rate > 1e-9)
        self.slope = self.strength / (numbers.splash_reach.take(who)[:, None] + numbers.radius)
        self.most = numbers.splash_most.take(who)
        self.bulk = numbers.radius * roster.weight / 16
        self.companions = np.maximum(_ONE - _ONE / roster.weight, _ZERO)
        self.rows = np.arange(len(who))
        self.merged = bool(self.companions.any())

    def loss(self, distance: Floats, target: Ints, fire: Floats) -> Floats:
        target = target.take(self.who)
        hit = np.maximum(self.strength - distance.take(target, 0) * self.slope, _ZERO)
        if self.merged:
            hit[self.rows, target] = (
                self.strength[self.rows, target] * self.companions.take(target) / 2
            )
        limit = self.most / np.maximum(hit.dot(self.bulk), self.most)
        return (fire.take(self.who) * limit).dot(hit * self.rate)
