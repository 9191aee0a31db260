import json
from copy import deepcopy
from random import Random

import pytest

from broodmind.game.errors import InputError
from broodmind.game.fights.files import read_fights
from broodmind.game.fights.notation import quick_fight
from broodmind.game.types import TechType, UnitType, UpgradeType

FIGHT = {
    "id": 7,
    "a": {
        "units": [["Protoss_Zealot", 1000, 1000 + 40 * at, "mobile"] for at in range(4)],
        "upgrades": {"Protoss_Ground_Weapons": 1},
        "support": [["Protoss_Observer", 1400, 1000]],
        "heading": 64,
        "attack_move_to": [1400, 1000],
    },
    "b": {"units": [["Zerg_Lurker", 1400, 1000, "burrowed"], ["zergling", 1360, 1040]]},
    "runs": [{"margin": 0.6}, {"margin": 0.7}],
}


@pytest.fixture
def file(tmp_path):
    def write(document):
        path = tmp_path / "fights.json"
        path.write_text(json.dumps(document, indent=1), "utf-8-sig", newline="\r\n")
        return path

    return write


def test_a_file_is_predicted_and_scored(cli, file):
    report = cli("fight", file({"fights": [FIGHT, FIGHT]}), "--json").json
    first = report["fights"][0]
    assert (first["id"], report["right_winner"]) == (7, 1)
    assert report["error"] == pytest.approx(abs(first["margin"] - 0.65))
    assert first["ms"] > 0
    assert "right winner 100.0%" in cli("fight", file([FIGHT, FIGHT])).out


def test_the_arena_plays_the_same_fight(cli, file):
    for arguments in [file(FIGHT)], ["3 cannon, 2 dragoon", "1 lurker, 4 zergling"]:
        [played] = cli("fight", *arguments, "--arena", "--json").json["fights"]
        [predicted] = cli("fight", *arguments, "--json").json["fights"]
        assert played["margin"] == pytest.approx(predicted["margin"], abs=0.25)
        assert played["share_b"] == 0
    assert "stim" in cli("fight", "4 marine, stim", "1 zealot", "--arena").err


def test_the_quick_form_prints_a_verdict(cli):
    assert cli("fight", "2 zergling", "4 zealot").out.startswith("Side b wins")


@pytest.mark.parametrize(
    "text",
    [
        "12 zergling, 1 lurker, metabolic boost, zerg carapace 2, stim packs",
        " 12x Zerglings + LURKER; Ling Speed & Zerg_Carapace2 and stim ",
        "12lings 1 Zerg_Lurker,,ling-speed,carapace 2,stim",
    ],
)
def test_sides_as_people_type_them(text):
    side = quick_fight(text, "scv").a.side
    assert [each.kind for each in side.fighters] == [UnitType.ZERGLING] * 12 + [UnitType.LURKER]
    assert (
        side.levels[UpgradeType.ZERG_CARAPACE] == 2 * side.levels[UpgradeType.METABOLIC_BOOST] == 2
    )
    assert side.techs == (TechType.STIM_PACKS,)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["12 zerglign", "1 zealot"], "did you mean zergling"),
        (["0 zergling", "1 zealot"], "names no unit"),
        (["999999999 zergling", "1 zealot"], "400 units at most"),
        (["1.5 zergling", "1 zealot"], "cannot read"),
        (["ling, zerg carapace 4", "1 zealot"], "from 0 to 3"),
        (["12 zergling"], "give two"),
        (["missing.json"], "missing.json: No such file"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, cause):
    run = cli("fight", *arguments)
    assert run.code == 2
    assert cause in run.err


def test_a_damaged_file_is_read_or_refused_by_name(file):
    random, refused = Random(0), 0
    junk = [None, "", "x", -1, 1e99, float("nan"), [], {}, [[]], {"a": 1}, True, 10**400]
    for _ in range(300):
        place = document = deepcopy({"fights": [FIGHT]})
        while True:
            key = random.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if not isinstance(place[key], dict | list) or random.random() < 0.15:
                break
            place = place[key]
        place[key] = random.choice(junk)
        try:
            read_fights(file(document))
        except InputError as error:
            assert "fights.json" in str(error)
            refused += 1
    assert refused > 200
