"""Barriers: neutral units that stand together between two areas, and the cheapest way through."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import count

import networkx as nx
import numpy as np

from ..geometry import Point
from .grids import CELL, Ints, Mask, by_cell, components, shrink
from .ground import Ground
from .neutrals import Blocker, standing


class Barrier:
    """A graph of patches of ground, each of which the same blockers keep a worker out of.

    The areas that it touches are nodes too, numbered from -1 downwards.
    """

    def __init__(self, patches: "nx.Graph[int]") -> None:
        self._patches = patches
        self.areas = sorted(~node for node in patches if node < 0)

    def crossing(self, one: int, other: int) -> tuple[tuple[Blocker, ...], Point] | None:
        """What is least work to clear between two areas, and the middle of that way."""
        tick, done = count(), set[int]()
        queue: list[tuple[float, int, int, tuple[Blocker, ...], list[Point]]]
        queue = [(0, next(tick), ~one, (), [])]
        while queue:
            effort, _, node, cleared, way = heapq.heappop(queue)
            if node == ~other:
                return cleared, way[len(way) // 2]
            if node in done or (node < 0 and done):
                continue
            done.add(node)
            for beside in self._patches[node]:
                patch = self._patches.nodes[beside]
                more = [each for each in standing(patch.get("blockers", ())) if each not in cleared]
                total = effort + sum(each.effort for each in more)
                if total < math.inf and beside not in done:
                    onward = [*way, patch["middle"]] if patch else way
                    heapq.heappush(queue, (total, next(tick), beside, (*cleared, *more), onward))
        return None


def find_barriers(
    walkable: Mask, ground: Ground, area_of_tile: Ints, solids: Sequence[Blocker]
) -> Iterator[Barrier]:
    room = shrink(walkable)
    shut = room & ~ground.fits
    cells, height = np.flatnonzero(shut), shut.shape[1]
    cover, covers = _covers(shut.shape, solids)
    node = ~by_cell(area_of_tile.reshape(ground.passable.shape).astype(np.int32)).ravel()
    node[cells] = np.arange(len(cells))
    # Cells where a worker fits are never on the map's edge, so each has four neighbours.
    a = np.tile(cells, 4)
    b = a + np.repeat([1, -1, height, -height], len(cells))
    a, b = a[room.ravel()[b]], b[room.ravel()[b]]
    inner = node[b] >= 0
    group = components(len(cells), node[a[inner]], node[b[inner]])
    touches = np.unique(group[node[a[~inner]]].astype(np.int64) << 32 | ~node[b[~inner]]) >> 32
    alike = inner & (cover[a] == cover[b])
    node[cells] = patch = components(len(cells), node[a[alike]], node[b[alike]])
    size = np.maximum(np.bincount(patch), 1)
    x, y = (np.bincount(patch, along) / size * CELL + 4 for along in np.divmod(cells, height))
    a, b = node[a[~alike]], node[b[~alike]]
    for dividing in np.flatnonzero(np.bincount(touches.astype(np.intp)) > 1):
        own = group[a] == dividing
        patches: nx.Graph[int] = nx.Graph()
        patches.add_edges_from(zip(a[own].tolist(), b[own].tolist(), strict=True))
        for at, facts in patches.nodes(data=True):
            if at >= 0:
                facts.update(blockers=covers[cover[cells[at]]], middle=(int(x[at]), int(y[at])))
        yield Barrier(patches)


def _covers(
    shape: tuple[int, ...], solids: Sequence[Blocker]
) -> tuple[Ints, list[tuple[Blocker, ...]]]:
    """For each cell, an index into a list of which blockers keep a worker out of it."""
    cover = np.zeros(shape, np.int32)
    covers: list[tuple[Blocker, ...]] = [()]
    for solid in solids:
        window = cover[solid.cells(margin=1)]
        before, which = np.unique(window, return_inverse=True)
        window[:] = len(covers) + which.reshape(window.shape)
        covers += [(*covers[each], solid) for each in before.tolist()]
    return cover.ravel(), covers
