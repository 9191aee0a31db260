"""A hierarchy as data: the roles that its agents fill."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import networkx as nx

from ...game.types import UnitType
from ...traces.journal import STORE
from .mail import PERFECT, Link
from .rules import Module

if TYPE_CHECKING:
    from .agent import Agent


@dataclass(frozen=True)
class Role:
    name: str
    agent_class: type[Agent]
    program: Module
    parent: str | None = None
    link: Link = PERFECT
    unit_link: Link = PERFECT
    """The link of each unit under this manager."""
    reads_store: bool = False
    spawned: bool = False
    """Managers in this role are started during the game, by their parent."""
    params: Mapping[str, Any] = field(default_factory=dict)
    """Set on the agent, over its class's attributes."""


@dataclass(frozen=True)
class Hierarchy:
    name: str
    managers: Mapping[str, Role]
    """Parents come before their children."""
    finished: Mapping[UnitType, Role]
    unfinished: Mapping[UnitType, Role]
    """The roles of units that are still being built, trained or hatched."""
    layers: tuple[str, ...]
    """The belief layers that are on."""

    def graph(self) -> nx.DiGraph[str]:
        """An edge from each role to the one that it reports to, and from the top to the store."""
        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_node(STORE)
        for role in (*self.managers.values(), *self.finished.values(), *self.unfinished.values()):
            graph.add_node(role.name, role=role)
            if role.parent or role.name in self.managers:
                graph.add_edge(role.name, role.parent or STORE, link=role.link)
        return graph
