"""The hydralisk: it kites in the open, and keeps its aim, since its gun is quick."""

from __future__ import annotations

from ....game.geometry import TILE
from ...jobs import DefendBox
from ...kernel import Action, Behaviour
from ...micro.focus import Focus
from ...micro.guards import is_in_danger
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


class ShakeOffTheGuns(Behaviour):
    """Steps out of the range of static defence that aims at it, which then picks another."""

    guards = (is_in_danger,)
    volleys: float = 2.2
    """It leaves once so many would kill it."""
    farthest: int = 120
    """Pixels inside a gun's range from which it would not get out alive."""

    def act(self, me: Fighter) -> Action:
        guns = [
            (duel.threat_reach - gap, seen, duel)
            for gap, seen, duel in (*me.foes, *me.in_fog)
            if seen.kind.is_building and seen.completed and gap <= duel.threat_reach + 4
        ]
        aiming = [gun for gun in guns if gun[1].order_target == me.unit_id]
        is_waiting = type(me.job) is DefendBox and me.job.leash == 0
        if not guns or not (is_waiting or aiming):
            return None
        depth, seen, _ = max(aiming or guns, key=lambda gun: gun[0])
        volley = sum(duel.blow for _, _, duel in aiming)
        if not is_waiting and (depth > self.farthest or me.body.hp > self.volleys * volley):
            return None
        me.wake_in(me.combat_period)
        me.because(me.beliefs.note_of(seen.id))
        return me.step_away_from(seen.position)


class Hydralisk(Fighter):
    rules = (reflexes, ShakeOffTheGuns(), fight_with(KiteInTheOpen()), obey)
    focus = Focus(steady_aim=3.0, fixed_frames=20)
