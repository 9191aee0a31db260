"""OpenBW's transport: files in /dev/shm, and a Unix socket that carries single bytes."""

import socket
from mmap import mmap
from pathlib import Path
from typing import NamedTuple

from ...game.errors import EngineError
from .transport import GAME_DATA_BYTES, GAME_TABLE, TABLE_BYTES, Connection, check_version

_SILENCE_SECONDS = 0.25


class SocketConnection(Connection):
    def __init__(self, memory: mmap, line: socket.socket) -> None:
        super().__init__(memory)
        self._line = line

    def close(self) -> None:
        self._line.close()

    def _receive(self) -> int | None:
        try:
            message = self._line.recv(1)
        except TimeoutError:
            return None
        if not message:
            raise EOFError
        return message[0]

    def _send(self, signal: int) -> None:
        self._line.send(bytes((signal,)))


class LinuxServers(NamedTuple):
    """Where servers put their files."""

    memory_folder: Path = Path("/dev/shm")
    socket_folder: Path = Path("/tmp")

    @property
    def table_path(self) -> Path:
        return self.memory_folder / GAME_TABLE

    def memory_path(self, pid: int) -> Path:
        return self.memory_folder / f"bwapi_shared_memory_{pid}"

    def socket_path(self, pid: int) -> Path:
        return self.socket_folder / f"bwapi_socket_{pid}"

    def table(self) -> bytes:
        try:
            with self.table_path.open("rb") as file:
                return file.read(TABLE_BYTES)
        except FileNotFoundError:
            return b""

    def join(self, pid: int) -> Connection | None:
        """None if the server is not ready, has a client, or has died and left its files."""
        if not self.socket_path(pid).exists():
            return None
        line = socket.socket(socket.AF_UNIX)
        try:
            line.settimeout(_SILENCE_SECONDS)
            # The server unlinks the memory when it accepts, so map that first.
            with self.memory_path(pid).open("r+b") as file:
                check_version(file.read(4))
                memory = mmap(file.fileno(), 0)
            if len(memory) != GAME_DATA_BYTES:
                raise EngineError(f"{self.memory_path(pid)}: not the size of BWAPI 4.4.0's data")
            line.connect(str(self.socket_path(pid)))
            return SocketConnection(memory, line.dup())
        except (FileNotFoundError, ConnectionError, BlockingIOError, TimeoutError):
            return None
        finally:
            line.close()
