"""An engine of a few lines, whose frames change wherever a real one's do."""

from zlib import crc32

import numpy as np

from broodmind.engines.engine import Engine
from broodmind.engines.mirror import empty_outbox, show_only, view_words
from broodmind.game.frame import Frame
from broodmind.game.ids import EventType
from broodmind.game.layout import CLIENT_VERSION
from broodmind.game.truth import ENEMY_PLAYER, ENEMY_UNIT, OWN_UNIT, Truth


class ToyEngine(Engine):
    """Unit 0 is there from the start, and unit 10 n appears on frame n. The player wins."""

    def __init__(self, length=30, with_truth=True):
        self.length, self.with_truth = length, with_truth
        self.received = []

    def start(self):
        self.frames = (Frame(),)
        self.random = np.random.default_rng(1)
        data = self.frames[0].data
        data["client_version"], data["isInGame"], data["enemy"] = CLIENT_VERSION, True, 1
        data["mapWidth"] = data["mapHeight"] = 64
        data["isWalkable"][:200, :100] = True
        self.frames[0].units["exists"][0] = True
        show_only(self.frames[0], (EventType.MATCH_START, 0, 0), (EventType.MATCH_FRAME, 0, 0))

    def step(self):
        frame = self.frames[0]
        data = frame.data
        self.received += data["unitCommands"][: int(data["unitCommandCount"])].tolist()
        empty_outbox(frame)
        data["frameCount"] += 1
        unit = 10 * frame.number % 10_000
        noise = self.random.integers(1, 64, 4)
        frame.units["exists"][unit] = True
        frame.units["velocityX"][[0, unit]] = noise[:2] / 7
        frame.players["minerals"][0] = noise[0]
        frame.bullets["id"][99] = noise[1]
        data["isOccupied"][255, noise[2]] ^= True
        data["eventStringCount"] = 1
        data["eventStrings"][0] = b"x" * noise[3]
        ending = [(EventType.MATCH_END, 1, 0)] * (frame.number == self.length)
        show_only(frame, (EventType.UNIT_DISCOVER, unit, 0), (EventType.MATCH_FRAME, 0, 0), *ending)

    def truth(self, seat=0):
        if not self.with_truth:
            return None
        number = self.frames[0].number
        truth = Truth(
            np.zeros(number, ENEMY_UNIT), np.zeros(1, ENEMY_PLAYER), np.zeros(2, OWN_UNIT)
        )
        for rows in truth:
            rows["frame"] = number
        truth.enemy_player["minerals"] = 50 + number
        return truth


def fingerprints(engine, stop_at=None):
    """Plays a match, and returns a checksum of each frame's view."""
    engine.start()
    frame = engine.frames[0]
    seen = [crc32(view_words(frame))]
    while frame.won is None and frame.number != stop_at:
        engine.step()
        seen.append(crc32(view_words(frame)))
    return seen
