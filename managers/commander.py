"""The top of the hierarchy: decides whether to attack, and tells everyone how the war stands."""

from __future__ import annotations

from collections import Counter

from ..agents.kernel import Action, Message, rule
from ..game.clock import MINUTE
from ..game.types import UnitType
from .army.picture import FIGHTS, Picture
from .army.strength import strength_ratio
from .messages import OUTLOOK, PLAN, AttackAt, Outlook
from .office import Office

FULL_SUPPLY = 376
LOPSIDED = 2.0


class Commander(Office):
    period = 48
    channels = (PLAN,)
    attack_above = 1.3
    """How much stronger than the enemy's army and defences we must believe ours to set out."""
    retreat_below = 0.9
    patience = 1.0
    """Minutes of stalemate before it starts to accept worse odds."""
    least_supply = 8
    """Of the army, as players count it, before it leaves home."""

    def setup(self) -> None:
        super().setup()
        self._even_since, self._most_workers = self.now, 0

    def hear(self, message: Message) -> None:
        if isinstance(message.content, AttackAt):
            self.least_supply = message.content.supply
        super().hear(message)

    @rule(every=48)
    def weigh_the_armies(self) -> Action:
        store, levels = self.store, self.model.senses.levels
        ours: Counter[UnitType] = Counter()
        defences: Counter[UnitType] = Counter()
        front = self.holdings.front_base
        for body in self.model.senses.own.values():
            if FIGHTS[body.kind] and body.completed:
                if not body.kind.is_building:
                    ours[body.kind] += 1
                elif self.terrain.base_at(body.position) is front:
                    defences[body.kind] += 1
        theirs = {kind: count for kind, count in store.army().items() if FIGHTS[kind]}
        forts = Picture.of(self).strongest_forts()
        strength = strength_ratio(ours, levels, theirs | forts, store.levels)
        safety = strength_ratio(ours + defences, levels, theirs, store.levels)
        supply = sum(kind.supply * count for kind, count in ours.items()) / 2
        impatience = self._impatience(strength)
        if self.outlook.attack:
            attack = (
                strength > self.retreat_below - impatience
                or self.ledger.supply_used > FULL_SUPPLY - 60
            )
        else:
            attack = strength > self.attack_above - impatience and supply >= self.least_supply
        attack = supply > 0 and (attack or self.ledger.supply_used > FULL_SUPPLY)
        outlook = Outlook(
            attack, round(strength, 1), round(safety, 1), self._out_of_reach(), impatience
        )
        if outlook.attack != self.outlook.attack:
            evidence = (unit.note for unit in store.units.values() if FIGHTS[unit.kind])
            self.outlook_note = self.decide("stance", outlook, *list(evidence)[:8])
        if outlook == self.outlook and self.model.post.lossless and self.now % 480 >= self.period:
            return False
        self.outlook = outlook
        self.because(self.outlook_note)
        self.inform(OUTLOOK, outlook)
        return True

    def _impatience(self, strength: float) -> float:
        """Even armies that only trade, on an economy that has stopped growing, decide nothing."""
        workers = self.census.done(self.model.basics.worker)
        if workers > self._most_workers or not 1 / LOPSIDED < strength < LOPSIDED:
            self._even_since, self._most_workers = self.now, max(workers, self._most_workers)
        minutes = (self.now - self._even_since) / MINUTE - self.patience
        return round(min(max(minutes / 4, 0), 0.7), 1)

    def _out_of_reach(self) -> bool:
        """Also when we have looked at every start and know of no building: flyers search best."""
        home, store = self.holdings.home.centre, self.store

        def walkable(place: tuple[int, int]) -> bool:
            return self.terrain.blockers_between(home, place) is not None

        if buildings := store.buildings():
            return not any(not b.last.lifted and walkable(b.position) for b in buildings)
        starts = [store.enemy_start] if store.enemy_start else store.possible_starts
        unseen = [base for base in starts if store.last_seen.item(base.tile) < 0]
        return not any(walkable(base.centre) for base in unseen)

    rules = (weigh_the_armies,)
