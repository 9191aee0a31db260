"""Plays an opening in the order that the forward model gives its purchases."""

from __future__ import annotations

from collections import Counter
from itertools import takewhile
from typing import NamedTuple

from ...agents.kernel.world import World
from ...game.clock import MINUTE
from ...game.economy import EconomyState
from ...game.economy.recipes import RECIPES
from ...game.items import Item
from ...game.tech_tree import BECOMES
from ...planning.openings import Opening, Step, simulate
from ..messages import ProductionGoal
from .opening_cues import Cues, ExtractorTrick, Progress

IN_VIEW = 12
STUCK = MINUTE * 3 // 2
"""Frames with no purchase after which the opening is given up."""


class _Turn(NamedTuple):
    want: ProductionGoal
    frame: int
    """When the model starts it."""
    place: int
    """In the timeline."""
    trick: bool
    waits: bool


class OpeningRun:
    """Each step is a total to reach, so one that begins in mid-game buys only what is missing."""

    def __init__(self, world: World, opening: Opening) -> None:
        self._world, self.opening = world, opening
        start = EconomyState.at_start(world.race, patches=len(world.home.minerals) or 1)
        self._to_come: list[_Turn] = []
        bought: Counter[Item] = Counter()
        timeline = simulate(opening, start)
        self._progress, self._length = Progress(world, timeline), len(timeline.entries)
        self.cues = Cues(world, opening, timeline, self._progress)
        self.trick: ExtractorTrick | None = None
        for place, entry in enumerate(timeline.entries):
            bought[entry.item] += RECIPES[entry.item.index].number
            total = start.owned[entry.item.index] + bought[entry.item] if entry.item.unit else 1
            where = entry.step and entry.step.where
            want = ProductionGoal(entry.item, total, where, in_turn=True)
            step = entry.step or Step(entry.item)
            self._to_come.append(_Turn(want, entry.start, place, step.trick, bool(step.trigger)))
        if self._to_come and world.now > self._to_come[-1].frame:
            self.abandon()
        self._moved_at, self._reached = world.now, 0
        """When a purchase last started, in the game and in the model."""

    @property
    def over(self) -> bool:
        return not self._to_come

    @property
    def frames_left(self) -> int:
        """Until its last purchase, by the model."""
        if not self._to_come:
            return 0
        clock = min(self._reached + self._world.now - self._moved_at, self._to_come[0].frame)
        return self._to_come[-1].frame - clock

    def abandon(self) -> None:
        self._to_come.clear()
        self.cues.abandon()
        self.trick = None

    @property
    def is_exact(self) -> bool:
        """Whether a step is left that spending beside the opening could upset."""
        return any(turn.trick or turn.waits for turn in self._to_come)

    def follow_the_cues(self) -> None:
        self.cues.follow(self._to_come[0].place if self._to_come else self._length)

    def wants(self) -> list[ProductionGoal]:
        """Returns the next purchases, in order."""
        now = self._world.now
        while started := [turn for turn in self._in_view() if self._has_started(turn.want)]:
            for turn in started:
                self._pass(turn)
        if not self._to_come:
            return []
        first = self._to_come[0]
        if now - self._moved_at > STUCK + max(first.frame - self._reached, 0) * first.waits:
            self.abandon()
            return []
        if first.trick:
            return self._do_the_trick(first)
        wants: list[ProductionGoal] = []
        for turn in self._in_view():
            not_before = self._progress.not_before(turn.place, [want.item for want in wants])
            if not_before is None:
                break
            wants.append(self._still_wanted(turn)._replace(not_before=not_before))
        return wants

    def _in_view(self) -> list[_Turn]:
        """An extractor trick upsets every count, so nothing from it on is looked at."""
        return list(takewhile(lambda turn: not turn.trick, self._to_come[:IN_VIEW]))

    def _pass(self, turn: _Turn) -> None:
        self._to_come.remove(turn)
        self._moved_at, self._reached = self._world.now, max(self._reached, turn.frame)
        self._progress.started_at[turn.place] = self._world.now
        if turn.want.item.unit is self._world.basics.refinery:
            self.cues.crew.add_refinery()

    def _still_wanted(self, turn: _Turn) -> ProductionGoal:
        return turn.want._replace(total=turn.want.total - self._used_up(turn.want.item))

    def _do_the_trick(self, turn: _Turn) -> list[ProductionGoal]:
        not_before = self._progress.not_before(turn.place, ())
        if not_before is None or not_before > self._world.now:
            return []
        self.trick = self.trick or ExtractorTrick(self._world)
        wants = self.trick.wants(self._still_wanted(turn))
        if not self.trick.over:
            return wants
        self.trick = None
        self._pass(turn)
        return self.wants()

    def _used_up(self, wanted: Item) -> int:
        """Steps count what has been made, so a drone that became a building still counts.

        So does a dead fighter, or losses would hold the opening up for as long as they went on.
        """
        unit, census = wanted.unit, self._world.census
        fights = unit and unit.can_move and not (unit.is_worker or unit.supply_provided)
        dead = self._world.senses.deaths[unit] if unit and fights else 0
        made = sum(map(census.started, BECOMES.get(unit, ())))
        return dead + max(made - (unit is self._world.basics.worker), 0)  # The first hall was free.

    def _has_started(self, want: ProductionGoal) -> bool:
        census, unit = self._world.census, want.item.unit
        have = census.started(unit) if unit and unit.is_building else census.count(want.item)
        return have + self._used_up(want.item) >= want.total
