"""The tech tree: an edge runs from a prerequisite to the item that needs it."""

from functools import cache

import networkx as nx

from .items import ITEMS, Item, for_sale, item
from .types import BASICS, UnitType

U = UnitType

STANDS_IN_FOR = {
    U.LAIR: (U.HATCHERY,),
    U.HIVE: (U.LAIR, U.HATCHERY),
    U.GREATER_SPIRE: (U.SPIRE,),
    U.SIEGED_TANK: (U.SIEGE_TANK,),
}
"""A hive meets every need for a lair or a hatchery."""
_COLONIES = (U.SUNKEN_COLONY, U.SPORE_COLONY)
BECOMES: dict[UnitType | None, tuple[UnitType, ...]] = {
    U.DRONE: (*(each.unit for each in ITEMS if each.unit and each.maker is U.DRONE), *_COLONIES),
    U.CREEP_COLONY: _COLONIES,
    U.HYDRALISK: (U.LURKER,),
    U.MUTALISK: (U.GUARDIAN, U.DEVOURER),
}
"""What a type can turn into, after which it no longer counts as itself."""


def _direct_needs(wanted: Item) -> list[Item]:
    basics = BASICS[wanted.race]
    # A worker needs a depot and a depot a worker. Each player starts with both, so the tree
    # leaves the worker out.
    units = [U.HATCHERY if unit is U.LARVA else unit for unit in wanted.requires]
    needs = [item(unit) for unit in units if unit is not basics.worker and for_sale(unit)]
    if wanted.unit and wanted.unit.required_tech:
        needs.append(item(wanted.unit.required_tech))
    if wanted.unit and wanted.unit.needs_power:
        needs.append(item(U.PYLON))
    if wanted.level > 1:
        needs.append(item(wanted.kind, wanted.level - 1))
    if wanted.gas:
        needs.append(item(basics.refinery))
    return needs


TECH_TREE: "nx.DiGraph[Item]" = nx.DiGraph()
TECH_TREE.add_nodes_from(ITEMS)
TECH_TREE.add_edges_from((need, wanted) for wanted in ITEMS for need in _direct_needs(wanted))

_RANK = {each: rank for rank, each in enumerate(nx.topological_sort(TECH_TREE))}


@cache
def prerequisites(wanted: Item) -> tuple[Item, ...]:
    """All that must come before it, in an order that can be built."""
    return tuple(sorted(nx.ancestors(TECH_TREE, wanted), key=_RANK.__getitem__))
