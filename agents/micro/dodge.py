"""Leaves danger that is announced: nukes, storms, irradiate, plague, scarabs and mines."""

from __future__ import annotations

from math import cos, dist, sin, tau
from typing import TYPE_CHECKING

import numpy as np

from ...beliefs.senses import column
from ...game import commands
from ...game.geometry import Point
from ...game.ids import BulletType
from ...game.layout import offset_of
from ...game.types import Order, UnitType
from ..kernel import Action, Behaviour, Module

if TYPE_CHECKING:
    from ..kernel.world import World
    from ..units.mobile import Mobile

NUKE_BLAST, STORM_REACH = 256, 48
NUKE_FALL = 96  # Guessed: frames from the dot's going to the blast.
_DOT_COUNT = offset_of("nukeDotCount") // 4
_TYPE, _ORDER_TARGET, _IRRADIATED = column("type"), column("orderTarget"), column("irradiateTimer")


class Hazards:
    """The nuke dots, storms, scarabs and mines in view, read at most once a frame."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._dots: dict[Point, int] = {}
        self._storms: list[Point] = []
        self._storms_at = -1000
        self._enemy_ids: object = None
        self._homing: list[int] = []
        """The rows of the scarabs and mines among those enemies."""

    def nukes(self) -> dict[Point, int]:
        """Returns each dot, with the frame by which its missile will have landed."""
        frame, now = self._world.frame, self._world.now
        if count := frame.words[_DOT_COUNT]:
            self._dots |= dict.fromkeys(frame.data["nukeDots"][:count].tolist(), now + NUKE_FALL)
        if self._dots:
            self._dots = {dot: until for dot, until in self._dots.items() if until > now}
        return self._dots

    def storms(self, look: bool) -> list[Point]:
        """Returns their centres. It reads the bullets only if asked to, or while a storm lasts."""
        if (look or self._storms) and self._storms_at != self._world.now:
            bullets = self._world.frame.bullets
            storms = bullets[bullets["exists"] & (bullets["type"] == BulletType.PSIONIC_STORM)]
            self._storms = storms[["positionX", "positionY"]].tolist()
            self._storms_at = self._world.now
        return self._storms

    def hunted(self) -> list[int]:
        """Returns the ids of our units that a scarab or a mine is after."""
        senses = self._world.senses
        if self._enemy_ids is not senses.enemy_ids:
            self._enemy_ids = senses.enemy_ids
            kinds = senses.enemy_rows[:, _TYPE].tolist()
            self._homing = [row for row, kind in enumerate(kinds) if kind in _HOMING]
        return self._homing and senses.enemy_rows[self._homing, _ORDER_TARGET].tolist()

    def is_anyone_irradiated(self) -> bool:
        return bool(np.count_nonzero(self._world.senses.own_rows[:, _IRRADIATED]))


def is_alarmed(me: Mobile) -> bool:
    hazards = me.hazards
    if me.foes and (hazards.storms(me.body.under_storm) or hazards.hunted() or is_spell_bait(me)):
        return True
    return was_just_hurt(me) or bool(hazards.nukes())


def is_warned_of_a_nuke(me: Mobile) -> bool:
    return bool(me.hazards.nukes())


def is_near_a_storm(me: Mobile) -> bool:
    return bool(me.hazards.storms(me.body.under_storm))


def is_hunted(me: Mobile) -> bool:
    return bool(me.foes) and me.unit_id in me.hazards.hunted()


def is_spell_bait(me: Mobile) -> bool:
    """Returns whether it is a worker, and sees a caster that is about to cast an area spell."""
    return me.body.kind.is_worker and any(foe[1].order in _AREA_SPELLS for foe in me.foes)


def was_just_hurt(me: Mobile) -> bool:
    return me.model.now - me.beliefs.hurt_at < 12


class DodgeNuke(Behaviour):
    """Walks out of the blast by the shortest way, and waits outside it."""

    guards = (is_warned_of_a_nuke,)
    margin: int = 64

    def act(self, me: Mobile) -> Action:
        dot = min(me.hazards.nukes(), key=lambda dot: dist(dot, me.position))
        distance, safe = dist(dot, me.position), NUKE_BLAST + self.margin
        me.wake_in(12)
        if distance > safe + 2 * self.margin or me.body.burrowed:
            return None
        if distance > safe:
            return me.body.idle or commands.STOP
        far, terrain = safe + self.margin, me.model.terrain
        ring = [
            (int(dot[0] + far * cos(tau * i / 16)), int(dot[1] + far * sin(tau * i / 16)))
            for i in range(16)
        ]
        exits = [place for place in ring if me.can_stand_at(*place)]
        way = dist if me.kind.flies else terrain.distance
        return bool(exits) and me.travel(min(exits, key=lambda place: way(me.position, place)))


class DodgeStorm(Behaviour):
    """Steps out of a storm, and does not walk into one."""

    guards = (is_near_a_storm,)
    margin: int = 40

    def act(self, me: Mobile) -> Action:
        storm = min(me.hazards.storms(False), key=lambda place: dist(place, me.position))
        offset = max(abs(storm[0] - me.position[0]), abs(storm[1] - me.position[1]))
        if offset > STORM_REACH + 3 * self.margin or me.body.burrowed:
            return None
        me.wake_in(4)
        return offset < STORM_REACH + self.margin and me.step_away_from(storm)


class DodgeIrradiate(Behaviour):
    """Parts an irradiated unit from its neighbours."""

    guards = (was_just_hurt,)
    reach: int = 64

    def act(self, me: Mobile) -> Action:
        if not me.hazards.is_anyone_irradiated():
            return None
        for body in me.model.senses.own_near(me.position, self.reach):
            apart = body.id != me.unit_id and body.kind.can_move
            if apart and (body.irradiated or me.body.irradiated):
                return me.step_away_from(body.position)
        return None


class DodgeScarab(Behaviour):
    """Runs from a scarab or a spider mine that is after it, which takes it out of the crowd."""

    guards = (is_hunted,)

    def act(self, me: Mobile) -> Action:
        for _, seen, _ in me.foes:
            if seen.order_target == me.unit_id and seen.kind in _HOMING:
                me.wake_in(6)
                return me.step_away_from(seen.position)
        return None


class DodgePlague(Behaviour):
    """Scatters a crowd of workers from a caster that is about to cast an area spell."""

    guards = (is_spell_bait,)

    def act(self, me: Mobile) -> Action:
        me.wake_in(12)
        turn = tau * me.unit_id / 7
        return me.step_along(cos(turn), sin(turn))


_HOMING = (UnitType.SCARAB, UnitType.SPIDER_MINE)
_AREA_SPELLS = (Order.CAST_PLAGUE, Order.CAST_PSIONIC_STORM)

dodge = Module(
    "dodge",
    *(DodgeNuke(), DodgeStorm(), DodgeIrradiate(), DodgeScarab(), DodgePlague()),
    when=[is_alarmed],
)
