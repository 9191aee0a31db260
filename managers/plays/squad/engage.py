"""A squad's engage decision against one enemy cluster: fight or flee, without dithering."""

from __future__ import annotations

from dataclasses import dataclass, replace
from math import dist
from typing import TYPE_CHECKING, NamedTuple

from ....agents.kernel import UnitAgent
from ....beliefs.clusters import Cluster
from ....game.geometry import TILE, Point
from ....game.items import value
from ....game.types import Order
from ....traces.drawings import Circle, Label

if TYPE_CHECKING:
    from .combat_simulation import Prediction
    from .squad import Squad


class Battle(NamedTuple):
    place: Point
    margin: float
    engage: bool

    def __str__(self) -> str:
        verdict = "fights" if self.engage else "falls back"
        return f"{verdict} at {self.place}, expecting a margin of {self.margin:+.2f}"


class Contact(NamedTuple):
    """Some of a squad, near one enemy cluster."""

    members: list[UnitAgent]
    """The nearest to the enemy first."""
    foes: Cluster
    depths: list[float]
    """Pixels by which each member is outside the enemy's range."""
    front: Point
    """Where the nearest enemy is."""

    @property
    def depth(self) -> float:
        return self.depths[0]


@dataclass(frozen=True, slots=True)
class Decision:
    """What a battle's members were last told, and on what odds."""

    engage: bool
    since: int
    note: int
    margin: float
    simulated_at: int
    their_value: float
    fired_at: int
    """When a member last had a shot, or none was in range."""
    going_out: float
    """The margin if defenders leave their place, and are the ones to queue at a choke."""
    noted_at: Point
    """The place that its note names."""


@dataclass(frozen=True)
class EngageRules:
    """Margins run from -1, all ours lost for nothing, to 1."""

    simulate_every: int = 24
    """Frames between simulations of a close battle. A rout or a stand-off gets fewer."""
    commitment: int = 48
    """Frames for which a decision stands, unless the battle turns into a rout."""
    another_battle: int = 16 * TILE
    """Pixels that the front moves before a decision that stands is noted afresh."""
    rout_margin: float = -0.5
    home_bonus: float = 0.15
    """Taken off the margin that it needs, when the enemy is in the base that it defends."""
    militia: int = 3
    militia_bonus: float = 1.0
    """Taken off it too when so many workers have joined that fight, so that they are not alone."""
    cost_of_turning: float = 0.2
    """Taken off it when the enemy has us in range and can follow."""
    cost_of_the_slow: float = 1.0
    """Taken off it, times the share of our value that is too slow to get away."""
    flyers_premium: float = 0.3
    """Added for flyers against walkers and static defence, which cannot make them fight."""

    def decide(self, me: Squad, contact: Contact, holding: bool, at_home: bool) -> Decision:
        known = [d for unit in contact.members if (d := me.decisions.get(unit.unit_id))]
        engaged = 2 * sum(each.engage for each in known) > len(known)
        last = next((each for each in known if each.engage == engaged), None)
        if last is None or self._is_stale(last, me.now, contact, at_home):
            last = self._simulate(me, contact, last, holding, at_home)
        me.because(last.note)
        me.next_decisions.update(dict.fromkeys((unit.unit_id for unit in contact.members), last))
        return last

    def _simulate(
        self, me: Squad, contact: Contact, last: Decision | None, holding: bool, at_home: bool
    ) -> Decision:
        foes, front, now = contact.foes, contact.front, me.now
        prediction = me.simulation.predict(me, foes, holding)
        # One simulation is noisy, and a fight is not lost in half a second.
        margin = prediction.margin
        if last and foes.value < 1.3 * last.their_value:
            margin = (margin + last.margin) / 2
        going_out = margin
        if holding and margin > me.battle_rules.sally_margin:
            going_out = me.simulation.predict(me, foes, holding, goes_out=True).margin
        bar = self._bar(me, contact, bool(last and last.engage), at_home)
        engage = margin > bar
        if me.watched:
            colour = "green" if engage else "red"
            label = Label(front, Battle(front, margin, engage))
            me.draw("combat simulation", Circle(front, 3 * TILE, colour), label)
            me.plot("margin", margin)
        if last:
            committed = now - last.since < self.commitment and margin > self.rout_margin
            if engage == last.engage or committed:
                firing = any(u.status.cooldown or u.status.air_cooldown for u in contact.members)
                fired_at = now if firing or contact.depth > 0 else last.fired_at
                news = {"margin": margin, "simulated_at": now, "fired_at": fired_at}
                last = replace(last, their_value=foes.value, going_out=going_out, **news)
                if engage != last.engage or dist(last.noted_at, front) < self.another_battle:
                    return last
                note = _note(me, contact, Battle(front, round(margin, 2), engage), prediction, bar)
                return replace(last, note=note, noted_at=front)
        note = _note(me, contact, Battle(front, round(margin, 2), engage), prediction, bar)
        return Decision(engage, now, note, margin, now, foes.value, now, going_out, front)

    def _bar(self, me: Squad, contact: Contact, engaged: bool, at_home: bool) -> float:
        """Returns the margin that fighting needs."""
        foes = contact.foes
        bar = me.disengage_below if engaged else me.engage_above
        if foes.is_mobile and contact.depth < TILE:
            bar -= self.cost_of_turning * engaged
        if foes.is_mobile and contact.depth < 3 * TILE and not me.flies:
            walkers = [unit for unit in contact.members if unit.status.transport < 0]
            slow = (u for u in walkers if me.speed_of(u) < 0.6 * foes.least_speed)
            whole = sum(value(unit.kind) for unit in contact.members)
            bar -= self.cost_of_the_slow * sum(value(unit.kind) for unit in slow) / (whole or 1)
        bar += self.flyers_premium * (me.flies and not at_home and not foes.flies)
        if at_home and self._workers_are_fighting(me, contact):
            bar -= self.militia_bonus
        return bar - me.recklessness() - self.home_bonus * at_home

    def _workers_are_fighting(self, me: Squad, contact: Contact) -> bool:
        near = me.model.senses.own_near(contact.front, 4 * TILE)
        fighting = (Order.ATTACK_UNIT, Order.ATTACK_MOVE)
        return sum(body.kind.is_worker and body.order in fighting for body in near) >= self.militia

    def _is_stale(self, last: Decision, now: int, contact: Contact, at_home: bool) -> bool:
        if abs(contact.foes.value - last.their_value) > 0.3 * last.their_value:
            return now - last.simulated_at >= self.simulate_every // 3
        settled = abs(last.margin) > 0.6 or (contact.depth > 3 * TILE and not last.engage)
        settled &= last.engage or not at_home
        slower = 1 if not settled else 5 if contact.depth > 5 * TILE else 3
        return now - last.simulated_at >= self.simulate_every * slower


def _note(me: Squad, contact: Contact, battle: Battle, prediction: Prediction, bar: float) -> int:
    """Notes an engage decision, with its sums and the enemies that weigh most."""
    evidence = sorted(contact.foes.units, key=lambda unit: -value(unit.kind))[:6]
    return me.decide(
        "battle",
        battle,
        me.calculation("{}", prediction),
        me.calculation("the margin is {:+.2f}, and fighting needs {:+.2f}", battle.margin, bar),
        *(unit.note for unit in evidence),
    )
