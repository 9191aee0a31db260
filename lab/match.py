"""One game between the players that this process runs and whoever else the engine has."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any, Literal, Self

import numpy as np
from mesa.model import Model

from ..agents.kernel.roles import Hierarchy
from ..engines.engine import Engine
from ..game.clock import LONGEST_GAME
from ..game.errors import InputError
from ..game.truth import TRUTH_PERIOD
from ..runtime import Player
from ..traces.journal import Journal
from ..tracing import Tracer
from .scoring import Scorer

Outcome = Literal["win", "loss", "draw"]


@dataclass(frozen=True)
class Seat:
    """How one of our players is set up. With no hierarchy it gets the default."""

    hierarchy: Hierarchy | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    """From the first seat's side."""

    result: Outcome
    frames: int
    frame_ms: dict[str, float]
    agent_errors: int
    """Those of every seat."""
    digest: str
    belief_accuracy: dict[str, float]
    opponent_fault: str | None = None
    """A win over an opponent that crashed or stalled is no real win."""


class Match(Model):
    """A mesa model whose step is one frame. Use it as a context manager, or call `close`."""

    def __init__(
        self,
        engine: Engine,
        seats: Sequence[Seat] = (Seat(), Seat()),
        *,
        seed: int = 0,
        frames: int = LONGEST_GAME,
        strict: bool = False,
        trace: Path | None = None,
        header: Mapping[str, Any] | None = None,
        score: bool = False,
    ) -> None:
        """Waits for the engine's next match. After `frames` frames it is a draw."""
        super().__init__(rng=seed)
        self.engine, self.frame_limit = engine, frames
        self.players: list[Player] = []
        self.result: Result | None = None
        self.scorer = Scorer() if score else None
        self.after_each_frame: list[Callable[[], object]] = []
        """Called when the players have stepped, outside their frame times."""
        self._tracers: list[Tracer] = []
        self._seconds = array("f")
        engine.start()
        self.map_name = engine.frames[0].map_name
        for at, (frame, seat) in enumerate(zip(engine.frames, seats, strict=False)):
            self.players.append(
                Player(
                    frame,
                    seat.hierarchy,
                    seed=2 * seed + at,
                    settings=seat.settings,
                    strict=strict,
                    live=engine.live,
                    journal=Journal(keep=trace is not None),
                )
            )
            self._check_opening(self.players[at])
        for at, player in enumerate(self.players if trace else ()):
            file = self._tracers[0].beside if at else partial(Tracer, path=trace)
            about = {"seed": seed, **(header or {})}
            self._tracers.append(file(player, header=about, truth=partial(engine.truth, at)))

    @property
    def player(self) -> Player:
        return self.players[0]

    @property
    def frame(self) -> int:
        return self.engine.frames[0].number

    def step(self) -> None:
        if self.result:
            return
        for at, player in enumerate(self.players):
            started = perf_counter()
            player.step()
            seconds = perf_counter() - started
            if at == 0:
                self._seconds.append(seconds)
            if self._tracers:
                self._tracers[at].frame_took(seconds)
        for watcher in self.after_each_frame:
            watcher()
        if self.scorer and self.frame % TRUTH_PERIOD == 0 and (truth := self.engine.truth()):
            self.scorer.add(self.player.store, truth)
        won = self.engine.frames[0].won
        if won is None and self.frame < self.frame_limit:
            self.engine.step()
        else:
            self._end(decided=won is not None)

    def play(self, each_second: Callable[[Match], object] | None = None) -> Result:
        """To the end. `each_second` is called once a game second."""
        while not self.result:
            self.step()
            if each_second and self.frame % 24 == 0:
                each_second(self)
        return self.result

    def run_until(self, done: Callable[[], object], frames: int) -> bool:
        """Step until `done` holds, for at most that many more frames. Returns whether it did."""
        last = self.frame + frames
        while not (done() or self.result or self.frame >= last):
            self.step()
        return bool(done())

    def close(self) -> None:
        for tracer in self._tracers:
            tracer.close()
        for player in self.players:
            player.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _end(self, decided: bool) -> None:
        wins = [frame.won if decided else None for frame in self.engine.frames]
        if len(wins) > 1 and not any(wins):
            wins = [None for _ in wins]
        outcomes: list[Outcome] = ["draw" if w is None else "win" if w else "loss" for w in wins]
        for player, won in zip(self.players, wins, strict=False):
            player.end(won)
        for tracer, outcome in zip(self._tracers, outcomes, strict=False):
            tracer.close(outcome)
        ms = 1000 * np.array(self._seconds)
        times = {"mean": ms.mean(), "p99": np.percentile(ms, 99), "max": ms.max()}
        fault = self.engine.opponent_fault
        self.running = False
        self.result = Result(
            outcomes[0],
            self.frame,
            {name: round(float(time), 3) for name, time in times.items()},
            sum(player.supervisor.errors for player in self.players),
            self.player.gate.digest,
            self.scorer.results() if self.scorer else {},
            str(fault) if fault else None,
        )
        self.engine.finish()

    @staticmethod
    def _check_opening(player: Player) -> None:
        opening = player.settings.get("opening")
        if opening and opening.race is not player.race:
            raise InputError(f"the opening {opening.name} is for {opening.race}, not {player.race}")
