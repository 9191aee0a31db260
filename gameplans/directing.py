"""The verbs that cost nothing: they direct the army, the workers and the choice of plan."""

from __future__ import annotations

from typing import Any, Unpack

from ..managers.macro.agenda import Plan
from ..managers.macro.planner import Planner
from ..managers.stance import AttackOrder, RunPlay
from .amounts import amount_of
from .conditions import Condition, ever
from .line import Group, Line, When
from .recipes import word

group = word(Group)


class Attack(Line):
    """A plan that has such a line keeps its army at home until one holds."""


class Switch(Line):
    def __init__(self, target: Plan | str, **conditions: Unpack[When]) -> None:
        if not (isinstance(target, str) or hasattr(target, "build_order")):
            raise TypeError(f"{target!r} is no game plan")
        self.target = target
        name = target if isinstance(target, str) else target.name
        super().__init__(f"switch to {name}", self._switch, **conditions)

    def _switch(self, me: Planner) -> bool:
        plan = me.gameplan_named(self.target) if isinstance(self.target, str) else self.target
        if me.agenda.switch or not me.may_switch_to(plan):
            return False
        me.agenda.switch, me.agenda.notes["switch"] = plan, me.explain()
        return True


@word
def switch_to(plan: Plan | str, **conditions: Unpack[When]) -> Line:
    """Play another plan from here on: its class, or a shipped plan's name.

    What is left of its opening is played too. A plan that has been left is not taken up again.
    """
    return Switch(plan, **conditions)


@word
def end_opening(**conditions: Unpack[When]) -> Line:
    """Give up the rest of the opening, and go on with the plan's rules."""

    def act(me: Planner) -> bool:
        if not me.run or me.run.over:
            return False
        me.run.abandon()
        me.decide("plan", "the opening is given up", me.explain())
        return True

    return Line("end the opening", act, **conditions)


@word
def attack(all_in: bool = False, **conditions: Unpack[When]) -> Line:
    """From the first time that `when` holds, attack whenever the combat simulation favours it.

    With `all_in`, go unless the fight is plainly lost.
    """
    order = AttackOrder.GO if all_in else AttackOrder.JUDGE
    return _attack("attack" + " all in" * all_in, order, conditions)


@word
def strike(**conditions: Unpack[When]) -> Line:
    """From the first time that `when` holds, send every fighter, whatever the enemy may have.

    It is for a timing that waiting would spoil. The army still picks its fights by what it meets.
    """
    return _attack("strike", AttackOrder.STRIKE, conditions)


def _attack(name: str, order: AttackOrder, conditions: When) -> Line:
    if isinstance(when := conditions.get("when"), Condition):
        conditions["when"] = ever(when)
    return Attack(name, lambda me: _order(me, order), **conditions)


@word
def hold(**conditions: Unpack[When]) -> Line:
    """Keep the army at home, whatever an `attack` below says."""
    return Line("hold", lambda me: _order(me, AttackOrder.HOLD), **conditions)


def wait() -> Line:
    """Keep the army at home until the plan's time, unless it would walk over the enemy."""
    return Line("wait", lambda me: _order(me, AttackOrder.WAIT))


@word
def army_first(**conditions: Unpack[When]) -> Line:
    """Of all that the rules want, buy fighters and their producers before workers and tech."""

    def act(me: Planner) -> bool:
        me.agenda.army_first = True
        return bool(me.explain())

    return Line("army first", act, **conditions)


@word
def run(play: type, **options: Any) -> Line:
    """Run a play, which gets its units before the plays below. Other keywords set its fields."""
    if not isinstance(play, type):
        raise TypeError(f"{play!r} is no play")
    conditions = {key: options.pop(key) for key in When.__annotations__ if key in options}
    if unknown := [name for name in options if not hasattr(play, name)]:
        raise TypeError(f"{play.__name__} has no field {unknown[0]!r}")
    request = RunPlay(play, tuple(options.items()))

    def act(me: Planner) -> bool:
        me.agenda.plays.setdefault(request, me.explain())
        return True

    return Line(f"run {play.__name__}", act, **conditions)


@word
def gas_workers(number: int, **conditions: Unpack[When]) -> Line:
    """Keep so many workers on gas in all. Otherwise there are as many as the purchases need."""
    amount_of(number)

    def act(me: Planner) -> bool:
        if me.agenda.gas_workers is not None:
            return False
        me.agenda.gas_workers = number
        return True

    return Line(f"{number} workers on gas", act, **conditions)


@word
def scout(at: int = 1, **conditions: Unpack[When]) -> Line:
    """Send the first worker scout at this supply."""
    amount_of(at)

    def act(me: Planner) -> bool:
        me.agenda.scout_at = me.agenda.scout_at or at
        return True

    return Line("scout" + (f" at {at}" if at > 1 else ""), act, **conditions)


def _order(me: Planner, order: AttackOrder) -> bool:
    if me.agenda.attack:
        return False
    me.agenda.attack, me.agenda.notes["attack"] = order, me.explain()
    return True
