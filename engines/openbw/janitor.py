"""Clearing up after a game.

Also run as a script beside each game: it reads process ids until its input ends, which happens
however Broodmind dies, SIGKILL included, and then sweeps. So it imports nothing of ours.
"""

import os
import shutil
import signal
import struct
import sys
from contextlib import suppress
from pathlib import Path
from time import sleep

_ROW = struct.Struct("<I8x")


def kill(pid: int) -> None:
    """Each of a game's processes leads a group of its own."""
    with suppress(ProcessLookupError):
        os.killpg(pid, signal.SIGKILL)


def sweep(pids: list[int], folder: Path, memory_folder: Path, socket_folder: Path) -> None:
    """Remove what these dead processes leave behind."""
    for pid in pids:
        (memory_folder / f"bwapi_shared_memory_{pid}").unlink(missing_ok=True)
        (socket_folder / f"bwapi_socket_{pid}").unlink(missing_ok=True)
    with suppress(OSError, struct.error):
        _clear_rows(memory_folder / "bwapi_shared_memory_game_list", pids)
    shutil.rmtree(folder, ignore_errors=True)


def _clear_rows(table: Path, pids: list[int]) -> None:
    with table.open("r+b", buffering=0) as file:
        listed = [pid for (pid,) in _ROW.iter_unpack(file.readall())]
        for row, pid in enumerate(listed):
            if pid in pids:
                file.seek(row * _ROW.size)
                file.write(bytes(_ROW.size))
    if any(listed) and set(listed) <= {0, *pids}:
        table.unlink()


if __name__ == "__main__":
    orphans = [int(line) for line in sys.stdin]
    for orphan in orphans:
        kill(orphan)
    sleep(0.2)  # They are not our children, so we cannot wait for them.
    sweep(orphans, *map(Path, sys.argv[1:]))
