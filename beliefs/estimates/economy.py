"""Runs the enemy's economy forward from frame 0, putting it right wherever something was seen."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from ...game.economy import gas_rate, mineral_rate
from ...game.economy.mining import MAIN_PATCHES
from ...game.items import item
from ...game.slices import Sliced
from ...game.types import BASICS, Race
from .books import NEVER, Books, Site
from .fitted import Fitted
from .timing import median_after, share_by

MOST_WORKERS = 72
_OPENING, _OPENING_PACE = 2400, 365
"""Until this frame every race adds a worker about this often."""
_DILIGENCE = 0.95
"""Of the measured mining rates: workers also build, walk between bases and flee."""
_CENSUS_LIFE = 960
_STEPS_A_SLICE = 20


class Economy(NamedTuple):
    frame: int
    workers: float
    workers_lost: int
    minerals: float
    gas: float
    income: float
    """Minerals and gas a frame."""
    spent_on_growth: float
    """On workers and expansions."""
    shares: dict[int, float]
    """Of the workers, by base index."""
    room_left: dict[int, float]
    """The share of each base's places for workers that has not been mined out."""
    bases: float
    """The expected number."""


AT_THE_START = Economy(0, 4, 0, 0, 0, 0, 0, {}, {}, 1)


def of_an_unknown_race(now: int) -> Economy:
    """All three open alike, on one base."""
    workers = min(4 + now / _OPENING_PACE, 20)
    income = mineral_rate(Race.ZERG, round(workers), MAIN_PATCHES, False)
    mined = now * (income + mineral_rate(Race.ZERG, 4, MAIN_PATCHES, False)) / 2
    return AT_THE_START._replace(frame=now, workers=workers, minerals=mined, income=income)


@dataclass(slots=True)
class _Mine:
    site: Site
    ready: float
    """Of a depot not seen, the median frame of its start."""
    floor: float = -1
    """Of a depot not seen, the share of games in which we would have seen it by now."""
    minerals: float = 0
    gas: float = 0
    counted: int = 0
    weight: float = 0
    room: float = 0


def _mines(books: Books, fitted: Fitted) -> list[_Mine]:
    usual, spread = fitted.expansion_times[str(books.race)], fitted.expansion_spread
    building = item(BASICS[books.race].depot).frames
    mines = [_Mine(books.sites[0], 0)]
    gap, before = usual[-1] - usual[-2], 0.0
    free = [site for site in books.sites if site.ready_by == NEVER]
    for rank, site in enumerate(books.sites[1:]):
        median = usual[min(rank, len(usual) - 1)] + gap * max(rank + 1 - len(usual), 0)
        if rank:
            step = usual[rank] - usual[rank - 1] if rank < len(usual) else gap
            median = (median + before + step) / 2
        if site.ready_by < NEVER:
            before = min(median_after(site.vacant_at, median, spread), site.ready_by - building)
            mines.append(_Mine(site, before + building))
            continue
        # Only the first expansion has one obvious place.
        choices = free[free.index(site) :][: 2 if rank else 1]
        vacant_at = max(min(each.vacant_at for each in choices), 0)
        mines.append(_Mine(site, median, share_by(vacant_at, median, spread)))
        before = median_after(vacant_at, median, spread)
        if before > 1.5 * books.now:
            break
    return mines


def run(books: Books, fitted: Fitted) -> Sliced[Economy]:
    """Yields between slices of the work."""
    race, spread = books.race, fitted.expansion_spread
    pace, saturation = fitted.workers[str(race)]
    depot = item(BASICS[race].depot)
    mines = _mines(books, fitted)
    frame, workers, trained, lost, income = 0, 4.0, 0.0, 0, 0.0
    steps = 0
    mines[0].room = mines[0].weight = room = bases = 1.0
    while frame < books.now:
        step = min(120 if frame < 2400 else 240 if frame < 24_000 else 960, books.now - frame)
        frame += step
        bases = room = patches = geysers = 0.0
        before = 1.0
        for mine in mines:
            site = mine.site
            if mine.floor < 0:
                mine.weight = 1.0 if mine.ready <= frame < site.lost_at else 0.0
            else:
                started = share_by(max(frame - depot.frames, 0), mine.ready, spread)
                mine.weight = before = min(max(started - mine.floor, 0) / (1 - mine.floor), before)
            left = min(max(4 - 4 * mine.minerals / max(site.minerals, 1), 0), 1)
            mine.room = mine.weight * (site.patches * left + site.geysers)
            bases += mine.weight
            room += mine.room
            patches += mine.weight * site.patches * left
            geysers += mine.weight * site.geysers

        limit = min(saturation * room / 10, MOST_WORKERS)
        funds = min(workers / 4, 1)
        period = _OPENING_PACE if frame <= _OPENING else pace
        growth = min(step / period * bases**0.85 * funds, max(limit - workers, 0) * step / 720)
        dead = bisect_right(books.workers_lost, frame)
        workers, trained, lost = max(workers + growth - dead + lost, 0), trained + growth, dead
        expected = workers
        workers = _after_censuses(mines, frame, workers, room)
        alive = bisect_right(books.workers_seen, frame) - dead
        workers = max(workers, alive * (0.8 if race is Race.ZERG else 1))
        trained += workers - expected

        on_gas = min(3 * geysers**0.8, workers / 3) if frame > books.gas_from else 0
        gas = gas_rate(race, on_gas, 8)
        miners = max(workers - on_gas - (frame > 1200), 0)
        minerals = mineral_rate(race, round(miners), round(patches), False) if frame > 120 else 0
        minerals *= _DILIGENCE
        income = minerals + gas
        for mine in mines:
            if mine.room:
                mine.minerals += minerals * step * mine.room / room
                mine.gas += gas * step * mine.weight * mine.site.geysers / max(geysers, 0.01)
            if frame - step < mine.site.gas_reading[0] <= frame:
                mine.gas = mine.site.gas_reading[1]
        steps += 1
        if steps % _STEPS_A_SLICE == 0:
            yield

    taken = sum(
        mine.ready < frame + depot.frames if mine.floor < 0 else mine.weight for mine in mines
    )
    return Economy(
        frame,
        workers,
        lost,
        sum(mine.minerals for mine in mines),
        sum(mine.gas for mine in mines),
        income,
        50 * trained + depot.minerals * (taken - 1),
        {mine.site.base: mine.room / room for mine in mines if mine.room},
        {
            m.site.base: m.room / m.weight / (m.site.patches + m.site.geysers)
            for m in mines
            if m.room
        },
        bases,
    )


def _after_censuses(mines: list[_Mine], frame: int, workers: float, room: float) -> float:
    """The more of its bases were counted, the more the count outweighs the model."""
    news = False
    for mine in mines:
        censuses = mine.site.censuses
        while mine.counted < len(censuses) and censuses[mine.counted].frame <= frame:
            mine.minerals = censuses[mine.counted].minerals
            mine.counted += 1
            news = True
    if not news or not room:
        return workers
    fresh = [
        (mine.room / room, mine.site.censuses[mine.counted - 1].workers)
        for mine in mines
        if mine.counted and mine.site.censuses[mine.counted - 1].frame > frame - _CENSUS_LIFE
    ]
    share = sum(share for share, _ in fresh)
    if not share:
        return workers
    target = sum(count for _, count in fresh) / share + 1
    return workers + share**3 * (target - workers) * (1 if target > workers else 0.5)
