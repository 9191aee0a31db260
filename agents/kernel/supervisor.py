"""Keeps the game going when an agent fails."""

from __future__ import annotations

import logging
from traceback import extract_tb, format_exception
from typing import TYPE_CHECKING

from ...traces.journal import Kind
from .agent import Agent
from .rules import Module

if TYPE_CHECKING:
    from .world import World

HOPELESS = 4
"""Failures in one rule, with no more than a few periods between them, before it is taken away."""

log = logging.getLogger("broodmind")


class Supervisor:
    """A failed agent restarts. One that keeps failing falls back on its other rules."""

    def __init__(self, world: World, strict: bool) -> None:
        self._world, self.strict = world, strict
        self.errors = 0
        self.tracebacks: dict[tuple[str, int | None], str] = {}
        """The first traceback from each line that has raised."""
        self._streaks: dict[tuple[str, str], tuple[int, int]] = {}

    def start(self, agent: Agent) -> None:
        try:
            agent.setup()
        except Exception as error:
            self.record(agent.name, error)

    def recover(self, agent: Agent, error: Exception) -> None:
        self.record(agent.name, error)
        if not agent.firing or agent.firing == "mail":
            agent.forget_job()
            agent.assigned = None
        key, now = (agent.name, agent.firing), self._world.now
        streak, last = self._streaks.get(key, (0, now))
        period = max([agent.period, *(r.every for r in agent.program.walk() if r.name == key[1])])
        streak = streak + 1 if now - last <= 2 * period else 1
        self._streaks[key] = streak, now
        if streak >= HOPELESS:
            agent.program = Module.without(agent.program, [agent.firing])
        self.start(agent)

    def record(self, who: str, error: Exception) -> None:
        """Counts every error, and logs each distinct one once. In a strict game, raises it."""
        if self.strict:
            raise error
        self.errors += 1
        where = extract_tb(error.__traceback__)
        line = (where[-1].filename, where[-1].lineno) if where else (repr(error), None)
        if line not in self.tracebacks:
            self.tracebacks[line] = text = "".join(format_exception(error))
            self._world.journal.note(Kind.ERROR, who, type(error).__name__, text)
            log.error("%s failed on frame %d\n%s", who, self._world.now, text)
