"""Mutalisk raids."""

from __future__ import annotations

from math import dist

import numpy as np

from ....agents.jobs import Watch
from ....agents.kernel import Action, Module, UnitAgent, rule
from ....agents.units.zerg.mutalisk import FlyTo, Swoop
from ....game.geometry import TILE, Point, towards
from ....game.items import value
from ....game.types import UnitType
from ..harass import AirHarass
from ..prey import AirDefence, Prey, PreyChoice
from ..squad.missions import on_a_grid
from ..squad.squad import has_units


def is_not_raiding(me: MutaHarass) -> bool:
    return not me.is_raiding


class MutaHarass(AirHarass):
    """Mutalisks in one stack pick off whatever is worth more than the fire that it draws.

    Against an air force, and with no such prey, it is an `AirHarass`.
    """

    kinds = (UnitType.MUTALISK, UnitType.SCOURGE)
    least = 4
    choice = PreyChoice()
    hurt_below, healed_from = 40, 58
    """Hit points under which one goes home, and with which it comes back."""
    all_fly_above = 3.0
    """The commander's strength from which the hurt fly too, and only keep out of reach."""
    flock_reach = 7 * TILE
    """Pixels from the flock's middle beyond which one flies on its own, round all danger."""
    stacked = TILE
    """The flock's mean pixels from its middle, above which it slows down to stack."""
    waits_for, enough = 0.7, 6
    """With less than this share of the fit ones, and fewer than so many, it does not go in."""
    dives_from = 5 * TILE
    """Pixels from where it will shoot, at which each takes over its own timing."""
    fears_flyers_above = 0.3
    """Their air force's share of the flock's value from which it cannot hit and run."""

    def setup(self) -> None:
        super().setup()
        self.prey: Prey | None = None
        self.is_raiding = False
        self._heading: Point | None = None
        self._resting: set[int] = set()

    @rule(has_units, every=8)
    def raid(self) -> Action:
        was_raiding, self.is_raiding = self.is_raiding, self._raid()
        if self.is_raiding != was_raiding:
            self.mission = None
            self.hurry("set_the_mission")
        return self.is_raiding

    rules = (raid, Module("as_a_squad", *AirHarass.rules, when=[is_not_raiding], all_fire=True))

    def _raid(self) -> bool:
        fit = self._fit()
        flyers = self.members(self.kinds[0])
        if len(flyers) < self.least or not self._is_free_to_raid(fit or flyers):
            self.prey = None
            return False
        if len(fit) < self.least:
            self.prey = None
            self.order_all(self.units.values(), Watch(self.our_bases.air_rally()))
            return True
        flock, middle = self._flock_among(fit)
        guns = AirDefence(self, len(flock))
        last, self.prey = self.prey, self.choice.best(self, middle, len(flock), guns, self.prey)
        on_its_way = self.prey and self.prey.is_far and not guns.is_near(middle)
        if len(flock) < min(self.waits_for * len(fit), self.enough) and not on_its_way:
            self.prey = None
            others = (unit.status.position for unit in fit if unit not in flock)
            self._fly(flock, middle, min(others, key=lambda at: dist(at, middle)), guns)
        elif prey := self.prey:
            if not last or last.unit is not prey.unit:
                self.decide("prey", prey, prey.unit.note if prey.unit else self.stance_note)
            self._hunt(flock, middle, prey, guns)
        elif guns.is_near(middle):
            self._fly(flock, middle, self.our_bases.main.centre, guns)
        else:
            return False
        self.anchor, self.flies = middle, True
        self.wake_in(8 if guns.is_near(middle) else 16)
        home, join = self.our_bases.air_rally(), on_a_grid(middle, 3 * TILE)
        for unit in self.units.values():
            if unit not in flock:
                self.order(unit, Watch(join if unit in fit else home))
        return True

    def _fit(self) -> list[UnitAgent]:
        self._resting = {
            id
            for id, unit in self.units.items()
            if self.stance.strength < self.all_fly_above
            if unit.status.hp < (self.healed_from if id in self._resting else self.hurt_below)
        }
        return [u for u in self.members(self.kinds[0]) if u.unit_id not in self._resting]

    def _is_free_to_raid(self, fit: list[UnitAgent]) -> bool:
        army = self.store.army()
        flyers = sum(value(k) * n for k, n in army.items() if k.flies and k.air_weapon)
        return flyers <= self.fears_flyers_above * sum(value(unit.kind) for unit in fit)

    def _flock_among(self, fit: list[UnitAgent]) -> tuple[list[UnitAgent], Point]:
        """Returns the largest bunch of them, and its middle."""
        places = np.array([unit.status.position for unit in fit], np.float32)
        apart = np.linalg.norm(places[:, None] - places, axis=2)
        near = apart[np.maximum(self.flock_reach - apart, 0).sum(axis=1).argmax()]
        near = near < self.flock_reach
        x, y = places[near].mean(axis=0).tolist()
        return [unit for unit, is_in in zip(fit, near, strict=True) if is_in], (int(x), int(y))

    def _hunt(self, flock: list[UnitAgent], middle: Point, prey: Prey, guns: AirDefence) -> None:
        if prey.is_far:
            way = self.route(middle, on_a_grid(prey.entry, 2 * TILE)) or ()
            goal = next((at for at in way[1:] if dist(at, middle) > 6 * TILE), prey.spot)
            self._fly(flock, middle, goal, guns)
        elif prey.unit and dist(middle, prey.spot) < self.dives_from:
            away = guns.steer(prey.spot, towards(prey.place, prey.spot, 12 * TILE))
            self.order_all(flock, Swoop(prey.unit.id, on_a_grid(prey.place, TILE), away))
        else:
            self.order_all(flock, FlyTo(prey.spot))

    def _fly(self, flock: list[UnitAgent], middle: Point, goal: Point, guns: AirDefence) -> None:
        if guns.is_near(middle, 8 * TILE):
            goal = self._heading = guns.steer(middle, goal, self._heading)
        else:
            self._heading = None
        spread = sum(dist(unit.status.position, middle) for unit in flock) / len(flock)
        # The foremost brake for a place that is near, and so the rest catch up.
        gathers = spread > self.stacked and not guns.is_near(middle)
        self.order_all(flock, FlyTo(towards(middle, goal, (3 if gathers else 8) * TILE)))
