"""What follows from the reports themselves, before anything is estimated."""

from collections.abc import Collection
from typing import NamedTuple

from ..game.clock import clock
from ..game.ids import PLAYABLE_RACES
from ..game.items import ITEMS, MORPHS_FROM_BUILDING
from ..game.stats import NO_UPGRADES, Levels
from ..game.tech_tree import STANDS_IN_FOR
from ..game.terrain import Base, Terrain
from ..game.types import Race, TechType, UnitType, UpgradeType
from ..traces.journal import STORE, Journal, Kind
from . import supply
from .absence import Absences
from .bases import Bases
from .enemy_unit import Clock, EnemyUnit
from .evidence import Evidence
from .exposure import Exposures
from .facts import Fact, Facts, Premise
from .glimpses import Glimpses
from .ground import Look, SeenGround
from .inference import RULES
from .layers import Layer
from .neutrals import Neutral, Neutrals
from .proxies import Proxies
from .reports import Report, Sign
from .sighting import Sighting
from .subjects import Clue
from .tracking import Saw, Source, Tracker
from .visits import Visits

HALLUCINATION_LIFE = 1350
_NO_NEWS = (Clue.OPENED_AT_HOME, Clue.GAS_MINED, str(UnitType.LARVA), str(UnitType.EGG))
_UPGRADES = {str(each): each for each in ITEMS if isinstance(each.kind, UpgradeType)}


class Discovery(NamedTuple):
    frame: int
    words: str
    note: int

    def __str__(self) -> str:
        return f"{clock(self.frame)} {self.words}"


class Knowledge:
    def __init__(
        self, terrain: Terrain, home: Base, race: Race, journal: Journal, layers: Collection[str]
    ) -> None:
        self.terrain, self.home, self.journal = terrain, home, journal
        self.clock = Clock()
        self.infers = Layer.INFERENCE in layers
        self.remembers = Layer.LAST_SEEN in layers
        self.flags_gone = self.remembers and Layer.GONE in layers
        self.tracker = Tracker(journal, self.clock, self.remembers)
        self.ground = SeenGround(*terrain.size)
        self.facts = Facts(journal, RULES if self.infers else ())
        self.evidence = Evidence(terrain, home, race, self.facts)
        self.absences = Absences(self.tracker, self.ground)
        self.neutrals = Neutrals(terrain, self.tracker, self.ground, journal)
        self.bases = Bases(terrain, home, self.tracker, self.ground, self.facts, journal)
        self.proxies = Proxies(terrain, self.bases, self.tracker, self.ground, self.facts)
        self.glimpses = Glimpses()
        self.visits = Visits(self.bases, self.tracker, self.ground)
        self.exposures = Exposures()
        self.race = self.evidence.race
        self.levels: Levels = NO_UPGRADES
        self.discoveries: list[Discovery] = []
        self._void_signs: set[Sign] = set()
        self._race_note = 0
        self._supply_stale = False
        self.tracker.on_evidence, self.tracker.on_status = self._weigh, self._follow
        self.neutrals.on_change, self.facts.on_change = self._weigh_neutral, self._announce
        if race in PLAYABLE_RACES:
            self._race_note = journal.note(
                Kind.PRIOR, STORE, "enemy race", f"the enemy is {race}", "the lobby"
            )
            self.facts.assume(race, "lobby", Premise(0, "announced", (self._race_note,), True))
        self.settle()

    def receive(self, report: Report, source: Source) -> None:
        tracker, frame = self.tracker, report.frame
        self.clock.frame = max(self.clock.frame, frame)
        for sighting in report.seen:
            tracker.see(sighting, source, sighting.id in report.captured)
        for departure in report.vanished:
            tracker.lose(departure, source)
        for death in report.died:
            unit = tracker.kill(death, source)
            if unit and death.unprovoked and self._could_be_illusion(unit):
                self._dispel(unit, frame)
        for reading in report.readings:
            self.neutrals.read(reading, frame, source)
            refinery = tracker.units.get(reading.id)
            if refinery and reading.kind is UnitType.VESPENE_GEYSER and frame > refinery.last.frame:
                claim = Saw(refinery.last, " is a bare geyser again", tracker.late(frame))
                tracker.find_absent(refinery, tracker.witnessed(source, f"#{reading.id}", claim))
        for sign in report.signs:
            if sign not in self._void_signs:
                note = tracker.witnessed(
                    source, str(sign.shows), Saw(sign, "", tracker.late(frame))
                )
                self.evidence.from_sign(sign, frame, note)
        if report.ground:
            self.ground.add(Look(frame, report.ground, source))

    def retract(self, evidence: int | Sign, rule: str, because: tuple[int, ...]) -> None:
        if isinstance(evidence, Sign):
            self._void_signs.add(evidence)
        else:
            self.tracker.forget(evidence, rule, because)
            self.bases.forget(evidence)
            self.glimpses.forget(evidence)
        self.facts.withdraw(evidence, because)
        if self.infers:
            self._count_supply()

    def update(self, now: int) -> None:
        self.clock.frame = now
        self.terrain.catch_up()
        if now % 24 == 7:
            self.tracker.expire()
            if self._supply_stale:
                self._count_supply()
        if looks := self.ground.fresh:
            self.settle()
            if self.flags_gone:
                self.absences.check()
            self.neutrals.check(now)
            self.bases.check(looks)
            if self.infers:
                self.proxies.check(looks)
                self.visits.check(looks)
            self.exposures.add(looks, self.tracker.units)
            self.ground.clear()
        if self.facts.stale or self.bases.stale:
            self.settle()

    def settle(self) -> None:
        if self.facts.settle():
            self.bases.stale = True
            self._settle_race()
            burrow = self.facts.get(TechType.BURROWING)
            self.absences.reconsider(burrow is not None, burrow.note if burrow else 0)
        if self.bases.stale:
            start, held = self.bases.start, set(self.bases.held)
            self.bases.settle()
            if self.bases.start and self.bases.start is not start:
                self.discover(f"enemy start at {self.bases.start.centre}", self.bases.start_note)
            for base, note in self.bases.held.items():
                if base not in held and base is not self.bases.start:
                    self.discover(f"enemy base at {base.centre}", note)

    def discover(self, words: str, note: int) -> None:
        self.discoveries.append(Discovery(self.clock.frame, words, note))

    def first_seen(self) -> dict[UnitType, int]:
        frames: dict[UnitType, int] = {}
        for unit in self.tracker.ever.values():
            for seen in (unit.first, unit.last):
                frames[seen.kind] = min(frames.get(seen.kind, seen.frame), seen.frame)
        return frames

    def exists(self, kind: UnitType) -> Fact | None:
        fact = self.facts.get(kind)
        if fact is None:
            return None
        kinds = [kind, *(other for other, roles in STANDS_IN_FOR.items() if kind in roles)]
        known = [unit for unit in self.tracker.ever.values() if unit.kind in kinds]
        living = [unit for unit in known if unit.id in self.tracker.units]
        if living:
            best = max(living, key=lambda unit: unit.news)
            return fact._replace(note=best.note, inferred=False)
        if kind is UnitType.CREEP_COLONY or not fact.inferred:
            return self._rebuilt(fact, kind, known)
        return fact

    def _rebuilt(self, fact: Fact, kind: UnitType, dead: list[EnemyUnit]) -> Fact | None:
        """All that were seen are dead, but something made much later suggests another."""
        if dead and kind.is_building:
            since = max(unit.last.frame for unit in dead)
            for unit in self.tracker.units.values():
                new = unit.first_seen > since + 2 * (kind.build_time + unit.kind.build_time)
                if new and kind in unit.kind.requires and unit.kind not in MORPHS_FROM_BUILDING:
                    return fact._replace(certain=False, inferred=True, note=unit.note)
        return None

    def _count_supply(self) -> None:
        self._supply_stale = False
        supply.infer_supply(self.evidence.race, self.tracker, self.facts)

    def _weigh(self, unit: EnemyUnit, seen: Sighting, note: int) -> None:
        self.evidence.from_sighting(unit, seen, note)
        if not unit.captured:
            self.bases.weigh(unit, seen, note)
            if self.infers:
                self.proxies.weigh(seen, note)
                self.glimpses.add(seen, note)
                self._supply_stale |= seen.frame < supply.OPENING_ENDS

    def _follow(self, unit: EnemyUnit) -> None:
        if self.flags_gone:
            self.absences.follow(unit)
        if unit.kind.is_depot:
            self.bases.stale = True

    def _weigh_neutral(self, neutral: Neutral, note: int, witnessed: bool) -> None:
        self.evidence.from_neutral(neutral, note, witnessed, self.clock.frame)
        self.bases.weigh_mining(neutral, note)
        base = self.terrain.base_at(neutral.position)
        if neutral.kind is UnitType.VESPENE_GEYSER and base and base not in self.bases.ours:
            self.evidence.from_used_geyser(neutral, note)

    def _could_be_illusion(self, unit: EnemyUnit) -> bool:
        young = unit.last.frame - unit.first_seen <= HALLUCINATION_LIFE
        return young and self.race is Race.PROTOSS and not unit.captured

    def _dispel(self, unit: EnemyUnit, frame: int) -> None:
        end = unit.evidence
        self.retract(unit.id, "a hallucination", (end,))
        spell = TechType.HALLUCINATION
        premise = Premise(
            frame - spell.research_time, "it vanished unharmed", (end,), certain=False
        )
        self.facts.assume(spell, ("illusion", unit.id), premise)

    def _settle_race(self) -> None:
        race = self.evidence.race
        if race is not self.race:
            self.race, fact = race, self.facts.get(race)
            kind, because = (Kind.BELIEF, fact.note) if fact else (Kind.RETRACTION, self._race_note)
            self._race_note = self.journal.note(
                kind, STORE, "enemy race", f"the enemy is {race}", "its units", (because,)
            )

    def _announce(self, before: Fact | None, now: Fact | None) -> None:
        fact = now or before
        assert fact
        if upgrade := _UPGRADES.get(fact.subject):
            known = self.facts.known
            levels = list(self.levels)
            have = [each for each in _UPGRADES.values() if each.kind is upgrade.kind]
            sure = [each.level for each in have if str(each) in known and known[str(each)].certain]
            levels[upgrade.kind] = max(sure, default=0)
            self.levels = tuple(levels)
        if "main base" in fact.subject or fact.subject in _NO_NEWS or not self.clock.frame:
            return
        if now is None:
            self.discover(f"no longer: {fact.subject}", fact.note)
        elif before is None or (before.certain, before.inferred) != (now.certain, now.inferred):
            self.discover(str(now), now.note)
