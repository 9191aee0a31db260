"""Turns a hierarchy file's tables into roles, or says what is wrong with them."""

from collections.abc import Mapping
from difflib import get_close_matches
from math import isfinite
from pathlib import Path
from typing import Any

import networkx as nx

from ...beliefs.store import ALL_LAYERS
from ...game.errors import InputError
from ...game.names import UNIT_SPELLINGS, Names
from ...game.types import MELEE_TYPES, UnitType
from ...traces.journal import STORE
from ..kernel import Agent, Manager, Module, Rule, UnitAgent
from ..kernel.mail import Link
from ..kernel.roles import Hierarchy, Role
from . import user_code
from .reading import changed, find, read
from .schema import Table, at, role_name

MOST_ROLES = 1000

_GROUPS = {
    "everything": tuple(UnitType),
    "buildings": tuple(kind for kind in UnitType if kind.is_building),
    "workers": tuple(kind for kind in UnitType if kind.is_worker),
}
_TYPE_NAMES = Names("unit type", {name: (kind,) for name, kind in UNIT_SPELLINGS.items()} | {
    "scanner sweep": (UnitType.SCANNER_SWEEP,), **_GROUPS
})  # fmt: skip


def load_hierarchy(
    name_or_path: str | Path = "default", changes: Mapping[str, Any] | None = None
) -> Hierarchy:
    """A shipped hierarchy or a file. `changes` are laid over it, as a file that extends it is."""
    path = find(name_or_path)
    table = read(path)
    with at(path):
        return build_hierarchy(path.stem, changed(table, changes) if changes else table)


def build_hierarchy(name: str, table: Table) -> Hierarchy:
    managers = _manager_roles(table)
    finished, unfinished = _unit_roles(table, managers)
    with at("beliefs.layers"):
        known = Names("layer", {str(layer): layer for layer in ALL_LAYERS})
        layers = [known[name] for name in table.get("beliefs", {}).get("layers", ALL_LAYERS)]
    return Hierarchy(name, managers, finished, unfinished, tuple(layers))


def _entries(table: Table, section: str) -> dict[str, Table]:
    """Those that are not removed. Whoever was under a removed manager goes under its parent."""
    entries, managers = table.get(section, {}), table.get("managers", {})
    for name, entry in entries.items():
        if "class" not in entry:
            near = get_close_matches(name[:80], [n for n in entries if "class" in entries[n]], 1)
            hint = f"did you mean {section}.{near[0]}? A new one " if near else ""
            example = 'class = "my_agents.py:MyClass"'
            raise InputError(f"{section}.{name}: {hint}needs a class, such as {example}")
    removed = Names("manager", {name: e for name, e in managers.items() if e.get("remove")})

    def adopted(entry: Table) -> Table:
        parent = entry.get("parent", "")
        for _ in range(MOST_ROLES):
            if not (parent and (gone := removed.get(parent))):
                break
            parent = gone.get("parent", "")
        return entry | {"parent": parent}

    kept = {name: entry for name, entry in entries.items() if not entry.get("remove")}
    if len(kept) > MOST_ROLES:
        raise InputError(f"more than the limit of {MOST_ROLES} entries under {section}")
    return {name: adopted(entry) for name, entry in kept.items()}


def _manager_roles(table: Table) -> dict[str, Role]:
    entries = _entries(table, "managers")
    roles: dict[str, Role] = {}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_nodes_from(entries)
    parents = Names("parent", {name: name for name in entries})
    for name, entry in entries.items():
        with at(f"managers.{name}"):
            if name == STORE:
                raise InputError("that is the name of the belief store; choose another")
            roles[name] = role = _role(name, entry, Manager, parents, table.get("links", {}))
            if role.parent:
                graph.add_edge(role.parent, name)
                if entries[role.parent].get("spawned") and not role.spawned:
                    raise InputError(f"its parent {role.parent} is spawned, so it must be too")
    if not nx.is_directed_acyclic_graph(graph):
        cycle = " > ".join(edge[0] for edge in nx.find_cycle(graph))
        raise InputError(f"managers: the parents form a cycle, {cycle}; change one's parent")
    order = {name: place for place, name in enumerate(entries)}
    return {name: roles[name] for name in nx.lexicographical_topological_sort(graph, order.get)}


def _unit_roles(
    table: Table, managers: dict[str, Role]
) -> tuple[dict[UnitType, Role], dict[UnitType, Role]]:
    claims: list[tuple[tuple[UnitType, ...], bool, Role]] = []
    parents = Names("parent", {name: name for name in managers})
    for name, entry in _entries(table, "units").items():
        with at(f"units.{name}"):
            if name in managers:
                raise InputError("a manager has that name too")
            role = _role(name, entry, UnitAgent, parents, table.get("links", {}))
            if not entry.get("types"):
                raise InputError('needs types, such as types = ["zergling"]')
            claims += [
                (_TYPE_NAMES[t], entry.get("unfinished", False), role) for t in entry["types"]
            ]
    finished: dict[UnitType, Role] = {}
    unfinished: dict[UnitType, Role] = {}
    # The narrowest claim wins, and among equals the last.
    for kinds, is_unfinished, role in sorted(claims, key=lambda claim: -len(claim[0])):
        (unfinished if is_unfinished else finished).update(dict.fromkeys(kinds, role))
    if missing := [str(kind) for kind in MELEE_TYPES if kind not in finished]:
        some = ", ".join(missing[:4]) + (f" and {len(missing) - 4} more" if missing[4:] else "")
        raise InputError(f'units: no agent for {some}; list them, or "everything", under types')
    idle = Role("others", UnitAgent, Module("others"))
    finished = dict.fromkeys(UnitType, idle) | finished
    return finished, finished | unfinished


def _role(name: str, entry: Table, base: type[Agent], parents: Names[str], links: Table) -> Role:
    agent_class = _class(entry["class"], base)
    if entry.get("mixin"):
        agent_class = _mixed(_class(entry["mixin"], base), agent_class)
    params = _params(agent_class, entry.get("params", {}))
    if "period" in entry:
        params["period"] = entry["period"]
    return Role(
        name,
        agent_class,
        _program(name, agent_class, entry),
        parents[role_name(entry["parent"])] if entry.get("parent") else None,
        Link(**links | entry.get("link", {})),
        Link(**links | entry.get("unit_link", {})),
        entry.get("reads_store", base is Manager),
        entry.get("spawned", False),
        params,
    )


def _class(reference: str, base: type[Agent]) -> type[Agent]:
    agent_class = user_code.load(reference)
    if not (isinstance(agent_class, type) and issubclass(agent_class, base)):
        raise InputError(f"{reference} is not a subclass of {base.__name__}")
    rules = agent_class.rules
    if not (isinstance(rules, tuple | list) and all(isinstance(each, Rule) for each in rules)):
        raise InputError(
            f"{reference}: its rules must be a tuple, such as (my_rule,), of functions decorated"
            " with @rule()"
        )
    return agent_class


def _mixed(mixin: type[Agent], agent_class: type[Agent]) -> type[Agent]:
    members = {
        "rules": tuple(dict.fromkeys((*mixin.rules, *agent_class.rules))),
        "channels": tuple(dict.fromkeys((*mixin.channels, *agent_class.channels))),
        "__module__": agent_class.__module__,
    }
    try:
        return type(f"{mixin.__name__}+{agent_class.__name__}", (mixin, agent_class), members)
    except TypeError:
        raise InputError(
            f"{mixin.__name__} cannot be mixed into {agent_class.__name__}, which has it already"
        ) from None


def parameters(agent_class: type[Agent]) -> dict[str, Any]:
    """Those that a file can set, with their defaults."""
    defaults = {
        name: getattr(agent_class, name)
        for name in dir(agent_class)
        if not name.startswith("_") and name not in ("unit_id", "all_rules_fire")
    }
    return {k: v for k, v in defaults.items() if isinstance(v, int | float | str)}


def _params(agent_class: type[Agent], given: Table) -> dict[str, Any]:
    defaults = parameters(agent_class)
    names = Names("parameter", {name: name for name in defaults})
    params = {names[name]: value for name, value in given.items()}
    for name, value in params.items():
        wanted = type(defaults[name])
        if type(value) is not wanted and not (wanted is float and type(value) is int):
            raise InputError(f"params.{name} must be like its default, {defaults[name]!r}")
        if isinstance(value, float) and not isfinite(value):
            raise InputError(f"params.{name} must be a finite number")
    return params


def _program(name: str, agent_class: type[Agent], entry: Table) -> Module:
    own = {each.name: each for top in agent_class.rules for each in top.walk()}

    def listed(key: str) -> list[Rule]:
        references = entry.get(key, ())
        rules = [user_code.load(r) if ":" in r else Names("rule", own)[r] for r in references]
        for reference, each in zip(references, rules, strict=True):
            if not isinstance(each, Rule):
                raise InputError(f"{reference} is not a rule; decorate it with @rule()")
        return rules

    middle = listed("rules") if "rules" in entry else agent_class.rules
    rules = (*listed("before"), *middle, *listed("after"))
    program = Module(name, *rules, all_fire=agent_class.all_rules_fire)
    if not entry.get("without"):
        return program
    names = Names("rule", {each.name: each.name for each in (*own.values(), *program.walk())})
    return program.without([names[each] for each in entry["without"]])
