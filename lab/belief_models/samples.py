"""What one recording has to teach: the evidence at each moment, beside the truth."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...beliefs.estimates import economy
from ...beliefs.estimates.estimates import Evidence
from ...beliefs.estimates.guesses import Guesses
from ...beliefs.estimates.hypotheses import MISFITS, misfits_of, weigh
from ...beliefs.estimates.library import Library, kinds_of
from ...beliefs.estimates.network import Floats
from ...beliefs.estimates.road import Places
from ...beliefs.layers import Layer
from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.roles import base_type
from ...game.slices import at_once
from ...game.truth import Truth
from ...game.types import UNIT_TYPES
from ..scoring import MOBILE
from .courses import Course, TrueCourse
from .libraries import recorded, simulated
from .replays import Replay

PERIOD = 360
USUAL_TRUST = np.full((2, len(MISFITS)), 0.5)
"""What evidence is gathered with, and what the fit is drawn towards."""
_INCOME_WINDOW = 720


class Moment(NamedTuple):
    evidence: Evidence
    alive: Floats
    """[kind]: the true number."""
    economy: Floats
    """The true workers, sum mined and income a minute."""


class Hidden(NamedTuple):
    """Rows for hidden units. `truth` is NaN for one that is dead."""

    guesses: Guesses
    truth: Places
    mobile: np.ndarray


class Game(NamedTuple):
    name: str
    opponent: str
    course: Course
    builds: np.ndarray
    """Whether it was each of `WEIGHED`."""
    hypothesis: Library | None
    moments: list[Moment]
    hidden: list[Hidden]
    sparring: bool = False

    @property
    def voice(self) -> str:
        """Games of one voice share their say in a fit. All arena opponents are of our making."""
        return "arena" if self.sparring else self.opponent


def gather(path: Path) -> Game:
    replay = Replay(path, layers=[layer for layer in Layer if layer is not Layer.ESTIMATES])
    estimates, known = replay.store.estimates, replay.store.knowledge
    course = TrueCourse(known.terrain, known.home)
    moments, hidden, mined = [], [], {}
    for truth in replay.truths():
        course.add(truth)
        player, frame = truth.enemy_player[0], course.length
        mined[frame] = int(player["gathered_minerals"]) - 50 + int(player["gathered_gas"])
        if frame % PERIOD or not frame or course.race not in PLAYABLE_RACES:
            continue
        seen, books, approach, _ = evidence = at_once(estimates.evidence(course.race))
        before = max(frame - _INCOME_WINDOW, 0)
        income = (mined[frame] - mined.get(before, 0)) / (frame - before) * 1440
        figures = np.array([course.economy[-1][1], mined[frame], income])
        moments.append(Moment(evidence, _alive(truth, course), figures))
        library = simulated(course.race)
        misfits = misfits_of(library, seen, books, approach.first_attack)
        run = at_once(
            economy.run(books, weigh(library, library.prior, misfits, USUAL_TRUST, frame))
        )
        if guesses := estimates.whereabouts.guesser.guess(estimates.start, run, 0, frame + 1):
            rows = {row[0]: row for row in truth.enemy_units[["id", "type", "x", "y"]].tolist()}
            found = [rows.get(unit.id) for unit in guesses.units]
            places = np.array([complex(*row[2:]) if row else np.nan for row in found], complex)
            mobile = np.array([bool(row) and row[1] in MOBILE for row in found])
            hidden.append(Hidden(guesses._replace(units=[]), places, mobile))
    if not moments:
        raise InputError(f"{path}: too short to learn from, or its enemy has no base")
    plain = Course(course.race)
    vars(plain).update({name: getattr(course, name) for name in vars(plain)})
    hypothesis = recorded(plain, moments[-1].evidence.seen.walk)
    return Game(
        path.name,
        replay.opponent,
        plain,
        np.array(list(plain.builds().values())),
        hypothesis,
        moments,
        hidden,
        replay.sparring,
    )


def _alive(truth: Truth, course: Course) -> Floats:
    index, rows = kinds_of(course.race).index, truth.enemy_units
    kinds = (base_type(UNIT_TYPES[kind]) for kind in rows["type"][rows["completed"]].tolist())
    found = [index[kind] for kind in kinds if kind in index]
    return np.bincount(np.array(found, np.intp), minlength=len(index)).astype(float)
