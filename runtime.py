"""One player: the mesa model that turns each frame into commands."""

from collections.abc import Callable, Mapping
from time import perf_counter
from typing import Any

from .agents.hierarchy_files import load_hierarchy
from .agents.kernel.roles import Hierarchy
from .agents.kernel.world import World
from .beliefs.reporting import Reporter
from .game.controls import Control, send_control
from .game.frame import Frame
from .traces.journal import Journal

FRAME_BUDGET = 0.025
"""Seconds into a live frame after which the least urgent thinking waits. Ladders allow 0.055."""


class Player(World):
    """Make one on frame 0 of a match, and `step` it on that frame and on every later one."""

    def __init__(
        self,
        frame: Frame,
        hierarchy: Hierarchy | None = None,
        *,
        seed: int = 0,
        settings: Mapping[str, Any] | None = None,
        strict: bool = False,
        live: bool = False,
        journal: Journal | None = None,
    ) -> None:
        """A `strict` player raises an agent's error; otherwise the agent restarts."""
        super().__init__(frame, hierarchy or load_hierarchy(), seed, journal or Journal(), strict)
        vars(self).pop(
            "step", None
        )  # mesa's wrapper logs each step, at a fiftieth of a frame's cost.
        self.settings.update(settings or {})
        self.live = live
        self.observers: list[Callable[[Player], None]] = []
        """Called at the end of every frame. Tracing and the overlay work this way."""
        self._reporter = Reporter(self.senses)
        # The ledger is our latency compensation. With the server's too, spending counts twice.
        send_control(frame, Control.SET_LAT_COM, 0)
        self.organisation.found()

    def step(self) -> None:
        deadline = perf_counter() + FRAME_BUDGET if self.live and self.frame.number else None
        self.steps += 1
        self.now = self.journal.frame = self.frame.number
        self.senses.update()
        self.ledger.update()
        self.organisation.update()
        self.faults.update()
        try:
            self._update_beliefs()
        except Exception as error:
            self.supervisor.record("beliefs", error)
        if self.senses.stirred or self.senses.fired:
            self._wake_the_stirred()
        self.clock.run(deadline)
        self.gate.flush()
        for observer in self.observers:
            observer(self)

    def end(self, won: bool | None) -> None:
        """Tell the managers how the match ended, None for undecided, so that they can save."""
        for manager in [each for each in self.organisation.managers.values() if each.alive]:
            try:
                manager.conclude(won)
            except Exception as error:
                self.supervisor.record(manager.name, error)
        self.close()

    def _update_beliefs(self) -> None:
        post, own_stores = self.post, self.own_stores
        if not post.perfect:
            post.deliver()
            self.heartbeats.update()
        routes_differ = not post.perfect or bool(own_stores.by_manager)
        self._reporter.split_ground = routes_differ and post.carries_reports
        for report in self._reporter.collect():
            post.report(report)
        self.store.update(self.now)
        if own_stores.by_manager:
            own_stores.update()

    def _wake_the_stirred(self) -> None:
        units, hurt = self.organisation.units, self.senses.hurt
        for id in self.senses.stirred:
            if unit := units.get(id):
                unit.was_hurt |= id in hurt
                self.clock.wake(unit, self.now)
        for id in self.senses.fired:
            if unit := units.get(id):  # Until its shot is safe, the gate would refuse its commands.
                self.clock.wake(unit, self.now + self.gate.wind_up_left(unit.body))
