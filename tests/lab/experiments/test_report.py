import csv
import json
import random

import pytest

from broodmind.game.errors import InputError
from broodmind.lab.experiments import wording
from broodmind.lab.experiments.design import Design
from broodmind.lab.experiments.game_process import Played
from broodmind.lab.experiments.report import Report
from broodmind.lab.experiments.results import Results

ODD_NAME = "=<b>$x^$"


def outcome(result):
    times = {"mean": 0.5, "p99": 2.0, "max": 9.0}
    return {
        "status": "played", "result": result, "frames": 1439, "frame_cpu_ms": times,
        "agent_errors": 0, "beliefs": {"pooled_located": 0.25}, "material": None, "reports": 10,
        "report_frames": 80, "messages": 6,
        "roles": {"workers": {"agent_frames": 2880, "cpu_ms": 5, "messages": 6}},
    }  # fmt: skip


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """The baseline loses every game, `flat` wins every one, and the odd one wins seed 1."""
    folder = tmp_path_factory.mktemp("report")
    variants = f'default = {{}}\nflat = {{}}\n"{ODD_NAME}".links.delay = 1'
    (path := folder / "study.toml").write_text(f"seeds = 8\n[variants]\n{variants}")
    design, results = Design(path), Results(folder / "results")
    results.begin(design)
    for game in design.games:
        won = game.variant == "flat" or (game.variant != "default" and game.setting.seed == 1)
        saved = outcome("win" if won else "loss")
        if (game.variant, game.setting.seed, game.setting.swapped) == ("flat", 8, True):
            saved |= {"status": "opponent fault", "result": None, "failure": "it crashed"}
        results.save(game, Played(saved, {}))
    return results


@pytest.fixture
def report(results):
    manifest = results.manifest()
    return Report(results.folder, manifest, list(results.records(manifest["games"]).values()))


def test_it_says_plainly_what_is_significant(report):
    better, unclear = wording.verdicts(report)
    assert better == "flat does significantly better than default (15 pairs, p = 0.016)."
    assert "is not significant (16 pairs, p = 1.000)" in unclear


def test_an_opponents_fault_is_no_win(report):
    tally = report.arms["flat"].tally
    assert (tally.wins, tally.losses, tally.not_counted) == (15, 0, 1)


def test_figures_are_for_one_agent_and_one_minute(report):
    figures = report.arms["flat"].figures
    assert (figures["report_latency"], figures["messages"], figures["cpu_ms"]) == (8, 3, 2.5)


def test_names_stay_text_in_the_page_and_the_spreadsheet(results, cli):
    run = cli("experiment", results.folder)
    assert run.code == 0
    assert "Opponent fault in 1 game" in run.err
    page = (results.folder / "report.html").read_text("utf-8")
    assert "&lt;b&gt;" in page
    assert "<b>" not in page
    with (results.folder / "games.csv").open(encoding="utf-8-sig") as file:
        assert {row["variant"] for row in csv.DictReader(file)} == {
            "default",
            "flat",
            f"'{ODD_NAME}",
        }


def test_a_damaged_game_is_named_and_never_misread(results):
    chance, id = random.Random(1), results.manifest()["games"][0]
    path = results.folder / "games" / f"{id}.json"
    sound, record = path.read_bytes(), results.records([id])
    for _ in range(100):
        at = chance.randrange(len(sound))
        path.write_bytes(sound[:at] + chance.choice([b"", b"7" + sound[at + 1 :], b"\xff"]))
        try:
            assert results.records([id]) == record
        except InputError as error:
            assert path.name in str(error)
    path.write_text(json.dumps(json.loads(sound) | {"format": 2}))
    with pytest.raises(InputError, match="has format 2"):
        results.records([id])
    path.write_bytes(sound)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    with pytest.raises(InputError, match="holds other files"), Results(tmp_path).claimed():
        pass
