"""The siege tank: it sieges for a reason, and unsieges reluctantly."""

from __future__ import annotations

from math import dist

from ....game import commands
from ....game.clock import SECOND
from ....game.geometry import Point
from ....game.items import value
from ....game.roles import MELEE_RANGE
from ....game.types import Order, TechType, UnitType
from ...jobs import DefendBox
from ...kernel import Action, rule
from ...micro.focus import Focus
from ...micro.guards import (
    can_cast,
    has_target,
    is_falling_back,
)
from ..fighter import Fighter
from .mines import ShootMines

SIEGE_RANGE, DEAD_ZONE = 384, 64
SIEGE_FRAMES = 65
ON_THE_SPOT, NEAR_ENOUGH = 40, 192
"""Pixels from its post at which it sieges, and at which it does if it can get no nearer."""
_NOT_WORTH_A_SIEGE = (UnitType.VULTURE, UnitType.SPIDER_MINE)
"""A tank beats a vulture as it is, and the vulture would be gone before the first shell."""


def is_sieged(me: Tank) -> bool:
    return me.kind is UnitType.SIEGED_TANK


def is_rolling(me: Tank) -> bool:
    return me.kind is UnitType.SIEGE_TANK


def is_changing_mode(me: Tank) -> bool:
    return me.body.order in (Order.SIEGING, Order.UNSIEGING)


@rule(is_changing_mode)
def finish_changing_mode(me: Tank) -> Action:
    me.needed_at = me.now
    me.wake_in(8)
    return True


@rule(is_sieged, has_target)
def shell(me: Tank) -> Action:
    if me.is_in_the_way() and not me.has_reason_to_siege():
        return None
    me.needed_at = me.now
    return me.strike()


@rule(is_sieged)
def unsiege_reluctantly(me: Tank) -> Action:
    me.wake_in(SECOND // 2)
    hugged = any(gap < DEAD_ZONE and duel.threat for gap, _, duel in me.foes)
    if not hugged and (me.is_at_its_post() or me.has_reason_to_siege()):
        me.needed_at = me.now
    hurried = hugged or me.is_in_the_way() or me.post is not None or me.is_in_a_hurry()
    wait = me.haste if hurried else me.reluctance + me.unit_id % 2 * me.stagger
    return commands.UNSIEGE if me.now - me.needed_at > wait else True


@rule(is_rolling, can_cast(TechType.TANK_SIEGE_MODE))
def siege_for_a_reason(me: Tank) -> Action:
    if any(
        gap < 2 * DEAD_ZONE and 0 < duel.threat_reach <= MELEE_RANGE for gap, _, duel in me.foes
    ):
        return None
    if me.is_at_its_post():
        me.sieged_for = me.post
        return commands.SIEGE
    if me.post and dist(me.position, me.post) < NEAR_ENOUGH:
        me.wake_in(SECOND // 2)
    return commands.SIEGE if me.has_reason_to_siege() else None


class Tank(Fighter):
    rules = (
        finish_changing_mode,
        shell,
        unsiege_reluctantly,
        ShootMines(),
        siege_for_a_reason,
        *Fighter.rules,
    )
    focus = Focus(splash=32, fixed_frames=30)
    reluctance = 4 * SECOND
    """Frames that it stays sieged after the last sign of a target."""
    stagger = 2 * SECOND
    """Every other tank waits this much longer, so that a line advances in turns."""
    haste = 3 * SECOND // 2
    """The same when it has another post or must hurry, blocks a choke, or is attacked up close."""
    siege_for = 170
    """The least value of enemies that it sieges for."""
    clear_of_guns = 48
    """Pixels outside the range of static defence up to which it drives on to its post."""
    siege_in_retreat_for = 300
    siege_in_a_choke_for = 900
    """There it shuts out the whole army behind it."""

    def setup(self) -> None:
        super().setup()
        self.needed_at = self._moved_at = self.now
        self.post: Point | None = None
        """Where it is to siege, with an enemy in sight or not."""
        self.sieged_for: Point | None = None
        """Its post, once it has sieged there or as near as it could get."""

    def perceive(self) -> None:
        super().perceive()
        post = self.job.post if type(self.job) is DefendBox and self.job.dig_in else None
        if self.has_moved or post != self.post or is_changing_mode(self):
            self._moved_at = self.now
        if post != self.post:
            self.post, self.sieged_for = post, None

    def is_at_its_post(self) -> bool:
        """Returns whether it is there, or is near and can get no nearer."""
        if self.post is None or (away := dist(self.position, self.post)) > NEAR_ENOUGH:
            return False
        if away <= ON_THE_SPOT:
            return True
        if self.pathing.is_in_a_choke(self.position):
            return False
        if is_sieged(self):
            in_formation = type(self.job) is DefendBox and self.job.leash is not None
            return self.sieged_for == self.post or not in_formation
        return self.now - self._moved_at > SECOND

    def is_in_a_hurry(self) -> bool:
        return type(self.job) is DefendBox and self.job.hurry

    def is_in_the_way(self) -> bool:
        """Returns whether it stands in a choke that its squad has to pass."""
        return self.pathing.is_in_a_choke(self.position) and not self.is_at_its_post()

    def has_reason_to_siege(self) -> bool:
        """Returns whether enough that can hurt it is in range, or will be once it has sieged."""
        worth, hurries = 0.0, self.is_in_a_hurry()
        for gap, seen, duel in self.foes:
            fights = duel.damage and duel.threat and not seen.kind.is_worker
            fights = fights and seen.kind not in _NOT_WORTH_A_SIEGE
            fights = fights and not (hurries and seen.kind.speed)
            if seen.kind.is_building and self.post and gap > duel.threat_reach + self.clear_of_guns:
                continue  # From its post it will reach more of them.
            if fights and seen.detected and gap > DEAD_ZONE:
                dx, dy = seen.position[0] - self.position[0], seen.position[1] - self.position[1]
                leaving = (dx * seen.velocity_x + dy * seen.velocity_y) / (gap + 32)
                if gap + max(leaving * SIEGE_FRAMES, -96) <= SIEGE_RANGE - 8:
                    # Static defence is cheap, but kills a tank that drives up to it.
                    worth += max(value(seen.kind), self.siege_for * seen.kind.is_building)
        if self.is_in_the_way():
            return worth >= self.siege_in_a_choke_for
        return worth >= (self.siege_in_retreat_for if is_falling_back(self) else self.siege_for)
