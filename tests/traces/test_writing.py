import itertools
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from broodmind.agents.kernel import Goal, Module
from broodmind.game.drawing import Colour, Shape
from broodmind.game.errors import InputError
from broodmind.game.frame import text_of
from broodmind.game.geometry import Box
from broodmind.game.ids import EventType
from broodmind.game.types import UnitType
from broodmind.lab.overlay import show_overlay
from broodmind.traces import Trace, writer
from broodmind.traces.drawings import Circle, Grid, Label
from broodmind.traces.journal import Kind
from broodmind.traces.ladder_slots import KEPT, LATEST, LadderSlots
from broodmind.traces.output import TraceFile
from broodmind.traces.packing import columns_of, planes_of
from broodmind.traces.schema import BLOCKS, TABLES
from broodmind.traces.stored import column_names, read_header
from support import story as s
from support.shared import shared
from support.story import Story

DOCS = Path(__file__).parents[2] / "docs" / "traces.md"


def test_every_note_reads_back_as_it_was_noted(told, trace):
    def in_words(note):
        causes = tuple(dict.fromkeys(filter(None, note.because)))
        return (*note[:4], str(note.subject), str(note.claim), note.rule, causes, note.unit)

    read = trace.journal.entries(range(len(trace.journal)))
    assert [entry[:9] for entry in read] == list(map(in_words, told.notes))
    assert {entry.kind for entry in read} >= set(Kind) - {Kind.ERROR, Kind.RETRACTION}


def test_the_header_describes_the_game(told, trace):
    expected = {
        "opponent": "Iron", "race": "zerg", "enemy_race": "terran", "result": "loss", "seed": 7,
        "opening": "9 pool", "hierarchy": "story", "frames": s.END, "stopped": "",
        "digest": told.player.gate.digest,
    }  # fmt: skip
    assert trace.header.items() >= expected.items()
    assert sorted(each.name for each in told.path.parent.glob("story.trace*")) == ["story.trace"]


def test_positions_are_values_of_their_time(trace):
    overlord = trace.units().query("type == 'overlord'")
    assert len(overlord) == 334
    assert (overlord.x == s.LOOKOUT[0] + overlord.frame // 100).all()
    assert trace.frame_ms().idxmax() == 100


def test_a_scan_that_ends_is_no_loss(tmp_path):
    class Scanning(Story):
        def _act(self, now):
            for id, kind in enumerate((UnitType.SCANNER_SWEEP, UnitType.VULTURE), s.VULTURE):
                if now == 5:
                    self._show(id, kind, s.LOOKOUT)
                elif now == 30:
                    self._hide(id, EventType.UNIT_DESTROY)

    trace = Trace(Scanning(tmp_path).trace_to(tmp_path / "scan.trace").play(40))
    assert trace.losses().type.tolist() == ["vulture"]


def test_tracing_changes_nothing(told, tmp_path):
    untraced = Story(tmp_path, keep=False)
    for _ in range(s.END + 1):
        untraced.step()
    assert untraced.player.gate.sent == told.player.gate.sent > 4
    assert untraced.player.gate.digest == told.player.gate.digest


@pytest.mark.parametrize("seed", range(5))
def test_any_integers_survive_packing(seed):
    random = np.random.default_rng(seed)
    for layout, rows in itertools.product(BLOCKS.values(), (0, 1, 50)):
        columns = random.integers(-(2**31), 2**31, (len(layout.columns), rows), np.int32)
        columns >>= random.integers(0, 32, (len(columns), 1), np.int32)
        assert (columns_of(planes_of(columns, layout), rows, layout) == columns).all()


def test_the_documented_schema_is_the_files_and_pandas_reads_it(path, trace):
    text = DOCS.read_text("utf-8")
    for name, columns in [(t, column_names(t)) for t in TABLES] + [
        (b, c[0]) for b, c in BLOCKS.items()
    ]:
        assert f"| `{name}` | `{', '.join(columns)}` |" in text.replace("*", "")
    recipe = next(code for code in re.findall("```python\n(.*?)```", text, re.S) if "zlib" in code)
    names = {"zlib": zlib, "np": np, "pd": pd}
    exec(recipe.replace('"game.trace"', repr(str(path))), names)
    names["db"].close()
    assert names["beliefs"].query("subject == 'factory'").status.iloc[0] == "inferred"
    assert names["own"].sort_values(["frame", "unit"]).x.tolist() == trace.units().x.tolist()


def test_a_released_trace_opens_whole(cli):
    path = shared("released/game.trace")
    trace = Trace(path)
    assert trace.frames == 6000 and trace.other and trace.ungrounded() == []
    assert len(trace.units()) > 1000 and len(trace.table("fights")["frame"]) == 0
    assert trace.mind(int(trace.units().unit.iloc[-1])).alive and trace.view().html
    assert "was drawn" in cli("why", path, "result").out


def test_the_documented_rule_draws_and_plots(tmp_path):
    code = next(
        c for c in re.findall("```python\n(.*?)```", DOCS.read_text("utf-8"), re.S) if "draw" in c
    )
    exec(code, names := {})
    story = Story(tmp_path).trace_to(tmp_path / "drawn.trace")
    captain = story.player.organisation.managers["captain"]
    captain.program = Module("captain", names["watch_the_workers"])
    captain.draw("wrong", Circle(None, 3), "no shape")
    captain.plot("wrong", "no number")
    trace = Trace(story.play(100))
    assert trace.header["stopped"] == ""
    assert {(row[2], row[3][0][0]) for row in trace.records("drawings")} == {("home", "circle")}
    assert {row[2] for row in trace.records("plots")} == {"enemy workers"}


def test_drawings_cost_nothing_untraced_and_reach_the_overlay(tmp_path):
    story = Story(tmp_path, keep=False)
    captain = story.player.organisation.managers["captain"]
    assert not captain.watched
    show_overlay(story.player)
    captain.draw(
        "all", Circle((5, 6), 7, "cyan"), Grid(np.eye(3), colour="orange"), Label((1, 2), 99)
    )
    captain.plot("margin", 0.25)
    story.player.step()
    data = story.frame.data
    shapes = data["shapes"][: data["shapeCount"]]
    assert shapes[shapes["color"] == Colour.CYAN][["x1", "y1", "extra1"]].tolist() == [(5, 6, 7)]
    assert shapes[shapes["color"] == Colour.ORANGE]["y1"].tolist() == [0, 32, 64]
    texts = {text_of(each) for each in data["strings"][: data["stringCount"]]}
    assert {"99", "captain, margin: 0.25"} <= texts


def test_goals_are_put_in_words():
    @dataclass(frozen=True)
    class Secure(Goal):
        box: Box
        post: tuple[int, int]
        tile: tuple[int, int]
        target: int
        all_in: bool = False
        margin: int = 5

    goal = Secure(Box(0, 0, 320, 128), (np.int32(7), 8), (2, 3), 12, all_in=True)
    assert str(goal) == (
        "secure the 10 by 4 tiles around (160, 64), post (7, 8) at (64, 96), target #12, all in"
    )


def test_an_existing_file_is_left_alone(tmp_path):
    (path := tmp_path / "mine.trace").write_text("precious")
    with pytest.raises(InputError, match="exists already"):
        Story(tmp_path).trace_to(path)
    assert path.read_text() == "precious"


def test_at_any_moment_at_most_ten_seconds_are_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "SLICE", 0)  # The slowest machine there could be.
    story = Story(tmp_path).trace_to(tmp_path / "running.trace")
    missing = []
    for frame in range(620):
        for unit in range(30):
            story.player.journal.note(Kind.COMMAND, "ant", "ant", f"goes to {frame} {unit}", "walk")
        story.step()
        missing.append(frame - read_header(story.tracer.path)["frames"])
    assert 100 < max(missing) <= 240
    running = Trace(story.tracer.path)
    assert len(running.find(rule="walk")) == 30 * (running.frames + 1)
    story.tracer.close()


def test_a_process_killed_within_a_commit_leaves_a_trace_that_opens(path, tmp_path, cli):
    shutil.copy(path, killed := tmp_path / "killed.trace")
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]);"
        "db.execute('PRAGMA cache_size = 1'); db.execute('DELETE FROM notes');"
        "db.execute('UPDATE blocks SET data = zeroblob(9000)'); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, killed]).returncode == 9
    assert killed.read_bytes() != path.read_bytes()
    assert "inferred" in cli("why", killed, "factory").out


def test_a_full_disk_stops_the_trace_and_not_the_game(tmp_path, cli):
    story = Story(tmp_path).trace_to(TraceFile(tmp_path / "small.trace", limit=100_000))
    for frame in range(900):
        story.player.journal.note(Kind.DECISION, "captain", "plan", os.urandom(40).hex())
        story.step()
        assert not story.player.journal.notes, frame
    story.tracer.close("win")
    trace = Trace(story.tracer.path)
    assert 0 < trace.frames < 800 and trace.path.stat().st_size <= 100_000
    assert trace.header["result"] == "win"
    assert "disk is full" in cli("trace", trace.path).out


def test_a_reader_delays_a_commit_and_loses_nothing(tmp_path):
    story = Story(tmp_path).trace_to(path := tmp_path / "read.trace")
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM header").fetchall()
        for _ in range(400):
            story.step()
    assert len(Trace(story.play(500)).frame_ms()) == 501


def test_words_that_raise_cost_only_themselves(tmp_path):
    class Broken:
        def __str__(self):
            raise ZeroDivisionError

    story = Story(tmp_path).trace_to(tmp_path / "broken.trace")
    story.player.journal.note(Kind.MAIL, "captain", "scouting", Broken())
    story.player.journal.note(Kind.DECISION, "captain", "plan", "half a character \ud83d")
    trace = Trace(story.play(200))
    assert trace.frames == 200
    assert trace.notes("mail").claim.tolist() == ["Broken (its words raised ZeroDivisionError)"]


def test_a_ladder_keeps_losses_first_in_a_fixed_set_of_files(tmp_path):
    read, write = tmp_path / "read", tmp_path / "write"
    read.mkdir()
    (read / KEPT[1]).write_text("not a trace")
    results = ["win", "loss", "win", "draw", None, "loss", "win", "loss", "loss", "win"]
    for game, result in enumerate(results):
        slots = LadderSlots(read, write, total_bytes=1_000_000)
        file = slots.open()
        file.take_seat()
        header = {"started": f"{game:02}", "frames": 1, "width": 64, "height": 64}
        file.insert("header", 0, list(header.items()))
        file.commit()
        with pytest.raises(sqlite3.OperationalError, match="full") as full:
            for _ in range(100):
                file.insert("blocks", 0, [(0, "filler", 0, bytes(4000))])
                file.commit()
        file.stop(full.value)
        file.leave_seat(0, {"result": result})
        if result:  # Otherwise it crashed.
            slots.keep()
        shutil.copytree(write, read, dirs_exist_ok=True)
        shutil.rmtree(write)
        assert sum(each.stat().st_size for each in read.iterdir()) <= 1_000_000
    assert {each.name for each in read.iterdir()} == {LATEST, *KEPT}
    assert sorted(read_header(read / name)["started"] for name in KEPT) == ["04", "05", "07", "08"]
    assert read_header(read / LATEST)["started"] == "09"


def test_a_ladder_folder_that_cannot_be_written_means_no_trace(tmp_path):
    (tmp_path / "write").write_text("a file in the folder's place")
    slots = LadderSlots(tmp_path / "read", tmp_path / "write")
    assert slots.open() is None
    slots.keep()


def test_the_overlay_draws_what_is_hidden_and_what_is_inferred(tmp_path):
    story = Story(tmp_path, keep=False)
    for _ in range(s.SLIPS_AWAY + 20):
        story.step()
    show_overlay(story.player)
    story.player.step()
    data = story.frame.data
    shapes = data["shapes"][: data["shapeCount"]]
    texts = [text_of(each) for each in data["strings"][: data["stringCount"]]]
    assert "inferred: factory" in texts and any(text.startswith("vulture, ") for text in texts)
    assert (shapes["type"] == Shape.CIRCLE).sum() == 1
    assert (shapes["color"] == Colour.PURPLE).sum() > 10
