"""The estimates, kept current a little on each frame."""

from collections import Counter

from ...game.types import Race, UnitType
from ..estimate import NOTHING, Estimate
from ..knowledge import Knowledge
from ..subjects import Clue
from .habits import Habits
from .plans import Plan
from .threats import Threat


class Estimates:
    def __init__(self, known: Knowledge, own_race: Race, enabled: bool) -> None:
        self.known = known
        self.habits: list[Habits] = []
        self.income = self.mined = NOTHING
        self.plans = {plan: float(plan is Plan.STANDARD) for plan in Plan}

    def update(self, now: int) -> None:
        pass

    def chance(self, kind: UnitType) -> float:
        return float(self.known.facts.get(kind) is not None)

    def likely(self, kind: UnitType) -> bool:
        return self.chance(kind) > 0.5

    def count(self, kind: UnitType) -> Estimate:
        seen = sum(unit.kind is kind for unit in self.known.tracker.units.values())
        return Estimate(seen, seen, 200)

    producers = count

    def counts(self) -> dict[UnitType, float]:
        return dict(Counter(unit.kind for unit in self.known.tracker.units.values()))

    def army(self) -> dict[UnitType, float]:
        kinds = (unit.kind for unit in self.known.tracker.units.values())
        return {k: n for k, n in Counter(kinds).items() if k.supply and not k.is_worker}

    @property
    def workers(self) -> Estimate:
        seen = sum(unit.kind.is_worker for unit in self.known.tracker.units.values())
        return Estimate(seen, max(seen, 4), 200)

    def threat(self, name: str) -> Threat:
        signs = {"cloak": [Clue.CLOAKED_ATTACKER], "air": [UnitType.SPIRE, UnitType.WRAITH]}
        fact = next(filter(None, map(self.known.facts.get, signs.get(name, []))), None)
        return Threat(name, 0, float(fact is not None), fact.note if fact else 0)
