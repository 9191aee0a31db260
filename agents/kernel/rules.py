"""Condition-action rules, and modules of them.

```python
@rule(is_burrowed, has_target_in_range)
def stay_down(me: Lurker) -> Action:
    return True
```
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import TYPE_CHECKING, Any

from ...game.commands import Command
from ...traces.journal import FIRED, PASSED

if TYPE_CHECKING:
    from .agent import Agent

Guard = Callable[[Any], object]
"""A named function of the agent. Its name is what a trace shows when it stops a rule."""

Action = Command | bool | None
"""What a rule's body returns: a command, true if it acted otherwise, or false to pass."""

Verdicts = list[tuple[str, str]]


class Rule:
    """Fires when all its guards hold and its body acts."""

    def __init__(
        self, name: str, guards: Iterable[Guard], body: Callable[[Any], Action], every: int = 0
    ) -> None:
        self.name, self.body, self.every = name, body, every
        self._guards = [(guard, (name, f"not {guard.__name__}")) for guard in guards]
        self._fired, self._passed = (name, FIRED), (name, PASSED)

    def fire(self, agent: Agent, verdicts: Verdicts) -> bool:
        for guard, stopped in self._guards:
            if not guard(agent):
                verdicts.append(stopped)
                return False
        return self._act(agent, verdicts)

    def _act(self, agent: Agent, verdicts: Verdicts) -> bool:
        if self.every and not agent.is_due(self):
            verdicts.append(agent.last_verdicts.get(self.name, self._passed))
            return False
        agent.firing = self.name
        started = perf_counter()
        action = self.body(agent)
        if isinstance(action, Command):
            agent.intend(action)
        agent.model.rule_seconds[self.name] += perf_counter() - started
        verdicts.append(self._fired if action else self._passed)
        if self.every:
            agent.last_verdicts[self.name] = verdicts[-1]
        return bool(action)

    def walk(self) -> Iterator[Rule]:
        yield self

    def without(self, names: Iterable[str]) -> Rule:
        return self

    def __repr__(self) -> str:
        return self.name


class Module(Rule):
    """Rules that count as one. The first to fire ends the module, unless `all_fire`."""

    def __init__(
        self, name: str, *rules: Rule, when: Iterable[Guard] = (), all_fire: bool = False
    ) -> None:
        self.rules, self.when, self.all_fire = rules, tuple(when), all_fire
        super().__init__(name, self.when, bool)

    def _act(self, agent: Agent, verdicts: Verdicts) -> bool:
        fired = False
        for each in self.rules:
            if each.fire(agent, verdicts):
                fired = True
                if not self.all_fire:
                    break
        return fired

    def walk(self) -> Iterator[Rule]:
        yield self
        for each in self.rules:
            yield from each.walk()

    def without(self, names: Iterable[str]) -> Module:
        kept = [each.without(names) for each in self.rules if each.name not in names]
        return Module(self.name, *kept, when=self.when, all_fire=self.all_fire)


def rule(*guards: Guard, every: int = 0) -> Callable[[Callable[[Any], Action]], Rule]:
    """Makes a rule of a function. With `every`, its body runs at most once in so many frames."""
    return lambda body: Rule(body.__name__, guards, body, every)
