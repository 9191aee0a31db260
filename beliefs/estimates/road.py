"""The way on foot between the two mains, along which hidden walkers are moved.

Places are complex numbers, x + iy, so that each step is one array operation.
"""

import numpy as np
from numpy.typing import NDArray

from ...game.geometry import TILE
from ...game.terrain import Base, Terrain
from .network import Floats

Places = NDArray[np.complex128]

_STRIDE = 2 * TILE
_RALLY = 6 * TILE
"""How far outside its natural an army waits."""
_ON_THE_ROAD = 20 * TILE


class Road:
    """From the enemy's main to ours. A stop is an index into `points`."""

    def __init__(self, terrain: Terrain, start: Base, home: Base) -> None:
        way = terrain.path(start.centre, home.centre) or [start.centre, home.centre]
        corners = np.array([complex(*point) for point in way])
        lengths = np.append(0, abs(np.diff(corners)).cumsum())
        strides = np.arange(0, lengths[-1] + _STRIDE, _STRIDE)
        self.points: Places = np.interp(strides, lengths, corners)
        theirs, ours = (
            int(abs(self.points - complex(*(terrain.natural_of(main) or main).centre)).argmin())
            for main in (start, home)
        )
        self.rally = min(theirs + _RALLY // _STRIDE, len(self.points) - 1)
        self.midway = len(self.points) // 2
        self.our_front = max(ours - _RALLY // _STRIDE, 0)

    def stop_near(self, place: complex) -> int:
        """Returns the stop at which a walker there would join it, or -1 if it is too far off."""
        away = abs(self.points - place)
        return int(away.argmin()) if away.min() < _ON_THE_ROAD else -1

    def walk(self, last: Places, joins: NDArray[np.intp], far: Floats, ends: list[int]) -> Places:
        """Returns [walker][end]: where each is after `far` pixels from `last` towards that stop."""
        onto = self.points[joins] - last
        away = abs(onto) + 1e-3
        strides = ((far - away) / _STRIDE).astype(np.intp)[:, None]
        off_road = last + onto * np.minimum(far / away, 1)
        gone = (np.array(ends) - joins[:, None]).clip(-abs(strides), abs(strides))
        return np.where(strides > 0, self.points[joins[:, None] + gone], off_road[:, None])
