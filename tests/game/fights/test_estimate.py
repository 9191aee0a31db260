from random import Random

import pytest

from broodmind.game.fights import Fighter, Side, estimate_fight
from broodmind.game.fights.files import read_fights
from broodmind.game.fights.notation import quick_fight
from broodmind.game.fights.scores import score
from broodmind.game.types import MELEE_TYPES, TechType
from broodmind.game.types import UnitType as U
from support.shared import shared


def sides(a, b, **options):
    fight = quick_fight(a, b, **options)
    return fight.a.side, fight.b.side


def margin(a, b, **options):
    return estimate_fight(*sides(a, b, **options)).margin


def each(side, **changes):
    return side._replace(fighters=[fighter._replace(**changes) for fighter in side.fighters])


def test_half_of_faps_error_on_the_reference_fights():
    fights = read_fights(shared("calibration/fights.json"))
    margins = [estimate_fight(fight.a.side, fight.b.side).margin for fight in fights]
    error, right_winner = score(margins, [fight.measured for fight in fights])
    assert error <= 0.13
    assert right_winner >= 0.93


@pytest.mark.parametrize(
    ("winner", "loser"),
    [("4 mutalisk", "8 zealot"), ("2 zergling", "1 missile turret"), ("1 corsair", "3 overlord")],
)
def test_what_cannot_be_hit_is_unhurt(winner, loser):
    outcome = estimate_fight(*sides(winner, loser))
    assert outcome.share_a == pytest.approx(1)
    assert outcome.share_b < 0.5


def test_nothing_happens_when_nobody_can_reach_or_hit():
    assert margin("3 corsair", "9 zergling") == pytest.approx(0, abs=1e-6)
    assert margin("2 sunken", "1 cannon") == pytest.approx(0, abs=1e-6)


def test_hidden_units_need_a_detector():
    assert estimate_fight(*sides("2 lurker", "30 marine", detection=False)).share_a == 1
    assert margin("2 lurker", "30 marine, vessel", detection=False) < 0
    assert margin("1 dark templar", "8 hydra", detection=False) > 0.5
    assert margin("1 dark templar", "8 hydra, overlord", detection=False) < -0.5


def test_a_building_detects_only_nearby():
    templar, marines = sides("1 dark templar", "12 marine", detection=False)
    x, y = marines.fighters[0][1:3]
    near, far = (
        marines._replace(fighters=[*marines.fighters, Fighter.unhurt(U.MISSILE_TURRET, at, y)])
        for at in (x + 60, x + 900)
    )
    assert estimate_fight(templar, near).share_a < 0.1
    assert estimate_fight(templar, far).share_a == 1


def test_an_undetected_unit_shows_no_health_but_has_it():
    templar, hydras = sides("2 dark templar", "4 hydra", detection=False)
    assert estimate_fight(each(templar, hp=0, shields=0), hydras) == estimate_fight(templar, hydras)


@pytest.mark.parametrize(
    ("better", "worse", "enemy"),
    [
        ("12 marine, stim", "12 marine", "6 dragoon"),
        ("12 marine, 3 medic", "12 marine", "8 hydra"),
        ("8 dragoon, goon range", "8 dragoon", "4 sunken, 6 hydra"),
        ("20 ling, ling speed, adrenal", "20 ling", "12 marine"),
        ("8 zealot, protoss ground weapons 1", "8 zealot", "28 zergling"),
        ("6 sieged tank", "6 tank", "18 hydra"),
        ("1 bunker", "4 marine", "8 zergling"),
        ("3 carrier, carrier capacity", "3 carrier", "14 hydra"),
        ("2 reaver, 4 zealot", "4 zealot", "14 hydra"),
        ("6 ling, 8 drone", "6 ling", "3 zealot"),
    ],
)
def test_what_helps_in_the_game_helps_in_the_estimate(better, worse, enemy):
    assert margin(better, enemy) > margin(worse, enemy) + 0.1


def test_high_ground_shelters_from_missiles_only():
    dragoons, hydras = sides("6 dragoon", "11 hydra")
    level = estimate_fight(dragoons, hydras).margin
    assert estimate_fight(each(dragoons, height=2), hydras).margin > level + 0.25
    dragoons, zerglings = sides("6 dragoon", "24 zergling")
    assert estimate_fight(each(dragoons, height=2), zerglings) == estimate_fight(
        dragoons, zerglings
    )


def test_splash_punishes_a_clump():
    corsairs, mutalisks = sides("6 corsair", "9 mutalisk")
    spread = [it._replace(y=2048 + (it.y - 2048) * 4) for it in mutalisks.fighters]
    stacked = estimate_fight(corsairs, each(mutalisks, x=2300, y=2048)).margin
    assert stacked > estimate_fight(corsairs, Side(spread)).margin + 0.1


def test_wounds_doubt_and_distance_weaken_a_side():
    a, b = sides("8 hydra", "8 hydra")
    late = [it._replace(x=it.x - 1500 * (at % 2)) for at, it in enumerate(a.fighters)]
    assert estimate_fight(a, b).margin == pytest.approx(0, abs=0.1)
    for weaker in each(a, hp=40), each(a, weight=0.5), each(a, active=False), Side(late):
        assert estimate_fight(weaker, b).margin < -0.2


def test_a_weight_stands_for_that_many():
    half, zealots = sides("10 hydra", "10 zealot")
    doubled = estimate_fight(each(half, weight=2), zealots).margin
    assert doubled == pytest.approx(margin("20 hydra", "10 zealot"), abs=0.2)


def test_absent_fighters_count_for_nothing():
    a, b = sides("3 zealot", "9 zergling")
    ghosts = [a.fighters[0]._replace(weight=0), a.fighters[0]._replace(hp=0)]
    plain, haunted = estimate_fight(a, b), estimate_fight(Side([*ghosts, *a.fighters]), b)
    assert haunted.survivors_a == [0, 0, *plain.survivors_a]
    assert (estimate_fight(a, Side([])).margin, estimate_fight(Side([]), Side([])).margin) == (1, 0)


def test_reinforcements_raise_the_margin_at_every_size():
    margins = [margin(f"{count} hydra", "40 dragoon") for count in range(20, 200, 20)]
    assert margins == sorted(margins)
    assert margins[0] < -0.7 and margins[-1] > 0.6


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(6))
def test_any_armies_give_a_sound_outcome_that_swaps_with_the_sides(seed):
    random = Random(seed)

    def side():
        kinds, reach = (
            random.sample(MELEE_TYPES, random.randint(1, 8)),
            random.choice((0, 300, 8000)),
        )
        fighters = [
            Fighter(
                kind,
                random.randint(0, reach),
                random.randint(0, reach),
                random.randint(1, max(1, kind.max_hp)),
                random.randint(0, kind.max_shields),
                random.choice((0.01, 1, 1, 5)),
                *(random.random() < 0.1 for _ in range(2)),
                random.randint(0, 5),
                random.choice((None, 0, 3)),
            )
            for kind in random.choices(kinds, k=random.choice((1, 5, 30, 120)))
        ]
        return Side(fighters, techs=random.choice(((), {TechType.STIM_PACKS})))

    for _ in range(25):
        a, b = side(), side()
        outcome = estimate_fight(a, b)
        assert (len(outcome.survivors_a), len(outcome.survivors_b)) == (len(a[0]), len(b[0]))
        parts = outcome.share_a, outcome.share_b, *outcome.survivors_a, *outcome.survivors_b
        assert all(0 <= part <= 1 for part in parts)
        assert estimate_fight(b, a).margin == pytest.approx(-outcome.margin, abs=0.1)
