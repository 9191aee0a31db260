"""Sets up one battle for the combat simulation, from our units and what we believe of theirs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil, dist
from typing import TYPE_CHECKING, NamedTuple

from ....beliefs.body import Body
from ....beliefs.clusters import Cluster, EnemyClusters, presence
from ....beliefs.store import Status
from ....game import stats
from ....game.fights import Fighter, Side, army_value, predict_battle
from ....game.geometry import TILE, Point, towards
from ....game.items import value
from ....game.roles import (
    BATTLE_SPELLS,
    BUNKER_ROOM,
    FIGHTS,
    FIGHTS_BURROWED,
    GARRISONS,
    NEEDS_A_LIFT,
    SIEGES_AS,
    base_type,
    can_fight,
    can_hit,
    hits_air,
    is_melee,
    reach_of,
)
from ....game.types import TechType
from ....game.types import UnitType as U
from ...techs import our_techs, their_techs

if TYPE_CHECKING:
    from .squad import Squad

CERTAIN = 0.9


class Prediction(NamedTuple):
    margin: float
    """From -1, all ours lost for nothing, to 1."""
    ours: Sequence[Fighter] = ()
    theirs: Sequence[Fighter] = ()

    def __str__(self) -> str:
        return f"simulated {_listed(self.ours)} against {_listed(self.theirs)}: {self.margin:+.2f}"


@dataclass(frozen=True)
class CombatSimulation:
    in_support: int = 17 * TILE
    """Pixels outside the enemy's range within which the squad's own units count."""
    at_hand: int = 7 * TILE
    """The same for other plays' units, which will not come when called."""
    militia_within: int = 4 * TILE
    """The same for workers, in a base that it defends."""
    militia_weight: float = 0.6
    lopsided: float = 5
    """A side with this many times the other's value is not worth simulating."""
    sieges_in_time: int = 8 * TILE
    """An enemy tank that is this far from all of ours will have sieged before we reach it."""
    ready_to_siege: float = 1.3
    """The weight of our own tank, which the simulation never sieges."""
    main_army_share: float = 0.3
    """The share of their army in one place from which all of it is taken to be there."""
    outruns: float = 1.2
    """How many times their speed it takes to kite melee units for good."""
    kiting_margin: float = 0.4
    """The margin of such a fight, which the simulation would have us stand and lose."""
    flyers_wariness: float = 0.4
    """The part of that army that flyers count, since they can leave when it comes."""
    wariness_in_the_main: float = 0.3
    """The part that counts in our main, where we would see most of it coming."""
    unseen_behind: int = 5 * TILE
    """Pixels behind the enemies in view at which their unseen army is put."""

    def predict(
        self, me: Squad, theirs: Cluster, defending: bool, goes_out: bool = False
    ) -> Prediction:
        """Returns how the battle would go. The attacker is the one to queue at a choke."""
        bodies, we_detect = self._friends_near(me, theirs, defending)
        friends = [each for body in bodies if (each := self._friend(me, body, theirs)).weight]
        foes = [*_known_foes(me, theirs), *self._unseen_foes(me, theirs, bodies)]
        foes = _without_the_crews(foes, theirs)
        # Enemies that cannot hit back are the prize, and no part of the odds.
        friends, foes = _those_who(can_fight, friends, foes), _those_who(can_hit, foes, friends)
        if not (me.flies or defending or any(hits_air(f.kind) for f in friends)):
            foes = [each for each in foes if not each.kind.flies]  # They would follow a retreat.
        if not (friends and foes):
            return Prediction(CERTAIN, friends, foes)
        if self._can_kite_them_all(me, friends, foes):
            return Prediction(self.kiting_margin, friends, foes)
        a, b = (sum(value(f.kind) * f.weight for f in side) for side in (friends, foes))
        plain = not any(f.cloaked or f.kind.flies for f in (*friends, *foes))
        if plain and max(a, b) > self.lopsided * min(a, b):
            return Prediction(CERTAIN if a > b else -CERTAIN, friends, foes)
        they_detect = any(f.cloaked for f in friends) and any(
            unit.kind.is_detector and unit.completed and theirs.box.holds(unit.position, 8 * TILE)
            for unit in me.store.units.values()
        )
        centre = theirs.box.centre
        first = min(((int(f.x), int(f.y)) for f in friends), key=lambda at: dist(at, centre))
        if any(map(me.store.has_existed, SIEGES_AS.values())):
            foes = [
                each._replace(kind=SIEGES_AS[each.kind])
                if each.kind in SIEGES_AS and dist((each.x, each.y), first) > self.sieges_in_time
                else each
                for each in foes
            ]
        waiting = defending and me.post is not None and theirs.is_mobile and not goes_out
        if waiting and me.post:
            foes = _at_the_firing_line(me, foes, me.post, centre)
        else:
            friends = _at_the_firing_line(me, friends, theirs.nearest_to(first), first)
        us = Side(friends, me.model.senses.levels, our_techs(me.census), we_detect)
        them = Side(foes, theirs.levels, their_techs(me.store), they_detect)
        if waiting:
            return Prediction(-predict_battle(them, us, me.terrain, me.post).margin, friends, foes)
        return Prediction(predict_battle(us, them, me.terrain, theirs.core).margin, friends, foes)

    def _can_kite_them_all(self, me: Squad, friends: list[Fighter], foes: list[Fighter]) -> bool:
        """Returns whether our army kites them, and they are not so few that it could stand."""
        army = [each.kind for each in friends if not each.kind.is_worker]
        return len(foes) >= len(army) and self.kites(me, set(army), {f.kind for f in foes})

    def kites(self, me: Squad, ours: set[U], theirs: set[U]) -> bool:
        """Returns whether ours all shoot, and are faster than theirs, which are all melee."""
        if not ours or any(map(is_melee, ours)) or not all(map(is_melee, theirs)):
            return False
        fastest = max(stats.speed(kind, me.store.levels) for kind in theirs)
        return all(stats.speed(k, me.model.senses.levels) > self.outruns * fastest for k in ours)

    def _friends_near(self, me: Squad, foes: Cluster, defending: bool) -> tuple[list[Body], bool]:
        """Returns all of ours that would take part, and whether any detects."""
        senses = me.model.senses
        beyond = foes.beyond_reach(senses.own_places())
        near = beyond < self.in_support
        friends: list[Body] = []
        detects = me.can_scan()
        helps = defending and is_melee(foes.units[0].kind)
        for id, outside in zip(senses.own_ids[near].tolist(), beyond[near].tolist(), strict=True):
            member = me.units.get(id)
            body = member.status if member else senses.own[id]
            kind = body.kind
            militia = helps and kind.is_worker and outside < self.militia_within
            takes_part = FIGHTS[kind] or kind in BATTLE_SPELLS or militia
            if not (takes_part or kind.is_detector) or not (member or outside < self.at_hand):
                continue
            if body.completed and (body.transport < 0 or (member and kind in NEEDS_A_LIFT)):
                detects |= kind.is_detector
                if takes_part:
                    friends.append(body)
        return friends, detects

    def _friend(self, me: Squad, body: Body, theirs: Cluster) -> Fighter:
        (x, y), kind = body.position, body.kind
        hidden = body.cloaked or kind in FIGHTS_BURROWED
        height = me.terrain.height.item(x // TILE, y // TILE)
        sieges = kind in SIEGES_AS and me.census.researched(TechType.TANK_SIEGE_MODE)
        weight = self.ready_to_siege if sieges else 1.0
        if kind.is_worker:
            weight = self.militia_weight
        if kind.is_building:
            # Counted in full, it would tempt us out after enemies that only hover at its range.
            reach = reach_of(kind, me.model.senses.levels) + TILE
            weight = sum(dist((x, y), at) < reach for at in theirs.places) / len(theirs.places)
        if kind is not base_type(kind) and dist(theirs.nearest_to((x, y)), (x, y)) > 14 * TILE:
            kind = base_type(kind)  # The enemy may not oblige it by coming nearer.
        casts = body.energy // spell.energy if (spell := BATTLE_SPELLS.get(kind)) else None
        return Fighter(
            kind, x, y, body.hp, body.shields, weight, body.burrowed, hidden, height, casts
        )

    def _unseen_foes(self, me: Squad, theirs: Cluster, ours: list[Body]) -> list[Fighter]:
        """Returns the part of their army that could be behind these, by how likely that is.

        An army moves as one, so a good part of it in view means that the rest is near. A few units
        mean less, the farther they are from their home.
        """
        start, place = me.store.enemy_start, theirs.box.centre
        if me.fight_visible_only or not (start and ours):
            return []
        unseen = EnemyClusters.of(me).could_join(theirs, me.fear)
        to_them, to_us = dist(place, start.centre), dist(place, me.our_bases.home.centre)
        walking = sum(value(u.kind) for u in theirs.units if u.kind.can_move and not u.kind.flies)
        in_view = walking / (walking + army_value(unseen) + 1) / self.main_army_share
        share = me.wariness * min(max((to_us / (to_us + to_them)) ** 2, in_view), 1)
        share *= self.flyers_wariness if me.flies else 1
        share *= self.wariness_in_the_main if me.terrain.base_at(place) is me.our_bases.main else 1
        x, y = towards(place, ours[0].position, -self.unseen_behind)
        height = me.terrain.height.item(place[0] // TILE, place[1] // TILE)
        return [
            Fighter(kind, x + 24 * row, y, kind.max_hp, kind.max_shields, weight, height=height)
            for kind, count in unseen.items()
            if share * count > 0.2
            for rows in [ceil(share * count / 4)]
            for row, weight in enumerate([share * count / rows] * rows)
        ]


def _at_the_firing_line(
    me: Squad, side: list[Fighter], target: Point, start: Point
) -> list[Fighter]:
    """Returns the attackers without the high ground that they must leave to reach the target."""
    x, y = towards(target, start, min(4 * TILE, dist(target, start)))
    height = me.terrain.height.item(x // TILE, y // TILE)
    return [
        each._replace(height=height) if each.height > height and each.kind.speed else each
        for each in side
    ]


def _those_who(
    can: Callable[[U, U], bool], side: list[Fighter], others: list[Fighter]
) -> list[Fighter]:
    kinds = {each.kind for each in others}
    able = {kind for kind in {each.kind for each in side} if any(can(kind, k) for k in kinds)}
    return [each for each in side if each.kind in able]


def _known_foes(me: Squad, theirs: Cluster) -> list[Fighter]:
    foes: list[Fighter] = []
    for unit, (x, y) in zip(theirs.units, theirs.places, strict=True):
        last, kind = unit.last, unit.kind
        burrowed = last.burrowed or unit.status is Status.BURROWED
        if unit.status is Status.VISIBLE:
            hidden = not last.detected
        else:
            hidden = last.cloaked or burrowed or kind.always_cloaked
        height = me.terrain.height.item(x // TILE, y // TILE)
        foes.append(
            Fighter(kind, x, y, unit.hp, unit.shields, presence(unit), burrowed, hidden, height)
        )
    return foes


def _without_the_crews(foes: list[Fighter], theirs: Cluster) -> list[Fighter]:
    """Returns the foes less the unseen ones that fill their bunkers, since those count as full."""
    room: Counter[U] = Counter()
    for unit in theirs.units:
        if unit.kind in GARRISONS:
            room[GARRISONS[unit.kind]] += BUNKER_ROOM
    if not room:
        return foes
    left, rest = dict[U, float](room), []
    for each, unit in zip_longest(foes, theirs.units):
        in_view = unit is not None and unit.status is Status.VISIBLE
        if inside := 0 if in_view else min(left.get(each.kind, 0), each.weight):
            left[each.kind] -= inside
        if each.weight > inside:
            rest.append(each._replace(weight=each.weight - inside))
    return rest


def _listed(fighters: Sequence[Fighter]) -> str:
    counts: Counter[U] = Counter()
    for each in fighters:
        counts[each.kind] += round(10 * each.weight)
    return ", ".join(f"{n / 10:g} {kind}" for kind, n in counts.most_common()) or "nothing"
