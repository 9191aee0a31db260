"""Close samples of the units in a fight, from a little before the first blow."""

from collections import deque
from collections.abc import Callable
from math import tau
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..game.clock import SECOND
from ..game.layout import UNIT_DATA, offset_of
from .packing import Columns
from .schema import FIGHT_PERIOD

LEAD_IN = 2 * SECOND
AFTERMATH = 2 * SECOND
"""Frames of close samples before a blow, and after it."""

_FIELDS = (
    "type", "positionX", "positionY", "hitPoints", "shields", "orderTarget",
    "groundWeaponCooldown", "airWeaponCooldown", "angle",
)  # fmt: skip
_WORDS = [offset_of(field, UNIT_DATA) // 4 for field in _FIELDS]
_TAKEN = np.array([*_WORDS, _WORDS[-1] + 1])  # The angle takes two words.
_HIT_POINTS, _SHIELDS = _WORDS[3:5]


class Look(Protocol):
    """Where everybody stood on one frame, as rows of `UnitData` that never change."""

    frame: int
    own_ids: NDArray[np.intp]
    own_rows: NDArray[np.int32]
    enemy_ids: NDArray[np.intp]
    enemy_rows: NDArray[np.int32]
    in_contact: dict[int, int]
    """By the id of each of our units that is aware of an enemy, its row."""


class _Scene(NamedTuple):
    """A look without its sightings, which would keep the garbage collector busy."""

    frame: int
    own_ids: NDArray[np.intp]
    own_rows: NDArray[np.int32]
    enemy_ids: NDArray[np.intp]
    enemy_rows: NDArray[np.int32]
    in_contact: dict[int, int]


class FightLog:
    """Samples every enemy in view, and those of ours that are aware of one."""

    def __init__(self, add: Callable[[str, Columns], None], unit_slots: int) -> None:
        self._add = add
        self._lead_in: deque[_Scene] = deque(maxlen=LEAD_IN // FIGHT_PERIOD)
        self._health = np.zeros(unit_slots, np.int32)
        self._until = self._latest = -1
        self._sides: list[tuple[int, bool, int]] = []
        self._ids: list[NDArray[np.intp]] = []
        self._rows: list[NDArray[np.int32]] = []

    def blow(self, now: int) -> None:
        """Somebody was hurt on this frame."""
        self._until = now + AFTERMATH

    def check_enemies(self, look: Look) -> None:
        """Counts it as a blow if an enemy has less health than at the last check."""
        health = look.enemy_rows[:, _HIT_POINTS] + look.enemy_rows[:, _SHIELDS]
        if np.count_nonzero(health < self._health[look.enemy_ids]):
            self.blow(look.frame)
        self._health[look.enemy_ids] = health

    def observe(self, look: Look) -> None:
        """Call it every `FIGHT_PERIOD` frames while an enemy is in view."""
        self._lead_in.append(self._scene_of(look))
        while self._lead_in and look.frame <= self._until:
            if (earlier := self._lead_in.popleft()).frame >= look.frame - LEAD_IN:
                self._sample(earlier)

    def sample(self, look: Look) -> None:
        """Samples this frame, whether or not there is a fight."""
        self._sample(self._scene_of(look))

    def _scene_of(self, look: Look) -> _Scene:
        enemies = look.enemy_ids, look.enemy_rows
        return _Scene(look.frame, look.own_ids, look.own_rows, *enemies, look.in_contact)

    def _sample(self, scene: _Scene) -> None:
        frame, own_ids, own_rows, enemy_ids, enemy_rows, in_contact = scene
        if frame <= self._latest or not len(enemy_ids):
            return
        self._latest = frame
        near = np.fromiter(in_contact.values(), np.intp)
        self._sides += (frame, True, len(near)), (frame, False, len(enemy_ids))
        self._ids += own_ids.take(near), enemy_ids
        ours = own_rows.take(near, axis=0)
        self._rows += ours.take(_TAKEN, axis=1), enemy_rows.take(_TAKEN, axis=1)

    def hand_over(self) -> None:
        if not self._sides:
            return
        frames, ours, counts = np.array(self._sides).T
        rows = np.concatenate(self._rows)
        kind, x, y, hp, shields, target, ground, air = rows.T[:8]
        facing = (rows[:, 8:].copy().view("<f8")[:, 0] * (256 / tau)).round() % 256
        columns = frames.repeat(counts), np.concatenate(self._ids), ours.repeat(counts), kind, x, y
        columns += hp + shields, shields, facing, target, np.maximum(ground, air)
        self._add("fights", np.array(columns, np.int32))
        self._sides, self._ids, self._rows = [], [], []
