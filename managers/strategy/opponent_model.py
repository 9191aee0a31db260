"""Tells the store what this opponent usually does, and keeps the record of this game."""

from __future__ import annotations

from math import dist, inf

from ...agents.kernel import Action, rule
from ...beliefs.enemy_unit import started_by
from ...beliefs.recognisers import BUILDS
from ...beliefs.store import Plan
from ...game.clock import MINUTE
from ...game.ids import PLAYABLE_RACES, Race
from ...game.items import Item, for_sale, item
from ...game.roles import FIGHTS, base_type
from ...planning.builder import PRODUCERS, Purchase
from ...planning.judging.judge import is_tech
from ...planning.judging.threats import USUAL_DISTANCE, is_army, walking_time
from ...planning.records import GameRecord, Outline, habits_of
from ...traces.journal import Kind
from ..base_manager import BaseManager
from ..macro.means import underway
from .battles import BattleLog
from .memory import Memory

AFTERMATH = 1500
"""Frames after the opening for which timings are still kept."""
BUILD_KEPT = 10 * MINUTE
PLAN_SETTLES = 6 * MINUTE
_USUALLY = 0.5


def keeps_records(me: OpponentModel) -> bool:
    return me.memory.records is not None


def is_early(me: OpponentModel) -> bool:
    return me.now <= max(BUILD_KEPT, me.timed_until)


class OpponentModel(BaseManager):
    """Does nothing in a game that keeps no records."""

    period = 8
    outline: Outline | None = None
    recalled = False

    def setup(self) -> None:
        super().setup()
        self.memory = self.model.service(Memory)
        self.log = BattleLog()
        self.build: list[Purchase] = []
        self.their_build: list[Purchase] = []
        self.timings: dict[Item, int] = {}
        self.plan = ""
        self._frames_left: dict[tuple[int, Item], int] = {}
        self._untimed: list[Item] = []
        self._glimpsed: set[tuple[int, int]] = set()
        self._twins = 0

    @property
    def timed_until(self) -> float:
        return self.outline.frame + AFTERMATH if self.outline else inf

    @rule(keeps_records)
    def recall_habits(self) -> Action:
        """A Random opponent's habits wait until its race is known."""
        race = self.store.enemy_race
        if self.recalled or race not in PLAYABLE_RACES:
            return False
        self.recalled = True
        habits = habits_of([game for game in self.memory.games if game.enemy_race is race])
        if habits.games:
            games = min(habits.games, 10)
            known = [*map(str, Plan), *(build.name for build in BUILDS)]
            self.store.add_prior(
                f"past games against {self.memory.opponent}",
                {plan: share * games for plan, share in habits.plans.items() if plan in known},
                {
                    k: seen.typical
                    for k, seen in habits.first_seen.items()
                    if seen.share >= _USUALLY
                },
                games,
            )
        for complaint in self.memory.records.complaints if self.memory.records else ():
            self.note(Kind.DECISION, "records", f"passed over {complaint}")
        return habits.games > 0

    @rule(keeps_records, is_early)
    def note_our_build(self) -> Action:
        before, self._frames_left = self._frames_left, {}
        for body, bought, left in underway(self.model):
            self._frames_left[body.id, bought] = left
            if left > before.get((body.id, bought), -inf) + bought.frames // 2:
                away = (
                    body in self.our_bases.depots.values()
                    and bought.unit is self.model.basics.depot
                )
                self.build.append(Purchase(bought, self.now, away))
                if _is_timed(bought) and bought not in self.timings and bought not in self._untimed:
                    self._untimed.append(bought)
        for bought in [each for each in self._untimed if self.census.has(each)]:
            self._untimed.remove(bought)
            if self.now <= self.timed_until:
                self.timings[bought] = self.now
        if not self.outline and self.memory.opening_is_over:
            self.outline = self._outline()
        return True

    @rule(keeps_records, every=24)
    def note_the_enemy(self) -> Action:
        self.log.watch(self)
        if self.now <= PLAN_SETTLES and not self.log.battles[1:]:
            self.plan = str(self.store.plan)
        for unit in self.store.units.values() if self.now <= BUILD_KEPT else ():
            kind = base_type(unit.kind)
            if (unit.id, kind) in self._glimpsed or not for_sale(kind) or kind.is_worker:
                continue
            self._glimpsed.add((unit.id, kind))
            self._twins += kind.twins
            from_home = self._from_their_main(unit.last.position)
            start = started_by(unit.last) - walking_time(kind, from_home) * is_army(kind)
            if (
                start > 0
                and not (kind.twins and self._twins % 2 == 0)
                and not (kind.supply_provided and kind.can_move)
            ):
                base = self.terrain.base_at(unit.last.position)
                on_site = base is not None and dist(base.centre, unit.last.position) < 128
                if not (kind.is_depot and kind.maker and kind.maker.is_worker):
                    self.their_build.append(Purchase(item(kind), start))
                elif not (on_site and base and base.is_start and base is self.store.enemy_start):
                    self.their_build.append(Purchase(item(kind), start, on_site))
        return True

    rules = (recall_habits, note_our_build, note_the_enemy)

    def conclude(self, won: bool | None) -> None:
        played = self.memory.played
        if not (self.memory.records and played) or self.model.settings.get("cut_short"):
            return
        self.memory.records.save(
            GameRecord(
                self.memory.opponent,
                self.model.race,
                self.store.enemy_race if self.store.enemy_race in PLAYABLE_RACES else Race.UNKNOWN,
                played.opening.name,
                "draw" if won is None else "win" if won else "loss",
                self.now,
                self.model.frame.map_name,
                self.model.announced_enemy_race not in PLAYABLE_RACES,
                self._from_their_main(self.our_bases.home.centre),
                self.outline,
                self.timings,
                tuple(self.build),
                self.store.first_seen(),
                self.plan,
                tuple(self.log.battles),
                tuple(sorted(self.their_build, key=lambda each: each.start)),
                gameplan=played.gameplan,
                their_builds=tuple(build.name for build in self.store.builds),
            )
        )

    def _from_their_main(self, place: tuple[int, int]) -> int:
        """On foot, from the nearest place where it may be."""
        starts = [self.store.enemy_start] if self.store.enemy_start else self.store.possible_starts
        walk = min((self.terrain.distance(place, start.centre) for start in starts), default=inf)
        return int(walk) if walk < inf else USUAL_DISTANCE

    def _outline(self) -> Outline:
        total, basics = self.census.total, self.model.basics
        fighters = [
            b.kind for b in self.model.senses.own.values() if FIGHTS[b.kind] and b.completed
        ]
        army = [kind for kind in fighters if not kind.is_building]
        return Outline(
            self.now,
            self.ledger.banked_minerals,
            self.ledger.banked_gas,
            total(basics.worker),
            len(self.our_bases.depots),
            total(basics.refinery),
            sum(map(total, PRODUCERS)),
            len(fighters) - len(army),
            round(sum(kind.minerals / (1 + kind.twins) for kind in army)),
            round(sum(kind.gas / (1 + kind.twins) for kind in army)),
        )


def _is_timed(bought: Item) -> bool:
    unit = bought.unit
    return (
        unit is None
        or is_tech(bought)
        or unit.is_refinery
        or (unit in PRODUCERS and not unit.is_depot)
    )
