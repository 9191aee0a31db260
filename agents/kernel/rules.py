"""Condition-action rules, rules with parameters, and modules of them.

```python
@rule(is_burrowed, has_target_in_range)
def stay_down(me: Lurker) -> Action:
    return True
```
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, dataclass_transform

from ...game.commands import Command
from ...traces.journal import FIRED, PASSED

if TYPE_CHECKING:
    from .agent import Agent

Guard = Callable[[Any], object]
"""A named function of the agent. Its name is what a trace shows when it stops a rule."""

Action = Command | bool | None
"""What a rule's body returns: a command, true if it acted otherwise, or false to pass."""

Verdicts = list[tuple[str, str]]

RuleParams = Mapping[str, Mapping[str, Any]]
"""Values for fields, by the name of the rule that has them."""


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
        return self._run(agent, verdicts)

    def _run(self, agent: Agent, verdicts: Verdicts) -> bool:
        """Does what comes after the guards."""
        if self.every:
            if agent.rules_due.get(self.name, 0) > agent.model.now:
                verdicts.append(agent.last_verdicts.get(self.name, self._passed))
                return False
            agent.rules_due[self.name] = agent.model.now + self.every
        agent.firing = self.name
        if action := self.body(agent):
            if isinstance(action, Command):
                agent.intend(action)
            verdicts.append(self._fired)
        else:
            verdicts.append(self._passed)
        if self.every:
            agent.last_verdicts[self.name] = verdicts[-1]
        return bool(action)

    def walk(self) -> Iterator[Rule]:
        yield self

    def without(self, names: Iterable[str]) -> Rule:
        return self

    def tuned(self, params: RuleParams) -> Rule:
        """Returns this rule with those of `params` that are its own, or its members'."""
        return self

    def __repr__(self) -> str:
        return self.name


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class Behaviour(Rule):
    """A rule whose parameters are fields, which a hierarchy file can set.

    A subclass is a dataclass, and is named after its class in snake case unless it sets `name`.
    Agents share it, so it keeps no state.
    """

    guards: ClassVar[tuple[Guard, ...]] = ()
    every = 0

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "name" not in vars(cls):
            cls.name = snake_case(cls.__name__)
        dataclass(eq=False, repr=False)(cls)

    def __post_init__(self) -> None:
        Rule.__init__(self, self.name, self.guards, self.act, self.every)

    def act(self, me: Any) -> Action:
        raise NotImplementedError(f"{type(self).__name__} needs an act method")

    def tuned(self, params: RuleParams) -> Rule:
        if self.name not in params:
            return self
        changed = copy(self)
        vars(changed).update((k, v) for k, v in params[self.name].items() if hasattr(self, k))
        changed.__post_init__()
        return changed


class Module(Rule):
    """Rules that count as one. The first to fire ends the module, unless `all_fire`."""

    def __init__(
        self, name: str, *rules: Rule, when: Iterable[Guard] = (), all_fire: bool = False
    ) -> None:
        self.rules, self.when, self.all_fire = rules, tuple(when), all_fire
        super().__init__(name, self.when, bool)

    @property
    def rules(self) -> tuple[Rule, ...]:
        return self._rules

    @rules.setter
    def rules(self, rules: tuple[Rule, ...]) -> None:
        self._rules = rules
        self._members = [
            (each, each._guards, each._run)
            if type(each).fire is Rule.fire
            else (each, (), each.fire)
            for each in rules
        ]

    def _run(self, agent: Agent, verdicts: Verdicts) -> bool:
        """Most rules are stopped by a guard, so trying the guards here saves most of the calls."""
        fired = False
        for member, guards, run in self._members:  # noqa: B007 (the supervisor reads `member`)
            for guard, stopped in guards:
                if not guard(agent):
                    verdicts.append(stopped)
                    break
            else:
                if run(agent, verdicts):
                    if not self.all_fire:
                        return True
                    fired = True
        return fired

    def walk(self) -> Iterator[Rule]:
        yield self
        for each in self.rules:
            yield from each.walk()

    def without(self, names: Iterable[str]) -> Module:
        return self._of(each.without(names) for each in self.rules if each.name not in names)

    def tuned(self, params: RuleParams) -> Module:
        return self._of(each.tuned(params) for each in self.rules) if params else self

    def _of(self, rules: Iterable[Rule]) -> Module:
        changed = copy(self)
        changed.rules = tuple(rules)
        return changed


def rule(*guards: Guard, every: int = 0) -> Callable[[Callable[[Any], Action]], Rule]:
    """Makes a rule of a function. With `every`, its body runs at most once in so many frames."""
    return lambda body: Rule(body.__name__, guards, body, every)


def snake_case(class_name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", class_name).lower()
