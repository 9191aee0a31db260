"""The top of the hierarchy: decides whether to attack, and tells everyone how the war stands."""

from __future__ import annotations

from collections import Counter

from ..agents.kernel import Action, Message, rule
from ..beliefs.clusters import EnemyClusters, fighters_of
from ..game.clock import MINUTE, SECOND
from ..game.fights import shortfall, strength_ratio
from ..game.fights.combat import Army
from ..game.roles import ARMY_TYPES, BUNKER_ROOM, FIGHTS, GARRISONS, GUN_SEEDS, base_type
from ..game.types import UnitType
from .base_manager import BaseManager
from .plays.attack import unexplored_starts
from .stance import ARMY, STANCE, AttackOrder, Stance
from .techs import our_techs, their_techs


class Commander(BaseManager):
    period = 72
    channels = (ARMY,)
    attack_above = 1.25
    """How much stronger than the enemy's army and defences we must believe ours to set out."""
    retreat_below = 0.9
    walkover_above = 4.0
    """The strength at which it sets out before the game plan's time."""
    all_in_above = 0.55
    """The strength to attack and to stay out, when the game plan says to go."""
    all_in_boldness = 0.1
    """By how much that lowers the margin that each fight must promise."""
    regroup_frames = 20 * SECOND
    """The least time at home after a retreat."""
    patience = 1.0
    """Minutes of stalemate before it starts to accept worse odds."""
    middle_game = 13.0
    """The minute until which even armies are no stalemate."""
    least_supply = 8
    """Of the army, as players count it, before it leaves home."""
    full_supply = 188
    """The supply from which it attacks whatever the odds. It stays out until 30 below that."""
    large_supply = 90
    """The supply from which one unit matters so little that it weighs the armies half as often."""
    fear_when_attacking = 0.25
    """How high a guess it takes of the unseen army, from 0, the best guess, to 1."""
    fear_at_home = 0.6
    static_defence_share = 0.4
    """How much their static defence counts. An army that cannot break it can still shut them in."""

    def setup(self) -> None:
        super().setup()
        self.attack_order, self._order_note = AttackOrder.JUDGE, 0
        self._even_since, self._most_workers = self.now, 0
        self._retreated_at = -self.regroup_frames

    def hear(self, message: Message) -> None:
        match message.content:
            case AttackOrder() as order:
                if order is not self.attack_order:
                    self.hurry("weigh_the_armies")
                self.attack_order, self._order_note = order, message.note
        super().hear(message)

    @rule(every=72)
    def weigh_the_armies(self) -> Action:
        store = self.store
        if self.ledger.supply_used > 2 * self.large_supply:
            self.rules_due["weigh_the_armies"] += self.period
        ours, coming, defences = self._our_forces()
        guns = EnemyClusters.of(self).strongest_static_defence()
        expected = fighters_of(store, self.fear_when_attacking)
        expected |= {kind: self.static_defence_share * count for kind, count in guns.items()}
        feared = fighters_of(store, self.fear_at_home)
        walkers = {kind: count for kind, count in feared.items() if not kind.flies}
        strength = self._ratio(ours, expected)
        impatience = self._impatience(strength)
        attack, bar = self._should_attack(ours, strength, impatience)
        safety = self._ratio(ours + coming + defences, feared)
        lacking = 0.0
        if defences or safety < 1:
            lacking = shortfall(ours + coming, walkers, self._ratio(ours + coming, walkers))
        striking = self.attack_order is AttackOrder.STRIKE
        stance = Stance(
            attack,
            round(strength, 1),
            round(safety, 1),
            self._is_out_of_reach(),
            impatience + self.all_in_boldness * (striking or self.attack_order is AttackOrder.GO),
            int(round(lacking, -2)),
            striking,
        )
        self.plot("strength", strength)
        if attack != self.stance.attack:
            self._retreated_at = self._retreated_at if attack else self.now
            sums = self.calculation(
                "{} against about {} is a strength of {:.2f}, and attacking needs {:.2f}",
                *(_listed(ours), _listed(expected), strength, bar),
            )
            evidence = [unit.note for unit in store.units.values() if FIGHTS[unit.kind]][:8]
            self.stance_note = self.decide("stance", stance, sums, self._order_note, *evidence)
        if stance == self.stance and self.model.post.lossless and self.now % 480 >= 2 * self.period:
            return False
        self.stance = stance
        self.because(self.stance_note)
        self.inform(STANCE, stance)
        return True

    rules = (weigh_the_armies,)

    def _ratio(self, ours: Army, theirs: Army) -> float:
        levels, store = self.model.senses.levels, self.store
        techs = our_techs(self.census), their_techs(store)
        return strength_ratio(ours, levels, theirs, store.levels, *techs)

    def _should_attack(self, ours: Army, strength: float, impatience: float) -> tuple[bool, float]:
        """Returns whether to attack, and the strength that it takes."""
        supply = sum(kind.supply * count for kind, count in ours.items()) / 2
        attacking, order = self.stance.attack, self.attack_order
        bar = (self.retreat_below if attacking else self.attack_above) - impatience
        if order is AttackOrder.GO:
            bar = min(bar, self.all_in_above * (1 if attacking else 1.2))
        if order is AttackOrder.WAIT and not attacking:
            bar = self.walkover_above
        if order is AttackOrder.STRIKE:
            return True, 0
        if not supply or self.model.settings.get("attack"):
            return supply > 0, 0
        if self.ledger.supply_used / 2 > self.full_supply - 30 * attacking:
            return True, 0
        rested = self.now - self._retreated_at >= self.regroup_frames
        ready = attacking or (supply >= self.least_supply and rested)
        return order is not AttackOrder.HOLD and ready and strength > bar, bar

    def _our_forces(self) -> tuple[Counter[UnitType], Counter[UnitType], Counter[UnitType]]:
        """Returns the army, fighters in the making, and the front's static defence."""
        census, front = self.census, self.our_bases.front_base
        kinds = [kind for kind in ARMY_TYPES[self.model.race] if kind is base_type(kind)]
        army = Counter({kind: census.done(kind) for kind in kinds})
        started = Counter({kind: census.started(kind) for kind in kinds})
        guns = Counter(
            GUN_SEEDS.get(body.kind, body.kind)
            for body in self.our_bases.buildings
            if FIGHTS[body.kind] or body.kind in GUN_SEEDS
            if self.terrain.base_at(body.position) is front
        )
        coming = started - army
        for post, crew in GARRISONS.items():
            army[crew] -= min(BUNKER_ROOM * census.done(post), army[crew])
        return +army, coming, guns

    def _impatience(self, strength: float) -> float:
        """Returns the odds to give away, when armies are even and growth has stopped."""
        workers = self.census.done(self.model.basics.worker)
        if workers > self._most_workers or not 0.5 < strength < 2:
            self._even_since, self._most_workers = self.now, max(workers, self._most_workers)
        since = max(self._even_since, self.middle_game * MINUTE)
        return round(min(max(((self.now - since) / MINUTE - self.patience) / 8, 0), 0.7), 1)

    def _is_out_of_reach(self) -> bool:
        """Returns whether nothing of theirs can be walked to, as when we know of nothing."""
        home, store = self.our_bases.home.centre, self.store

        def walkable(place: tuple[int, int]) -> bool:
            return self.terrain.blockers_between(home, place) is not None

        if buildings := store.buildings():
            return not any(not b.last.lifted and walkable(b.position) for b in buildings)
        return not any(walkable(base.centre) for base in unexplored_starts(store))


def _listed(army: Army) -> str:
    return ", ".join(f"{n:.3g} {kind}" for kind, n in army.items() if n >= 0.5) or "nothing"
