"""What every unit that moves has in common: knowing its foes, and getting about."""

from __future__ import annotations

from math import cos, dist, hypot, radians, sin

from ...beliefs.sighting import Sighting
from ...game import commands
from ...game.commands import Command
from ...game.geometry import Point, towards
from ..jobs import ARRIVED, Board, Visit, Watch
from ..kernel import Action, Message, UnitAgent, rule
from ..micro.dodge import Hazards
from ..micro.guards import is_in_danger
from .duels import LIFTED, Duel, Duels
from .making_way import MakeWay
from .pathing import Pathing

Foe = tuple[float, Sighting, Duel]
"""The gap to an enemy, how it looks, and what we can do to each other."""

ATTENTION = 14
"""A unit weighs only so many enemies, the nearest."""
SAFE = 10_000.0
STEP, FLIGHT = 96, 224
"""A flyer brakes long before the place that it is sent to."""
VACATE = 96
_TURNS = [(cos(radians(a)), sin(radians(a))) for a in (0, 35, -35, 70, -70, 105, -105, 140, -140)]


class Mobile(UnitAgent):
    caution = 96
    """Pixels outside an enemy's reach that it keeps when it avoids one."""
    combat_period = 4
    """Frames between steps while it has a shot to take or a threat to leave."""
    wary_period = 12
    """The same, while an enemy that could hit it is near."""
    fog_memory = 48
    """Frames for which an enemy that has gone into the fog still counts; 8 times that if fixed."""

    def setup(self) -> None:
        self.foes: list[Foe] = []
        self.in_fog: list[Foe] = []
        """Those that have just gone out of view, as they last looked."""
        self.danger = SAFE
        """How far it is outside the reach of whatever threatens it most nearly; negative inside."""
        self.speed = self.kind.speed
        self.vacate: tuple[Point, int] = self.position, 0
        """A site that it was asked to keep off, and until when."""
        self._duels = self.model.service(Duels)
        self.pathing = self.model.service(Pathing)
        self.hazards = self.model.service(Hazards)

    def hear(self, message: Message) -> None:
        if isinstance(message.content, MakeWay):
            self.vacate = message.content.site, self.now + VACATE

    def perceive(self) -> None:
        super().perceive()
        sees = self.beliefs.sees
        if not (sees or self.foes or self.in_fog):
            return
        duels = self._duels.of(self.body.kind)
        self.speed = duels.speed
        hidden = self._just_hidden()
        self.foes, self.in_fog = [], []
        danger, (x, y) = SAFE, self.position
        for sightings, foes in (sees[:ATTENTION], self.foes), (hidden, self.in_fog):
            for seen in sightings:
                duel = duels[seen.kind + LIFTED if seen.lifted else seen.kind]
                their_x, their_y = seen.position
                dx = (their_x - x if their_x > x else x - their_x) - duel.half_width
                dy = (their_y - y if their_y > y else y - their_y) - duel.half_height
                gap = hypot(dx if dx > 0.0 else 0.0, dy if dy > 0.0 else 0.0)
                foes.append((gap, seen, duel))
                if gap - duel.threat_reach < danger and seen.completed:
                    danger = gap - duel.threat_reach
        self.danger = danger
        if danger < 1000:
            self.wake_in(max(self.wary_period, int(danger - self.caution) // 6))

    def _just_hidden(self) -> list[Sighting]:
        """Returns the enemies that it saw lately, and whose places are now in the fog."""
        senses = self.model.senses
        if not (self.in_fog or (self.foes and self.foes[0][1].frame < senses.vanished_at)):
            return []
        visible, now = senses.enemies, self.now
        return [
            seen
            for foes in (self.foes, self.in_fog)
            for _, seen, _ in foes
            if seen.id not in visible
            if now - seen.frame < self.fog_memory * (1 if seen.kind.speed else 8)
            if not self.pathing.is_in_view(seen.position)
        ]

    def can_stand_at(self, x: int, y: int) -> bool:
        return self.pathing.is_on_map(x, y) if self.kind.flies else self.pathing.is_open(x, y)

    def travel(self, place: Point) -> Command:
        """Returns a move there or, where the engine would lose its way, to the next waypoint."""
        if self.kind.flies:
            return commands.move(self.pathing.on_map(place))
        return commands.move(self.pathing.next_waypoint(self.position, place, self.kind))

    def evade(self, margin: float, bound_for: Point | None = None) -> Command | None:
        """Returns a step away from what could hit it within `margin`, leaning towards its way."""
        x, y = self.position
        push_x = push_y = 0.0
        for gap, seen, duel in self.foes + self.in_fog:
            depth = duel.threat_reach + margin - gap
            if depth > 0 and seen.completed:
                dx, dy = x - seen.position[0], y - seen.position[1]
                weight = depth / (hypot(dx, dy) or 1)
                push_x, push_y = push_x + dx * weight, push_y + dy * weight
        length = hypot(push_x, push_y)
        if not length:
            return None
        push_x, push_y = push_x / length, push_y / length
        if bound_for:
            heading = (
                bound_for if self.kind.flies else self.pathing.heading(self.position, bound_for)
            )
            lean_x, lean_y = towards((0, 0), (heading[0] - x, heading[1] - y), 70)
            push_x, push_y = push_x + lean_x / 100, push_y + lean_y / 100
        return self.step_along(push_x, push_y)

    def step_away_from(self, place: Point) -> Command | None:
        x, y = self.position
        return self.step_along((x - place[0]) or 1, y - place[1])

    def step_along(self, dx: float, dy: float) -> Command | None:
        """Returns a step in that direction, or in the nearest one that is open."""
        x, y = self.position
        scale = (FLIGHT if self.kind.flies else STEP) / (hypot(dx, dy) or 1)
        is_open = self.can_stand_at
        for c, s in _TURNS:
            step_x, step_y = (dx * c - dy * s) * scale, (dx * s + dy * c) * scale
            to = int(x + step_x), int(y + step_y)
            if is_open(*to) and is_open(int(x + step_x / 2), int(y + step_y / 2)):
                return commands.move(to)
        return None


def is_aboard(me: Mobile) -> bool:
    return me.body.transport >= 0


def is_to_board(me: Mobile) -> bool:
    return type(me.job) is Board


def is_scouting(me: Mobile) -> bool:
    return type(me.job) in (Visit, Watch)


def is_in_the_way(me: Mobile) -> bool:
    return me.model.now < me.vacate[1]


@rule(is_in_the_way)
def make_way(me: Mobile) -> Action:
    me.wake_in(24)
    return dist(me.position, me.vacate[0]) > 4 * 32 or me.step_away_from(me.vacate[0])


@rule(is_aboard)
def ride(me: Mobile) -> Action:
    return True


@rule(is_to_board)
def board(me: Mobile) -> Action:
    assert isinstance(me.job, Board)
    me.wake_in(12)
    return commands.right_click(me.job.carrier)


@rule(is_scouting)
def scout(me: Mobile) -> Action:
    assert isinstance(me.job, Visit | Watch)
    if is_in_danger(me) and (away := me.evade(me.caution, me.job.place)):
        me.wake_in(me.combat_period)
        return away
    if dist(me.position, me.job.place) > ARRIVED / 2:
        me.wake_in(12 if me.speed > 2 else 48)
        return me.travel(me.job.place)
    return True
