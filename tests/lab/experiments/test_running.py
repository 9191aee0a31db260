"""One small experiment, really played: interrupted, resumed and replayed."""

import sys

import pytest

from broodmind import InputError, Match, run_experiment
from broodmind.lab.belief_models.replays import Replay, recordings_in
from broodmind.lab.experiments import replay_game
from broodmind.lab.experiments.results import Results

AGENTS = """from helper import FAILS_AT
from broodmind import Manager

class Broken(Manager):
    def perceive(self):
        return self.now < FAILS_AT or 1 / 0

class Stuck(Manager):
    def perceive(self):
        while self.now: pass
"""
STUDY = """
seeds = [3]
frames = 200
opponents = ["miner"]
swap_starts = false
timeout = {timeout}
[variants]
default = {{}}
broken.managers.extra.class = "agents.py:Broken"
"""
ADDRESSES = []


def note_addresses(event, arguments):
    if ADDRESSES and event in ("socket.bind", "socket.connect"):
        ADDRESSES.append(arguments[1][0])
        assert arguments[1][0] == "127.0.0.1"


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Stopped after two of its three games."""
    folder = tmp_path_factory.mktemp("running")
    (folder / "agents.py").write_text(AGENTS)
    (folder / "helper.py").write_text("FAILS_AT = 48")
    (path := folder / "study.toml").write_text(STUDY.format(timeout=300))

    def interrupt(progress):
        if progress.done == 2:
            raise KeyboardInterrupt

    path.write_text(path.read_text() + "later.links.delay = 1")
    sys.addaudithook(note_addresses)
    ADDRESSES.append("watching")
    try:
        with pytest.raises(KeyboardInterrupt):
            run_experiment(path, workers=1, progress=interrupt)
        assert set(ADDRESSES[1:]) == {"127.0.0.1"}
    finally:
        ADDRESSES.clear()
    return path


@pytest.fixture
def saved(study):
    results = Results(study.parent / "study-results")
    return {r.game.variant: r for r in results.records(results.manifest()["games"]).values()}


def test_a_game_is_the_one_that_python_plays(saved):
    expected = Match(opponent="miner", seed=3, frames=200).play()
    assert saved["default"].outcome["digest"] == expected.digest


def test_a_users_error_shows_their_line_and_is_no_loss(study, saved):
    outcome = saved["broken"].outcome
    assert (outcome["status"], outcome.get("result")) == ("error", None)
    first_lines = outcome["failure"].splitlines()[1:3]
    assert f'"{study.parent / "agents.py"}", line 6' in first_lines[0]
    assert "1 / 0" in first_lines[1]


def test_changed_inputs_are_refused(study):
    (study.parent / "helper.py").write_text("FAILS_AT = 96")
    with pytest.raises(InputError, match=r"1 game .* a change to helper\.py"):
        run_experiment(study)
    (study.parent / "helper.py").write_text("FAILS_AT = 48")


def test_it_resumes_without_repeating_and_a_hung_game_times_out(study, saved, cli):
    study.write_text(STUDY.format(timeout=2) + 'stuck.managers.extra.class = "agents.py:Stuck"')
    run = cli("experiment", study, "--workers", 1)
    after = Results(study.parent / "study-results").records([r.game.id for r in saved.values()])
    assert list(after.values()) == list(saved.values())
    assert run.code == 1
    assert "Timeout in 1 game" in run.err
    assert 'agents.py", line 10 in perceive' in run.err


def test_a_game_replays_into_a_trace(study, saved, cli):
    replay = replay_game(study.parent / "study-results", saved["default"].game.id)
    assert replay.same
    assert cli("why", replay.trace, "enemy start").code == 0


def test_a_kept_game_is_a_recording_with_truth_that_names_its_opponent(tmp_path):
    study = 'seeds = [3]\nframes = 200\nopponents = ["miner"]\nswap_starts = false\nkeep = true'
    (path := tmp_path / "kept.toml").write_text(study)
    run_experiment(path, workers=1)
    (recording,) = recordings_in([tmp_path / "kept-results"])
    replay = Replay(recording)
    assert replay.opponent == "miner"
    assert [truth.enemy_player["frame"][0] for truth in replay.truths()] == [*range(0, 200, 24)]
