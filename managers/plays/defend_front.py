"""The main army at home: a concave at the natural, or at the top of the ramp."""

from __future__ import annotations

from math import dist

from ...game.geometry import TILE, Box, Point, towards
from ...game.items import value
from ...game.terrain import Base
from .hold_ramp import HoldRamp
from .posts import clear_of_shells, refuge, static_defence
from .squad import Mission, Secure


class DefendFront(HoldRamp):
    """Holds the natural once we have it or are strong enough to take it, and else the ramp."""

    leash = 5 * TILE
    """Pixels that a unit may step out of the concave at the natural to take a shot."""
    move_out_above = 1.0
    """The strength from which it goes down to a natural that is not ours yet."""
    move_out_value = 1200
    """And the least value of the army that does so."""

    fortified_from = 3
    """The static defences from which it keeps level with them, and lets the enemy come."""
    _guns = 0

    def is_fortified(self) -> bool:
        return self._guns >= self.fortified_from and self.stance.strength < self.move_out_above

    def choose_mission(self) -> Mission:
        base, natural = self.our_bases.front_base, self.our_bases.natural
        if natural and base is self.our_bases.main and self._is_ready_to_move_out(natural):
            base = natural
        if base is self.our_bases.main or self.our_bases.natural_is_behind:
            return self.hold_the_main()
        choke, guns = self.our_bases.choke(base), static_defence(self, base)
        self._guns = len(guns)
        line = self._line(base, choke, guns)
        post = clear_of_shells(self, line)
        facing = towards(post, choke, 6 * TILE) if post == line else None
        safe = refuge(self, base) if guns else self.hold_the_main().refuge
        return Secure(Box.around(post, 8 * TILE), post, safe, True, facing, self.leash)

    def _line(self, base: Base, choke: Point, guns: list[Point]) -> Point:
        """Returns the concave's middle: level with the foremost static defence, if there is any."""
        if not guns:
            return self.our_bases.front(
                base, min(6 * TILE, int(dist(base.centre, choke)) - 5 * TILE)
            )
        foremost = sorted(guns, key=lambda gun: dist(gun, choke))[:3]
        x, y = (sum(axis) // len(foremost) for axis in zip(*foremost, strict=True))
        ahead = min(TILE, dist((x, y), choke) - 4 * TILE)
        return self.terrain.nearest_passable(towards((x, y), choke, ahead))

    def _is_ready_to_move_out(self, natural: Base) -> bool:
        is_out = self.post is not None and self.terrain.base_at(self.post) is natural
        worth = sum(value(unit.kind) for unit in self.units.values())
        bar = self.move_out_above * (0.85 if is_out else 1)
        return worth >= self.move_out_value and self.stance.safety >= bar
