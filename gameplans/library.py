"""The shipped game plans, and finding one by its name or its file."""

from __future__ import annotations

import ast
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from ..agents.hierarchy_files import user_code
from ..game.errors import InputError
from ..game.ids import PLAYABLE_RACES, Race
from ..game.names import Names
from ..game.text_files import read_text
from .directing import Switch
from .plan import GamePlan

SIZE_LIMIT = 200_000
_FILE = re.compile(r"(?P<path>.+\.py)\s*(?::\s*(?P<name>\w+))?", re.IGNORECASE | re.DOTALL)


@cache
def shipped_gameplans(race: Race) -> tuple[type[GamePlan], ...]:
    """Returns the plans in that race's folder, by file name."""
    package = import_module(f"{__package__}.{race}")
    modules = [
        import_module(f"{package.__name__}.{m.name}") for m in iter_modules(package.__path__)
    ]
    return tuple(
        each
        for module in modules
        for each in vars(module).values()
        if _is_a_plan(each) and each.__module__ == module.__name__ and each.rules
    )


def default_gameplan(race: Race, enemy: Race) -> type[GamePlan]:
    """Returns the plan that is played against a stranger of that race."""
    defaults = import_module(f"{__package__}.{race}").DEFAULTS
    return _by_name((race,))[defaults[enemy if enemy in PLAYABLE_RACES else Race.RANDOM]]


def load_gameplan(
    name_or_path: str | Path, race: Race | None = None, *, any_race: bool = False
) -> type[GamePlan]:
    """Returns a shipped plan, the last plan in a file, or the one that `file.py:Name` names.

    `race`, if given, is the one that will play it. Raises InputError, naming the file and line.
    With `any_race`, that race's plans are only tried first, which saves importing the others.
    """
    text = str(name_or_path).strip()
    if found := _FILE.fullmatch(text):
        plan = _from_file(Path(found["path"]), found["name"])
    elif Path(text).name != text or Path(text).suffix:
        raise InputError(f"{text}: a game plan's file is Python, and its name ends in .py")
    else:
        races = (race,) if race is not None and race in PLAYABLE_RACES else PLAYABLE_RACES
        plan = _by_name(races).get(text) or _by_name(PLAYABLE_RACES).get(text)
        plan = plan or _by_name(races)[text]
    if race in PLAYABLE_RACES and plan.race is not race and not any_race:
        raise InputError(f"the game plan {plan.name!r} is for {plan.race}, not {race}")
    return plan


def file_of(name_or_path: str | Path) -> Path | None:
    """Returns the file that such a reference names, or None for a shipped plan's name."""
    found = _FILE.fullmatch(str(name_or_path).strip())
    return Path(found["path"]) if found else None


def check(plan: type[GamePlan]) -> None:
    """Raises InputError at a line that names another race's unit, or a plan that is not there."""
    for line in plan.lines():
        try:
            for each in line.items:
                if each.race is not plan.race:
                    raise InputError(f"{each} is for {each.race}, not {plan.race}")
            if not isinstance(line, Switch):
                continue
            if isinstance(line.target, str):
                _by_name((plan.race,))[line.target]
            elif getattr(line.target, "race", None) is not plan.race:
                raise InputError(f"{line.target.name} is not a {plan.race} plan")
        except InputError as error:
            raise InputError(f"{line.place[0]}: line {line.place[1]}: {error}") from None


@cache
def _by_name(races: tuple[Race, ...]) -> Names[type[GamePlan]]:
    return Names("game plan", {p.name: p for race in races for p in shipped_gameplans(race)})


def _is_a_plan(thing: object) -> bool:
    return isinstance(thing, type) and issubclass(thing, GamePlan) and hasattr(thing, "race")


def _from_file(path: Path, name: str | None) -> type[GamePlan]:
    try:
        tree = ast.parse(read_text(path, SIZE_LIMIT))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line = getattr(error, "lineno", None) or 1
        raise InputError(f"{path}: line {line}: {getattr(error, 'msg', error)}") from None
    classes = {node.name: node for node in tree.body if isinstance(node, ast.ClassDef)}
    plans = {}
    for class_name, node in classes.items():
        if _is_a_plan(plan := user_code.load(f"{path.absolute()}:{class_name}")):
            _check_opening(plan, path, node)
            check(plan)
            plans[class_name] = plan
    if not plans:
        raise InputError(f"{path}: holds no game plan, such as `class MyPlan(ProtossPlan):`")
    return Names(f"game plan in {path}", plans)[name] if name else [*plans.values()][-1]


def _check_opening(plan: type[GamePlan], path: Path, node: ast.ClassDef) -> None:
    try:
        if not isinstance(plan.opening, str) and not hasattr(plan.opening, "steps"):
            raise InputError("the opening is a name or steps, in quotes")
        plan.build_order()
    except InputError as error:
        texts = (n for n in ast.walk(node) if isinstance(n, ast.Constant))
        line = next((n.lineno for n in texts if n.value == plan.opening), node.lineno)
        step = re.match(r"opening, line (\d+): ", str(error))
        cause = str(error)[step.end() :] if step else error
        raise InputError(
            f"{path}: line {line + (int(step[1]) - 1 if step else 0)}: {cause}"
        ) from None
