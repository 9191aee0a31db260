"""The planner that chooses a game plan from past games, and follows it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...agents.kernel import Action, rule
from ...game.errors import InputError
from ...game.types import Race
from ...gameplans import GamePlan, default_gameplan, load_gameplan, shipped_gameplans
from ...gameplans.plan_numbers import with_numbers
from ...gameplans.simple import simple_gameplan
from ...planning.openings import Opening
from ...planning.records import Candidate, choose, least_played, summarise
from ...planning.records.habits import never_shoots_up
from ...traces.journal import Kind
from ..macro.agenda import Plan
from ..macro.planner import Planner
from .memory import Memory

Option = type[GamePlan] | Opening


def candidates_for(
    race: Race, enemy: Race, given: Sequence[Option] = ()
) -> list[tuple[Candidate, Option]]:
    """Returns those of the given plans and openings, or else the shipped plans, that suit."""
    options = given or shipped_gameplans(race)
    usual = default_gameplan(race, enemy)
    return [
        (Candidate.of(each), each)
        if isinstance(each, Opening)
        else (Candidate(each.opening_name(), each.build_order, each.name, each is usual), each)
        for each in [each for each in options if each.suits(enemy)] or options
    ]


class StrategyPlanner(Planner):
    """Chooses among the user's `gameplans` and `openings`, or else among the shipped plans."""

    gameplan_name = ""
    """A plan to play when the user gives none."""

    def setup(self) -> None:
        super().setup()
        self.memory = self.model.service(Memory)
        self._as_set: dict[Any, type[GamePlan]] = {}
        shipped_gameplans(self.model.race)  # Imported before the first frame's time is counted.

    def gameplan_named(self, name: str) -> type[GamePlan]:
        return load_gameplan(name, self.model.race)

    def may_switch_to(self, plan: Plan) -> bool:
        return super().may_switch_to(self._with_numbers(plan))

    def choose_gameplan(self) -> tuple[type[GamePlan], int]:
        given = self.options()
        options = candidates_for(self.model.race, self.store.enemy_race, given)
        candidates = [candidate for candidate, _ in options]
        self.enemy_never_shot_up = never_shoots_up(self.memory.games)
        if len(given) == 1:
            chosen, reason, notes = candidates[0], "as the user asked", []
        elif self.memory.played:
            options = candidates_for(self.model.race, self.model.announced_enemy_race, given)
            candidates = [candidate for candidate, _ in options]
            chosen, reason, notes = self.memory.played, "as before the restart", []
        else:
            chosen, reason, notes = self._learned(candidates)
        option = next(option for each, option in options if each.name == chosen.name)
        self.memory.played = chosen
        self.model.settings["played"] = {"gameplan" if chosen.gameplan else "opening": chosen.name}
        note = self.decide("game plan", f"{chosen.name}, {reason}", *notes)
        self.decide("opening", f"{chosen.opening.name}, {reason}", note)
        return simple_gameplan(option) if isinstance(option, Opening) else option, note

    def options(self) -> list[Option]:
        """Returns what the user gave for our race. A plan that is broken is passed over."""
        settings, race = self.model.settings, self.model.race
        openings = [settings["opening"]] if settings.get("opening") else settings.get("openings")
        given: list[Option] = [each for each in openings or () if each.race is race]
        for reference in settings.get("gameplans") or filter(
            None, [self.gameplan_name] * (not given)
        ):
            try:
                is_loaded = isinstance(reference, type)
                plan = reference if is_loaded else load_gameplan(reference, race, any_race=True)
            except InputError as error:
                self.model.supervisor.record(self.name, error)
                continue
            given += [plan] * (plan.race is race)
        return given

    @rule()
    def note_the_end_of_the_opening(self) -> Action:
        if self.memory.opening_is_over or not (self.run and self.run.over):
            return False
        self.memory.opening_is_over = True
        return True

    rules = (*Planner.rules, note_the_end_of_the_opening)

    def _take_up(self, plan: Plan, note: int) -> None:
        super()._take_up(self._with_numbers(plan), note)

    def _with_numbers(self, plan: Any) -> type[GamePlan]:
        """Returns the plan with the hierarchy's numbers, the same one each time."""
        if plan not in self._as_set:
            self._as_set[plan] = with_numbers(plan, self.model.organisation.hierarchy.numbers)
        return self._as_set[plan]

    def _learned(self, candidates: list[Candidate]) -> tuple[Candidate, str, list[int]]:
        race, enemy, memory = self.model.race, self.store.enemy_race, self.memory
        if memory.records and self.model.settings.get("collect"):
            chosen = least_played(race, enemy, candidates, summarise(memory.records.everything()))
            return chosen, "the least played, to collect data", []
        options = choose(race, enemy, candidates, memory.games).options
        source = memory.summary if memory.games else f"summaries of games against {enemy}"
        notes = [self.note(Kind.PRIOR, "options", str(each), rule=source) for each in options]
        against = f"after {memory.summary}" if memory.games else "against a stranger"
        return options[0].candidate, f"the best {against}", notes
