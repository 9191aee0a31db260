"""What each kind of fighter does to each other kind."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..damage import hit_losses
from ..types import UnitType
from .profiles import Attack, Hide, Profile
from .tuning import Tuning

OUT_OF_REACH = 2**14
"""Added to the distance of an enemy that cannot be hit."""
FRIEND = 2**17

_HOVERING = (UnitType.VULTURE, UnitType.ARCHON, UnitType.DARK_ARCHON)
_FOR_EVER = 1e9


class Matchup(NamedTuple):
    """Killing takes hp * frames_per_hp + shields * frames_per_shield + wasted_frames."""

    frames_per_hp: float
    frames_per_shield: float
    wasted_frames: float
    reach: float
    """Between centres."""
    aversion: float
    """Pixels added to the distance when choosing a target."""


@lru_cache(maxsize=256)
def matchup_table(
    a: tuple[Profile, ...], b: tuple[Profile, ...], tuning: Tuning
) -> NDArray[np.float32]:
    """[`Matchup` field][attacker][target], with `a`'s kinds before `b`'s."""
    kinds, flat = a + b, list[float]()
    for row, attacker in enumerate(kinds):
        for column, target in enumerate(kinds):
            hostile = (row < len(a)) != (column < len(a))
            flat += (
                _hostile(attacker, target, tuning)
                if hostile
                else _friendly(attacker, target, tuning)
            )
    return np.array(flat, np.float32).reshape(len(kinds), len(kinds), -1).transpose(2, 0, 1).copy()


def _friendly(attacker: Profile, target: Profile, tuning: Tuning) -> tuple[float, ...]:
    if attacker.hurts_friends and (attack := attacker.attacks[target.kind.flies]):
        return *_frames(attack, target.hide, tuning.friendly_fire), 0, 0, FRIEND
    return _FOR_EVER, 0, _FOR_EVER, 0, FRIEND


def _hostile(attacker: Profile, target: Profile, tuning: Tuning) -> tuple[float, ...]:
    kind, attack = target.kind, attacker.attacks[target.kind.flies]
    if attacker.kind is UnitType.SPIDER_MINE and (
        kind.is_worker or kind.is_building or kind in _HOVERING
    ):
        attack = None
    touching = (attacker.numbers.radius + target.numbers.radius) * 1.12
    if attack is None:
        heals = attacker.kind is UnitType.MEDIC
        standoff = tuning.medic_standoff if heals else tuning.helpless_standoff
        return _FOR_EVER, 0, _FOR_EVER, touching + standoff, OUT_OF_REACH
    exposure = 1
    if not any(target.attacks):
        aversion = tuning.unarmed_pixels * (2 if kind.is_building else 1)
    elif not target.attacks[attacker.kind.flies]:
        aversion = tuning.harmless_pixels
        exposure = tuning.helpless_exposure if target.numbers.speed else 1
    else:
        aversion = tuning.worker_pixels if kind.is_worker else 0
    waste = attack.period * (tuning.last_hit_waste + tuning.missile_waste * attack.flight / 10)
    return *_frames(attack, target.hide, exposure), waste, touching + attack.range, aversion


@lru_cache(maxsize=4096)
def _frames(attack: Attack, hide: Hide, exposure: float) -> tuple[float, float]:
    hit = attack.damage, attack.damage_type, hide.size, hide.armor
    hp, shields = hit_losses(*hit, 0, 0)[0], hit_losses(*hit, _FOR_EVER, hide.shield_armor)[1]
    frames = attack.period / attack.hits / exposure
    return frames / hp, frames / shields
