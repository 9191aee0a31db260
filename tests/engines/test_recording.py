import io
import random
import runpy
import zipfile

import numpy as np
import pytest

from broodmind.engines.mirror import VIEW_WORDS
from broodmind.engines.recording import Recorder, RecordingEngine, archive
from broodmind.engines.recording.spool import ChangeLog
from broodmind.game.commands import STOP
from broodmind.game.errors import EngineError, InputError
from broodmind.game.layout import offset_of
from support.shared import shared
from support.toy_engine import ToyEngine, fingerprints


def play(engine):
    engine.start()
    while engine.frames[0].won is None:
        engine.truth()
        engine.step()
    engine.finish()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.npz"


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("recorded") / "game.npz"
    play(Recorder(ToyEngine(), path))
    return path


def rewrite(source, path, **changes):
    with np.load(source) as stored:
        arrays = {name: rows for name, rows in (dict(stored) | changes).items() if rows is not None}
    np.savez(path, **arrays)
    return path


def test_every_frame_comes_back_exactly(recorded):
    replay = RecordingEngine(recorded)
    assert fingerprints(replay) == fingerprints(ToyEngine())
    assert (replay.length, replay.frames[0].won) == (30, True)


def test_the_truth_comes_back_on_sampled_frames(recorded):
    replay = RecordingEngine(recorded)
    replay.start()
    found = {}
    while replay.frames[0].won is None:
        if truth := replay.truth():
            found[replay.frames[0].number] = len(truth.enemy_units), truth.enemy_player["minerals"]
        replay.step()
    assert found == {0: (0, [50]), 24: (24, [74])}
    assert replay.truth_tables().enemy_player["frame"].tolist() == [0, 24]


@pytest.mark.parametrize(("known", "wanted"), [(False, True), (True, False)])
def test_the_truth_is_optional(path, known, wanted):
    play(Recorder(ToyEngine(2, with_truth=known), path, truth=wanted))
    replay = RecordingEngine(path)
    replay.start()
    assert not replay.has_truth
    assert replay.truth() is None
    with pytest.raises(InputError, match="not the truth"):
        replay.truth_tables()


def test_the_reference_reader_accepts_our_file(recorded):
    reference = runpy.run_path(str(shared("recordings/recording.py")))["Recording"](recorded)
    assert reference.verify() == 3
    assert [len(rows) for rows in reference.by_frame("enemy_units").values()] == [0, 24]


def test_a_real_game_is_recorded_again_to_the_bit(path):
    source = shared("recordings/09-empire-of-the-sun-ZvZ.npz")
    play(Recorder(RecordingEngine(source), path))
    with np.load(source) as theirs, np.load(path) as ours:
        for name in (name for name in theirs if not name.startswith("peer_")):
            assert ours[name].dtype == theirs[name].dtype
            assert np.array_equal(ours[name], theirs[name]), name


@pytest.mark.parametrize(("steps", "width"), [(2**16, 2), (2**16 + 1, 4)])
def test_steps_widen_past_65536(path, steps, width):
    toy = ToyEngine()
    toy.start()
    view = np.frombuffer(toy.frames[0].bytes, np.uint32, VIEW_WORDS)
    log = ChangeLog(path.parent)
    log.add_step(np.flatnonzero(view).astype(np.uint32), view[view != 0])
    clock = np.array([offset_of("frameCount") // 4], np.uint32)
    for number in np.arange(1, steps, dtype=np.uint32).reshape(-1, 1):
        log.add_step(clock, number)
    with zipfile.ZipFile(path, "w") as file:
        log.save(file)
        archive.write_array(file, "checksums", archive.CHECKSUM, 0, [])
    log.close()

    replay = RecordingEngine(path)
    assert replay.table("step_delta").itemsize == width
    replay.start()
    for number in range(1, steps):
        replay.step()
        assert replay.frames[0].number == number
    replay.step()
    assert replay.frames[0].won is False


def test_an_interrupted_match_is_saved_and_reads_as_left(path):
    with pytest.raises(KeyboardInterrupt), Recorder(ToyEngine(), path) as recorder:
        seen = fingerprints(recorder, stop_at=5)
        raise KeyboardInterrupt
    replay = RecordingEngine(path)
    assert fingerprints(replay)[:-1] == seen
    assert replay.frames[0].won is False


def test_an_interrupt_inside_the_recorder_spoils_nothing(path, monkeypatch):
    def half_a_step(log, words, values):
        monkeypatch.undo()
        log._spool.append(words)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), Recorder(ToyEngine(), path) as recorder:
        seen = fingerprints(recorder, stop_at=2)
        monkeypatch.setattr(ChangeLog, "add_step", half_a_step)
        recorder.step()
    assert fingerprints(RecordingEngine(path))[:-1] == seen


def test_each_match_gets_a_file(path):
    with Recorder(ToyEngine(2), path) as recorder:
        play(recorder)
        play(recorder)
    assert sorted(file.name for file in path.parent.iterdir()) == ["game-2.npz", "game.npz"]


def test_a_file_is_replaced_only_on_request(path):
    late = Recorder(ToyEngine(2), path)
    path.write_text("precious")
    for attempt in (late.start, lambda: Recorder(ToyEngine(2), path)):
        with pytest.raises(InputError, match="already exists"):
            attempt()
    late.close()
    assert path.read_text() == "precious"
    play(Recorder(ToyEngine(2), path, overwrite=True))
    assert RecordingEngine(path).length == 2


def test_a_game_that_never_starts_leaves_no_file(path):
    class Absent(ToyEngine):
        def start(self):
            raise EngineError("no game")

    with pytest.raises(EngineError), Recorder(Absent(), path) as recorder:
        recorder.start()
    assert not list(path.parent.iterdir())


def test_a_missing_folder_is_reported_before_the_game(tmp_path):
    with pytest.raises(InputError, match=r"game\.npz: cannot record there"):
        Recorder(ToyEngine(), tmp_path / "nowhere" / "game.npz").start()


def test_commands_do_not_pile_up_in_a_replay(recorded):
    replay = RecordingEngine(recorded)
    replay.start()
    replay.frames[0].send([(0, STOP)])
    replay.step()
    assert replay.frames[0].data["unitCommandCount"] == 0


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"word_delta": None}, "no 'word_delta' array"),
        ({"word_delta": np.array([{}], object)}, "not a plain list"),
        ({"value_delta": np.zeros(3)}, "unsigned integers"),
        ({"value_delta": np.zeros(3, np.uint32)}, "disagree in length"),
        ({"version": np.array([2])}, "newer format"),
        ({"checksums": np.array([(0, 1)], archive.CHECKSUM)}, "wrong checksum at step 0"),
        ({"checksums": np.array([(99, 1)], archive.CHECKSUM)}, "ends before"),
        ({"enemy_units": np.zeros(3)}, "no usable 'frame' column"),
    ],
)
def test_a_foreign_file_is_named_with_its_fault(recorded, path, changes, cause):
    with pytest.raises(InputError, match=rf"game\.npz: .*{cause}"):
        play(RecordingEngine(rewrite(recorded, path, **changes)))


def test_missing_files_and_folders_are_named(tmp_path):
    for place, cause in ((tmp_path / "none.npz", "none.npz: "), (tmp_path, "not a file")):
        with pytest.raises(InputError, match=cause):
            RecordingEngine(place)


def test_the_size_limit_counts_unpacked_bytes(recorded, monkeypatch):
    monkeypatch.setattr(archive, "SIZE_LIMIT", recorded.stat().st_size + 1)
    with pytest.raises(InputError, match="larger than the limit"):
        RecordingEngine(recorded)


def spoil(data, rng):
    data = bytearray(data)
    at = rng.randrange(min(len(data), rng.choice([130, len(data)])))
    if rng.random() < 0.25:
        return data[:at]
    data[at : at + rng.choice([0, 1, 1, 8])] = rng.randbytes(rng.choice([1, 1, 8]))
    return data


def test_any_damage_is_an_input_error_or_harmless(recorded, path):
    rng = random.Random(7)
    with zipfile.ZipFile(recorded) as file:
        members = {name: file.read(name) for name in file.namelist()}
    refused = 0
    for trial in range(200):
        if trial % 2:
            path.write_bytes(spoil(recorded.read_bytes(), rng))
        else:  # Behind the zip's own checksums.
            victim = rng.choice(list(members))
            with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
                for name, data in members.items():
                    file.writestr(name, bytes(spoil(data, rng)) if name == victim else data)
            path.write_bytes(packed.getvalue())
        try:
            play(RecordingEngine(path))
        except InputError as error:
            assert str(error).startswith(str(path))
            refused += 1
    assert refused > 100
