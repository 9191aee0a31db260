"""Plays recipes out on the economy's forward model, each with its own luck and habits."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from ...beliefs.estimates.attacks import AT_OUR_BASE, RAIDING_SPEED, WORTH
from ...beliefs.estimates.library import FRAMES, USUAL_WALK
from ...beliefs.timings import Place
from ...game.clock import MINUTE, SECOND
from ...game.economy import NEVER, TYPICAL, EconomyState
from ...game.items import MERGED, MORPHS_FROM_BUILDING, MORPHS_FROM_UNIT, Item, item, value
from ...game.tech_tree import prerequisites
from ...game.types import BASICS, Race, UnitType
from ...planning.item_names import names_of
from .courses import Course
from .recipes import EXTRAS, FOLLOW_UPS, OPENERS, FollowUp

COURSES_A_RACE = 200
_PLACES = {
    "": Place.THEIR_MAIN,
    "natural": Place.THEIR_NATURAL,
    "field": Place.THE_FIELD,
    "us": Place.OUR_BASE,
}
_MOST_WORKERS = 68
_LOSSES_FROM = 300
"""Half supplies. Beyond this an army is taken to lose as much as is made."""
_RUSH_BY = 3 * MINUTE
_TURTLES = 0.12
_RICH = 450
_MOST_PRODUCERS = 14


@cache
def simulated_courses(race: Race) -> list[tuple[Course, float]]:
    """Returns the courses, each with its share of the prior. They are the same every time."""
    random, openers = Random(int(race)), OPENERS[race]
    # Rare builds get more than their share of courses, and each then weighs less.
    spread = sum(opener.weight**0.5 for opener in openers.values())
    total, courses = sum(opener.weight for opener in openers.values()), []
    for name, opener in openers.items():
        count, choices = (
            round(COURSES_A_RACE * opener.weight**0.5 / spread),
            opener.follow_ups.split(", "),
        )
        for at in range(count):
            then = choices[at % len(choices)]
            player = _Player(Course(race, f"{name}, then {then}"), FOLLOW_UPS[then], random)
            courses.append((player.play(opener.steps), opener.weight / total / count))
    return courses


def _steps(text: str, race: Race) -> Iterator[tuple[int, Item, Place]]:
    for step in filter(None, text.split(", ")):
        what, _, place = step.partition(" @")
        supply, name = what.split()
        yield int(supply), names_of(race)[name], _PLACES[place]


class _Player:
    def __init__(self, course: Course, then: FollowUp, random: Random) -> None:
        self.course, self.then, self.random, race = course, then, random, course.race
        pace = TYPICAL._replace(
            mining=random.uniform(0.9, 1.04),
            locked=random.random() < 0.5,
            placing=random.randint(10, 70),
        )
        self.state, self.basics = EconomyState.at_start(race, pace), BASICS[race]
        self.worker, self.depot = item(self.basics.worker), item(self.basics.depot)
        self.workers_wanted = round(then.workers * self._luck(0.18))
        self.mix = {
            names_of(race)[name]: float(share) * self._luck(0.6)
            for name, share in map(str.split, filter(None, then.mix.split(", ")))
        }
        self.spent_on: Counter[Item] = Counter()
        self.expands_at = then.expands * SECOND * self._luck(0.2) or NEVER
        self.bases = 1
        self.extras = sorted(
            (
                (second * SECOND * self._luck(0.25), names_of(race)[name])
                for name, (share, second) in EXTRAS[race].items()
                if then.attack and then.expands and random.random() < share
            ),
            key=lambda extra: extra[0],
        )
        self.mined: list[tuple[int, float]] = [(0, 0)]
        self.spent = -50.0

    def _luck(self, spread: float) -> float:
        return self.random.lognormvariate(0, spread)

    def play(self, opener: str) -> Course:
        race, state = self.course.race, self.state
        if race is Race.ZERG:
            self.course.bought[item(UnitType.OVERLORD)].append((-600, Place.THEIR_MAIN))
        self.course.bought[self.worker] += [(-self.worker.frames, Place.THEIR_MAIN)] * 4
        for supply, wanted, place in _steps(opener, race):
            while state.supply_used < 2 * supply and self._buy(self.worker):
                pass
            self._buy(wanted, place)
        mentions = Counter([self.depot])
        late = self._luck(0.1)
        for supply, wanted, place in _steps(self.then.steps, race):
            mentions[wanted] += 1
            if self._owned(wanted) < mentions[wanted]:
                while state.supply_used < 2 * supply * late and self._fill(supply < 30):
                    pass
                self._buy(wanted, place)
        while state.frame < FRAMES[-1] and self._grow():
            pass
        state.advance(int(FRAMES[-1]))
        self._count_minerals()
        return self._finish()

    def _owned(self, wanted: Item) -> int:
        return len(self.course.bought.get(wanted, ())) + (wanted is self.depot)

    def _fill(self, economy_first: bool) -> bool:
        """Buys a worker or a fighter, whichever can start sooner."""
        state, choices = self.state, []
        if state.count(self.basics.worker) < self.workers_wanted:
            choices.append(self.worker)
            droning = economy_first or self.random.random() < (0.5 if self.then.expands else 0.1)
            if self.course.race is Race.ZERG and droning:
                return self._buy(self.worker)
        able = [each for each in self.mix if all(self._owned(n) for n in prerequisites(each))]
        choices += sorted(able, key=lambda each: self.spent_on[each] / self.mix[each])[:2]
        if not choices:
            return self.mix != {} and self._buy(
                self.worker if economy_first else next(iter(self.mix))
            )
        self._feed(4)
        # A second choice is bought only if the first would keep the money waiting.
        waits = [min(state.when(each), NEVER) + 100 * at for at, each in enumerate(choices)]
        return self._buy(choices[waits.index(min(waits))])

    def _grow(self) -> bool:
        state = self.state
        if state.supply_used > _LOSSES_FROM:
            state.supply_used = _LOSSES_FROM
        if state.frame > self.expands_at and self.bases < 6:
            self.expands_at = state.frame + 3.5 * MINUTE * self._luck(0.35)
            self.workers_wanted = min(
                self.workers_wanted + round(14 * self._luck(0.3)), _MOST_WORKERS
            )
            return self._buy(self.depot, Place.THEIR_NATURAL)
        if self.extras and state.frame > self.extras[0][0]:
            extra = self.extras.pop(0)[1]
            if extra.unit is not None and extra.unit.supply and extra not in self.mix:
                self.mix[extra] = 0.1 * sum(self.mix.values()) * self._luck(0.7)
            if not self._owned(extra):
                self._buy(extra)
            return True
        if state.minerals > _RICH and self.mix and self._add_producer():
            return True
        if state.geysers and state.gas < 100 and any(each.gas for each in self.mix):
            return self._buy(item(self.basics.refinery))
        if not self._fill(False):
            state.advance(state.frame + 10 * SECOND)
        return True

    def _add_producer(self) -> bool:
        maker = max(self.mix, key=lambda each: self.mix[each] * (0.5 if each.gas else 1)).maker
        wanted = item(maker) if maker.is_building else self.depot
        room = min(self.state.miners / (8 if wanted is self.depot else 5), _MOST_PRODUCERS)
        return self._owned(wanted) < room and self._buy(wanted)

    def _feed(self, more: int) -> None:
        state = self.state
        ahead = more + (0 if state.supply_planned < 24 else state.supply_planned // 10)
        if state.supply_used + ahead > state.supply_planned and state.supply_planned < 400:
            self._start(item(self.basics.supply), Place.THEIR_MAIN)

    def _buy(self, wanted: Item, place: Place = Place.THEIR_MAIN) -> bool:
        for need in prerequisites(wanted):
            if not self._owned(need) and need.unit is not UnitType.OVERLORD:
                self._buy(need)
        unit = wanted.unit
        if unit in (*MORPHS_FROM_UNIT, *MERGED, *MORPHS_FROM_BUILDING):
            for _ in range(1 + (unit in MERGED) - self.state.count(wanted.maker)):
                self._buy(item(wanted.maker))
        if wanted.supply > 0:
            self._feed(wanted.supply)
        return self._start(wanted, place)

    def _start(self, wanted: Item, place: Place) -> bool:
        state, course, unit = self.state, self.course, wanted.unit
        if place is Place.OUR_BASE and wanted is self.worker:
            course.arrived[self.basics.worker] += [self.random.randint(1100, 2600)] * 5
            state.send_away(3)
            return True
        expands = wanted is self.depot and place is Place.THEIR_NATURAL
        start = state.buy(wanted, expands or bool(place & Place.AWAY))
        if start >= NEVER:
            return False
        course.bought[wanted] += [(start, place)] * (2 if unit is not None and unit.twins else 1)
        self.spent += wanted.minerals
        self.spent_on[wanted] += wanted.minerals + wanted.gas
        self._count_minerals()
        if expands:
            self.bases += 1
            course.expansions.append(start + wanted.frames)
        return True

    def _count_minerals(self) -> None:
        self.mined.append((self.state.frame, self.spent + self.state.minerals))

    def _finish(self) -> Course:
        course = self.course
        course.length = int(FRAMES[-1])
        born = np.sort([start + self.worker.frames for start, _ in course.bought[self.worker]])
        used = [
            start
            for wanted, rows in course.bought.items()
            if wanted.maker is UnitType.DRONE
            for start, _ in rows
        ]
        workers = born.searchsorted(FRAMES, "right") - np.sort(used).searchsorted(FRAMES, "right")
        frames, mined = np.array(self.mined).T
        minerals = np.interp(FRAMES, frames, mined)
        course.economy = list(
            zip(FRAMES.tolist(), workers.tolist(), minerals.tolist(), strict=True)
        )
        self._attack()
        return course

    def _attack(self) -> None:
        course = self.course
        proxied = any(at & Place.AWAY for rows in course.bought.values() for _, at in rows if rows)
        walk = (USUAL_WALK - AT_OUR_BASE) * (0.35 if proxied else 1)
        fighters = sorted(
            (start + wanted.frames, wanted.unit)
            for wanted, rows in course.bought.items()
            if wanted.unit is not None and WORTH[wanted.unit]
            for start, _ in rows
        )
        # Some send their first few units across the map, whatever they then do.
        raids = any(born < _RUSH_BY or kind.speed > RAIDING_SPEED for born, kind in fighters[1:4])
        eager = self.random.random() < (0.6 if raids else 0.3)
        needed = self.then.attack * self._luck(0.5) * (0.25 if eager else 1)
        needed *= 6 if self.then.expands and self.random.random() < _TURTLES else 1
        worth, leaves = 0.0, None
        for at, (born, kind) in enumerate(fighters if self.then.attack else ()):
            worth += value(kind)
            if leaves is None and worth >= max(needed, 100):
                leaves = born
                course.attacks.append(born + int(walk / kind.speed))
                for _, other in fighters[:at]:
                    course.arrived[other].append(course.attacks[0])
            if leaves is not None and born < 10 * MINUTE:
                course.arrived[kind].append(born + int(walk / kind.speed))
        for frames in course.arrived.values():
            frames.sort()
