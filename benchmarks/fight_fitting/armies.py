"""Random fights to fit to. A fight's number decides everything about it."""

import math

import numpy as np
from numpy.random import RandomState  # Its stream is frozen, unlike a Generator's.

from broodmind.game.fights import Fighter, Side
from broodmind.game.items import value
from broodmind.game.stats import NO_UPGRADES
from broodmind.game.types import TechType, UnitType

U = UnitType
CENTRE, RADIUS = np.array([1648, 2032]), 640

# How often each is drawn. Those at 0 appear only in the third of the fights that are irregular.
ROSTERS = (
    {
        U.ZERGLING: 6, U.HYDRALISK: 6, U.MUTALISK: 5, U.LURKER: 4, U.SCOURGE: 3, U.ULTRALISK: 2,
        U.GUARDIAN: 2, U.DRONE: 2, U.SUNKEN_COLONY: 3, U.SPORE_COLONY: 1, U.DEVOURER: 0,
        U.OVERLORD: 0, U.SPAWNING_POOL: 0,
    },
    {
        U.MARINE: 6, U.MEDIC: 3, U.FIREBAT: 2, U.VULTURE: 4, U.SIEGE_TANK: 3, U.SIEGED_TANK: 4,
        U.GOLIATH: 3, U.WRAITH: 3, U.VALKYRIE: 3, U.BATTLECRUISER: 1, U.SCV: 2,
        U.MISSILE_TURRET: 1, U.BUNKER: 0, U.GHOST: 0, U.SUPPLY_DEPOT: 0,
    },
    {
        U.ZEALOT: 7, U.DRAGOON: 7, U.ARCHON: 4, U.CORSAIR: 4, U.SCOUT: 3, U.PROBE: 2,
        U.PHOTON_CANNON: 3, U.REAVER: 0, U.CARRIER: 0, U.DARK_TEMPLAR: 0,
    },
)  # fmt: skip


def is_irregular(number: int) -> bool:
    """Rarer types, stim, wounds, lopsided odds, a close start and up to 100 a side."""
    return number % 3 == 2


def random_fight(number: int) -> tuple[Side, Side]:
    random, irregular = RandomState(number), is_irregular(number)
    while True:
        single = random.rand() < 0.2
        mixes = [_mix(random, single, irregular) for _ in "ab"]
        budget = math.exp(random.uniform(math.log(150), math.log(14000 if irregular else 7000)))
        odds = math.exp(random.normal(0, 0.45 if irregular else 0.22))
        armies = [_army(mixes[0], budget), _army(mixes[1], budget * odds)]
        if not _is_a_fight(random, armies, irregular):
            continue
        angle, gap = random.uniform(0, math.tau), random.uniform(40 if irregular else 300, 530)
        places = [
            _formation(random, army, angle + turn, gap)
            for army, turn in zip(armies, (0, math.pi), strict=True)
        ]
        if all(np.hypot(*(each - CENTRE).T).max() < RADIUS for each in places):
            upgraded = random.rand() < 0.5
            a, b = (
                _side(random, *each, upgraded, irregular)
                for each in zip(armies, places, strict=True)
            )
            return a, b


def _mix(random: RandomState, single: bool, irregular: bool) -> dict[UnitType, float]:
    roster = ROSTERS[random.randint(3)]
    odds = np.array([often or 2 * irregular for often in roster.values()])
    drawn = random.choice(len(roster), 1 if single else random.randint(1, 5), p=odds / odds.sum())
    kinds = [list(roster)[at] for at in drawn]
    mix = {kind: random.uniform(0.2, 1) for kind in kinds}
    if U.MEDIC in mix:
        mix[U.MARINE] = mix[U.MEDIC] * random.uniform(0.6, 4)
    return mix


def _price(kind: UnitType) -> float:
    return value(kind) + 200 * (kind is U.BUNKER)


def _army(mix: dict[UnitType, float], budget: float) -> list[UnitType]:
    budget /= sum(mix.values())
    return [kind for kind in mix for _ in range(max(1, round(budget * mix[kind] / _price(kind))))]


def _can_hit(kind: UnitType, target: UnitType) -> bool:
    carries = kind in (U.BUNKER, U.CARRIER) or (kind is U.REAVER and not target.flies)
    return carries or bool(kind.air_weapon if target.flies else kind.ground_weapon)


def is_fixed(kind: UnitType) -> bool:
    return kind.is_building or kind in (U.SIEGED_TANK, U.LURKER)


def _is_a_fight(random: RandomState, armies: list[list[UnitType]], irregular: bool) -> bool:
    a, b = map(set, armies)
    hit = min(
        sum(any(_can_hit(kind, target) for kind in own) for target in other) / len(other)
        for own, other in ((a, b), (b, a))
    )
    useful = min(
        sum(kind is U.MEDIC or any(_can_hit(kind, target) for target in other) for kind in own)
        / len(own)
        for own, other in ((a, b), (b, a))
    )
    prices = [sum(map(_price, army)) for army in armies]
    return (
        min(hit, useful) > random.uniform(-0.05 if irregular else 0.3, 0.9)
        and not all(map(is_fixed, a | b))
        and max(prices) < min(prices) * (5 if irregular else 1.8)
        and max(map(len, armies)) <= (100 if irregular else 40)
        and all(sum(kind.is_building for kind in army) <= 10 for army in armies)
    )


def _formation(random: RandomState, army: list[UnitType], angle: float, gap: float) -> np.ndarray:
    """A ball, line or column, in whole pixels, with its front half the gap from the centre."""
    stretch = math.sqrt(random.choice([0.4, 1, 1, 1, 2, 3, 5, 9]))
    spacing = random.uniform(2, 32)
    halves = [max(k.left, k.up, k.right, k.down) + 1 + 12 * k.is_building for k in army]
    extent = 0.9 * math.sqrt(sum((2 * half + spacing) ** 2 for half in halves)) + max(halves)
    radius = extent * np.sqrt(np.linspace(0, 2, 60 * len(army)))
    bearing = random.uniform(0, math.tau, len(radius))
    depth, width = radius * np.cos(bearing) / stretch, radius * np.sin(bearing) * stretch
    x = depth * math.cos(angle) - width * math.sin(angle)
    y = depth * math.sin(angle) + width * math.cos(angle)
    room, chosen = np.full(len(radius), np.inf), np.zeros(len(army), int)
    for at in random.permutation(len(army)):
        spot = chosen[at] = np.minimum(room, halves[at] + spacing).argmax()
        room = np.minimum(room, np.maximum(abs(x - x[spot]), abs(y - y[spot])) - halves[at])
    back = (gap / 2 - depth[chosen].min()) * np.array([math.cos(angle), math.sin(angle)])
    return np.rint(np.stack([x[chosen], y[chosen]], axis=1) + back + CENTRE).astype(int)


def _side(
    random: RandomState, army: list[UnitType], places: np.ndarray, upgraded: bool, irregular: bool
) -> Side:
    levels = list(NO_UPGRADES)
    for upgrade in sorted({upgrade for kind in army for upgrade in kind.upgrades}):
        if upgraded and random.rand() < 0.6:
            levels[upgrade] = random.randint(len(upgrade.minerals)) + 1
    wounded, stims = (irregular and random.rand() < 0.5 for _ in range(2))
    fighters = []
    for kind, (x, y) in zip(army, places.tolist(), strict=True):
        health = math.ceil((kind.max_hp + kind.max_shields) * min(1, random.uniform(0.15, 1.5)))
        health = health if wounded and kind is not U.BUNKER else kind.max_hp + kind.max_shields
        hp, shields = min(health, kind.max_hp), max(0, health - kind.max_hp)
        fighters.append(Fighter(kind, x, y, hp, shields, burrowed=kind is U.LURKER))
    return Side(fighters, tuple(levels), (TechType.STIM_PACKS,) if stims else (), detects=True)
