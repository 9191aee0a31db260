"""Each kind of danger: when it could be here, and how likely it is that the enemy has it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...game.clock import MINUTE, clock
from ...game.economy import NEVER
from ...game.items import Item, item
from ...game.tech_tree import prerequisites
from ...game.types import Race
from ...game.types import TechType as T
from ...game.types import UnitType as U
from ...game.types import UpgradeType as Up
from ..knowledge import Knowledge
from ..subjects import Clue
from .hypotheses import Posterior
from .library import NOT_AT_ALL, kinds_of
from .network import Floats, logit
from .observations import Observations

_BEARERS: dict[str, tuple[U | tuple[U, T | Up], ...]] = {
    "rush": (U.ZERGLING, U.MARINE, U.ZEALOT),
    "cloak": (
        U.DARK_TEMPLAR, U.ARBITER, U.LURKER,
        (U.WRAITH, T.CLOAKING_FIELD), (U.GHOST, T.PERSONNEL_CLOAKING),
    ),
    "air": (U.MUTALISK, U.WRAITH, U.VALKYRIE, U.BATTLECRUISER, U.CORSAIR, U.SCOUT, U.CARRIER),
    "drop": (U.DROPSHIP, U.SHUTTLE, (U.OVERLORD, Up.VENTRAL_SACS)),
    "siege": ((U.SIEGE_TANK, T.TANK_SIEGE_MODE), U.REAVER, U.GUARDIAN),
    "splash": (
        U.FIREBAT, (U.SIEGE_TANK, T.TANK_SIEGE_MODE), (U.HIGH_TEMPLAR, T.PSIONIC_STORM), U.ARCHON,
        U.REAVER, U.LURKER,
    ),
}  # fmt: skip
THREATS: dict[str, list[list[Item]]] = {
    name: [list(map(item, each if isinstance(each, tuple) else (each,))) for each in bearers]
    for name, bearers in _BEARERS.items()
}
"""Each threat's bearers: a unit, and the research that it needs."""
TECH_THREATS = tuple(THREATS)[1:]
"""A rush is a build, and has the probability of one."""
UNDER_WAY = MINUTE
"""The enemy has a threat if all of a bearer has been started within this long from now."""
_MADE_IN, _NOTICED_IN = MINUTE, 2 * MINUTE
"""From a bearer's start until it can be met, and the mean wait after that; guessed."""
_UNUSED = 0.1
"""The chance that a bearer's tech was bought for something else, which no hypothesis may show."""
_CLUES = {"cloak": Clue.CLOAKED_ATTACKER, "drop": Clue.TRANSPORT}


class Threat(NamedTuple):
    name: str
    earliest: int
    """The frame by which it could be at our base. `NEVER` if the race has none."""
    probability: float
    """That the enemy has it, or starts it within a minute. For a rush, that it opened with one."""
    note: int = 0

    def __str__(self) -> str:
        if self.earliest >= NEVER:
            return f"no {self.name} threat"
        likely = f"{self.probability:.0%} likely"
        return f"the {self.name} threat is {likely}, and could be here by {clock(self.earliest)}"


class Signs(NamedTuple):
    """What has been seen of one threat."""

    shown: bool
    suspected: bool
    progress: float
    """The most that is known of any bearer's tech, as a share of its price."""
    because: tuple[int, ...]


def signs_of(name: str, known: Knowledge, race: Race) -> Signs:
    shown = suspected = False
    progress, because = 0.0, []
    for parts in THREATS[name]:
        if parts[0].race is race:
            facts = [known.facts.get(part) for part in parts]
            suspected |= all(facts)
            shown |= all(fact and fact.certain for fact in facts)
            steps = [each for each in {*prerequisites(parts[-1]), *parts} if each.gas]
            found = sorted((f.note, e.gas) for e in steps if (f := known.facts.get(e)))
            progress = max(
                progress, sum(gas for _, gas in found) / max(sum(e.gas for e in steps), 1)
            )
            because += [note for note, _ in found]
    if name in _CLUES and (clue := known.facts.get(_CLUES[name])):
        shown, suspected = shown or clue.certain, True
        because.append(clue.note)
    return Signs(shown, suspected, progress, tuple(dict.fromkeys(because)))


@cache
def _steps_to(race: Race) -> NDArray[np.bool_]:
    """Returns [tech threat][kind]: whether it is a building, bought with gas, that leads there."""
    kinds = [item(kind) for kind in kinds_of(race).all]
    needs = [
        {need for parts in THREATS[name] for part in parts for need in prerequisites(part)}
        for name in TECH_THREATS
    ]
    return np.array([[each.gas > 0 and each in steps for each in kinds] for steps in needs])


def _chances_on_schedule(posterior: Posterior, seen: Observations) -> Floats:
    """Returns each tech threat's chance, had the hypotheses begun its tech when the enemy did.

    A spire that is earlier than in any of them still leads to mutalisks as soon as theirs do.
    """
    library, (kind, _, by) = posterior.library, seen.dated[seen.dated[:, 1] == 0].T
    starts, steps = library.starts[:, kind, 0, None], _steps_to(seen.race)[:, kind].T
    late = ((starts - by[:, None]) * steps).max(axis=1, initial=0)
    weights = posterior.weights[:, None] * ~((starts == NOT_AT_ALL) & steps).any(axis=1)
    has = (library.threats < NOT_AT_ALL) & (library.threats - late < seen.now + UNDER_WAY)
    hidden = np.where(has, _unnoticed(library.threats - late, seen), 1)
    total = (weights * (hidden + _UNUSED * (1 - hidden))).sum(axis=0)
    return (weights * hidden * has).sum(axis=0) / (total + 1e-9)


def _unnoticed(started: Floats, seen: Observations) -> Floats:
    """Returns the chance that we have met no bearer that was started then, with its army met."""
    in_touch = (seen.tallies.newest * kinds_of(seen.race).is_army).max()
    return np.exp(-(in_touch - _MADE_IN - started).clip(0) / _NOTICED_IN)


def threat_cues(posterior: Posterior, seen: Observations, signs: list[Signs]) -> Floats:
    """Returns [tech threat][cue]."""
    started = posterior.library.threats.astype(float)
    has = started < seen.now + UNDER_WAY
    hidden = posterior.prior @ (has * _unnoticed(started, seen))
    usual = hidden / (hidden + posterior.prior @ ~has + 1e-9)
    odds = logit(_chances_on_schedule(posterior, seen)), logit(usual)
    return np.column_stack([*odds, [(sign.suspected, sign.progress) for sign in signs]])


def threat_baseline(cues: Floats) -> tuple[Floats, Floats]:
    """Returns the hypotheses' own log odds, and the fitted model's say in them: [threat][1].

    Recorded games seldom show a threat's tech without its units, so the more of the tech we have
    seen, the less say the model has.
    """
    return cues[:, :1], 1 - cues[:, -1:] ** 2
