"""Each game plan, undisturbed."""

import pytest

from broodmind.game.ids import PLAYABLE_RACES
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.gameplans import shipped_gameplans
from broodmind.planning.openings import load_opening
from support.solo import play_solo

PLANS = [plan for race in PLAYABLE_RACES for plan in shipped_gameplans(race)]
SMALL = ("sunken first", "lair hydra", "bunker break")
"""Zerg plans that stop making drones on purpose: on one base, or for a timing attack."""
TARGETS = {  # Workers, bases and supply at 7:00 and 10:00, as champions' builds have them.
    Race.PROTOSS: {7: (40, 2, 65), 10: (55, 3, 125)},
    Race.TERRAN: {7: (37, 2, 58), 10: (52, 3, 110)},
    Race.ZERG: {7: (36, 3, 55), 10: (45, 3, 105)},
}
PROTOSS_MIRROR = {7: (27, 2, 60), 10: (42, 2, 105)}


def targets(plan, enemy, pace):
    """None are set for a plan that is still on one base, nor for the Zerg mirror."""
    if plan.race is enemy is Race.PROTOSS:
        return PROTOSS_MIRROR if pace[6].bases > 1 else {}
    if plan.race is Race.ZERG:
        return {} if enemy in (Race.ZERG, Race.RANDOM) or plan.name in SMALL else TARGETS[plan.race]
    return {} if pace[4].bases < 2 else TARGETS[plan.race]


@pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.name)
def test_it_makes_its_mix_at_a_champions_pace(plan):
    enemy = plan.against[0]
    solo = play_solo(plan.race, enemy, 10, gameplans=(plan.name,))
    print(plan.name, solo.pace[7], solo.pace[10], f"{solo.blocked:.1%} {solo.banked:.0f}")
    assert solo.pumped and all(solo.units[kind] for kind in solo.pumped)
    assert solo.blocked < 0.02 and solo.banked < 500
    for minute, target in targets(plan, enemy, solo.pace).items():
        assert all(have >= 0.9 * due for have, due in zip(solo.pace[minute], target, strict=True))


def test_the_hydralisk_bust_is_ready_by_six_minutes():
    solo = play_solo(Race.ZERG, Race.PROTOSS, 6, gameplans=("lair hydra",))
    assert solo.units[U.HYDRALISK] >= 14 and solo.pace[6].workers >= 17


def test_the_bunker_break_has_its_zerglings_by_five_minutes():
    solo = play_solo(Race.ZERG, Race.TERRAN, 5, gameplans=("bunker break",))
    assert solo.units[U.ZERGLING] >= 24 and solo.pace[5].workers >= 12


def test_an_opening_goes_on_with_the_producers_and_tech_of_its_own_mix():
    solo = play_solo(Race.TERRAN, Race.ZERG, 7, opening=load_opening("2 fact vulture"))
    assert solo.units[U.BARRACKS] == 1 and solo.units[U.FACTORY] >= 3
    assert solo.units[U.SIEGE_TANK] and solo.units[U.VULTURE] and not solo.units[U.MEDIC]
