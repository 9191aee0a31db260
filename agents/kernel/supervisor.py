"""Keeps the game going when an agent fails."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field
from traceback import extract_tb, format_exception, walk_tb
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from ...traces.journal import Kind
from .agent import Agent
from .clock import SLACK
from .rules import Module, Rule

if TYPE_CHECKING:
    from .world import World

HOPELESS = 4
"""Failures in a row, in one place, after which a restart is not expected to help."""
FIRST_BAN = 240
"""Frames that a hopeless rule is left out for. Each further ban lasts twice as long."""

_MAIL, _ELSEWHERE = "(mail)", "(elsewhere)"
_NEXT_STEP, _NEXT_MAIL = 2 + SLACK, 240

log = logging.getLogger("broodmind")


@dataclass
class _History:
    program: Module
    """With the banned rules."""
    streaks: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By place: how many failures in a row, and the frame of the last."""
    bans: dict[str, tuple[int, int]] = field(default_factory=dict)
    """By rule: the frame on which its ban ends, and its length."""
    replacements: int = 0


class Supervisor:
    """A failed agent restarts.

    A rule that keeps failing is left out for a while. An agent that keeps failing outside its
    rules, or has none left, is replaced by a fallback.
    """

    def __init__(self, world: World, strict: bool) -> None:
        self._world, self.strict = world, strict
        self.errors = 0
        self.tracebacks: dict[tuple[str, int | None], str] = {}
        """The first traceback from each line that has raised."""
        self._histories: WeakKeyDictionary[Agent, _History] = WeakKeyDictionary()

    def start(self, agent: Agent) -> None:
        try:
            agent.setup()
        except Exception as error:
            self.record(agent.name, error)

    def recover(self, agent: Agent, error: Exception) -> None:
        self.record(agent.name, error)
        history = self._histories.setdefault(agent, _History(agent.program))
        place, gap = _place_of(error, agent)
        in_a_rule = place not in (_MAIL, _ELSEWHERE)
        if not in_a_rule:
            agent.forget_job()
            agent.assigned = None
        now = self._world.now
        streak, last = history.streaks.get(place, (0, now))
        streak = streak + 1 if now - last <= gap else 1
        history.streaks[place] = streak % HOPELESS, now
        if streak == HOPELESS and not (in_a_rule and self._ban(agent, history, place)):
            self._replace(agent, history.replacements)
        self.start(agent)
        agent.wake_in(1)

    def record(self, who: str, error: Exception) -> None:
        """Counts every error, and logs each distinct one once. In a strict game, raises it."""
        if self.strict:
            raise error
        self.errors += 1
        where = extract_tb(error.__traceback__)
        line = (where[-1].filename, where[-1].lineno) if where else (type(error).__name__, None)
        if line not in self.tracebacks:
            self.tracebacks[line] = text = "".join(format_exception(error))
            self._world.journal.note(Kind.ERROR, who, type(error).__name__, text)
            log.error("%s failed on frame %d\n%s", who, self._world.now, text)

    def _ban(self, agent: Agent, history: _History, rule: str) -> bool:
        """Whether the agent has any rule left."""
        length = 2 * history.bans[rule][1] if rule in history.bans else FIRST_BAN
        history.bans[rule] = self._world.now + length, length
        agent.note(Kind.DECISION, "fallback", f"without {rule} for {length} frames")
        self._apply_bans(agent)
        return sum(not isinstance(each, Module) for each in agent.program.walk()) > 1

    def _apply_bans(self, agent: Agent) -> None:
        history, now = self._histories[agent], self._world.now
        banned = {rule: end for rule, (end, _) in history.bans.items() if end > now}
        agent.program = program = history.program.without(banned)
        if banned:
            first_end = min(banned.values())

            def a_ban_has_ended(agent: Agent) -> bool:
                return agent.now >= first_end

            lift = Rule("lift_a_ban", [a_ban_has_ended], self._apply_bans)
            agent.program = Module(program.name, lift, *program.rules, all_fire=program.all_fire)

    def _replace(self, agent: Agent, earlier: int) -> None:
        from ..fallbacks import replace  # It needs the hierarchy files, which need the kernel.

        agent.program = self._histories[agent].program
        replace(agent, first=not earlier)
        self._histories[agent] = _History(agent.program, replacements=earlier + 1)
        if not earlier:
            agent.note(Kind.DECISION, "fallback", f"replaced by {type(agent).__name__}")


def _place_of(error: Exception, agent: Agent) -> tuple[str, int]:
    """The rule that raised, in its body or a guard, and how soon it would raise again."""
    place = _ELSEWHERE, _NEXT_STEP
    for frame, _ in walk_tb(error.__traceback__):
        rule = frame.f_locals.get("self")
        if isinstance(rule, Module):
            rule = frame.f_locals.get("member", rule)  # A module tries its members' guards.
        if isinstance(rule, Rule) and rule is not agent.program:
            place = rule.name, rule.every + agent.period if rule.every else _NEXT_STEP
        elif frame.f_code.co_name == "hear":
            place = _MAIL, _NEXT_MAIL
    return place
