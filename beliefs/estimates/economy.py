"""Runs the economy of the weighed hypotheses forward, with the deaths and counts that we saw."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.clock import MINUTE
from ...game.economy import gas_rate, mineral_rate
from ...game.economy.mining import MAIN_PATCHES
from ...game.items import item
from ...game.slices import Sliced
from ...game.types import BASICS, Race
from .books import NEVER, Books, Site
from .hypotheses import Posterior
from .library import EXPANSIONS, FRAMES, REPLACEMENT, STEP, STEPS, Library, kinds_of
from .network import Floats

_OPENING_PACE = 365
"""At first every race adds a worker about this often."""
_WORKERS_A_PLACE = 3.2
"""The most that anybody keeps for each patch and geyser."""
_WORKER_PRICE = 50
_FINE_UNTIL = 7200
_DILIGENCE = 0.95
"""Of the measured mining rates: workers also build, walk between bases and flee."""
_LAST = int(FRAMES[-1])
_CENSUS_LIFE = 960
_STEPS_A_SLICE = 20
_OPENINGS_END, _HANDOVER = 8 * MINUTE, MINUTE
"""From then on its bases say more of its workers than the likeliest opening does."""
_GROWTH_BY_BASES = {Race.TERRAN: 0.8, Race.PROTOSS: 0.8, Race.ZERG: 0.3}
"""Workers grow as bases to this power. A hatchery is as often taken for its larvae."""
_FILLING = 2 * MINUTE // STEP
"""The steps that a new base takes to get its workers."""
_FULL_ECONOMY = 75
"""Workers beyond which further bases add none."""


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
    bases_begun: float
    """With those that are not yet complete."""
    bases_by_step: tuple[float, ...]
    """The expected number at each of `FRAMES` so far."""
    minerals_read: float = 0
    """Of `minerals`, those that were read off its patches."""


AT_THE_START = Economy(0, 4, 0, 0, 0, 0, 0, {}, {}, 1, 1, (1,))


def of_an_unknown_race(now: int) -> Economy:
    """All three open alike, on one base."""
    workers = min(4 + now / _OPENING_PACE, 20)
    income = mineral_rate(Race.ZERG, round(workers), MAIN_PATCHES, False)
    mined = now * (income + mineral_rate(Race.ZERG, 4, MAIN_PATCHES, False)) / 2
    return AT_THE_START._replace(frame=now, workers=workers, minerals=mined, income=income)


@dataclass(slots=True)
class _Mine:
    site: Site
    ready: list[float]
    """At each step, the chance that its depot is complete."""
    minerals: float = 0
    gas: float = 0
    counted: int = 0
    weight: float = 0
    room: float = 0


def _mines(books: Books, posterior: Posterior) -> list[_Mine]:
    """Each base is ready when the hypotheses say, within what our looks at it allow."""
    building = item(BASICS[books.race].depot).frames
    mines, before = [_Mine(books.sites[0], [1.0] * STEPS)], np.ones(STEPS)
    free = [site for site in books.sites if site.ready_by == NEVER]
    for rank, site in enumerate(books.sites[1:]):
        if site.ready_by == NEVER and (rank >= EXPANSIONS or before[_step(books.now)] < 0.03):
            break
        usual = posterior.share_by(posterior.library.expansions[:, min(rank, EXPANSIONS - 1)])
        usual = 0.9 * usual + 0.1 * FRAMES / FRAMES[-1]
        if site.ready_by < NEVER:
            floor = usual[_step(min(site.vacant_at + building, site.ready_by - STEP))]
            ready = (usual - floor) / max(usual[_step(site.ready_by)] - floor, 1e-3)
            ready[_step(site.ready_by) :] = 1
        else:
            # Only the first expansion has one obvious place.
            choices = free[free.index(site) :][: 2 if rank else 1]
            floor = usual[_step(min(each.vacant_at for each in choices) + building)]
            ready = before = np.minimum((usual - floor) / (1.02 - floor), before)
        mines.append(_Mine(site, ready.clip(0, 1).tolist()))
    return mines


def _step(frame: float) -> int:
    return min(max(int(frame // STEP), 0), STEPS - 1)


def _gas_from(books: Books, posterior: Posterior) -> float:
    refinery = BASICS[books.race].refinery
    starts = posterior.library.starts[:, kinds_of(books.race).index[refinery], 0]
    return min(posterior.quantiles(starts, [0.5])[0], books.gas_by) + item(refinery).frames


def _keep_up(books: Books, library: Library) -> NDArray[np.bool_]:
    """Returns which hypotheses are at most one short of the bases that it has shown."""
    taken = sum(site.ready_by <= books.now for site in books.sites[1:])
    return (library.expansions <= min(books.now, _LAST)).sum(axis=1) >= min(taken, EXPANSIONS) - 1


def _wanted_workers(
    books: Books, posterior: Posterior, bases: Floats, lateness: float
) -> list[float]:
    """Returns, at each step so far and the next, the workers alive had none been killed.

    Late in a game, the hypotheses' are scaled from their own bases to `bases`.
    """
    library = posterior.library
    course = posterior.middle(library.workers[:, : len(bases)])
    if lateness:
        theirs = 1 + posterior.share_by(library.expansions)[: len(bases)]
        more = np.convolve(np.log(bases / theirs), np.ones(_FILLING) / _FILLING)[: len(bases)]
        scaled = course * np.exp(lateness * _GROWTH_BY_BASES[books.race] * more)
        course = np.minimum(scaled, np.maximum(course, _FULL_ECONOMY))
    return course.tolist()


def _at_frame(course: list[float], frame: int) -> float:
    at = _step(frame)
    return course[at] + (course[min(at + 1, len(course) - 1)] - course[at]) / STEP * (frame % STEP)


def run(books: Books, posterior: Posterior) -> Sliced[Economy]:
    """Yields between slices of the work."""
    race, depot = books.race, item(BASICS[books.race].depot)
    if lateness := min(max(books.now - _OPENINGS_END, 0) / _HANDOVER, 1):
        posterior = posterior.levelled(lateness, _keep_up(books, posterior.library))
    mines, gas_from = _mines(books, posterior), _gas_from(books, posterior)
    bases_by_step = np.sum([mine.ready[: _step(books.now) + 2] for mine in mines], axis=0)
    course = _wanted_workers(books, posterior, bases_by_step, lateness)
    yield
    frame, workers, trained, lost, income = 0, 4.0, 0.0, 0, 0.0
    steps, wanted = 0, 4.0
    mines[0].room = mines[0].weight = room = bases = 1.0
    while frame < books.now:
        step = min(
            STEP if frame < _FINE_UNTIL else 2 * STEP * (1 + frame // _LAST), books.now - frame
        )
        frame += step
        bases = room = patches = geysers = 0.0
        at = _step(frame)
        for mine in mines:
            site = mine.site
            mine.weight = mine.ready[at] if frame < site.lost_at else 0.0
            left = min(max(4 - 4 * mine.minerals / max(site.minerals, 1), 0), 1)
            mine.room = mine.weight * (site.patches * left + site.geysers)
            bases += mine.weight
            room += mine.room
            patches += mine.weight * site.patches * left
            geysers += mine.weight * site.geysers

        before, wanted = wanted, _at_frame(course, frame)
        growth = wanted - before + (before - workers) * min(step / REPLACEMENT, 1)
        growth = min(growth, max(_WORKERS_A_PLACE * room - workers, 0))
        if lost:  # Those that are left must pay for the new ones.
            growth = min(growth, income * step / _WORKER_PRICE)
        dead = bisect_right(books.workers_lost, frame)
        workers, trained, lost = max(workers + growth - dead + lost, 0), trained + growth, dead
        expected = workers
        workers = _after_censuses(mines, frame, workers, room)
        alive = bisect_right(books.workers_seen, frame) - dead
        workers = max(workers, alive * (0.8 if race is Race.ZERG else 1))
        trained += workers - expected

        on_gas = min(3 * geysers**0.8, workers / 3) if frame > gas_from else 0
        gas = gas_rate(race, on_gas, 8)
        miners = max(workers - on_gas - (frame > 1200), 0)
        minerals = mineral_rate(race, round(miners), round(patches), False)
        minerals *= _DILIGENCE if frame > STEP else _DILIGENCE / 2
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

    taken = sum(mine.ready[_step(frame + depot.frames)] for mine in mines)
    begun = sum(m.ready[_step(frame + depot.frames)] for m in mines if frame < m.site.lost_at)
    return Economy(
        frame,
        workers,
        lost,
        sum(mine.minerals for mine in mines),
        sum(mine.gas for mine in mines),
        income,
        _WORKER_PRICE * trained + depot.minerals * (taken - 1),
        {mine.site.base: mine.room / room for mine in mines if mine.room},
        {
            m.site.base: m.room / m.weight / (m.site.patches + m.site.geysers)
            for m in mines
            if m.room
        },
        bases,
        begun,
        tuple(bases_by_step[: _step(frame) + 1].tolist()),
        sum(mine.site.censuses[mine.counted - 1].minerals for mine in mines if mine.counted),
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
        (mine.room / room, mine.site.censuses[mine.counted - 1].with_the_absent)
        for mine in mines
        if mine.counted and mine.site.censuses[mine.counted - 1].frame > frame - _CENSUS_LIFE
    ]
    share = sum(share for share, _ in fresh)
    if not share:
        return workers
    target = sum(count for _, count in fresh) / share
    return workers + share**3 * (target - workers) * (1 if target > workers else 0.5)
