"""The part of the enemy's army, and of its economy, that we have not seen."""

from typing import NamedTuple

import numpy as np

from ...game.clock import MINUTE
from ...game.ids import PLAYABLE_RACES
from ...game.items import item
from ...game.types import UnitType
from .books import NEVER, Books
from .economy import Economy
from .hypotheses import Posterior, at_frame
from .library import REPLACEMENT, kinds_of
from .network import Floats, Network
from .observations import CERTAIN, Observations
from .timing import soonest

ECONOMY_QUANTILES = 0.02, 0.5, 0.98
UNIT_QUANTILES = 0.5, 0.8, 0.99
ARMY_QUANTILES = 0.7, 0.92
"""The best guess leans high, as meeting more than was expected costs most."""
ECONOMY_OFFSETS = np.array([2, 200, 150])
"""Added to workers, the sum mined and the income a minute before their logs are taken."""
VALUE_UNIT = 400
"""Minerals and gas. Army values are predicted as the square root of so many."""
_SUPPLY_SHARE = 0.13
"""Of all spending: 100 minerals for 8 supply, filled at about 70 each."""


class Unseen(NamedTuple):
    counts: Floats
    """[kind][quantile]: how many are alive beyond those seen."""
    mix: Floats
    """[kind]: how many of each an unseen army has for each mineral or gas of its value."""
    value: float
    feared_value: float


def certain(economy: Economy) -> Floats:
    """Returns the part of the workers, the sum mined and the income that needs no correction."""
    return np.array([0, economy.minerals_read, 0])


def modelled(economy: Economy) -> Floats:
    """Returns the rest of the workers, the sum mined and the income a minute, by the run."""
    whole = np.array([economy.workers, economy.minerals + economy.gas, economy.income * MINUTE])
    return whole - certain(economy)


def economy_cues(
    posterior: Posterior, seen: Observations, books: Books, economy: Economy
) -> Floats:
    """Returns one row of cues to how far the economy's run is out."""
    kinds, tallies, now = kinds_of(seen.race), seen.tallies, seen.now
    workers = economy.workers + 2
    spread = posterior.quantiles(at_frame(posterior.library.workers, now), (0.1, 0.5, 0.9)) + 2
    counted = max((site.censuses[-1].frame for site in books.sites if site.censuses), default=0)
    held = sum(site.ready_by < NEVER == site.lost_at for site in books.sites)
    mined = economy.minerals + economy.gas + 500
    return np.array(
        [
            *np.log(spread / workers),
            tallies.alive[kinds.worker] / workers,
            tallies.fresh[kinds.worker] / workers,
            np.exp((np.array(books.workers_lost) - now) / REPLACEMENT).sum() / workers,
            np.exp((counted - now) / REPLACEMENT) * (counted > 0),
            economy.bases - held,
            (books.army_seen + books.buildings) / mined,
            np.log1p(now / 2400),
            seen.race is PLAYABLE_RACES[0],
        ]
    )


def economy_figures(cues: Floats, economy: Economy, network: Network) -> Floats:
    """Returns [workers, mined, income][quantile].

    The run's own count of workers stands: corrections to it do not carry over to a stranger.
    """
    factors = np.exp(np.sort(network(cues).reshape(3, -1), axis=1))
    factors[0] = np.sort([factors[0, 0], 1, factors[0, 2]])
    figures = (modelled(economy) + ECONOMY_OFFSETS)[:, None] * factors
    return np.maximum(figures - ECONOMY_OFFSETS[:, None], 0) + certain(economy)[:, None]


def spare_money(books: Books, economy: Economy) -> float:
    """Returns what has been mined and not spent on growth or on the buildings seen."""
    mined = (economy.minerals + economy.gas) * (1 - _SUPPLY_SHARE)
    return max(mined - economy.spent_on_growth - books.buildings, 0)


def army_cues(posterior: Posterior, seen: Observations, books: Books, economy: Economy) -> Floats:
    """Returns one row of cues to the value of the unseen army."""
    kinds, tallies, now = kinds_of(seen.race), seen.tallies, seen.now
    made = at_frame(posterior.library.made, now) @ kinds.army_values
    in_touch = (tallies.newest * kinds.is_army).max()
    lately = made - at_frame(posterior.library.made, in_touch - MINUTE / 4) @ kinds.army_values
    alive, dead, new, fresh = (each @ kinds.army_values for each in tallies[:4])
    sums = [
        *(posterior.quantiles(made, (0.2, 0.5, 0.8)) - alive - dead),
        posterior.weights @ lately,
        0.6 * spare_money(books, economy) - alive - dead,
        economy.income * min(now - in_touch, 3 * MINUTE),
        economy.income * MINUTE,
        alive, dead, new, fresh,
    ]  # fmt: skip
    roots = np.sign(sums) * np.sqrt(np.abs(sums) / VALUE_UNIT)
    at_their_front = np.exp((seen.front_seen - now) / MINUTE) * (seen.front_seen > 0)
    races = [seen.race is race for race in PLAYABLE_RACES[:2]]
    # The less that we have seen of what they predict, the more the predictions count.
    missing = roots[[1, 4]].clip(0)
    unchecked = missing**3 / (missing**2 + (alive + dead) / VALUE_UNIT + 0.2)
    return np.array([*roots, at_their_front, np.log1p(now / 2400), *races, *unchecked])


def army_baseline(army: Floats) -> tuple[Floats, float]:
    """Returns the hypotheses' own answer at each quantile, and the fitted model's say in it.

    The answer is what they have made since we last met a new fighter, or what their money has
    bought unseen. Recorded games seldom go unscouted, so the less of the army we have met, the less
    say the model has.
    """
    _, median, high, lately, money = army[:5].clip(0)
    median, high = max(median, (median + money) / 2), max(high, money)
    unchecked = median**2 / (median**2 + army[7] ** 2 + army[8] ** 2 + 0.05)
    best = max(lately, unchecked * median)
    return np.array(
        [best, best + unchecked * max(high - median, 0.2 * median)]
    ), 1 - 0.9 * unchecked**2


def unit_cues(posterior: Posterior, seen: Observations, economy: Economy, army: Floats) -> Floats:
    """Returns [kind][cue] to the square root of how many are unseen. `army` is `army_cues`."""
    kinds, tallies, now = kinds_of(seen.race), seen.tallies, seen.now
    library, shown = posterior.library, tallies.alive + tallies.dead
    each_made = at_frame(library.made, now)
    made = posterior.mean(each_made)
    lately = made - posterior.mean(at_frame(library.made, now - MINUTE))
    new = tallies.new * kinds.army_values
    share = new / (new.sum() + 200)
    prices = np.maximum(kinds.values, 25)
    is_overlord = np.array([kind is UnitType.OVERLORD for kind in kinds.all])
    supply = economy.workers + (tallies.alive * kinds.is_unit) @ [k.supply / 2 for k in kinds.all]
    counts = [
        posterior.mean(np.maximum(each_made - shown, 0)),
        lately,
        *tallies[:4],
        share * VALUE_UNIT * max(army[1], 0) ** 2 / prices,
        share * VALUE_UNIT * army[5] ** 2 / prices,
        share * economy.income * MINUTE / prices,
        is_overlord * (supply / 8 + 1 - tallies.alive),
    ]
    columns = [
        *np.sqrt(np.maximum(counts, 0)),
        posterior.mean(each_made > shown + 0.5),
        seen.known == CERTAIN,
        np.exp((tallies.newest - now) / MINUTE) * (shown > 0),
        share,
        np.log(prices / 100),
        is_overlord,
        kinds.is_army,
    ]
    return np.column_stack([*columns, np.tile(army[[1, 4, 5, 11, 12]], (len(prices), 1))])


def unseen_army(
    posterior: Posterior,
    seen: Observations,
    economy: Economy,
    cues: Floats,
    networks: dict[str, Network],
) -> Unseen:
    """Returns the estimate of what is alive and has not been seen. `cues` is `army_cues`."""
    kinds = kinds_of(seen.race)
    baseline, say = army_baseline(cues)
    values = VALUE_UNIT * np.sort(baseline + say * networks["army"](cues)).clip(0) ** 2
    counts = np.sort(networks["units"](unit_cues(posterior, seen, economy, cues)), axis=1)
    ever_made = posterior.library.made[:, -1].any(axis=0)
    in_time = np.array([seen.now >= soonest(item(kind)) for kind in kinds.all])
    possible = ever_made & in_time | (seen.known > 0)
    counts = counts.clip(0) ** 2 * (kinds.is_unit & possible)[:, None]
    usual = posterior.mean(at_frame(posterior.library.made, seen.now + MINUTE)) * possible
    mix = (counts[:, 0] + counts[:, 1] + 0.01 * usual) * kinds.is_army
    worth = mix @ kinds.values
    return Unseen(counts, mix / worth if worth else mix, *(values * (worth > 0)).tolist())
