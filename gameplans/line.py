"""A line of a game plan: a rule that the planner tries, under the line's conditions."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypedDict, Unpack

from ..agents.kernel import Agent, Rule
from ..agents.kernel.rules import Verdicts
from ..game.items import Item
from ..managers.macro.planner import Planner
from ..managers.messages import ProductionGoal
from ..traces.journal import FIRED, PASSED
from .conditions import Condition, ever

_VERBS = str(Path(__file__).parent)


class When(TypedDict, total=False):
    """What every verb takes."""

    when: Condition
    """The line holds only while this does."""
    unless: Condition
    """It does not hold while this does."""
    until: Condition
    """It ends for good once this has held."""


class Line(Rule):
    """`act` adds to the planner's agenda, and returns whether it did."""

    def __init__(
        self,
        name: str,
        act: Callable[[Planner], object],
        items: Iterable[Item] = (),
        *,
        spends: bool = False,
        **conditions: Unpack[When],
    ) -> None:
        """`items` are what it names. One that `spends` waits while the opening needs the money."""
        tests: list[Condition] = []
        for word, test in conditions.items():
            if word not in When.__annotations__:
                raise TypeError(f"{name.split()[0]} takes when, unless and until, but no {word!r}")
            if not isinstance(test, Condition):
                raise TypeError(f"{word} needs a condition, such as have(GATEWAY), not {test!r}")
            tests.append(test if word == "when" else ~test if word == "unless" else ~ever(test))
        name = " ".join([name, *(f"{word} {test}" for word, test in conditions.items())])
        super().__init__(name, (), bool)
        self.act, self.items, self.spends = act, tuple(items), spends
        self.place = _place_of_caller()
        self._tests = [
            (test.test, (name, f"not {test}".removeprefix("not not ").removeprefix("ever ")))
            for test in tests
        ]
        self._waits = name, "waits for the opening"
        self._outcomes = (name, PASSED), (name, FIRED)

    def fire(self, agent: Agent, verdicts: Verdicts) -> bool:
        assert isinstance(agent, Planner)
        if self.spends and agent.agenda.in_opening:
            verdicts.append(self._waits)
            return False
        inherited, fired = len(agent.evidence), False
        for test, stopped in self._tests:
            if not test(agent):
                verdicts.append(stopped)
                agent.line_notes.pop(self, None)
                break
        else:
            fired = self._do(agent, verdicts)
        del agent.evidence[inherited:]
        return fired

    def _do(self, me: Planner, verdicts: Verdicts) -> bool:
        goals, me.firing, me.line = me.agenda.goals, self.name, self
        first = len(goals)
        fired = bool(self.act(me))
        if len(goals) > first:
            note = me.explain()
            goals[first:] = [
                ProductionGoal(*goal[:-1], goal.note or note) for goal in goals[first:]
            ]
        verdicts.append(self._outcomes[fired])
        return fired


class Group(Line):
    """Lines that count as one. Its conditions hold for them all."""

    def __init__(self, name: str, *lines: Line, **conditions: Unpack[When]) -> None:
        if wrong := [each for each in lines if not isinstance(each, Line)]:
            raise TypeError(f"{wrong[0]!r} is no line; a line starts with a verb, such as get")
        super().__init__(name, bool, **conditions)
        self.lines = lines

    def _do(self, me: Planner, verdicts: Verdicts) -> bool:
        fired = False
        for line in self.lines:
            fired |= line.fire(me, verdicts)
        return fired

    def walk(self) -> Iterator[Rule]:
        yield self
        for line in self.lines:
            yield from line.walk()


def _place_of_caller() -> tuple[str, int]:
    """Returns the file and line of the plan that is being written."""
    frame = inspect.currentframe()
    while frame and frame.f_back and _is_a_verb(frame.f_code.co_filename):
        frame = frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def _is_a_verb(file: str) -> bool:
    return file.startswith(_VERBS) and str(Path(file).parent) == _VERBS
