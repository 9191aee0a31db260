"""Plays games in a process of their own, so that one that hangs or crashes costs only itself."""

import json
import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import mkdtemp
from time import monotonic
from typing import Any, NamedTuple

from .game import Game

STALL_SECONDS = 180
"""A game that does not advance a game second in this long has hung. OpenBW's limits are less."""
IDLE_SECONDS = 120
MOST_KEPT = 200_000_000
MOST_OUTPUT = 1_000_000

ORDERS, OUTCOME, HUNG = "orders.json", "outcome.json", "hung.txt"
KEPT, TRACE, OUTPUT, FILES = "kept", "game.trace", "output.txt", "files"
RECORDING = "game.npz"
SPENT = b"!"
"""The answer of a process that must play no more games."""

_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Job(NamedTuple):
    game: Game
    contents: dict[str, bytes]
    """Of the game's files, by digest."""
    origins: dict[str, str]
    timeout: int
    keep: bool
    home: str = ""
    """The folder that will hold a copy of a kept game's files, for its trace to name."""
    same_code: bool = True


class Played(NamedTuple):
    outcome: dict[str, Any]
    kept: dict[str, bytes]


class GameProcess:
    def __init__(self) -> None:
        self._scratch = Path(mkdtemp(prefix="broodmind-games-")).resolve()
        self._output = self._scratch / OUTPUT
        self._games, self._idle_since = 0, monotonic()
        with self._output.open("ab") as output:
            self._child = Popen(
                [sys.executable, "-P", "-u", "-m", f"{__package__}.playing", self._scratch],
                stdin=PIPE,
                stdout=PIPE,
                stderr=output,
                bufsize=0,
                env=os.environ | _ENVIRONMENT,
                process_group=0,
            )

    @property
    def is_ready(self) -> bool:
        return self._child.poll() is None and monotonic() - self._idle_since < IDLE_SECONDS

    def play(self, job: Job) -> Played:
        self._games += 1
        folder = self._scratch / str(self._games)
        _lay_out(job, folder)
        assert self._child.stdin and self._child.stdout
        with suppress(OSError):
            self._child.stdin.write(b"%d\n" % self._games)
        answered = self._child.stdout.read(1)
        output = self._take_output()
        if answered:
            outcome = json.loads((folder / OUTCOME).read_bytes())
        else:
            outcome = self._obituary(folder, output, job.timeout)
        if answered == SPENT:
            self.kill()
            self._child.wait()
        if "failure" in outcome:
            outcome["failure"] = _in_the_users_words(outcome["failure"], job, folder)
        kept = _gather(folder / KEPT) | ({OUTPUT: output} if output.strip() else {})
        if TRACE in kept:
            kept |= {f"{FILES}/{place}": content for place, content in _copies(job).items()}
        shutil.rmtree(folder, ignore_errors=True)
        self._idle_since = monotonic()
        return Played(outcome, kept)

    def kill(self) -> None:
        """Another thread may call this, and `play` then reports a crash."""
        self._child.kill()

    def close(self) -> None:
        with self._child:
            self.kill()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _take_output(self) -> bytes:
        with self._output.open("r+b") as file:
            file.seek(max(self._output.stat().st_size - MOST_OUTPUT, 0))
            output = file.read()
            file.truncate(0)
        return output

    def _obituary(self, folder: Path, output: bytes, timeout: int) -> dict[str, Any]:
        code = self._child.wait()
        if (folder / HUNG).exists() and (stacks := (folder / HUNG).read_text("utf-8", "replace")):
            main_thread = stacks.strip().split("\n\n")[-1].splitlines()
            lines = [line for line in main_thread if line.startswith("  File")]
            lines = [line for line in lines if str(folder) in line] or lines[:3]
            limits = f"ran for {timeout} s, or stood still for {min(timeout, STALL_SECONDS)} s"
            return {"status": "timeout", "failure": "\n".join([f"It {limits}, in", *lines])}
        last_words = output.decode(errors="replace").strip().splitlines()[-12:]
        cause = f"signal {-code}" if code < 0 else f"exit code {code}"
        return {"status": "crash", "failure": "\n".join([f"It ended with {cause}", *last_words])}


def mirrored(place: str, origins: dict[str, str]) -> str:
    """Returns where a file stands among the others as it did on the user's machine.

    There, a path from one file to another still leads to it.
    """
    parts = [part for part in re.split(r"[\\/:]", origins.get(place, "")) if part.strip(".")]
    return "/".join(("tree", *parts)) if parts else place


def _copies(job: Job) -> dict[str, bytes]:
    copies = {place: job.contents[digest] for place, digest in job.game.files.items()}
    linked = [place for place in copies if place.startswith(("up", "elsewhere"))]
    return copies | {mirrored(place, job.origins): copies[place] for place in linked}


def _lay_out(job: Job, folder: Path) -> None:
    (folder / KEPT).mkdir(parents=True)
    for place, content in _copies(job).items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(content)
    orders = job._asdict() | {"game": job.game.to_json(), "contents": None}
    (folder / ORDERS).write_text(json.dumps(orders), "utf-8")


def _in_the_users_words(failure: str, job: Job, folder: Path) -> str:
    for place, origin in job.origins.items():
        for copy in (mirrored(place, job.origins), place):
            failure = failure.replace(str(folder / copy), origin)
    if "FileNotFoundError" in failure and str(folder) in failure:
        failure += "\nA game has only the files that its experiment names; add it to `files`."
    return re.sub(re.escape(str(folder)) + r"[\\/](up0[\\/])?", "", failure)


def _gather(folder: Path) -> dict[str, bytes]:
    """The trace, and then the smallest first, as far as there is room."""
    kept, room = {}, MOST_KEPT
    files = filter(Path.is_file, folder.rglob("*"))
    for path in sorted(files, key=lambda path: (path.name != TRACE, path.stat().st_size)):
        room -= path.stat().st_size
        if room >= 0 or path.name == TRACE:
            kept[path.relative_to(folder).as_posix()] = path.read_bytes()
    return kept
