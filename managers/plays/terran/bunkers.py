"""Keeps marines in the bunkers while they are of more use there than outside."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

from ....agents.jobs import Board, DefendBox, Deliver, FallBack
from ....agents.kernel import Action, rule
from ....beliefs.body import Body
from ....beliefs.clusters import EnemyClusters
from ....beliefs.store import EnemyUnit
from ....game.clock import SECOND
from ....game.geometry import TILE, Point
from ....game.items import value
from ....game.roles import BUNKER_ROOM, FIGHTS, is_melee
from ....game.types import UnitType as U
from ...base_manager import BaseManager
from ..play import Need, Play
from ..squad.missions import on_a_grid


class ManBunkers(Play):
    """Fills our bunkers, the foremost first. The crews come out to attack, or to save workers."""

    period = 12
    empty_above = 2.0
    """The strength from which an attack takes the crews too."""
    covers = 6 * TILE
    """Pixels from a bunker within which its crew can shoot."""
    watches = 36 * TILE
    """Pixels from a bunker within which enemies are its crew's concern."""
    sally_odds = 0.7
    """The enemy's value, over the crew's, up to which it comes out after raiders."""
    sally_odds_against_the_slow = 2.0
    """The same for melee units that cannot run it down, and that the workers fight too."""
    sally_frames = 4 * SECOND
    """For which it stays out after the last blow at a worker or a building."""
    lurking = 20 * SECOND
    """Frames for which an enemy that was seen in the main is taken to be there."""

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return army.census.done(U.BUNKER) > 0

    def setup(self) -> None:
        super().setup()
        self._out_until: dict[int, int] = {}
        self._crews: list[tuple[Body, int]] = []
        """Each bunker, with the marines that it is to have."""
        self._quarry: Point | None = None
        """Where a raider is that a crew hunts by itself, since a squad would fear more behind."""

    def perceive(self) -> None:
        super().perceive()
        ours, left = self.our_bases, self.census.done(U.MARINE)
        door = ours.choke(ours.front_base)
        bunkers = [body for body in ours.buildings if body.kind is U.BUNKER and body.completed]
        bunkers.sort(key=lambda body: (not self._is_firing(body), dist(body.position, door)))
        stance = self.stance
        is_all_out = stance.attack and (stance.striking or stance.strength > self.empty_above)
        is_all_out &= not self.store.exists(U.VULTURE)  # They would drive in behind the army.
        self._crews, self._quarry = [], None
        for body in bunkers:
            crew = min(left, BUNKER_ROOM)
            inside = len(self.model.senses.passengers(body.id))
            if inside < crew and self._is_cut_off(body):
                crew = inside
            is_empty = (is_all_out and not self._is_firing(body)) or self._sallies(body, crew)
            self._crews.append((body, 0 if is_empty else crew))
            left -= crew

    def needs(self) -> Iterable[Need]:
        if inside := tuple(id for id, unit in self.units.items() if unit.status.transport >= 0):
            yield Need(ids=inside)
        if self._quarry and len(inside) < BUNKER_ROOM:
            yield Need((U.MARINE,), BUNKER_ROOM - len(inside), near=self._quarry)
        for body, crew in self._crews:
            if missing := max(crew - len(self.model.senses.passengers(body.id)), 0):
                yield Need((U.MARINE,), missing, near=body.position, within=40 * TILE)

    @rule()
    def fill_or_empty(self) -> Action:
        marines = list(self.units.values())
        posts = [Board(body.id) for body, crew in self._crews if crew]
        loose = [unit for unit in marines if unit.assigned not in posts]
        for body, crew in self._crews:
            if crew:
                room = max(BUNKER_ROOM - sum(u.assigned == Board(body.id) for u in marines), 0)
                loose.sort(key=lambda unit: dist(unit.status.position, body.position))
                self.order_all(loose[:room], Board(body.id))
                loose = loose[room:]
            elif inside := [unit for unit in marines if unit.status.transport == body.id]:
                self.order(self.model.organisation.units[body.id], Deliver(body.position))
                self.order_all([u for u in inside if u in loose], FallBack(body.position))
        if self._quarry:
            outside = [u for u in loose if u.status.transport < 0 and u.assigned not in posts]
            self.order_all(outside, DefendBox.around(self._quarry, 5 * TILE))
        return bool(marines)

    rules = (fill_or_empty,)

    def _foes_within(self, bunker: Body, pixels: int) -> list[EnemyUnit]:
        visible = EnemyClusters.of(self).visible
        return [u for u in visible if FIGHTS[u.kind] and dist(u.position, bunker.position) < pixels]

    def _is_cut_off(self, bunker: Body) -> bool:
        """Returns whether marines on their way out to it would be run down in our main."""
        base_at, main = self.terrain.base_at, self.our_bases.main
        return base_at(bunker.position) is not main and any(
            is_melee(unit.kind) and unit.kind.speed > U.MARINE.speed
            for unit in EnemyClusters.of(self).forces
            if unit.age < self.lurking and base_at(unit.last.position) is main
        )

    def _is_firing(self, bunker: Body) -> bool:
        manned = self.model.senses.passengers(bunker.id)
        return bool(manned and self._foes_within(bunker, self.covers + 2 * TILE))

    def _sallies(self, bunker: Body, crew: int) -> bool:
        """Returns whether its crew should be out, after a few raiders that it cannot reach."""
        foes, own = self._foes_within(bunker, self.watches), self.model.senses.own
        slow = all(is_melee(u.kind) and u.kind.speed <= U.MARINE.speed for u in foes)
        odds = self.sally_odds_against_the_slow if slow else self.sally_odds
        few = sum(value(unit.kind) for unit in foes) <= odds * crew * value(U.MARINE)
        if not (foes and few and all(unit.last.detected for unit in foes)):
            self._out_until.pop(bunker.id, None)
            return False
        victims = ((unit, own.get(unit.last.order_target)) for unit in foes)
        if not self._foes_within(bunker, self.covers) and any(
            victim and not FIGHTS[victim.kind] and dist(unit.position, victim.position) < 5 * TILE
            for unit, victim in victims
        ):
            self._out_until[bunker.id] = self.now + self.sally_frames
        is_out = self.now < self._out_until.get(bunker.id, 0)
        if is_out and slow and len(foes) == 1 and crew == BUNKER_ROOM:
            self._quarry = on_a_grid(foes[0].position, 2 * TILE)
        return is_out
