"""Starts and stops plays, and gives them units by priority."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import dist, inf
from typing import cast

from ...agents.kernel import Action, Done, Failed, Manager, Message, UnitAgent, rule
from ...agents.kernel.rules import snake_case
from ...game.clock import SECOND
from ...game.geometry import TILE, Point
from ...game.items import item, value
from ...game.roles import MINE_LAYERS, MOBILE_DETECTORS, SCANNERS
from ..base_manager import BaseManager
from ..messages import LENDERS, PLAN, TRANSPORT, Borrow, Passage, ProductionGoal, UnitsWanted
from ..plays import (
    FIRST_PLAYS,
    MAIN_PLAYS,
    USUAL_PLAYS,
    ClearSite,
    DefendBase,
    Ferry,
    Need,
)
from ..plays.intruders import intruders, is_a_lone_scout
from ..plays.play import MainArmy, PlayStatus, Run
from ..plays.squad.missions import on_a_grid
from ..site_blocked import SiteBlocked
from ..stance import ARMY, STANCE, Plays, RunPlay
from .allocation import by_priority
from .crossings import next_load

_FIRST, _USUAL = ([(RunPlay(play), 0) for play in plays] for plays in (FIRST_PLAYS, USUAL_PLAYS))


class Army(BaseManager):
    period = 24
    channels = (STANCE, ARMY, LENDERS, TRANSPORT)
    grave_share = 0.3
    """The share of our army's value from which an attack on a base calls for all of it."""
    finish_the_job_above = 1.2
    """The strength from which an army that is in the enemy's base is not called home."""
    most_ferries = 4
    borrowed_detectors = 2
    """How many supply flyers that detect go with the army, against cloak and mines."""

    def setup(self) -> None:
        super().setup()
        self.running: dict[RunPlay, Manager] = {}
        """The most urgent first."""
        self.roster: dict[int, UnitAgent] = {}
        self.asked_for: tuple[RunPlay, ...] = ()
        self.main_army = MainArmy()
        self._plays_note = self._asks_at = 0
        self._errands: dict[RunPlay, tuple[float, int]] = {}
        """Plays that an event started: until when each may run, and the event's note."""
        self._barred_until: dict[RunPlay, int] = {}
        self._wanted = UnitsWanted(())
        for play in self.managers:  # Left by an army that crashed.
            self.roster |= play.units
            play.retire()

    def hear(self, message: Message) -> None:
        match message.content:
            case Plays(plays):
                self.asked_for, self._plays_note = plays, message.note
                self.hurry("start_and_stop_plays")
            case SiteBlocked(place, hidden):
                errand = RunPlay(ClearSite, (("place", place), ("hidden", hidden)))
                self._errands[errand] = self.now + 15 * SECOND, message.note
            case Passage(unit, to):
                self._ferry([unit], to, message.note)
            case Done() | Failed():
                self._end(message.sender)
        super().hear(message)

    def spare_units(self) -> Iterable[UnitAgent]:
        return [unit for unit in self.roster.values() if unit.alive and not unit.status.burrowed]

    @rule(every=24)
    def answer_raids(self) -> Action:
        """Starts a guard for each raided base, and tells the plays if an attack is grave."""
        status = self._main_status()
        ours = sum(value(unit.kind) for unit in (self.roster | self.units).values())
        invaded_at, gravest = None, self.grave_share * ours
        raids = intruders(self, status.post)
        can_detect = any(map(self.census.done, MOBILE_DETECTORS + SCANNERS))
        for base, found in raids.items():
            if not is_a_lone_scout(found):
                self._errands[RunPlay(DefendBase, (("base", base),))] = inf, found[0].note
            walkers = [u for u in found if not (u.kind.flies or u.kind.is_worker)]
            # An army that is called home cannot hit what nothing detects.
            worth = sum(value(u.kind) for u in walkers if can_detect or not u.kind.always_cloaked)
            inner = base in (self.our_bases.main, self.our_bases.front_base)
            if worth > gravest and (inner or self.stance.strength > 0.8):
                invaded_at, gravest = base.centre, worth
        anchor = status.anchor and on_a_grid(status.anchor, 4 * TILE)
        if (
            anchor
            and invaded_at
            and (self._is_finishing_the_job(anchor) or self._is_too_far(anchor))
        ):
            invaded_at = None
        if (news := MainArmy(anchor, status.post, invaded_at)) != self.main_army:
            self.main_army = news
            for request, play in self.running.items():
                if not request.play.is_main:
                    self.inform(play, news)
        return bool(raids)

    @rule(every=48)
    def run_the_ferries(self) -> Action:
        if not self.census.can_carry(self.model.basics.transport):
            return False
        free = [unit for unit in self.spare_units() if not isinstance(unit.parent, Ferry)]
        load = next_load(self, free)
        return bool(load and self._ferry(*load, self.stance_note))

    @rule(every=12)
    def start_and_stop_plays(self) -> Action:
        self._errands = {r: errand for r, errand in self._errands.items() if errand[0] > self.now}
        before, self.running = self.running, {}
        for request, note in self.wanted_plays():
            play = before.pop(request, None)
            self.running[request] = play if play and play.alive else self._start(request, note)
        for play in before.values():
            play.retire()
        return bool(self.running)

    @rule()
    def share_out_the_units(self) -> Action:
        self.roster = {id: u for id, u in (self.roster | self.units).items() if self._commands(u)}
        requests = [
            (play, need)
            for play in self.running.values()
            for need in (play.status.needs if play.status else ())
        ]
        if isinstance(main := self.main_play(), Manager) and (need := self._detectors_to_borrow()):
            requests.append((main, need))
        shares = self.allocate(requests, list(self.roster.values()))
        idle = dict(self.roster)
        for (play, _), units in zip(requests, shares, strict=True):
            for unit in units:
                del idle[unit.unit_id]
                if unit.parent is not play and self.hand_over(unit, play):
                    play.wake_in(1)
        if all(play.status for play in self.running.values()):
            for unit in idle.values():
                self.release(unit)
        if self.now >= self._asks_at:
            self._asks_at = self.now + self.period
            self._ask_for_the_missing(requests, shares)
        return bool(self.roster)

    rules = (answer_raids, run_the_ferries, start_and_stop_plays, share_out_the_units)

    def allocate(
        self, requests: Sequence[tuple[Manager, Need]], units: list[UnitAgent]
    ) -> list[list[UnitAgent]]:
        """Returns the units for each request. Override it to share them out another way."""
        return by_priority(requests, units)

    def wanted_plays(self) -> Iterator[tuple[RunPlay, int]]:
        """Yields the plays to run, the most urgent first, each with the note that calls for it."""
        asked = [(request, self._plays_note) for request in self.asked_for]
        if self.model.settings.get("attack"):
            asked = [each for each in asked if not each[0].play.is_main]
        errands = [(request, note) for request, (_, note) in self._errands.items()]
        listed = [
            *_FIRST,
            *sorted(errands, key=lambda each: each[0].play is not DefendBase),
            *asked,
            *_USUAL,
            *((RunPlay(play), self.stance_note) for play in MAIN_PLAYS),
        ]
        main = None
        for request, note in dict(listed).items():
            if (main and request.play.is_main) or self._barred_until.get(request, 0) > self.now:
                continue
            if request.play.is_called_for(self):
                if request.play.is_main:
                    main = request, note
                else:
                    yield request, note
        if main:
            yield main

    def main_play(self) -> Manager | None:
        return next((play for request, play in self.running.items() if request.play.is_main), None)

    def _main_status(self) -> PlayStatus:
        main = self.main_play()
        return (main and main.status) or PlayStatus(())

    def _start(self, request: RunPlay, note: int) -> Manager:
        known = {
            "stance": self.stance,
            "stance_note": self.stance_note,
            "main_army": self.main_army,
        }
        name = snake_case(request.play.__name__).replace("_", " ")
        play = self.spawn(request.play, name, dict(request.params) | known)
        self.decide("play", f"starts {play.name}", note)
        self.order(play, Run(name))
        self.wake_in(2)
        return play

    def _end(self, play: object) -> None:
        for request, each in list(self.running.items()):
            if each is play:
                del self.running[request]
                self._errands.pop(request, None)
                self._barred_until[request] = self.now + request.play.retry_after

    def _commands(self, unit: UnitAgent) -> bool:
        return unit.alive and (unit.parent is self or unit.parent in self.managers)

    def _is_finishing_the_job(self, anchor: Point) -> bool:
        strong = self.stance.attack and self.stance.strength > self.finish_the_job_above
        return strong and any(dist(anchor, b.centre) < 14 * TILE for b in self.store.enemy_bases())

    def _is_too_far(self, anchor: Point) -> bool:
        """Returns whether the main army would come home too late, and does more by going on."""
        main = next((request.play for request in self.running if request.play.is_main), None)
        share, enemy = main and main.point_of_no_return, self.store.enemy_start
        if share is None or enemy is None:
            return False
        back, on = (self.terrain.distance(anchor, b.centre) for b in (self.our_bases.main, enemy))
        return back > share * (back + on)

    def _ferry(self, passengers: list[UnitAgent], to: Point, note: int) -> bool:
        ferries = [dict(request.params) for request in self._errands if request.play is Ferry]
        booked = [unit for ferry in ferries for unit in cast(tuple, ferry["passengers"])]
        riders = tuple(unit for unit in passengers if unit not in booked)
        transports = self.census.done(self.model.basics.transport)
        if not riders or len(ferries) >= min(transports, self.most_ferries):
            return False
        params = ("passengers", riders), ("to", self.terrain.nearest_passable(to))
        self._errands[RunPlay(Ferry, params)] = inf, note
        return True

    def _detectors_to_borrow(self) -> Need | None:
        """Returns the main army's need for supply flyers that detect, if our race has them."""
        supply, store = self.model.basics.supply, self.store
        if supply not in MOBILE_DETECTORS or not self.main_army.anchor:
            return None
        mines = any(map(store.has_existed, MINE_LAYERS))
        needed = mines or store.threat("cloak").probability > 0.5
        return (
            Need((supply,), self.borrowed_detectors, near=self.main_army.anchor) if needed else None
        )

    def _ask_for_the_missing(
        self, requests: Sequence[tuple[Manager, Need]], shares: list[list[UnitAgent]]
    ) -> None:
        """Borrows workers and supply flyers from their managers, and has other units made."""
        goals: list[ProductionGoal] = []
        basics = self.model.basics
        for (play, need), units in zip(requests, shares, strict=True):
            if len(units) >= need.count:
                continue
            if lent := [kind for kind in (basics.worker, basics.supply) if kind in need.kinds]:
                near = need.near or self.our_bases.main.centre
                self.ask(LENDERS, Borrow(lent[0], near, play.name))
            elif need.make and need.kinds:
                goals.append(ProductionGoal(item(need.kinds[0]), int(need.count)))
        if (wanted := UnitsWanted(tuple(goals))) != self._wanted:
            self._wanted = wanted
            self.inform(PLAN, wanted)
