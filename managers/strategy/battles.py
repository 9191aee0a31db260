"""The first two significant battles of a game."""

from collections import Counter
from math import dist

from ...beliefs.clusters import EnemyClusters
from ...game.clock import SECOND
from ...game.geometry import TILE
from ...game.roles import FIGHTS
from ...planning.records import Battle
from ..base_manager import BaseManager

SIGNIFICANT = (8, 20)
"""The enemy's supply in each, doubled."""
WAIT = 5 * SECOND
"""For more of the enemy to show."""
_ENGAGED = 10 * TILE


def _supply(battle: Battle) -> int:
    return sum(kind.supply * number for kind, number in battle.units.items())


class BattleLog:
    def __init__(self) -> None:
        self.battles: list[Battle] = []

    def watch(self, me: BaseManager) -> None:
        open_ones = [at for at, each in enumerate(self.battles) if me.now - each.frame <= WAIT]
        if (len(self.battles) == len(SIGNIFICANT) and not open_ones) or not me.store.visible:
            return
        if not (largest := max(_engagements(me), key=_supply, default=None)):
            return
        for at in open_ones:
            if _supply(largest) > _supply(self.battles[at]):
                self.battles[at] = largest._replace(frame=self.battles[at].frame)
        self.battles += [
            largest for least in SIGNIFICANT[len(self.battles) :] if _supply(largest) >= least
        ]


def _engagements(me: BaseManager) -> list[Battle]:
    """What only a scout sees is no battle."""
    ours = [
        b.position for b in me.model.senses.own.values() if FIGHTS[b.kind] or b.kind.is_building
    ]
    theirs, battles = me.store.enemy_start, []
    # Drawing the shared ones would move when they are next drawn, and so change the game.
    for cluster in EnemyClusters(me.store, me.now).clusters:
        seen = [unit.position for unit in cluster.units if unit.id in me.store.visible]
        if any(dist(place, own) < _ENGAGED for place in seen[:8] for own in ours):
            centre = cluster.points.mean(axis=0).tolist()
            away = round(dist(centre, theirs.centre) / TILE) if theirs else -1
            units = Counter(unit.kind for unit in cluster.units)
            battles.append(
                Battle(me.now, round(dist(centre, me.our_bases.home.centre) / TILE), away, units)
            )
    return battles
