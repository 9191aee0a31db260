"""The program that plays an experiment's games, one after another. `GameProcess` starts it.

Each line of its input names a folder that holds a game, and it answers each with a line.
"""

import faulthandler
import json
import os
import random
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from time import monotonic, process_time
from traceback import TracebackException, clear_frames
from typing import Any

import numpy as np
import psutil

from ...agents.hierarchy_files import user_code
from ...game.errors import EngineError, InputError
from ...planning.records import GameRecords
from ..match import Match
from ..setup import GameSetup, Side
from ..stored_setup import StoredSetup
from .game import CODE, LEADS, Game, code_digest
from .game_process import (
    HUNG,
    IDLE_SECONDS,
    KEPT,
    ORDERS,
    OUTCOME,
    RECORDING,
    SPENT,
    STALL_SECONDS,
    TRACE,
    mirrored,
)
from .inputs import MODULES
from .measures import Measures
from .reads import watched
from .recording import KeptRecording
from .resigning import ResigningMatch

COMPILING_SECONDS = 3600
MOST_MEMORY = 1_200_000_000
"""Bytes that a process may hold after a game and still play the next. It needs about a quarter."""


class _Orders:
    """One game, as `GameProcess` laid it out in a folder."""

    def __init__(self, folder: Path) -> None:
        orders = json.loads((folder / ORDERS).read_bytes())
        self.folder, self.game = folder, Game.from_json(orders["game"])
        self.timeout, self.keep, self.home = orders["timeout"], orders["keep"], orders["home"]
        self.same_code, self._origins = orders["same_code"], orders["origins"]
        self.trace = folder / KEPT / TRACE if self.keep else None

    def given(self, key: str) -> Any:
        """Returns a value of the game's set-up, with its files as paths."""
        value = self.game.setup.get(key)
        return [*map(self.path, value)] if isinstance(value, list) else value and self.path(value)

    def path(self, value: str) -> str:
        place, colon, name = value.partition(":") if ".py:" in value.lower() else (value, "", "")
        if place not in self.game.files:
            return value
        if place.startswith(("up", "elsewhere")):
            place = mirrored(place, self._origins)
        return f"{self.folder / place}{colon}{name}"

    def measures(self) -> dict[str, Any]:
        named = self.game.setup.get("measures", {})
        return {name: user_code.load(self.path(each)) for name, each in named.items()}


def _play_game(orders: _Orders, alive: Callable[[], None]) -> dict[str, Any]:
    game, given = orders.game, orders.given
    setting, rules, kept = game.setting, game.setup, orders.folder / KEPT
    their_hierarchy = given("enemy_hierarchy") or "default"
    setup = GameSetup(
        rules["engine"],
        Side(setting.race, given("hierarchy"), given("opening"), {}, given("gameplan")),
        Side(
            setting.enemy_race, their_hierarchy, given("enemy_opening"), {}, given("enemy_gameplan")
        ),
        given("bot"),
        given("map"),
        setting.seed,
        Path(given("scenario")) if setting.scenario else None,
        rules["latency"],
        setting.swapped,
        kept / "openbw" if orders.keep else None,
    )
    engine, seats = setup.build()
    leads = {key: rules.get(key) for key in LEADS}
    header = {"engine": rules["engine"], "opponent": setting.opponent, "hierarchy": game.variant}
    if orders.keep:
        records = {"records": GameRecords(kept), "opponent": setting.opponent}
        seats = [replace(seats[0], settings={**seats[0].settings, **records}), *seats[1:]]
        here, home = (json.dumps(str(each))[1:-1] for each in (orders.folder, orders.home))
        stored = StoredSetup.of(setup, rules["frames"], **leads)
        header["setup"] = stored.as_json().replace(here, home)
    options = {"seed": setting.seed, "frames": rules["frames"], "strict": rules["strict"], **leads}
    kind = ResigningMatch if rules.get("resign") else Match
    with engine, ExitStack() as held:
        match = held.enter_context(
            kind(engine, seats, trace=orders.trace, header=header, **options)
        )
        if orders.keep:
            held.enter_context(closing(KeptRecording(match, kept / RECORDING, setting.opponent)))
        measures = Measures(match, orders.measures())
        with _naming_the_frame(lambda: match.player.now):
            match.play(lambda _: alive())
        outcome = measures.results()
    if isinstance(match, ResigningMatch) and match.resigned:
        outcome["ended"] = "resigned"
    if rules["engine"] != "arena":
        theirs = engine.opponent_cpu_seconds
        outcome["repeatable"] = engine.unrepeatable is None
        outcome["opponent_cpu_seconds"] = theirs and round(theirs, 3)
        outcome["opponent_cpu_ms"] = theirs and round(1000 * theirs / (outcome["frames"] + 1), 3)
    if match.result and (fault := match.result.opponent_fault):
        outcome |= {"status": "opponent fault", "failure": fault, "result": None}
    return outcome


def _play_drill(orders: _Orders, alive: Callable[[], None]) -> dict[str, Any]:
    from ..drills import load_drill, play_drill

    game, drill, followed = orders.game, load_drill(orders.given("drill")), []

    def watch(match: Match) -> None:
        followed.append(Measures(match, orders.measures()))
        match.after_each_frame.append(alive)

    options = {"trace": orders.trace, "strict": game.setup["strict"], "watch": watch}
    with _naming_the_frame(lambda: followed[0].frame if followed else 0):
        hierarchy, header = orders.given("hierarchy"), {"hierarchy": game.variant}
        result = play_drill(drill, hierarchy, game.setting.seed, header=header, **options)
    scores = {key: round(getattr(result, key), 5) for key in ("score", "destroyed", "kept")}
    ended = "time limit" if result.frames >= drill.frames else "played out"
    return followed[0].results() | scores | {"result": None, "ended": ended}


@contextmanager
def _naming_the_frame(frame: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        error.add_note(f"on frame {frame()}")
        raise


def _attempt(folder: Path) -> dict[str, Any]:
    orders = _Orders(folder)
    game = orders.game
    if orders.same_code and game.software[CODE] != code_digest():
        return {"status": "refused", "failure": "a worker's Broodmind differs from this one"}
    with (folder / HUNG).open("wb") as hung:
        faulthandler.dump_traceback_later(COMPILING_SECONDS, exit=True, file=hung)
        _warm_up(game.setup["engine"])
        started, cpu = monotonic(), process_time()
        armed_at = -np.inf

        def alive() -> None:
            """The watchdog is a C thread, so it can end a loop that never lets Python go."""
            nonlocal armed_at
            if (now := monotonic()) - armed_at > 1:
                armed_at, left = now, max(started + orders.timeout - now, 0.001)
                faulthandler.dump_traceback_later(min(left, STALL_SECONDS), exit=True, file=hung)

        alive()
        random.seed(game.setting.seed)
        np.random.seed(game.setting.seed)
        with watched() as read:
            try:
                outcome = (_play_drill if "drill" in game.setup else _play_game)(orders, alive)
            except (Exception, SystemExit) as error:
                outcome = _failure(error, folder)
        faulthandler.cancel_dump_traceback_later()
    outside = {str(p): key for p, key in read.items() if p.exists() and folder not in p.parents}
    if outside:
        outcome["read"] = outside
    seconds = {"seconds": monotonic() - started, "cpu_seconds": process_time() - cpu}
    return outcome | {name: round(time, 3) for name, time in seconds.items()}


@cache
def _warm_up(engine: str) -> None:
    """The arena compiles itself on first use, which is no game's fault."""
    if engine == "arena":
        with GameSetup(opponent="miner").build()[0] as arena:
            arena.start()
            arena.step()


def _failure(error: BaseException, folder: Path) -> dict[str, Any]:
    if isinstance(error, EngineError | InputError):
        return {"status": "engine error", "failure": str(error)}
    clear_frames(error.__traceback__)  # They may hold all the memory that there is.
    trail = TracebackException.from_exception(error)
    users = [at for at, line in enumerate(trail.stack) if line.filename.startswith(str(folder))]
    del trail.stack[: users[0] if users else -3]
    failure = "".join(trail.format()).strip()
    return {"status": "error", "failure": failure, "out_of_memory": "MemoryError" in failure}


def _serve(folder: Path) -> bool:
    """Plays a game, and returns whether this process is fit for another.

    The user's code runs afresh for each game, so that no game depends on the one before.
    """
    sys.path.insert(0, modules := str(folder / MODULES))
    with user_code.afresh():
        outcome = _attempt(folder)
    sys.path.remove(modules)
    sys.path_importer_cache.pop(modules, None)
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(modules):
            del sys.modules[name]
    ran_out = outcome.pop("out_of_memory", False)
    (folder / OUTCOME).write_text(json.dumps(outcome), "utf-8")
    return not ran_out and psutil.Process().memory_info().rss < MOST_MEMORY


def main(scratch: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable()
    requests, answers = os.fdopen(os.dup(0), "rb"), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    names: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        """The input ends however the parent dies."""
        for line in requests:
            names.put(line.decode().strip())
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        faulthandler.dump_traceback_later(2 * IDLE_SECONDS, exit=True)
        os.write(answers, b"\n" if _serve(scratch / names.get()) else SPENT)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
