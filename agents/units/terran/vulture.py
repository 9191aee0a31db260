"""The vulture: it kites, and mines the paths of walkers."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist

from ....beliefs.sighting import Sighting
from ....game import commands
from ....game.geometry import TILE, Point, towards
from ....game.items import value
from ....game.roles import HOVERING, TANKS
from ....game.types import Order, TechType, UnitType
from ...kernel import Action, Behaviour, Goal, UnitAgent, rule
from ...micro.guards import (
    can_cast,
    is_in_danger,
)
from ..fighter import Fighter, fight, obey, reflexes
from .tank import SIEGE_RANGE


@dataclass(frozen=True, slots=True)
class LayMine(Goal):
    place: Point

    def achieved(self, agent: UnitAgent) -> bool:
        near = agent.model.senses.own_near(self.place, TILE)
        return any(body.kind is UnitType.SPIDER_MINE for body in near)


def is_to_lay_a_mine(me: Vulture) -> bool:
    return type(me.job) is LayMine


def is_laying_a_mine(me: Vulture) -> bool:
    return me.now < me.laying_until


def has_mines(me: Vulture) -> bool:
    return me.body.mines > 0


def _comes_towards(seen: Sighting, place: Point) -> bool:
    dx, dy = place[0] - seen.position[0], place[1] - seen.position[1]
    return dx * seen.velocity_x + dy * seen.velocity_y > dist(seen.position, place)


@rule(is_laying_a_mine)
def finish_laying(me: Vulture) -> Action:
    me.wake_in(6)
    return me.body.order == Order.PLACE_MINE or me.now < me.laying_until - 36


@rule(has_mines, can_cast(TechType.SPIDER_MINES))
def lay_a_mine(me: Vulture) -> Action:
    """Lays one before walkers that come. Our tanks would follow any others onto it."""
    walkers = [
        seen
        for gap, seen, duel in me.foes
        if me.mines_from < gap and duel.threat and seen.kind.can_move and not seen.kind.flies
        if seen.kind not in HOVERING and value(seen.kind) >= me.mine_for
    ]
    if not walkers or not _comes_towards(walkers[0], me.position):
        return None
    place = towards(me.position, walkers[0].position, 24)
    shy = (UnitType.SPIDER_MINE, *TANKS)
    if any(b.kind in shy or b.kind.is_building for b in me.model.senses.own_near(place, 80)):
        return None
    return me.lay(place)


@rule(is_to_lay_a_mine, has_mines, can_cast(TechType.SPIDER_MINES))
def mine_the_field(me: Vulture) -> Action:
    assert isinstance(me.job, LayMine)
    me.wake_in(8)
    place = me.job.place
    return me.lay(place) if dist(me.position, place) < 2 * TILE else me.travel(place)


class KeepUnderTheGuns(Behaviour):
    """Backs off to our sieged tanks from longer guns that those cannot reach yet."""

    guards = (is_in_danger,)
    margin: int = 2 * TILE
    """Pixels outside the enemy's range that it keeps."""
    tanks_within: int = 16 * TILE

    def act(self, me: Vulture) -> Action:
        longer = [
            seen
            for gap, seen, duel in me.foes
            if duel.reach < duel.threat_reach > gap - self.margin
            if seen.kind.speed and not seen.kind.flies
        ]
        near = me.model.senses.own_near(me.position, self.tanks_within) if longer else ()
        tanks = [body.position for body in near if body.kind is UnitType.SIEGED_TANK]
        if not tanks or any(dist(at, s.position) < SIEGE_RANGE for at in tanks for s in longer):
            return None
        me.wake_in(6)
        me.because(me.beliefs.note_of(longer[0].id))
        return me.evade(self.margin, min(tanks, key=lambda at: dist(at, me.position)))


class Vulture(Fighter):
    rules = (reflexes, finish_laying, lay_a_mine, KeepUnderTheGuns(), fight, mine_the_field, obey)
    mine_for = 100
    """The least value of a walker that is worth a mine."""
    mines_from = 5 * TILE
    """The least pixels to that walker. A nearer one would shoot the mine before it has burrowed."""

    def setup(self) -> None:
        super().setup()
        self.laying_until = 0

    def lay(self, place: Point) -> Action:
        self.laying_until = self.now + 48
        return commands.cast(TechType.SPIDER_MINES, place)
