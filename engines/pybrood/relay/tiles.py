"""Copies the map. A call for each tile is too slow to make on every frame."""

from typing import Any

from .memory import Memory

STRIPES = 8
"""Each frame looks at one column in so many, so ground that comes into view shows that late."""
_FOG_PERIOD = 100
_COLUMN, _WALK_COLUMN = 256, 1024


class Tiles:
    """For one match."""

    def __init__(self, memory: Memory, game: Any) -> None:
        self._bytes, self._at, self._game = memory.bytes, memory.game.at, game
        self._width, self._rows = game.mapWidth(), range(game.mapHeight())
        memory.game.clear("getGroundHeight", "isOccupied")
        for x in range(self._width):
            top = self._at["getGroundHeight"] // 4 + x * _COLUMN
            for y in self._rows:
                memory.words[top + y] = game.getGroundHeight(x, y)
            self._put("isBuildable", x * _COLUMN, [game.isBuildable(x, y) for y in self._rows])
            self._put("isExplored", x * _COLUMN, [game.isExplored(x, y) for y in self._rows])
        for x in range(4 * self._width):
            walkable = [game.isWalkable(x, y) for y in range(4 * len(self._rows))]
            self._put("isWalkable", x * _WALK_COLUMN, walkable)

    def update(self, frame: int) -> None:
        """Fog returns only on every hundredth frame, and is never late: that would blind us."""
        everything = frame % _FOG_PERIOD < 2
        columns = range(self._width)
        game, memory = self._game, self._bytes
        explored, creep = self._at["isExplored"], self._at["hasCreep"]
        for x in columns if everything else columns[frame % STRIPES :: STRIPES]:
            top, visible = x * _COLUMN, [game.isVisible(x, y) for y in self._rows]
            self._put("isVisible", top, visible)
            self._put("hasCreep", top, [False] * len(visible))
            for y, seen in enumerate(visible):
                if seen:
                    memory[explored + top + y] = True
                    memory[creep + top + y] = game.hasCreep(x, y)

    def _put(self, grid: str, offset: int, flags: "list[bool]") -> None:
        start = self._at[grid] + offset
        self._bytes[start : start + len(flags)] = bytes(flags)
