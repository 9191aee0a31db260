"""The hydralisk: it kites in the open, and keeps its aim, since its gun is quick."""

from __future__ import annotations

from ....game.geometry import TILE
from ...kernel import Action
from ...micro.focus import Focus
from ...micro.kite import Kite
from ..fighter import Fighter, fight_with, obey, reflexes


class KiteInTheOpen(Kite):
    """Stands and shoots under static defence, which would hit it all through its steps back."""

    covered_within: int = TILE
    """Pixels beyond a building's range that count as under its fire."""

    def act(self, me: Fighter) -> Action:
        is_covered = any(
            seen.kind.is_building and seen.completed and duel.threat
            for gap, seen, duel in (*me.foes, *me.in_fog)
            if gap < duel.threat_reach + self.covered_within
        )
        return None if is_covered and me.body.health >= self.hurt_below else super().act(me)


class Hydralisk(Fighter):
    rules = (reflexes, fight_with(KiteInTheOpen()), obey)
    focus = Focus(steady_aim=3.0, fixed_frames=20)
