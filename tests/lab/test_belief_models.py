import numpy as np
import pytest

from broodmind.beliefs import recognisers as r
from broodmind.beliefs.estimates.fitted import load_fitted
from broodmind.game.items import item
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.lab.belief_models import libraries, predictions, simulation
from broodmind.lab.belief_models.courses import Course, TrueCourse
from broodmind.lab.belief_models.predictions import Prediction
from broodmind.lab.belief_models.replays import Replay
from broodmind.lab.belief_models.training import quantile_loss, train
from support.shared import shared


@pytest.fixture
def few_hypotheses(monkeypatch):
    monkeypatch.setattr(simulation, "COURSES_A_RACE", 12)
    yield
    simulation.simulated_courses.cache_clear()
    libraries.simulated.cache_clear()


def test_fit_and_score_work_on_a_folder_of_recordings(cli, tmp_path, few_hypotheses):
    (tmp_path / "games").mkdir()
    game = shared("recordings/09-empire-of-the-sun-ZvZ.npz")
    (tmp_path / "games" / "ONE.NPZ").write_bytes(game.read_bytes())
    models = tmp_path / "models.npz"
    fitted = cli("beliefs", "fit", tmp_path / "games", "--out", models, "--json").json
    assert fitted["games"] == {"mcrave": 1}
    assert "a recorded game of 9 pool" in load_fitted(models).libraries[Race.ZERG].names[-1]
    scored = cli("beliefs", "score", tmp_path / "games", "--models", models, "--json").json
    assert scored["scores"]["mcrave"]["worker_error"] < 0.25
    assert scored["scores"]["all"]["certain_precision"] == 1


def test_bad_input_is_named(cli, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.npz").write_text("not arrays")
    for arguments, complaint in (
        (("score", tmp_path / "empty"), "holds no recordings"),
        (("score", tmp_path / "nowhere"), "no such file"),
        (("score", tmp_path / "notes.npz"), "not a recording"),
        (("score", tmp_path, "--models", tmp_path / "notes.npz"), "not a file of belief models"),
        (("fit", tmp_path, "--out", tmp_path / "notes.npz"), "exists already"),
    ):
        result = cli("beliefs", *arguments)
        assert result.code == 2 and complaint in result.err
    assert (tmp_path / "notes.npz").read_text() == "not arrays"


def test_simulated_openers_are_recognised_as_what_they_are(few_hypotheses):
    for race, build in (
        (Race.ZERG, r.FOUR_POOL),
        (Race.ZERG, r.TWELVE_HATCH),
        (Race.TERRAN, r.BBS),
    ):
        courses = [
            c for c, _ in simulation.simulated_courses(race) if c.name.startswith(build.name)
        ]
        assert courses and all(course.builds()[build.name] for course in courses)


def test_a_zergling_is_dated_from_its_egg():
    replay = Replay(shared("recordings/09-empire-of-the-sun-ZvZ.npz"))
    course = TrueCourse(replay.store.knowledge.terrain, replay.store.knowledge.home)
    for truth in replay.truths():
        hatching = truth.enemy_units["type"] == U.ZERGLING
        truth.enemy_units["completed"][hatching] = False
        course.add(truth)
        if hatching.any():
            break
    assert course.starts(item(U.ZERGLING))[0].frame < course.length - U.ZERGLING.build_time


def test_a_forecast_that_always_says_in_a_minute_is_caught_out():
    course = Course(Race.ZERG)
    course.length, course.attacks = 9000, [7200]
    made = [Prediction(frame, {}, {}, frame + 1440) for frame in range(0, 9000, 120)]
    verdicts = list(predictions.verdicts(made, course))
    assert ("attack_forecast", True) in verdicts
    assert np.mean([met for name, met in verdicts if name == "attack_false_alarm"]) > 0.5


def test_a_network_learns_quantiles():
    random = np.random.default_rng(0)
    cues = random.uniform(0, 4, (2000, 1))
    truths = (2 * cues + random.normal(size=cues.shape)).repeat(2, axis=1)
    network = train(cues, 2, quantile_loss(truths, (0.5, 0.84), np.ones(2000)), 0, 1e-5)
    assert network(np.array([1.0])) == pytest.approx([2, 3], abs=0.15)
