"""Both sides' fighters as arrays, with crowds merged so that the work is bounded."""

from typing import Any

import numpy as np

from ..types import TechType
from .arrays import Floats, Ints
from .detection import hidden_from
from .matchups import CANNOT_HIT, matchup_table
from .profiles import Numbers, Profile, profile_of
from .sides import Side
from .tuning import Tuning

MOST_BODIES = 48
_CELLS = (48, 64, 80, 104, 136, 176, 256, 384, 768, 2048, 2**16)


class Roster:
    """A body is one fighter, or several alike and close together. Side `a`'s come first."""

    def __init__(self, a: Side, b: Side, tuning: Tuning) -> None:
        kinds_a, of_a, columns_a = _sort_out(a, b, tuning, 0)
        kinds_b, of_b, columns_b = _sort_out(b, a, tuning, len(kinds_a))
        self.profiles = kinds_a + kinds_b
        self.profiles_in_a = len(kinds_a)
        profile = np.array(of_a + of_b)
        columns = np.array(
            [own + other for own, other in zip(columns_a, columns_b, strict=True)], np.float32
        )
        self.body_of_fighter: Ints | None = None
        if len(profile) > MOST_BODIES:
            self.body_of_fighter, profile, columns = _merge(profile, columns)
        self.profile: Ints = profile
        self.in_a = int(np.count_nonzero(profile < len(kinds_a)))
        self.numbers: Any = Numbers(
            *np.array([each.numbers for each in self.profiles], np.float32).T.take(profile, 1)
        )
        """`Numbers` of arrays."""
        x, y, self.hp, self.shields, self.weight = columns
        self.health: Floats = self.hp + self.shields
        self.position = np.empty(len(profile), np.complex64)
        self.position.real, self.position.imag = x, y
        table = matchup_table(kinds_a, kinds_b, tuning).take(profile, 2).take(profile, 1)
        per_hp, per_shield, waste, period, self.reach, self.aversion = table
        self.frames_for_shields: Floats = per_shield * self.shields
        # A unit that regenerates needs a little more than its health.
        frames = per_hp * (self.hp + self.numbers.regeneration * 24) + self.frames_for_shields
        whole = (np.ceil(frames / period - 1e-3) - 0.5) * period
        self.rate: Floats = 1 / (frames + (whole - frames) * tuning.whole_attacks + waste)
        """[attacker][target]: the part of the target's life that a frame of fire takes."""
        self.on_side = np.zeros((2, len(profile)), np.float32)
        self.on_side[0, : self.in_a] = self.on_side[1, self.in_a :] = 1
        worth = self.on_side * (
            self.numbers.value * self.weight * self.health / self.numbers.full_health
        )
        self.values: Floats = worth.sum(axis=1)
        self.worth: Floats = worth / self.values[:, None]
        """[side][body]: its part of the side's value."""
        self.can_hit = self.aversion < CANNOT_HIT

    def health_kept(self, life: Floats) -> Floats:
        """Shields go first, and last a different time under fire than hit points."""
        if not np.count_nonzero(self.shields):
            return life
        shielded = self.weight.dot(self.frames_for_shields * self.rate * self.can_hit)
        shielded /= self.weight.dot(self.can_hit) + 1e-6
        hp = np.minimum(life / np.maximum(1 - shielded, 1e-6), 1) * self.hp
        shields = np.maximum(1 - (1 - life) / (shielded + 1e-6), 0) * self.shields
        return (hp + shields) / self.health


def _sort_out(
    side: Side, enemy: Side, tuning: Tuning, first: int
) -> tuple[tuple[Profile, ...], list[int], list[tuple[float, ...]]]:
    """The side's profiles, each fighter's place among them, and x, y, hp, shields and weight."""
    kind, *numbers, burrowed, _, height, loaded, active, holds = zip(*side.fighters, strict=True)
    stances = list(
        zip(kind, burrowed, hidden_from(enemy, side), height, loaded, active, holds, strict=True)
    )
    places = {stance: at for at, stance in enumerate(dict.fromkeys(stances), first)}
    levels, stims = tuple(side.levels), TechType.STIM_PACKS in side.techs
    profiles = tuple(profile_of(stance, levels, stims, tuning) for stance in places)
    return profiles, list(map(places.__getitem__, stances)), numbers


def _merge(profile: Ints, columns: Floats) -> tuple[Ints, Ints, Floats]:
    """Fighters of one profile in one cell become a body, in the finest grid that leaves few."""
    place, code = columns[:2] - columns[:2].min(axis=1, keepdims=True), profile
    for cell in _CELLS[min(len(profile) // 40 - 1, 3) :]:
        x, y = (place * np.float32(1 / cell)).astype(np.int64)
        code = (profile.astype(np.int64) << 40) + (x << 20) + y
        if len(set(code.tolist())) <= MOST_BODIES:
            break
    codes = np.array(sorted(set(code.tolist())), np.int64)
    body = codes.searchsorted(code)
    weight = np.bincount(body, columns[4])
    means = [np.bincount(body, column) / weight for column in columns[:4] * columns[4]]
    return body, (codes >> 40).astype(np.intp), np.array([*means, weight], np.float32)
