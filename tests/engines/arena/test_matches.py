import gc
import json
import subprocess
import sys
import weakref
from pathlib import Path
from random import Random

import pytest
from numba import njit

from broodmind.engines.arena import Arena, Scenario, load_scenario
from broodmind.engines.arena.kernel.cache import cache_folder, keep
from broodmind.engines.arena.kernel.entry import run
from broodmind.game import commands as c
from broodmind.game.controls import Control, send_control
from broodmind.game.errors import EngineError, InputError
from broodmind.game.ids import EventType
from broodmind.game.types import Race, UpgradeType
from broodmind.game.types import UnitType as U
from support.bout import OPEN, Bout, stage
from support.shared import shared

AMBUSH = """
map = "flat"

[self]
upgrades = { "zerg carapace" = 2 }
units = [{ type = "lurker", count = 2, at = [1500, 1500], state = "burrowed", hp = 90 }]

[enemy]
minerals = 300
techs = ["stim"]
units = [
    { type = "marines", count = 6, at = [2000, 1500] },
    { type = "bunker", tile = [70, 46], cargo = ["marine"] },
]
"""


def written(tmp_path, text):
    path = tmp_path / "ambush.toml"
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize(
    "change", [str, str.upper, lambda text: "\ufeff" + text.replace("\n", "\r\n")]
)
def test_a_scenario_file_sets_the_stage(tmp_path, change):
    arena = Arena(scenario=load_scenario(written(tmp_path, change(AMBUSH))))
    arena.start()
    ours, theirs = arena.frames
    assert ours.units[arena.ids(0)][["hitPoints", "isBurrowed"]].tolist() == [(90, True)] * 2
    assert ours.players["upgradeLevel"][0, UpgradeType.ZERG_CARAPACE] == 2
    assert theirs.players[1][["race", "minerals"]].tolist() == (Race.TERRAN, 300)
    assert len(arena.ids(1, U.MARINE)) == 7


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lurker", "lurkr", r"\[self\] unit 1: unknown unit 'lurkr'; did you mean lurker"),
        ("count = 6", "cuont = 6", "did you mean count"),
        ("count = 6", 'count = "6"', "count must be a whole number"),
        ("hp = 90", "hp = 900", "hp must be from 1 to 125"),
        ("burrowed", "sieged", "a lurker cannot be sieged"),
        ("= 2 }", "= 4 }", "from 0 to 3"),
        ("2000, 1500", "9000, 1500", "off the map"),
        ("70, 46", "126, 46", "no room for the bunker"),
        ('["marine"]', '["zealot"]', "cannot take the zealot"),
        (", at = [2000, 1500]", "", "one place"),
    ],
)
def test_a_wrong_scenario_names_the_file_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=f"ambush.toml.*{message}"):
        Arena(scenario=load_scenario(written(tmp_path, AMBUSH.replace(old, new)))).start()


def test_a_mangled_scenario_is_played_or_refused(tmp_path):
    random, outcomes = Random(0), set()
    pieces = ["-1", "0", "99999999999999999999", "1.5", "[]", "{}", '""', "true", "[1]", '"pylon"']
    for _ in range(60):
        words = AMBUSH.replace('map = "flat"', "").replace("70", "50").replace(",", " ,").split(" ")
        at = random.choice([at for at, word in enumerate(words) if words[at - 1] == "="])
        words[at] = random.choice(pieces)
        try:
            Bout(load_scenario(written(tmp_path, " ".join(words))), OPEN).run(2)
            outcomes.add("played")
        except InputError:
            outcomes.add("refused")
    assert outcomes == {"played", "refused"}


def test_the_side_that_loses_its_last_building_loses():
    scenario = Scenario("flat", starting_units=True).add(0, "battlecruiser", near=1, count=9)
    bout = Bout(scenario.give(1, race="terran"), None)
    bout.until(lambda: bout.frames[0].won is not None)
    assert [frame.won for frame in bout.frames] == [True, False]
    assert [event[0] for event in bout.frames[0].events[-2:]] == [
        EventType.MATCH_FRAME,
        EventType.MATCH_END,
    ]
    with pytest.raises(EngineError):
        bout.arena.step()
    bout.arena.finish()
    assert bout.frames[0].events == [(EventType.MENU_FRAME, 0, 0)]


def test_leaving_loses():
    bout = Bout(stage())
    send_control(bout.frames[1], Control.LEAVE_GAME)
    bout.run(1)
    assert [frame.won for frame in bout.frames] == [True, False]


def test_nothing_survives_into_the_next_match_and_its_memory_is_freed():
    arena = Arena(OPEN, (Race.TERRAN, Race.RANDOM))
    arena.start()
    memory = weakref.ref(arena.simulation.memory)
    arena.frames[0].send([(arena.ids(0, U.COMMAND_CENTER)[0], c.LIFT)])
    arena.step()
    races = set()
    for _ in range(12):
        arena.start()
        races.add(arena.entrants[1].race)
    gc.collect()
    assert memory() is None and len(races) == 3
    for _ in range(10):
        arena.step()
    assert not arena.frames[0].units["isLifted"].any()


def test_ids_are_used_again_only_when_they_run_out():
    bout = Bout(stage().add(0, "hatchery", tile=(20, 20)).add(0, "broodling", (300, 300)))
    dead = bout.one(0, U.BROODLING)
    bout.arena.simulation.units["lifetime"][dead] = 1
    bout.arena.simulation.world["next_id"] = 9999
    bout.finished(U.LARVA, 2)
    assert bout.all(0, U.LARVA) == [9999, dead]


def test_the_cache_is_outside_the_install_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert cache_folder().is_relative_to(tmp_path)


def test_maps_and_scenarios_load_without_numba():
    code = "from broodmind.engines.arena import load_scenario\nimport sys\n"
    code += "sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("race", ["Zerg", "Terran", "Protoss"])
def test_the_starting_units_stand_where_openbw_puts_them(race):
    rules = json.loads(shared("calibration/rules.json").read_text())
    arena = Arena(OPEN, (Race[race.upper()], Race.ZERG), starts=((56, 4), (4, 56)))
    arena.start()
    rows = arena.frames[0].units[arena.ids(0)][["type", "positionX", "positionY"]].tolist()
    places = [[U(kind).bwapi_name, x - 1856, y - 176] for kind, x, y in rows]
    assert sorted(places) == sorted(rules["starting_units"]["data"][race])


def test_a_damaged_cache_is_set_aside(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    dispatcher = njit(run.py_func)
    keep(dispatcher)
    cache_folder().mkdir(parents=True)
    index = Path(dispatcher._cache._cache_file._index_path)
    index.write_bytes(b"not a cache")
    assert dispatcher._cache.load_overload((), dispatcher.targetctx) is None
    assert not index.exists()
