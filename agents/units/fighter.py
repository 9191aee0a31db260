"""A unit with a weapon. Its play says where to fight; how is its own business."""

from __future__ import annotations

from math import dist

from ...beliefs.sighting import Sighting
from ...game import commands
from ...game.geometry import Point
from ...game.roles import MELEE_RANGE
from ...game.types import Order
from ..jobs import ARRIVED, DefendBox, Demolish, Escort, FallBack
from ..kernel import Action, Module, rule
from ..micro.dodge import dodge
from ..micro.focus import CalledShots, Focus
from ..micro.guards import has_target
from ..micro.kite import Kite, MakeRoom
from ..micro.retreat import ShyFromTheUnseen, StepOutOfFire, fall_back
from ..micro.unstick import GiveUpTheUnreachable
from .buildings import make
from .mobile import Foe, Mobile, board, make_way, ride, scout

TURN_FRAMES = 4  # Guessed: to face the target again after a step.
IN_PLACE, TRIES = 20, 3
"""Pixels from its place in a formation that count as there, and its tries to get that near."""
_FIGHTING = (Order.ATTACK_UNIT, Order.REAVER_ATTACK, Order.REAVER_FIGHT, Order.CARRIER_FIGHT)
_HOLDING = (Order.HOLD_POSITION, Order.REAVER_HOLD_POSITION, Order.CARRIER_HOLD_POSITION)


def is_in_a_battle(me: Fighter) -> bool:
    return bool(me.foes or me.in_fog) or type(me.job) is FallBack


def has_a_post(me: Fighter) -> bool:
    return type(me.job) in (DefendBox, Escort)


def is_demolishing(me: Fighter) -> bool:
    return type(me.job) is Demolish


def has_lost_its_target(me: Fighter) -> bool:
    return me.lost_target is not None


@rule(has_target)
def attack(me: Fighter) -> Action:
    return me.strike()


@rule(has_lost_its_target)
def follow_into_the_fog(me: Fighter) -> Action:
    """Goes to where it last saw its target, if that is in the box that it is to clear."""
    seen, job = me.lost_target, me.job
    assert seen
    if type(job) is not DefendBox or job.leash is not None or not job.box.holds(seen.position):
        return None
    me.because(me.beliefs.note_of(seen.id))
    me.wake_in(me.combat_period)
    return commands.attack(seen.position)


@rule(is_demolishing)
def demolish(me: Fighter) -> Action:
    assert isinstance(me.job, Demolish)
    if me.job.blocker in me.model.senses.neutrals:
        return commands.attack(me.job.blocker)
    return me.go_to(me.job.at)


@rule(has_a_post)
def follow_squad(me: Fighter) -> Action:
    job = me.job
    assert isinstance(job, DefendBox | Escort)
    if isinstance(job, Escort):
        return me.go_to(job.place)
    return me.go_to(job.post) if job.leash is None else me.stand_at(job.post)


reflexes = Module("reflexes", ride, make, dodge, board, scout)
look_out = ShyFromTheUnseen(), GiveUpTheUnreachable()


def fight_with(kite: Kite) -> Module:
    """Returns the usual rules of a battle, with that way of kiting."""
    rules = fall_back, *look_out, kite, MakeRoom(), attack, follow_into_the_fog
    return Module("fight", *rules, when=[is_in_a_battle])


fight = fight_with(Kite())
obey = Module("obey", make_way, demolish, StepOutOfFire(), follow_squad)


class Fighter(Mobile):
    rules = (reflexes, fight, obey)
    period = 96
    caution = 160
    focus = Focus()
    wades_in = True
    """Whether a melee unit leaves the choice among a crowd to the engine."""
    charge_frames = 12
    """Frames for which a melee unit's attack on a place stands before it is aimed again."""

    def setup(self) -> None:
        super().setup()
        self.target: Foe | None = None
        self.lost_target: Sighting | None = None
        """The target that has just gone into the fog, as it last looked."""
        self.reload = self.ready_in = 0
        """Frames until its gun is loaded, and until it must be told whom to shoot."""
        self.has_moved = False
        self.active_at = self._charged_at = self.now
        self.chase: tuple[int, float, int] = -1, 0, 0
        """The enemy that it walks to, the nearest that it has come, and when."""
        self.given_up: dict[int, int] = {}
        """Enemies that it could not reach, and until when it leaves them."""
        self.shots = self.model.service(CalledShots)
        self._aimed_until = 0
        self._tries = (self.position, 0)

    def perceive(self) -> None:
        before = self.position
        super().perceive()
        body, last = self.body, self.target[1] if self.target else self.lost_target
        self.has_moved = self.position != before
        self.reload = max(body.cooldown, body.air_cooldown)
        self.ready_in = self.reload - self.model.latency - TURN_FRAMES
        is_lost = last and self.in_fog and any(foe[1] is last for foe in self.in_fog)
        self.lost_target = last if is_lost else None
        self.target = self._choose_target() if self.foes else None
        if self.target:
            gap, _, duel = self.target
            walk = min(int((gap - duel.reach) / (self.speed + duel.their_speed + 1)), 18)
            soonest = self.combat_period * (1 if self.danger < self.caution else 3)
            self.wake_in(self.ready_in if self.ready_in > 0 else max(walk, soonest))
            if wait := self.model.gate.wind_up_left(body):
                self.wake_in(wait)

    def _choose_target(self) -> Foe | None:
        """Keeps its target while it reloads, and from calling a shot until the shot is fired."""
        body, current = self.body, self.target[1].id if self.target else -1
        if self.ready_in > 0:
            self._aimed_until = 0
        if self.ready_in > 0 or self.model.now < self._aimed_until:
            for foe in self.foes:
                if foe[1].id == current and foe[0] <= foe[2].reach and foe[1].detected:
                    return foe
        self._aimed_until = 0
        if body.order == Order.ATTACK_UNIT and self.model.gate.is_settled(body):
            current = body.order_target  # It may have picked one by itself.
        return self.focus.choose(self, current)

    def strike(self) -> Action:
        """Returns the command that attacks its target, and calls the shot."""
        assert self.target
        gap, seen, duel = self.target
        if duel.reach <= MELEE_RANGE:
            in_a_crowd = self.wades_in and duel.threat and seen.kind.can_move and not self.given_up
            return self._wade_in() if in_a_crowd else commands.attack(seen.id)
        if gap <= duel.reach and self.ready_in > 0 and self.body.order in _FIGHTING:
            return True
        if gap <= duel.reach and self.ready_in <= 0 and not self._aimed_until:
            wait = max(self.reload, self.model.latency + TURN_FRAMES)
            self._aimed_until = self.now + wait + TURN_FRAMES
            damage = duel.shield_damage if seen.shields > duel.shield_damage else duel.damage
            self.shots.call(self.unit_id, seen, damage, wait + duel.flight)
        return commands.attack(seen.id)

    def _wade_in(self) -> Action:
        """Attacks a place, since a unit that is told whom to hit walks round the crowd.

        It names only a victim that is at hand, and much nearer to death than the engine's choice.
        """
        assert self.target
        gap, seen, duel = self.target
        fighting = self.body.order_target if self.body.order == Order.ATTACK_UNIT else -1
        mine = next((foe for foe in self.foes if foe[1].id == fighting and foe[2].threat), None)
        if gap <= duel.reach:
            if not mine or mine[0] > mine[2].reach + 4:
                return commands.attack(seen.id)
            weaker = mine[1].hp + mine[1].shields - seen.hp - seen.shields
            if weaker > 2 * duel.damage and self.reload > self.model.latency:
                return commands.attack(seen.id)
        if mine:
            return True
        if (
            self.body.order != Order.ATTACK_MOVE
            or self.now - self._charged_at >= self.charge_frames
        ):
            self._charged_at = self.now
            return commands.attack(seen.position)
        return True

    def go_to(self, place: Point) -> Action:
        """Goes about there: a crowd that all wants one pixel never stands still."""
        distance = dist(self.position, place)
        if distance <= (ARRIVED * 1.5 if self.body.idle else ARRIVED / 2):
            return True if self.body.order != Order.ATTACK_UNIT else commands.move(place)
        self.wake_in(24 if distance < 4 * ARRIVED else 48)
        return self.travel(place)

    def stand_at(self, place: Point) -> Action:
        """Takes its place in a formation, or as near as the crowd lets it, and holds there."""
        body, distance = self.body, dist(self.position, place)
        tries = self._tries[1] if self._tries[0] == place and distance < ARRIVED else 0
        if distance <= IN_PLACE or tries >= TRIES:
            return body.order in _HOLDING or commands.HOLD
        self._tries = place, tries + (not self.has_moved)
        self.wake_in(12 if distance < 2 * ARRIVED else 36)
        return self.travel(place)
