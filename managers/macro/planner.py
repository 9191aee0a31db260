"""Follows a game plan, and tells production, construction, scouting and the army what it asks."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import islice

from ...agents.kernel import Action, Message, Rule, rule
from ...agents.kernel.rules import Verdicts
from ...game.clock import MINUTE
from ...game.fights import army_value
from ...game.roles import FIGHTS
from ...game.types import UnitType
from ...traces.journal import Kind
from ..base_manager import BaseManager
from ..messages import (
    CONSTRUCTION,
    PLAN,
    PRODUCTION,
    Cancel,
    ProductionGoal,
    ProductionGoals,
    ScoutAt,
    Stalled,
    UnitsWanted,
)
from ..stance import ARMY, STANCE, AttackOrder, Plays
from .agenda import Agenda, Plan
from .opening_run import OpeningRun


class FollowGamePlan(Rule):
    """Fires the game plan's lines as the planner's own rules, so a trace shows their verdicts."""

    def __init__(self) -> None:
        super().__init__("follow_the_game_plan", (), bool)

    def fire(self, agent: Planner, verdicts: Verdicts) -> bool:  # pyright: ignore[reportIncompatibleMethodOverride]
        if not agent.gameplan:
            return False
        if agent.now < agent.thinks_at:
            verdicts += agent.line_verdicts
            return False
        late = agent.now >= agent.slower_from
        agent.thought_at, agent.thinks_at = agent.now, agent.now + agent.period * (1 + late)
        agent.wake_in(agent.thinks_at - agent.now)
        agent.last_agenda, agent.agenda = agent.agenda, Agenda(agent.census)
        agent.enemy_army_value = army_value(agent.store.army())
        agent.line_verdicts = []
        fired = agent.gameplan.program.fire(agent, agent.line_verdicts)
        verdicts += agent.line_verdicts
        return fired


def has_a_new_agenda(me: Planner) -> bool:
    return me.thought_at == me.now


class Planner(BaseManager):
    """A subclass gives `choose_gameplan` and `gameplan_named`."""

    period = 24
    channels = (STANCE, PLAN)
    slower_from = 6 * MINUTE
    """The frame from which the plan's lines are tried only every second period."""
    workers_a_patch = 2.0
    workers_ahead = 6
    """Made beyond what our bases can use, while the plan is about to expand."""
    most_workers = 68
    safe_above = 1.0
    """The commander's safety from which `safe` holds."""
    danger_below = 0.65
    """The safety under which `in_danger` holds."""
    harmless_army = 300
    """The value of an enemy army under which neither `unsafe` nor `in_danger` holds."""
    dooms_a_site = 320
    """The value of enemies at a place beyond which no static defence is started there.

    Each finished one that covers the builder allows as much again.
    """
    ahead_above = 1.4
    """The commander's strength from which `ahead` holds."""
    invaded_within = 1400
    """Pixels on foot from our front base at which an enemy fighter makes `invaded` hold."""
    attacked_within = 400
    """Pixels from one of our halls at which an enemy fighter makes `under_attack` hold."""
    likely_above = 0.35
    """The probability from which `enemy_threatens` holds."""
    insurance_margin = 240
    """Frames by which each step towards a `by` is started early, for walking and saving up."""
    left_over = 450
    """Minerals in the bank from which the plan's lines may spend beside the opening."""
    handover = 720
    """Frames before the opening's end at which the plan's lines start to book money."""
    floating = 350
    """Minerals in the bank for each further producer that is added at the same time."""
    reminder = 240
    """Frames after which unchanged news is sent again, in case it was lost."""
    enemy_never_shot_up = False
    """In past games."""

    def setup(self) -> None:
        super().setup()
        self.gameplan: Plan | None = None
        self.run: OpeningRun | None = None
        self.agenda = self.last_agenda = Agenda(self.census)
        self.stalled: tuple[UnitType, ...] = ()
        self.units_wanted: tuple[ProductionGoal, ...] = ()
        self.units_wanted_note = self.plan_note = 0
        self.enemy_army_value = 0.0
        self.thought_at, self.thinks_at = -1, 0
        self.line_verdicts: Verdicts = []
        self.line: Rule = self.follow_the_game_plan
        self.evidence: list[int] = []
        """Notes of the beliefs behind the conditions of the line that is being tried."""
        self.line_notes: dict[Rule, int] = {}
        """For each line that is in force, the note that says why."""
        self.remembered: dict[Hashable, tuple[int, ...]] = {}
        """Conditions that have held once, each with its evidence."""
        self._played: list[Plan] = []
        self._sent: dict[object, tuple[object, int]] = {}

    def hear(self, message: Message) -> None:
        match message.content:
            case Stalled(kinds):
                self.stalled = kinds
            case UnitsWanted(goals):
                self.units_wanted, self.units_wanted_note = goals, message.note
        super().hear(message)

    def choose_gameplan(self) -> tuple[Plan, int]:
        """Returns the plan to start with, and the note that says why."""
        raise NotImplementedError

    def gameplan_named(self, name: str) -> Plan:
        raise NotImplementedError

    def may_switch_to(self, plan: Plan) -> bool:
        """A plan that has been left is not taken up again, so no two can take turns."""
        return plan not in self._played

    def explain(self) -> int:
        """Returns the note of why the line being tried is in force, made when it first acts."""
        if (line := self.line) not in self.line_notes:
            fighters = (u.note for u in self.store.units.values() if FIGHTS[u.kind])
            weighed = islice(fighters, 4 if self.stance_note in self.evidence else 0)
            self.because(*self.evidence, *weighed, self.plan_note)
            self.line_notes[line] = self.note(Kind.DECISION, "plan line", line.name)
        return self.line_notes[line]

    @rule()
    def open_the_game(self) -> Action:
        if self.gameplan:
            return False
        self._take_up(*self.choose_gameplan())
        return True

    follow_the_game_plan = FollowGamePlan()

    @rule(has_a_new_agenda)
    def switch_game_plan(self) -> Action:
        if not (plan := self.agenda.switch):
            return False
        self._take_up(plan, self.decide("game plan", plan.name, self.agenda.notes["switch"]))
        self.wake_in(1)
        return True

    @rule(has_a_new_agenda)
    def say_what_to_buy(self) -> Action:
        agenda = self.agenda
        goals: dict[tuple[object, ...], ProductionGoal] = {}
        for goal in agenda.in_order():
            goals.setdefault(goal[:-1], goal)  # Two lines may want the same; the note is last.
        for kind, keep in agenda.most.items():
            if self.census.total(kind) > max(keep, self.census.done(kind)) and kind.is_building:
                self.because(agenda.notes[str(kind)])
                self.inform(CONSTRUCTION, Cancel(kind, keep))
        wants = ProductionGoals(tuple(goals.values()), agenda.gas_workers)
        return self._tell(PRODUCTION, wants, self.plan_note)

    @rule(has_a_new_agenda)
    def direct_the_army(self) -> Action:
        agenda = self.agenda
        order = agenda.attack or AttackOrder.JUDGE
        told = self._tell(ARMY, order, agenda.notes.get("attack", self.plan_note))
        told |= self._tell(ARMY, Plays(tuple(agenda.plays)), *agenda.plays.values())
        if agenda.scout_at:
            told |= self._tell(PLAN, ScoutAt(agenda.scout_at), self.plan_note)
        return told

    rules = (
        open_the_game,
        follow_the_game_plan,
        switch_game_plan,
        say_what_to_buy,
        direct_the_army,
    )

    def _take_up(self, plan: Plan, note: int) -> None:
        self.gameplan, self.plan_note = plan, note
        self._played.append(plan)
        self.line_notes.clear()
        self.thinks_at = 0
        self.run = OpeningRun(self.model, plan.build_order())

    def _tell(self, channel: str, news: object, *notes: int) -> bool:
        last, sent_at = self._sent.get(type(news), (None, 0))
        if news == last and self.now - sent_at < self.reminder:
            return False
        self._sent[type(news)] = news, self.now
        self.because(*notes)
        self.inform(channel, news)
        return True
