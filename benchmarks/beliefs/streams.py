"""A recording's reports, collected once, so that a store can be run over them again and again."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from broodmind.beliefs.estimates.fitted import Fitted
from broodmind.beliefs.reporting import Reporter
from broodmind.beliefs.reports import Report
from broodmind.beliefs.senses import Senses
from broodmind.beliefs.store import BeliefStore
from broodmind.engines.recording import RecordingEngine
from broodmind.game.frame import Frame
from broodmind.game.terrain import Terrain
from broodmind.game.truth import Truth
from broodmind.game.types import Race
from broodmind.traces.journal import Journal


def new_store(frame: Frame) -> BeliefStore:
    terrain, me = Terrain(frame), frame.players[frame.self_id]
    tile = me["startLocationX"], me["startLocationY"]
    home = next(start for start in terrain.starts if start.tile == tile)
    races = Race(me["race"]), Race(frame.players["race"][frame.enemy_id])
    return BeliefStore(terrain, home, *races, Journal())


class Stream:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.game = path.stem.rpartition("-")[0] or path.stem
        """Both views of one game, such as 05-tau-cross-PvZ and 05-tau-cross-ZvP, share this."""
        self.reports: defaultdict[int, list[Report]] = defaultdict(list)
        self.truths: dict[int, Truth] = {}
        engine = RecordingEngine(path)
        engine.start()
        frame = engine.frames[0]
        words = np.frombuffer(frame.buffer, np.int32)
        self._first_frame = words.nonzero()[0], words[words != 0]
        senses = Senses(frame)
        reporter = Reporter(senses)
        while frame.won is None:
            senses.update()
            if reports := reporter.collect():
                self.reports[frame.number] = reports
            if truth := engine.truth():
                self.truths[frame.number] = truth
            engine.step()
        self.length = frame.number
        if truth := engine.truth():
            self.truths[self.length] = truth

    def new_store(self, fitted: Fitted) -> BeliefStore:
        frame = Frame()
        np.frombuffer(frame.buffer, np.int32)[self._first_frame[0]] = self._first_frame[1]
        store = new_store(frame)
        store.estimates.fitted = fitted
        return store

    def feed(self, store: BeliefStore, period: int = 24) -> Iterator[tuple[int, Truth]]:
        for frame in range(self.length + 1):
            for report in self.reports.get(frame, ()):
                store.receive(report, "a unit", "direct")
            store.update(frame)
            if frame % period == 0 and frame in self.truths:
                yield frame, self.truths[frame]
