"""Real maps, from a snapshot of frame 0 or from a recording."""

import zlib
from pathlib import Path
from zipfile import is_zipfile

import numpy as np

from ....game.errors import InputError
from ....game.frame import Frame
from ....game.layout import CLIENT_VERSION, GAME_DATA
from ....game.text_files import read_bytes
from ....game.types import UNIT_TYPES
from ...recording import RecordingEngine
from .game_map import GameMap

SNAPSHOT_BYTES = GAME_DATA.itemsize
LARGEST_MAP = 256
MOST_NEUTRALS = 1700


def read_map(path: Path) -> GameMap:
    frame = _recorded(path) if is_zipfile(path) else _snapshot(path)
    if fault := _fault(frame):
        raise InputError(f"{path}: {fault}")
    return GameMap.from_frame(frame)


def _recorded(path: Path) -> Frame:
    recording = RecordingEngine(path)
    recording.start()
    return recording.frames[0]


def _snapshot(path: Path) -> Frame:
    """A whole `GameData`, as it is or compressed by zlib."""
    data = read_bytes(path, SNAPSHOT_BYTES)
    if len(data) < SNAPSHOT_BYTES:
        try:
            data = zlib.decompressobj().decompress(data, SNAPSHOT_BYTES + 1)
        except zlib.error:
            data = b""
    if len(data) != SNAPSHOT_BYTES:
        raise InputError(f"{path}: neither a whole snapshot of frame 0 nor a recording")
    return Frame(np.frombuffer(data, np.uint8))


def _fault(frame: Frame) -> str | None:
    width, height = frame.map_size
    if frame.data["client_version"] != CLIENT_VERSION:
        return "not from BWAPI 4.4"
    if frame.number != 0:
        return f"shows frame {frame.number}, and only frame 0 has every neutral unit"
    if not (0 < width <= LARGEST_MAP and 0 < height <= LARGEST_MAP):
        return f"a map cannot be {width} by {height} tiles"
    if not 0 <= frame.data["startLocationCount"] <= len(frame.data["startLocations"]):
        return "the number of start locations is damaged"
    if not all(0 <= x <= width - 4 and 0 <= y <= height - 3 for x, y in frame.start_tiles):
        return "a start location is off the map"
    units = frame.units[frame.units["exists"] & (frame.units["player"] == frame.data["neutral"])]
    if len(units) > MOST_NEUTRALS:
        return f"more than {MOST_NEUTRALS} neutral units"
    for kind, x, y in units[["type", "positionX", "positionY"]].tolist():
        if not (0 <= kind < len(UNIT_TYPES) and 0 <= x < width * 32 and 0 <= y < height * 32):
            return "a neutral unit is of no known type, or off the map"
    return None
