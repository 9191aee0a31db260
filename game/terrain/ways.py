"""The graph of areas and the chokepoints between them."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any

import networkx as nx

from ..geometry import TILE, Point
from .chokepoints import Chokepoint
from .neutrals import Blocker

_TOLL = 4 * TILE
"""Keeps a route from calling at a chokepoint that it only passes by."""


class Ways:
    """Areas are their indexes."""

    def __init__(
        self, areas: int, ways: Sequence[Chokepoint], distance: Callable[[Point, Point], float]
    ) -> None:
        self._distance = distance
        self._graph: nx.MultiGraph[int] = nx.MultiGraph()
        self._graph.add_nodes_from(range(areas))
        self._exits: list[list[Chokepoint]] = [[] for _ in range(areas)]
        for way in ways:
            self._graph.add_edge(way.areas[0].index, way.areas[1].index, way=way)
            for area in way.areas:
                self._exits[area.index].append(way)
        self.forget_routes()

    def forget_routes(self) -> None:
        self._open: dict[int, nx.Graph[Chokepoint]] = {}
        self._routes: dict[tuple[Chokepoint, int], Any] = {}

    def reachable_from(self, areas: Iterable[int]) -> set[int]:
        """Once every blocker that can be cleared has been."""
        return {each for area in areas for each in nx.node_connected_component(self._graph, area)}

    def crossed(
        self, a: Point, start: int, b: Point, end: int, width: int
    ) -> list[Chokepoint] | None:
        if start == end:
            return []
        graph = self._open_ways(width)
        entries = {way: self._distance(way.centre, b) for way in self._exits[end] if way in graph}
        offers: list[tuple[float, list[Chokepoint]]] = []
        for first in filter(graph.has_node, self._exits[start]):
            if (first, width) not in self._routes:
                self._routes[first, width] = nx.single_source_dijkstra(graph, first)
            (lengths, routes), walk = self._routes[first, width], self._distance(a, first.centre)
            for last in entries:
                if last in lengths:
                    offers.append((walk + lengths[last] + entries[last], routes[last]))
        return list(min(offers, key=lambda offer: offer[0])[1]) if offers else None

    def to_clear(self, start: int, end: int) -> list[Blocker] | None:
        try:
            route = nx.dijkstra_path(self._graph, start, end, _least_effort)
        except nx.NetworkXNoPath:
            return None
        blockers: list[Blocker] = []
        for one, other in pairwise(route):
            way = min(self._graph[one][other].values(), key=_effort)["way"]
            blockers += way.blockers if way.areas[0].index == one else reversed(way.blockers)
        return list(dict.fromkeys(blockers))

    def _open_ways(self, width: int) -> "nx.Graph[Chokepoint]":
        if width not in self._open:
            graph = self._open[width] = nx.Graph()
            for exits in self._exits:
                ways = [way for way in exits if way.width >= width and not way.blockers]
                graph.add_nodes_from(ways)
                for one, other in combinations(ways, 2):
                    length = self._distance(one.centre, other.centre)
                    graph.add_edge(one, other, weight=length + _TOLL)
        return self._open[width]


def _effort(edge: Any) -> float:
    return 1 + sum(each.effort for each in edge["way"].blockers)


def _least_effort(_one: int, _other: int, edges: Any) -> float:
    return min(map(_effort, edges.values()))
