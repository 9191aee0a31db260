"""An eye on the enemy's army."""

from __future__ import annotations

from collections.abc import Iterable

from ...agents.jobs import Watch
from ...agents.kernel import Action, rule
from ...beliefs.clusters import EnemyClusters
from ...game.geometry import TILE
from ...game.roles import LOOKOUTS
from ...game.types import UnitType
from ..base_manager import BaseManager
from .contain import their_exit
from .play import Need, Play
from .squad.missions import on_a_grid


class WatchExit(Play):
    """Posts one unit outside their exit, to count what leaves.

    A cloaked one follows their army or, with none in mind, goes where a look is worth most.
    """

    period = 24
    kinds: tuple[UnitType, ...] = LOOKOUTS
    spare = 1
    """How many of that kind the army keeps before it gives one up."""
    distance = 8 * TILE

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        return army.store.enemy_start is not None

    def needs(self) -> Iterable[Need]:
        kinds = (self.kinds,) if isinstance(self.kinds, UnitType) else self.kinds
        if plentiful := tuple(kind for kind in kinds if self.census.done(kind) > self.spare):
            yield Need(plentiful, 1)

    @rule(every=24)
    def keep_watch(self) -> Action:
        if not (self.units and (exit := their_exit(self))):
            return False
        place = self.terrain.step_towards(exit, self.our_bases.main, self.distance)
        armies = [c for c in EnemyClusters.of(self).clusters if c.is_mobile]
        if all(unit.kind.always_cloaked for unit in self.units.values()):
            if armies:
                place = on_a_grid(max(armies, key=lambda army: army.value).core, 4 * TILE)
            elif looks := self.store.worth_a_look():
                place = looks[0].place
                self.because(looks[0].note)
        self.order_all(self.units.values(), Watch(place))
        return True

    rules = (keep_watch,)
