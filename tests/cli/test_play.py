import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.shared import shared

SHORT = ("play", "--seed", 3, "--frames", 300)


def test_a_whole_game_ends_by_elimination_and_tells_its_story(cli):
    run = cli("play", "--seed", 1, "--opponent", "miner", "--opening", "4 pool")
    assert run.code == 0
    assert run.out.startswith("Win at ")
    assert "hatchery, seen" in run.out
    assert Path(run.out.rpartition("Trace: ")[2].strip()).is_file()


def test_json_has_the_fixed_keys(cli):
    report = cli(*SHORT, "--json", "--race", "Pro toss", "--enemy-race", "RANDOM").json
    assert (report["result"], report["frames"], report["agent_errors"]) == ("draw", 300, 0)
    assert report["race"] == "protoss"
    assert set(report["frame_ms"]) == {"mean", "p99", "max"}


def test_one_seed_gives_one_game_whatever_the_hash_seed_and_with_or_without_a_trace():
    def digest(hash_seed, seed, *more):
        command = [sys.executable, "-m", "broodmind", "play", "--json", "--frames", "4200"]
        command += ["--seed", seed, "--opponent", "rush", *more]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return json.loads(subprocess.check_output(command, env=environment))["digest"]

    assert digest("1", "5") == digest("2", "5", "--no-trace") != digest("1", "6", "--no-trace")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("--race", "protos"), "did you mean protoss"),
        (("--map", "medow"), "meadow"),
        (("--opponent", "minor"), "did you mean miner"),
        (("--hierarchy", "nowhere.toml"), "nowhere.toml: No such file"),
        (("--race", "terran", "--opening", "4 pool"), "4 pool"),
        (("--engine", "openbv"), "did you mean openbw"),
        (("--trace", __file__), "exists already"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, arguments, complaint):
    run = cli(*SHORT, *arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert complaint in run.err


def test_a_seeded_game_leaves_the_users_records_alone(cli, tmp_path):
    cli(*SHORT, "--no-trace")
    assert not (tmp_path / "home").exists()


def test_a_recorded_game_can_be_observed(cli, tmp_path):
    recording, beliefs = tmp_path / "game.npz", tmp_path / "beliefs.jsonl"
    cli(*SHORT, "--record", recording)
    for _ in range(2):
        observed = cli("observe", recording, "--beliefs", beliefs, "--json").json
    assert observed["agent_errors"] == 0
    frames = [json.loads(line)["frame"] for line in beliefs.read_text().splitlines()]
    assert frames == list(range(0, 300, 24))


def test_beliefs_are_never_written_over_another_file(cli, tmp_path):
    recording = tmp_path / "game.npz"
    cli(*SHORT, "--record", recording)
    before = recording.read_bytes()
    assert cli("observe", recording, "--beliefs", recording).code == 2
    assert recording.read_bytes() == before


def test_a_real_game_is_observed_with_no_agent_error(cli):
    report = cli("observe", shared("recordings/09-empire-of-the-sun-ZvZ.npz"), "--json").json
    assert report["agent_errors"] == 0
    assert any("spawning pool" in line for line in report["discoveries"])
