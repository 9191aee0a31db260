"""StarCraft's transport: named mappings, and a named pipe that carries 32-bit integers."""

import ctypes
import sys
from io import RawIOBase
from mmap import mmap

from .transport import GAME_DATA_BYTES, GAME_TABLE, TABLE_BYTES, Connection, check_version

_FILE_MAP_READ = 4


class PipeConnection(Connection):
    def __init__(self, memory: mmap, pipe: RawIOBase) -> None:
        super().__init__(memory)
        self._pipe = pipe

    def close(self) -> None:
        self._pipe.close()

    def _receive(self) -> int:
        message = b""
        while len(message) < 4:
            part = self._pipe.read(4 - len(message))
            if not part:
                raise EOFError
            message += part
        return int.from_bytes(message, "little")

    def _send(self, signal: int) -> None:
        self._pipe.write(signal.to_bytes(4, "little"))


class WindowsServers:
    def table(self) -> bytes:
        table = self.open_mapping(rf"Local\{GAME_TABLE}", TABLE_BYTES)
        return b"" if table is None else table[:]

    def join(self, pid: int) -> Connection | None:
        """None if the server is not ready, has a client, or has died and left its row."""
        name = rf"Local\bwapi_shared_memory_{pid}"
        # Other versions have other sizes, so read the version before mapping it all.
        header = self.open_mapping(name, 4)
        if header is None or not any(header[:]):
            return None
        check_version(header[:])
        memory = self.open_mapping(name, GAME_DATA_BYTES)
        if memory is None:
            return None
        try:
            return PipeConnection(memory, self.open_pipe(rf"\\.\pipe\bwapi_pipe_{pid}"))
        except PermissionError:
            raise
        except OSError:
            return None

    def open_pipe(self, name: str) -> RawIOBase:
        return open(name, "r+b", buffering=0)  # noqa: PTH123

    def open_mapping(self, name: str, size: int) -> mmap | None:
        """Never creates it: `mmap` alone would, and BWAPI would then find it uninitialised."""
        if sys.platform != "win32":
            raise OSError("named mappings exist only on Windows")
        kernel = ctypes.WinDLL("kernel32")
        kernel.OpenFileMappingW.restype = ctypes.c_void_p
        handle = kernel.OpenFileMappingW(_FILE_MAP_READ, False, ctypes.c_wchar_p(name))
        if not handle:
            return None
        try:
            return mmap(-1, size, tagname=name)
        finally:
            kernel.CloseHandle(ctypes.c_void_p(handle))
