import json

import pytest

from broodmind.game.damage import attack_losses
from broodmind.game.names import UNIT_NAMES, UPGRADE_NAMES
from broodmind.game.stats import NO_UPGRADES
from broodmind.game.types import UnitType as U
from support.shared import shared


def test_agrees_with_the_hits_measured_in_openbw():
    rules = json.loads(shared("calibration/rules.json").read_text())
    for case in rules["damage"]["data"]["examples"]:
        levels = list(NO_UPGRADES)
        for name, level in case["target_upgrades"].items():
            levels[UPGRADE_NAMES[name]] = level
        kinds = UNIT_NAMES[case["attacker"]], UNIT_NAMES[case["target"]]
        lost = attack_losses(*kinds, target_levels=levels, shields=case["target_shields"])
        assert lost == pytest.approx((case["hp_lost"], case["shields_lost"]), abs=0.051)


def test_armour_counts_against_each_hit():
    assert attack_losses(U.ZEALOT, U.ULTRALISK) == (14, 0)


def test_the_second_hit_finds_the_shields_that_the_first_left():
    assert attack_losses(U.ZEALOT, U.ZEALOT, shields=10) == (5, 10)


def test_a_target_out_of_the_weapons_reach_loses_nothing():
    assert attack_losses(U.ZERGLING, U.OVERLORD) == (0, 0)
    assert attack_losses(U.ZERGLING, U.BARRACKS, flying=True) == (0, 0)
