"""An opening beside a scenario, moment by moment."""

from typing import NamedTuple

from ...game.clock import MINUTE
from ...game.fights import Fighter, Side, estimate_fight
from ...game.items import Item
from ...game.stats import NO_UPGRADES
from ...game.types import TechType, UnitType, UpgradeType
from ..openings import Opening
from ..openings.builds import played_out
from .judge import DETECTION
from .scenarios import Scenario

TECH_WEIGHT = 0.15
"""Of a thousand minerals and gas in tech, when an opening is held against a scenario."""
_FRONT, _SPACING, _RANK = 200, 32, 8


class Moment(NamedTuple):
    frame: int
    ours: dict[UnitType, int]
    theirs: dict[UnitType, int]
    """In the likeliest threat."""
    margin: float
    """Of the estimated fight: from -1, if we would lose everything and kill nothing, to 1."""
    income: int
    """A minute."""
    tech: int
    """Minerals and gas in finished tech."""


def compare(opening: Opening, scenario: Scenario) -> tuple[float, list[Moment]]:
    """The fitness, and the moments at which the enemy has an army."""
    judge = scenario.judge(opening.race, TECH_WEIGHT)
    build = played_out(opening, judge.frames[-1])
    verdict = judge.assess(build)
    likeliest = max(range(len(scenario.threats)), key=lambda at: scenario.threats[at].chance)
    moments = []
    for at, frame in enumerate(judge.frames):
        if theirs := scenario.threats[likeliest].army_at(frame):
            ours = judge.army_at(build, at)
            done = [each.item for each in build if each.start + each.item.frames <= frame]
            margin = estimate_fight(_side(ours, done, -1), _side(theirs, [], 1)).margin
            income, tech = round(verdict.income[at] * MINUTE), round(verdict.tech[at])
            moments.append(Moment(frame, ours, theirs, margin, income, tech))
    return verdict.fitness, moments


def _side(army: dict[UnitType, int], finished: list[Item], facing: int) -> Side:
    """In ranks, on open ground."""
    techs = [each.kind for each in finished if isinstance(each.kind, TechType)]
    levels = list(NO_UPGRADES)
    for each in finished:
        if isinstance(each.kind, UpgradeType):
            levels[each.kind] = each.level
    kinds = [kind for kind, number in army.items() for _ in range(number)]
    if TechType.TANK_SIEGE_MODE in techs:
        kinds = [UnitType.SIEGED_TANK if kind is UnitType.SIEGE_TANK else kind for kind in kinds]
    marines = army.get(UnitType.MARINE, 0)
    fighters = []
    for at, kind in enumerate(sorted(kinds, key=lambda kind: not kind.is_building)):
        x, y = facing * (_FRONT + _SPACING * (at // _RANK)), _SPACING * (at % _RANK)
        fighter = Fighter.unhurt(kind, x, y)._replace(cloaked=kind.always_cloaked)
        if kind is UnitType.BUNKER:
            fighter = fighter._replace(loaded=min(marines, 4))
            marines -= min(marines, 4)
        elif kind is UnitType.MARINE and (marines := marines - 1) < 0:
            continue
        fighters.append(fighter._replace(burrowed=kind is UnitType.LURKER))
    detects = any(each.unit in DETECTION for each in finished)
    return Side(fighters, levels, techs, detects)
