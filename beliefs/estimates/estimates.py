"""The estimates, worked out afresh from the evidence a slice at a time."""

from collections import Counter
from collections.abc import Iterator
from math import ceil, floor

from ...game.clock import MINUTE
from ...game.ids import PLAYABLE_RACES
from ...game.items import MORPHS_FROM_UNIT, for_sale, item, value
from ...game.names import Names
from ...game.terrain import Base
from ...game.types import BASICS, Race, UnitType
from ...traces.journal import STORE, Kind
from ..enemy_unit import Status
from ..estimate import NOTHING, Estimate
from ..knowledge import Knowledge
from . import army, economy
from .books import Books, draw_up, expansion_order
from .census import Censuses
from .fitted import FITTED
from .habits import Habits
from .plans import Plan, PlanClaim, recognise
from .production import PRODUCERS, least_producers, producer_of
from .tech import LIKELY, SUSPECTED, TechGuesser
from .threats import THREATS, Assessor, Threat
from .timing import soonest
from .whereabouts import Whereabouts

U = UnitType

PERIOD = 240
"""Frames from one round of estimates to the next."""
_THREAT_NAMES = Names("threat", {name: name for name in THREATS})
_MAY_CHANGE_UNSEEN = (U.HIGH_TEMPLAR, U.DARK_TEMPLAR, *(kind.maker for kind in MORPHS_FROM_UNIT))
_SPENT_A_PRODUCER = 0.3
"""Minerals and gas a frame that keep one busy."""


class Estimates:
    """Switched off, every best guess is only what has been seen."""

    def __init__(self, known: Knowledge, enabled: bool) -> None:
        self.known, self.enabled = known, enabled
        self.fitted = FITTED
        self.habits: list[Habits] = []
        self.tech, self.whereabouts = TechGuesser(known, self.habits), Whereabouts(known)
        self.chances: dict[UnitType, float] = {}
        self.books: Books | None = None
        self.economy = economy.AT_THE_START
        self.spare = 0.0
        self.mix: dict[UnitType, float] = {}
        self.plans, _ = recognise(known, (), {})
        self.plan_note = 0
        self._censuses = Censuses(known)
        self._orders: dict[Base, list[Base]] = {}
        self._made: dict[UnitType, float] = {}
        self._producers: dict[UnitType, tuple[int, tuple[int, ...]]] = {}
        self._noted: dict[str, object] = {}
        self._work: Iterator[None] = iter(())
        self._last_round = -PERIOD, 0
        self._tally_at, self._tally = -1, (Counter[UnitType](), Counter[UnitType]())
        usual = "the rules of the game, and usual timings"
        self._usual = known.journal.note(Kind.PRIOR, STORE, "usual play", usual, "fitted")
        self._threats = {
            name: Assessor(known, {}).assess(name)[0]._replace(note=self._usual) for name in THREATS
        }

    @property
    def start(self) -> Base:
        """Until it is known, any of the possible starts will do."""
        bases = self.known.bases
        return bases.start or (bases.possible_starts or [self.known.home])[0]

    def update(self, now: int) -> None:
        if not self.enabled:
            return
        if now % 24 == 23 or now % 120 == 107:
            self.whereabouts.update(self.start, self.economy, self.fitted, now % 24 != 23)
        elif now % 48 == 20:
            self._censuses.take(now)
        elif now % 3 and next(self._work, self) is self and self._is_due(now):
            self._work = self._round()

    def _is_due(self, now: int) -> bool:
        """A round comes every `PERIOD` frames, and soon after a discovery."""
        news = len(self.known.discoveries) + len(self.habits)
        if now < self._last_round[0] + (PERIOD if news == self._last_round[1] else 24):
            return False
        self._last_round = now, news
        return True

    def refresh(self) -> None:
        """Does a whole round at once."""
        if self.enabled:
            self._work = iter(())
            for _ in self._round():
                pass
            for long_hidden in (False, True):
                self.whereabouts.update(self.start, self.economy, self.fitted, long_hidden)

    def _round(self) -> Iterator[None]:
        known, race = self.known, self.known.race
        self.whereabouts.fade_fixtures()
        if race in PLAYABLE_RACES:
            self.chances = self.tech.chances(race, known.clock.frame, self.fitted)
            self._note_likely()
            yield
            self.books = books = self._draw_up(race)
            yield
            self.economy = yield from economy.run(books, self.fitted)
            self._reckon_army(books)
            yield
            self._producers = least_producers(known)
            for maker, (least, because) in self._producers.items():
                if least > 1:
                    self._note(
                        f"{maker} count",
                        least,
                        f"{least} or more of {maker}",
                        "production",
                        because,
                    )
        else:
            self.economy = self.economy._replace(workers=min(4 + known.clock.frame / 380, 20))
        self._recognise_plan()
        yield
        assessor = Assessor(known, self.chances)
        for name in THREATS:
            self._note_threat(*assessor.assess(name))
            yield

    def _draw_up(self, race: Race) -> Books:
        start, refinery = self.start, item(BASICS[race].refinery)
        if start not in self._orders:
            self._orders[start] = expansion_order(self.known, start)
        fact = self.known.facts.get(refinery)
        gas_from = usual = self.fitted.buildings[str(refinery)][0]
        if fact:
            gas_from = min(fact.by_frame, usual if fact.inferred else 2 * usual)
        elif self.chances[BASICS[race].refinery] < 0.5:
            gas_from = self.known.clock.frame
        order = self._orders[start]
        return draw_up(self.known, self._censuses, start, order, gas_from + refinery.frames)

    def _reckon_army(self, books: Books) -> None:
        facts = self.known.facts
        unseen_tech = sum(
            chance * (kind.minerals + kind.gas)
            for kind, chance in self.chances.items()
            if not kind.supply_provided and not ((fact := facts.get(kind)) and not fact.inferred)
        )
        self.spare = army.spare_money(books, self.economy, unseen_tech)
        self.mix = army.mix(self.known, self.chances)
        unseen = army.unseen_value(self.spare, books, self.economy.income, self.fitted)
        alive, dead = self._seen()
        used = sum(kind.supply * n for kind, n in alive.items() if not kind.is_worker)
        wanted = sum(unseen * share / value(kind) * kind.supply for kind, share in self.mix.items())
        room = max(400 - used - 2 * self.economy.workers, 0)
        unseen *= min(room / wanted, 1) if wanted else 0
        self._made = {
            kind: alive[kind] + dead[kind] + max(unseen * share / value(kind) - army.SLACK, 0)
            for kind, share in self.mix.items()
        }
        if books.race is Race.ZERG:
            supply = used + min(wanted, room) + 2 * self.economy.workers
            self._made[U.OVERLORD] = dead[U.OVERLORD] + max(min(supply / 16 + 0.6, 25), 1)
        worker = BASICS[books.race].worker
        self._made[worker] = self.economy.workers + self.economy.workers_lost

    def _note(
        self, subject: str, state: object, claim: object, rule: str, because: tuple[int, ...]
    ) -> int:
        """Notes a belief if `state` is new. Returns 0 if it is not."""
        if self._noted.get(subject) == state:
            return 0
        self._noted[subject] = state
        return self.known.journal.note(Kind.BELIEF, STORE, subject, claim, rule, because)

    def _priors(self) -> tuple[int, ...]:
        return (self._usual, *(habits.note for habits in self.habits))

    def _note_likely(self) -> None:
        for kind, chance in self.chances.items():
            subject, likely = f"likely {kind}", chance >= LIKELY
            if chance < 1 and likely != self._noted.get(subject, False):
                claim = f"{kind} is {'' if likely else 'un'}likely ({chance:.0%})"
                self._note(subject, likely, claim, "the clock, and where we looked", self._priors())

    def _recognise_plan(self) -> None:
        self.plans, cues = recognise(self.known, self.habits, self._producers)
        claim = PlanClaim(*max(self.plans.items(), key=lambda each: each[1]))
        because = [note for cue in cues if cue.plan is claim.plan for note in cue.because]
        state = claim.plan, round(claim.probability * 4)
        was = self._noted.get("plan", (Plan.STANDARD, 0))
        if note := self._note("plan", state, claim, "cues", (*because, *self._priors())):
            self.plan_note = note
            if isinstance(was, tuple) and was[0] is not claim.plan:
                self.known.discover(str(claim), note)

    def _note_threat(self, threat: Threat, because: tuple[int, ...]) -> None:
        name = threat.name
        state = round(threat.probability * 5), threat.earliest // 480
        note = self._note(
            f"{name} threat", state, threat, "tech and travel", because + self._priors()
        )
        self._threats[name] = threat._replace(note=note or self._threats[name].note)

    def _seen(self) -> tuple[Counter[UnitType], Counter[UnitType]]:
        """Complete units that have been seen: (alive, dead)."""
        tracker = self.known.tracker
        if self._tally_at != tracker.version:
            alive, dead = Counter[UnitType](), Counter[UnitType]()
            for id, unit in tracker.ever.items():
                if unit.status is Status.DEAD:
                    dead[army.counted_as(unit.kind)] += 1
                elif id in tracker.units and (unit.last.completed or not unit.kind.is_building):
                    alive[army.counted_as(unit.kind)] += 1
            self._tally_at, self._tally = tracker.version, (alive, dead)
        return self._tally

    def chance(self, kind: UnitType) -> float:
        if fact := self.known.facts.get(kind):
            return 1.0 if fact.certain else max(self.chances.get(kind, 0), SUSPECTED)
        if kind.is_building or not self.enabled or kind.race is not self.known.race:
            return self.chances.get(kind, 0.0) if self.chances.get(kind, 0) < 1 else 0.0
        if not for_sale(kind):
            return 0.0
        return army.ability(self.known, self.chances, kind) * (0.9 if kind in self.mix else 0.4)

    def likely(self, kind: UnitType) -> bool:
        return self.chance(kind) >= LIKELY

    def best(self, kind: UnitType) -> float:
        alive, dead = self._seen()
        floor = alive[kind] * (0.8 if kind is U.DRONE and self.enabled else 1)
        if kind.is_worker and kind.race is self.known.race and kind not in self._made:
            return max(floor, self.economy.workers * self.enabled)
        return max(floor, self._made.get(kind, 0) - dead[kind])

    def counts(self) -> dict[UnitType, float]:
        kinds = {*self._seen()[0], *self._made}
        if self.known.race in BASICS:
            kinds.add(BASICS[self.known.race].worker)
        counts = {kind: self.best(kind) for kind in sorted(kinds) if not kind.is_building}
        return {kind: count for kind, count in counts.items() if count}

    def army(self) -> dict[UnitType, float]:
        return {kind: count for kind, count in self.counts().items() if army.is_fighter(kind)}

    def count(self, kind: UnitType) -> Estimate:
        kind, known = army.counted_as(kind), self.known
        seen, best = self._seen()[0][kind], self.best(kind)
        if kind.is_worker and kind.race is known.race:
            return self._workers(seen, best, kind is U.DRONE)
        if kind.is_building:
            best = max(
                seen,
                float(
                    self.likely(kind)
                    and (known.exists(kind) or not known.facts.get(kind)) is not False
                ),
            )
        low = seen
        if kind in _MAY_CHANGE_UNSEEN:
            low = sum(u.kind is kind and u.age < 480 for u in known.tracker.units.values())
        races = [known.race] if known.race in PLAYABLE_RACES else PLAYABLE_RACES
        if kind.race not in races or not for_sale(kind):
            return Estimate(low, best, best)
        if kind is U.OVERLORD:
            return Estimate(max(low, floor(best / 2)), best, ceil(1.5 * best + 2))
        if known.clock.frame < soonest(item(kind)) and not best:
            return NOTHING
        unspent = max(1.3 * self.spare - (self.books.army_seen if self.books else 0), 0)
        money = unspent + 400 + self.economy.income * MINUTE / 2
        most = min(seen + ceil(money / max(value(kind), 25)), 400 // max(kind.supply, 1))
        return Estimate(low, best, max(most, ceil(best)))

    def _workers(self, seen: int, best: float, morphs: bool) -> Estimate:
        """The less of the guess has been seen, the wider the bounds."""
        guessed = max(best - seen, 0)
        low = (0.55 * seen - 1 if morphs else seen) + 0.25 * guessed
        high = best + 0.55 * guessed + (0.25 if morphs else 0.12) * best + 1
        if not self.enabled:
            high = 5 + self.known.clock.frame / 150
        return Estimate(min(max(floor(low), 0), best), best, max(min(ceil(high), 200), best))

    @property
    def workers(self) -> Estimate:
        if self.known.race in BASICS:
            return self.count(BASICS[self.known.race].worker)
        return self._workers(0, self.economy.workers * self.enabled, False)

    @property
    def income(self) -> Estimate:
        income, workers = self.economy.income * MINUTE, self.workers
        a_worker = 0.055 * MINUTE
        return Estimate(
            min(income, workers.low * a_worker) * 0.5, income, max(workers.high * a_worker, income)
        )

    @property
    def mined(self) -> Estimate:
        economy = self.economy
        best = (
            economy.minerals
            + economy.gas
            + economy.income * (self.known.clock.frame - economy.frame)
        )
        if not self.books:
            return Estimate(0, best, self.workers.high * 0.055 * self.known.clock.frame)
        return Estimate(max(0.72 * best - 60, 0), best, 1.35 * best + 100)

    def producers(self, kind: UnitType) -> Estimate:
        maker = producer_of(kind)
        if maker is None:
            return NOTHING
        if maker not in PRODUCERS:
            return self.count(maker)
        fact = self.known.facts.get(maker)
        low = max(self._producers.get(maker, (0,))[0], int(bool(fact and fact.certain)))
        if maker.is_depot and maker is not U.HATCHERY:
            busy = self.economy.bases_by[1][-1]
        else:
            share = sum(part for each, part in self.mix.items() if producer_of(each) is maker)
            busy = (
                self.economy.income
                * (1 if maker is U.HATCHERY else 0.8 * share)
                / _SPENT_A_PRODUCER
            )
        best = max(low, busy * self.chance(maker))
        possible = maker.race is self.known.race or self.known.race not in PLAYABLE_RACES
        return Estimate(
            low, best, ceil(max(best, self.economy.income / _SPENT_A_PRODUCER) * 1.5 + 2) * possible
        )

    def threat(self, name: str) -> Threat:
        return self._threats[_THREAT_NAMES[name]]
