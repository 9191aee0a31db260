"""How a squad fights as a line of sieged tanks, which moves up a few tanks at a time."""

from __future__ import annotations

from dataclasses import dataclass
from math import dist

from ....agents.jobs import DefendBox, FallBack
from ....agents.kernel import UnitAgent
from ....agents.units.pathing import Pathing
from ....agents.units.terran.tank import ON_THE_SPOT
from ....beliefs.clusters import Cluster, presence
from ....game.clock import SECOND
from ....game.geometry import TILE, Box, Point, towards
from ....game.items import value
from ....game.roles import TANKS, can_hit
from ....game.types import TechType, UnitType
from ..squad import Mission, Squad
from ..squad.battles import BattleOrder, BattleRules, Stand
from ..squad.engage import Contact
from ..squad.missions import on_a_grid

_RAIDERS = (UnitType.VULTURE, UnitType.WRAITH)


@dataclass(frozen=True)
class LineRules:
    """Distances are in pixels. A tank's are from the nearest enemy on the ground."""

    least_share: float = 0.25
    """The tanks' share of the value in a battle from which it is fought as a line."""
    rolls_above: float = 0.6
    """The margin from which the tanks just drive on, and siege when they meet something."""
    breaks_tanks_above: float = 0.25
    """The same against sieged tanks, which must be rushed by all at once or left alone."""
    overruns_above: float = 0.88
    """The same against static defence, which the tanks can destroy for nothing."""
    stands_above: float = -0.2
    faces_tanks_above: float = -0.5
    """The margins from which it stays sieged instead of retreating: before walkers, and tanks."""
    least_army: int = 6
    army_stands_from: float = 0.9
    """The commander's strength from which so many tanks creep on, whatever a charge would cost."""
    storm_odds: float = 1.7
    storms_from: float = 1.1
    """Its weight over a mech army's, and the commander's strength, from which it charges that."""
    least_storm: int = 1400
    """The least weight of a body that does so."""
    light_share: float = 0.4
    """Of their value, what vultures and wraiths weigh there: they hardly scratch armour."""
    nuisance: int = 800
    """The value of flyers up to which an attack does not turn aside for them."""
    storm_frames: int = 10 * SECOND
    """For which it goes on charging after those odds have gone."""
    firing: int = 23 * TILE // 2
    """Where a tank sieges to shoot."""
    besieging: int = 19 * TILE // 2
    """Where it sieges before static defence: out of its range, and near enough to see it."""
    least_besiegers: int = 2
    """Tanks from which an attack on static defence is fought as a line, whatever their share."""
    out_of_shells: int = 14 * TILE
    """Where it sieges to face tanks that it does not attack."""
    in_line: int = 17 * TILE
    """A tank farther back than this is no part of the line."""
    stride: int = 4 * TILE
    """By how much a tank that moves up passes the foremost that is sieged."""
    moving_share: float = 0.5
    """Of the line, the share that may be unsieged at a time."""
    move_frames: int = 10 * SECOND
    """The longest that a tank has to reach its place. Then it sieges where it is."""
    spacing: int = 2 * TILE
    """Between tanks, so that one shell, storm or dragged mine hits few."""
    screen: int = 3 * TILE
    """How far before the tanks the other units stand, or behind them before guns."""
    screen_reach: int = 6 * TILE
    screen_files: int = 7
    """The most places, side by side, that they stand at."""


@dataclass(frozen=True)
class LineBattleRules(BattleRules):
    def meet(self, me: Squad, mission: Mission, contact: Contact) -> BattleOrder | None:
        """Keeps a line where a squad would give ground, so that the rest come up to it."""
        assert isinstance(me, FightsAsALine)
        foes = contact.foes
        if not me.post and foes.value <= me.line.nuisance and all(u.kind.flies for u in foes.units):
            return None
        order = super().meet(me, mission, contact)
        if (decision := me.next_decisions.get(contact.members[0].unit_id)) is None:
            return order
        if me.post:  # A concave would back away from tanks that creep up on it.
            return order or (FallBack(me.post) if foes.shells else None)
        stays = not decision.engage and me.holds_its_ground(contact.members, foes)
        if me.storms(contact.members, foes):
            if all(unit.kind in _RAIDERS or unit.kind.is_worker for unit in foes.units):
                return None  # They would lead it round the map, so it marches on through them.
            return DefendBox(foes.box, on_a_grid(foes.core, 2 * TILE))
        if stays:
            return DefendBox.around(on_a_grid(contact.front, 2 * TILE), 6 * TILE)
        return order


class FightsAsALine(Squad):
    line = LineRules()
    battle_rules = LineBattleRules()

    def setup(self) -> None:
        super().setup()
        self._storms_until = 0
        self._rests_until: dict[int, int] = {}
        """By unit id, for tanks that were hemmed in: others get their turn to move up."""

    def form(
        self, units: list[UnitAgent], focus: Point, middle: Point, leash: int, box: Box
    ) -> None:
        """Leaves a sieged tank where it is, if it covers the place that the concave rings."""
        reach = self.line.firing - 2 * TILE
        covering = [
            unit
            for unit in units
            if unit.kind is UnitType.SIEGED_TANK and _post_of(unit)
            if dist(at := unit.status.position, focus) < reach and dist(at, middle) < reach
        ]
        super().form([unit for unit in units if unit not in covering], focus, middle, leash, box)

    def is_a_line(self, members: list[UnitAgent], foes: Cluster) -> bool:
        """Returns whether tanks that can siege are the backbone of this battle."""
        tanks = [unit for unit in members if unit.kind in TANKS]
        is_backbone = worth_of(tanks) >= self.line.least_share * worth_of(members)
        return (
            (is_backbone or self._besieges(members, foes))
            and self.census.researched(TechType.TANK_SIEGE_MODE)
            and not all(unit.kind.flies for unit in foes.units)
        )

    def holds_its_ground(self, members: list[UnitAgent], foes: Cluster) -> bool:
        """Returns whether it stays sieged before enemies that it could not charge.

        They would have to walk into its fire, which the simulation of a charge does not count.
        """
        rules = self.line
        if not self.is_a_line(members, foes):
            return False
        if self._margin(members) > (rules.faces_tanks_above if foes.shells else rules.stands_above):
            return True
        can_wait = self._is_the_army(members) or self._besieges(members, foes)
        return can_wait and self.stance.strength >= rules.army_stands_from

    def storms(self, members: list[UnitAgent], foes: Cluster) -> bool:
        """Returns whether it charges tanks and vultures by weight, and sees that through.

        Two lines would otherwise face each other for good, as the simulation fears their reserves.
        """
        rules = self.line
        is_mech = foes.shells or any(unit.kind is UnitType.VULTURE for unit in foes.units)
        if not (is_mech and any(self._is_near_the_anchor(unit, 8 * TILE) for unit in members)):
            return False
        body = (u for u in self.units.values() if self._is_near_the_anchor(u, rules.in_line))
        ours = sum(self._weight(unit.kind) for unit in body)
        theirs = sum(self._weight(unit.kind) * presence(unit) for unit in foes.units)
        outweighs = ours >= max(rules.storm_odds * theirs, rules.least_storm)
        if outweighs and self.stance.strength >= rules.storms_from:
            self._storms_until = self.now + rules.storm_frames
        return self.now < self._storms_until

    def _weight(self, kind: UnitType) -> float:
        if kind.is_worker or kind is UnitType.MISSILE_TURRET:
            return 0
        is_light = kind in _RAIDERS or kind is UnitType.SCIENCE_VESSEL
        return value(kind) * (self.line.light_share if is_light else 1)

    def _is_the_army(self, members: list[UnitAgent]) -> bool:
        """Returns whether they belong to the main body of a squad that has many tanks."""
        many = len(self.members(*TANKS)) >= self.line.least_army
        return many and any(self._is_near_the_anchor(unit, 8 * TILE) for unit in members)

    def _besieges(self, members: list[UnitAgent], foes: Cluster) -> bool:
        """Returns whether their tanks face static defence, and nothing that shoots as far."""
        return (
            not (self.post or foes.shells)
            and sum(unit.kind in TANKS for unit in members) >= self.line.least_besiegers
            and any(u.kind.is_building and can_hit(u.kind, UnitType.SIEGE_TANK) for u in foes.units)
        )

    def _is_near_the_anchor(self, unit: UnitAgent, pixels: int) -> bool:
        return self.anchor is not None and dist(unit.status.position, self.anchor) < pixels

    def _margin(self, members: list[UnitAgent]) -> float:
        return self.next_decisions[members[0].unit_id].margin + self.recklessness()

    def _give(self, order: BattleOrder, members: list[UnitAgent], foes: Cluster) -> None:
        rules, margin = self.line, self._margin(members)
        tanks = [unit for unit in members if unit.kind in TANKS]
        if isinstance(order, FallBack):
            in_line = self._is_at_home(tanks)
        elif isinstance(order, DefendBox) and not self.post and self.storms(members, foes):
            self.order_all(members, order)
            return
        elif self.post and isinstance(order, Stand):
            in_line = False
        elif self._besieges(members, foes):
            in_line = margin < rules.overruns_above
        else:
            in_line = margin < (rules.breaks_tanks_above if foes.shells else rules.rolls_above)
        if not (in_line and self.is_a_line(members, foes)):
            super()._give(order, members, foes)
            return
        targets = [unit.position for unit in foes.units if not unit.kind.flies]
        if self.post:
            advances = margin > 0 and isinstance(order, DefendBox)
        else:
            advances = margin > 0 or self.stance.strength >= rules.army_stands_from
        advances &= not foes.shells
        besieges = self._besieges(members, foes)
        if foes.shells:
            nearest, ahead = rules.out_of_shells, -rules.screen
        elif besieges:
            nearest, ahead = rules.besieging, -TILE
        else:
            nearest, ahead = rules.firing, rules.screen
        front = self._draw_the_line(tanks, targets, advances, nearest)
        enemy = min(targets, key=lambda place: dist(place, front))
        middle = towards(front, enemy, ahead)
        others = [unit for unit in members if unit.kind not in TANKS]
        if besieges:
            others = self._let_tanks_pass(others, tanks, enemy)
        self._screen(others, middle, enemy)

    def _let_tanks_pass(
        self, units: list[UnitAgent], tanks: list[UnitAgent], enemy: Point
    ) -> list[UnitAgent]:
        """Sends those that hem in a tank that is to move up out of its way. Returns the rest."""
        rules, rest = self.line, []
        moving = [tank.status.position for tank in tanks if not _is_dug_in(tank)]
        for unit in units:
            at = unit.status.position
            tank = min(moving, key=lambda place: dist(place, at), default=None)
            if tank and dist(tank, at) < rules.spacing:
                aside = towards(towards(tank, at, 2 * rules.spacing), enemy, -rules.spacing)
                post = self.terrain.nearest_passable(on_a_grid(aside, TILE))
                self.order(unit, DefendBox(Box.around(tank, rules.screen_reach), post, margin=TILE))
            else:
                rest.append(unit)
        return rest

    def _screen(self, units: list[UnitAgent], middle: Point, enemy: Point) -> None:
        """Stands the other units abreast. In one crowd they would hem the tanks in."""
        rules, (x, y) = self.line, on_a_grid(middle, 2 * TILE)
        dx, dy = towards((0, 0), (enemy[1] - y, x - enemy[0]), rules.spacing)
        files = min(len(units) // 3 + 1, rules.screen_files)
        is_open = self.model.service(Pathing).is_open
        for file in range(files):
            aside = file - files // 2
            post = on_a_grid((x + aside * dx, y + aside * dy), 2 * TILE)
            post = post if is_open(*post) else self.terrain.nearest_passable((x, y))
            job = DefendBox(Box.around(post, rules.screen_reach), post, margin=TILE)
            self.order_all([unit for unit in units if unit.unit_id % files == file], job)

    def _is_at_home(self, tanks: list[UnitAgent]) -> bool:
        """Returns whether the tanks are at their post, where running would only lose the base."""
        post = self.post
        near = (post and dist(tank.status.position, post) < self.line.in_line for tank in tanks)
        return 2 * sum(map(bool, near)) >= len(tanks)

    def _draw_the_line(
        self, tanks: list[UnitAgent], targets: list[Point], advances: bool, nearest: int
    ) -> Point:
        """Gives each tank its place to siege. Returns where the front of the line is."""
        rules = self.line
        enemy = {t: min(targets, key=lambda at: dist(at, t.status.position)) for t in tanks}
        gap = {tank: dist(tank.status.position, enemy[tank]) for tank in tanks}
        tanks = sorted(tanks, key=gap.__getitem__)
        posts = {tank: post for tank in tanks if (post := _post_of(tank))}
        sieged = [tank for tank in tanks if _is_dug_in(tank) and gap[tank] <= rules.in_line]
        line = gap[(sieged or tanks)[0]] - rules.stride * advances
        line = max(min(line, rules.in_line - 2 * TILE), nearest)
        may_move = max(int(rules.moving_share * len(tanks)), 1) - (len(tanks) - len(sieged))
        for tank in reversed(tanks):
            at, post = tank.status.position, posts.get(tank)
            is_behind = gap[tank] > line + (TILE if advances else 3 * TILE)
            if tank in sieged:
                rests = self.now < self._rests_until.get(tank.unit_id, 0)
                moves = is_behind and may_move > 0 and not rests
                may_move -= moves
            elif post and not _is_dug_in(tank) and gap[tank] > nearest:
                is_stuck = self.now - tank.ordered_at > rules.move_frames
                if dist(post, enemy[tank]) <= rules.in_line and not is_stuck:
                    continue  # It is on its way, or sieging.
                self._rests_until[tank.unit_id] = self.now + rules.move_frames * is_stuck
                moves = gap[tank] > rules.in_line
            else:
                moves = is_behind
            if moves:
                others = [place for other, place in posts.items() if other is not tank]
                post = self._free_place(at, enemy[tank], line, others)
            elif not post or dist(post, at) > ON_THE_SPOT:
                post = at
            posts[tank] = post
            self.order(tank, self._job(tank, post, enemy[tank]))
        return tanks[len(tanks) // 4].status.position

    def _job(self, tank: UnitAgent, post: Point, enemy: Point) -> DefendBox:
        """A tank that finds itself in a choke drives on, since it would shut the others out."""
        is_in_a_choke = self.model.service(Pathing).is_in_a_choke
        if is_in_a_choke(post) and not (self.post or _is_dug_in(tank)):
            return DefendBox.around(on_a_grid(enemy, 2 * TILE), 4 * TILE)
        return DefendBox(Box.around(post, 8 * TILE), post, dig_in=True, leash=0)

    def _free_place(self, start: Point, enemy: Point, gap: float, taken: list[Point]) -> Point:
        """Returns a place that far from the enemy, on the way there, and apart from others."""
        pathing, spacing = self.model.service(Pathing), self.line.spacing
        x, y = start
        for waypoint in (self.terrain.path(start, enemy) or [start, enemy])[1:]:
            while dist((x, y), enemy) > gap + TILE // 2 and (step := dist((x, y), waypoint)) > 1:
                x, y = towards((x, y), waypoint, min(step, TILE))
        dx, dy = towards((0, 0), (enemy[1] - y, x - enemy[0]), spacing)
        for back in range(3):
            middle = towards((x, y), enemy, -back * spacing)
            for aside in (0, 1, -1, 2, -2, 3, -3):
                place = middle[0] + aside * dx, middle[1] + aside * dy
                if (
                    pathing.is_open(*place)
                    and not pathing.is_in_a_choke(place)
                    and all(dist(place, other) > 0.8 * spacing for other in taken)
                    and self.terrain.distance((x, y), place) < dist((x, y), place) + 3 * TILE
                ):
                    return place
        return x, y


def worth_of(units: list[UnitAgent]) -> float:
    return sum(value(unit.kind) for unit in units)


def _post_of(tank: UnitAgent) -> Point | None:
    job = tank.assigned
    return job.post if type(job) is DefendBox and job.dig_in else None


def _is_dug_in(tank: UnitAgent) -> bool:
    """Returns whether it is sieged, and has not been told to siege somewhere else."""
    post = _post_of(tank)
    leaves = post is not None and dist(post, tank.status.position) > ON_THE_SPOT
    return tank.kind is UnitType.SIEGED_TANK and not leaves
