"""Our end of the relay, which fills a `GameData` as a BWAPI server would."""

import json
import os
import sys
from contextlib import ExitStack, suppress
from mmap import mmap
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from tempfile import NamedTemporaryFile, TemporaryFile
from typing import Any
from uuid import uuid4

import numpy as np

from ...game import layout
from ...game.errors import EngineError, InputError
from ..bwapi.client import WAIT_SECONDS, BwapiEngine
from ..bwapi.transport import Connection

PYTHON_VARIABLE = "BROODMIND_PYBROOD_PYTHON"

_START = "import sys; sys.path.insert(0, sys.argv[1]); import relay.loop; relay.loop.main()"
_EXIT_SECONDS = 3
_TAIL_BYTES = 2000


class PybroodEngine(BwapiEngine):
    def __init__(
        self, python: str | Path | None = None, timeout: float | None = WAIT_SECONDS
    ) -> None:
        """`python` is the interpreter that has pybrood; by default, the environment names it."""
        super().__init__(timeout=timeout)
        self._python = python or os.environ.get(PYTHON_VARIABLE, "").strip().strip('"')
        if not self._python:
            raise InputError(f"{PYTHON_VARIABLE} must name the Python that has pybrood installed")

    def _connect(self) -> Connection:
        return RelayConnection(Path(self._python).expanduser(), self._timeout)


class RelayConnection(Connection):
    """Shared memory, and signals on the relay's standard input and output."""

    def __init__(self, python: Path, timeout: float | None) -> None:
        with ExitStack() as held:
            memory, name = _shared_memory(held)
            super().__init__(memory)
            self._log = held.enter_context(TemporaryFile())
            try:
                command = [python, "-B", "-c", _START, Path(__file__).parent]
                self._relay = Popen(command, stdin=PIPE, stdout=PIPE, stderr=self._log, bufsize=0)
            except OSError as error:
                raise InputError(f"{python}: cannot be run: {error.strerror}") from None
            held.callback(self._stop_relay)
            orders = {"memory": name, "timeout": timeout, "layout": describe_layout()}
            with suppress(OSError):  # The answer that does not come will tell.
                self._write(json.dumps(orders).encode() + b"\n")
            self.wait()
            self._held = held.pop_all()

    def close(self) -> None:
        self._held.close()

    def _receive(self) -> int:
        assert self._relay.stdout
        if message := self._relay.stdout.read(1):
            return message[0]
        if self._relay.wait():
            self._log.seek(max(self._log.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            lines = self._log.read().decode(errors="replace").strip().splitlines()
            last_words = lines[-1].strip() if lines else f"exit code {self._relay.returncode}"
            raise EngineError(f"the pybrood relay has stopped: {last_words}")
        raise EOFError

    def _send(self, signal: int) -> None:
        self._write(bytes((signal,)))

    def _write(self, data: bytes) -> None:
        assert self._relay.stdin
        while data:
            data = data[self._relay.stdin.write(data) :]

    def _stop_relay(self) -> None:
        try:
            self._relay.communicate(timeout=_EXIT_SECONDS)
        except TimeoutExpired:
            self._relay.kill()
            self._relay.communicate()


def describe_layout() -> dict[str, Any]:
    """For each struct, its size and its fields' offsets and sizes. The relay has no numpy."""
    structs: dict[str, np.dtype[np.void]] = {
        "game": layout.GAME_DATA,
        "player": layout.PLAYER_DATA,
        "unit": layout.UNIT_DATA,
        "bullet": layout.BULLET_DATA,
    }
    return {
        name: {
            "size": struct.itemsize,
            "at": {field: layout.offset_of(field, struct) for field in struct.names or ()},
            "room": {field: struct[field].itemsize for field in struct.names or ()},
        }
        for name, struct in structs.items()
    }


def _shared_memory(held: ExitStack) -> tuple[mmap, str]:
    """With the name by which another process opens it."""
    size = layout.GAME_DATA.itemsize
    if sys.platform == "win32":
        name = f"broodmind-{uuid4().hex}"
        return mmap(-1, size, tagname=name), name
    file = held.enter_context(NamedTemporaryFile(prefix="broodmind-"))  # noqa: SIM115
    file.truncate(size)
    return mmap(file.fileno(), size), file.name
