"""What medics restore in a step of the simulation."""

import numpy as np

from .arrays import ONE, TINY, Floats
from .roster import Roster
from .tuning import Tuning

HP_PER_FRAME = 200 / 256
HP_PER_MEDIC = 200
"""From 100 energy."""


class Medics:
    def __init__(self, roster: Roster, tuning: Tuning) -> None:
        self._roster, self._tuning = roster, tuning
        self._left = roster.on_side.dot(roster.numbers.heals * roster.weight) * HP_PER_MEDIC

    def healing(self, life: Floats, loss: Floats, power: Floats, frames: float) -> Floats:
        """The life that each body gets back. A patient who dies quickly gets little."""
        roster, tuning = self._roster, self._tuning
        lasts = np.minimum(life / (loss + TINY), ONE) * frames
        most = lasts * lasts / (lasts + tuning.medic_delay) * (HP_PER_FRAME * tuning.patience)
        wanted = (
            np.minimum((ONE - life + loss) * roster.health, most) * roster.numbers.can_be_healed
        )
        need = roster.on_side.dot(wanted * roster.weight)
        medics = roster.on_side.dot(roster.numbers.heals * power)
        given = np.minimum(
            np.minimum(need, self._left), medics * (HP_PER_FRAME * tuning.healing * frames)
        )
        self._left -= given
        return wanted / roster.health * (given / (need + TINY)).dot(roster.on_side)
