"""Keeps detectors where cloaked enemies will come."""

from __future__ import annotations

from collections.abc import Iterable

from ...agents.jobs import Escort
from ...agents.kernel import Action, rule
from ...game.roles import CLOAKED_RAIDERS, MOBILE_DETECTORS
from ..base_manager import BaseManager
from .play import Need, Play


class DetectAtHome(Play):
    """Keeps a second detector at our front, against dark templar that slip past the army."""

    period = 96

    @classmethod
    def is_called_for(cls, army: BaseManager) -> bool:
        detectors = [kind for kind in MOBILE_DETECTORS if not kind.supply_provided]
        enough = sum(map(army.census.done, detectors)) >= 2
        return enough and army.stance.attack and any(map(army.store.has_existed, CLOAKED_RAIDERS))

    def needs(self) -> Iterable[Need]:
        yield Need(MOBILE_DETECTORS, 1, near=self.our_bases.front_base.centre)

    @rule()
    def hover(self) -> Action:
        for fact in filter(None, map(self.store.has_existed, CLOAKED_RAIDERS)):
            self.because(fact.note)
        self.order_all(self.units.values(), Escort(self.our_bases.air_rally()))
        return bool(self.units)

    rules = (hover,)
