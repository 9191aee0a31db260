"""What the Windows and Linux transports share. Standard library only."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from mmap import mmap
from struct import Struct
from time import perf_counter
from typing import Self

from ...game.errors import EngineError

# As in game.layout, which needs numpy.
CLIENT_VERSION = 10003
GAME_DATA_BYTES = 33_017_048

GAME_TABLE = "bwapi_shared_memory_game_list"
TABLE_ROW = Struct("<I?3xI")
"""A server's process id, whether it has a client, and when it last showed life."""
TABLE_BYTES = 8 * TABLE_ROW.size

FRAME_READY, FRAME_DONE = 2, 1

Watch = Callable[[], None]
"""Called now and then while the game is silent. It may raise to stop the wait."""


class GameGoneError(EngineError):
    def __init__(self) -> None:
        super().__init__("the game has gone away: it was closed, or it crashed")


def free_servers(table: bytes) -> list[int]:
    """The process ids of the servers without a client, in the order in which to try them."""
    rows = TABLE_ROW.iter_unpack(table[:TABLE_BYTES].ljust(TABLE_BYTES, b"\0"))
    return [
        pid for _, pid in sorted((alive, pid) for pid, taken, alive in rows if pid and not taken)
    ]


def check_version(header: bytes) -> None:
    version = int.from_bytes(header[:4], "little", signed=True)
    if version != CLIENT_VERSION:
        raise EngineError(
            f"the game's BWAPI has client version {version}, and Broodmind needs "
            f"{CLIENT_VERSION}: install BWAPI 4.4.0"
        )


class Connection(ABC):
    """A server's shared memory, and the signals that say whose turn it is to use it."""

    def __init__(self, memory: mmap) -> None:
        self.memory = memory
        self.signalled_at = perf_counter()
        """When the current frame became ours, on the `time.perf_counter` clock."""

    def wait(self, watch: Watch | None = None) -> None:
        """Block until the server hands over a frame."""
        try:
            while (signal := self._receive()) != FRAME_READY:
                if signal is None and watch:
                    watch()
        except (OSError, EOFError):
            raise GameGoneError from None
        self.signalled_at = perf_counter()

    def answer(self) -> None:
        """Hand the frame back."""
        try:
            self._send(FRAME_DONE)
        except OSError:
            raise GameGoneError from None

    @abstractmethod
    def close(self) -> None:
        """Hang up. The memory stays readable for as long as something refers to it."""

    @abstractmethod
    def _receive(self) -> int | None:
        """The next signal, or None after a short silence. `EOFError` if the server has gone."""

    @abstractmethod
    def _send(self, signal: int) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
