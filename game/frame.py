"""One player's view of the game: numpy views of a `GameData` that an engine keeps current."""

import re
from collections.abc import Iterable
from mmap import mmap
from struct import Struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .commands import Command
from .geometry import Tile
from .ids import EventType
from .layout import GAME_DATA, UNIT_COMMAND, offset_of

Buffer = bytearray | mmap | NDArray[np.uint8]
Event = tuple[int, int, int]

_NUMBER = offset_of("frameCount") // 4
_EVENT_COUNT = offset_of("eventCount") // 4
_COMMAND_COUNT = offset_of("unitCommandCount") // 4
_COMMANDS_AT = offset_of("unitCommands")
_COMMAND_ROOM = GAME_DATA["unitCommands"].shape[0]
_pack_command = Struct("<6i").pack_into


class Frame:
    """The views follow the buffer, so copy whatever must outlast the frame."""

    def __init__(self, buffer: Buffer | None = None) -> None:
        self.buffer: Buffer = np.zeros(GAME_DATA.itemsize, np.uint8) if buffer is None else buffer
        self.data: NDArray[np.void] = np.ndarray((), GAME_DATA, self.buffer)
        """Every field, by BWAPI's name."""
        self.units: NDArray[np.void] = self.data["units"]
        """Indexed by unit id."""
        self.players: NDArray[np.void] = self.data["players"]
        self.bullets: NDArray[np.void] = self.data["bullets"]
        self._events = self.data["events"]
        self.bytes = np.frombuffer(self.buffer, np.uint8).data
        self.words = self.bytes.cast("i")
        """The same memory, for reading one value faster than numpy can."""

    @property
    def number(self) -> int:
        return self.words[_NUMBER]

    @property
    def event_count(self) -> int:
        return self.words[_EVENT_COUNT]

    @property
    def events(self) -> list[Event]:
        """This frame's (`EventType`, v1, v2), in order."""
        return self._events[: self.event_count].tolist()

    @property
    def won(self) -> bool | None:
        """None until the frame that ends the match."""
        for kind, v1, _ in self.events:
            if kind == EventType.MATCH_END:
                return bool(v1)
        return None

    def concede(self) -> None:
        """Turns this frame's end of the match into a loss."""
        for at, (kind, _, other) in enumerate(self.events):
            if kind == EventType.MATCH_END:
                self._events[at] = kind, False, other

    @property
    def self_id(self) -> int:
        return int(self.data["self"])

    @property
    def enemy_id(self) -> int:
        """-1 when there is no opponent."""
        return int(self.data["enemy"])

    @property
    def latency(self) -> int:
        return int(self.data["latencyFrames"])

    @property
    def map_size(self) -> tuple[int, int]:
        """In tiles."""
        return int(self.data["mapWidth"]), int(self.data["mapHeight"])

    @property
    def map_name(self) -> str:
        """From the map's file name. Its title is full of colour codes, in no one encoding."""
        name = text_of(self.data["mapFileName"], "cp949")
        return re.sub(r"^\(\d\)|\.sc[mx]$", "", name, flags=re.IGNORECASE).strip()

    @property
    def map_hash(self) -> str:
        return text_of(self.data["mapHash"])

    @property
    def start_tiles(self) -> list[Tile]:
        return self.data["startLocations"][: int(self.data["startLocationCount"])].tolist()

    def player_name(self, player: int) -> str:
        return text_of(self.players["name"][player], "cp949")

    def tiles(self, grid: str) -> NDArray[Any]:
        """A live [x][y] grid such as `isVisible`, cut to the map. `isWalkable` is 4x finer."""
        scale = 4 if grid == "isWalkable" else 1
        width, height = self.map_size
        return self.data[grid][: width * scale, : height * scale]

    def send(self, commands: Iterable[tuple[int, Command]]) -> None:
        """Append (unit id, command) pairs for the engine to read when the frame is answered."""
        count = self.words[_COMMAND_COUNT]
        for unit, (kind, target, x, y, extra) in commands:
            if count == _COMMAND_ROOM:
                raise OverflowError(f"more than {_COMMAND_ROOM} commands in one frame")
            at = _COMMANDS_AT + count * UNIT_COMMAND.itemsize
            _pack_command(self.bytes, at, kind, unit, target, x, y, extra)
            count += 1
        self.words[_COMMAND_COUNT] = count


def text_of(field: Any, encoding: str = "utf-8") -> str:
    """A C string, which may hold stale bytes after its end."""
    return bytes(np.asarray(field).item()).partition(b"\0")[0].decode(encoding, "replace")
