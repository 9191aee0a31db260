"""The dark templar: it fights freely while unseen, and leaves when it is detected."""

from __future__ import annotations

from ...kernel import Action, Behaviour
from ...micro.focus import Focus
from ...micro.guards import is_in_danger
from ...micro.retreat import fall_back
from ...micro.unstick import GiveUpTheUnreachable
from ..fighter import Fighter, attack, follow_into_the_fog, obey, reflexes


class AvoidDetection(Behaviour):
    """Steps out of a detector's sight, unless it has friends at hand to fight beside."""

    guards = (is_in_danger,)
    detection: int = 8 * 32
    """Pixels from a detecting building that it keeps. Against a flyer, it waits to be hit."""
    company: int = 4

    def act(self, me: DarkTemplar) -> Action:
        seen = me.now - me.beliefs.hurt_at < 48 or any(
            foe.kind.is_detector and foe.kind.is_building and foe.completed and gap < self.detection
            for gap, foe, _ in me.foes + me.in_fog
        )
        if not seen or len(me.model.senses.own_near(me.position, 6 * 32)) > self.company:
            return None
        return me.evade(64, me.model.home.centre)


class DarkTemplar(Fighter):
    rules = (
        *(reflexes, fall_back, AvoidDetection(), GiveUpTheUnreachable()),
        *(attack, follow_into_the_fog, obey),
    )
    focus = Focus(unfinished=1.0, self_defence=24)
    wades_in = False
