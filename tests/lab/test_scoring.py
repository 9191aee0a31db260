import json

import numpy as np
import pytest

from broodmind.game.truth import ENEMY_PLAYER, ENEMY_UNIT, OWN_UNIT, Truth
from broodmind.game.types import UnitType as U
from broodmind.lab.scoring import Scorer, belief_line
from support.stage import FIELD, Stage


def truth_of(frame, *units):
    rows = np.zeros(len(units), ENEMY_UNIT)
    rows[["id", "type", "x", "y"]] = list(units)
    rows["completed"] = True
    player = np.zeros(1, ENEMY_PLAYER)
    player["frame"] = frame
    return Truth(rows, player, np.zeros(0, OWN_UNIT))


def having_seen_two_vultures():
    stage = Stage(layers=["last seen", "gone flag", "inference"], start=6000)
    ids = [stage.theirs(U.VULTURE) for _ in range(2)]
    stage.glimpse()
    return stage.store, ids


def test_a_line_uses_bwapis_names_and_plain_json():
    store, ids = having_seen_two_vultures()
    line = json.loads(json.dumps(belief_line(store, 6072)))
    assert "Terran_Factory" in line["certain"] and line["likely"] == line["certain"]
    assert line["counts"] == {"Terran_Vulture": 2}
    assert line["units"] == [{"id": id, "still_there": True, "estimate": [*FIELD]} for id in ids]


def test_scores_against_a_known_truth():
    store, (stayed, left) = having_seen_two_vultures()
    buildings = [U.COMMAND_CENTER, U.BARRACKS, U.REFINERY, U.FACTORY, U.ARMORY]
    others = [(900 + at, kind, 0, 0) for at, kind in enumerate([*buildings, U.SCV, U.SCV])]
    scorer = Scorer()
    vultures = (stayed, U.VULTURE, *FIELD), (left, U.VULTURE, FIELD[0] + 300, FIELD[1] + 400)
    scorer.add(store, truth_of(6072, *vultures, *others))
    expected = {"certain_recall": 0.8, "certain_precision": 1, "count_error": 0.5}
    expected |= {"worker_error": 1, "position_px": 250, "phantom": 0.5, "kept": 1}
    results = scorer.results()
    assert {name: results[name] for name in expected} == pytest.approx(expected)
