"""Finds a hierarchy file, checks its keys and values, and lays it over the one that it extends."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...game.errors import InputError
from ...game.names import Names
from ...game.text_files import read_toml

SHIPPED = Path(__file__).parents[2] / "hierarchies"
SIZE_LIMIT = 1_000_000

Table = dict[str, Any]

_ANY_NAME = "*"
_LINK = {"delay": int, "loss": float, "capacity": int}
_AGENT = {
    "class": str, "parent": str, "period": int, "reads_store": bool, "params": dict,
    "rules": list, "without": list, "remove": bool,
}  # fmt: skip
_SCHEMA = {
    "extends": str,
    "description": str,
    "beliefs": {"layers": list},
    "links": _LINK,
    "managers": {_ANY_NAME: {**_AGENT, "link": _LINK, "unit_link": _LINK, "spawned": bool}},
    "units": {_ANY_NAME: {**_AGENT, "types": list, "unfinished": bool}},
}
_WANTED = {
    int: "a whole number, 0 or more", float: "a number from 0 to 1", str: "text",
    bool: "true or false", list: "a list of names", dict: "a table",
}  # fmt: skip


def shipped_hierarchies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.rglob("*.toml"))}


def find(name_or_path: str | Path, beside: Path = Path()) -> Path:
    path = beside / name_or_path
    if path.suffix.lower() == ".toml" or len(Path(name_or_path).parts) > 1:
        return path
    return Names("hierarchy", shipped_hierarchies())[str(name_or_path)]


@contextmanager
def at(place: object) -> Iterator[None]:
    """Puts the place in front of any complaint about the input."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def read(path: Path, extended_by: tuple[Path, ...] = ()) -> Table:
    if path.resolve() in extended_by:
        raise InputError(f"{path} extends itself")
    raw = read_toml(path, SIZE_LIMIT)
    with at(path):
        table = check(raw, path.parent)
        if "extends" not in table:
            return table
        base = read(find(table["extends"], path.parent), (*extended_by, path.resolve()))
    return merge(base, table)


def check(raw: Mapping[str, Any], folder: Path) -> Table:
    """With keys in their standard spelling, and the paths of users' code made absolute."""
    table = _checked(raw, _SCHEMA, "")
    for entry in (*table.get("managers", {}).values(), *table.get("units", {}).values()):
        if "class" in entry:
            entry["class"] = _anchored(entry["class"], folder)
        if "rules" in entry:
            entry["rules"] = [_anchored(name, folder) for name in entry["rules"]]
    return table


def merge(base: Table, changes: Table) -> Table:
    merged = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = merge(base[key], value) if both_tables else value
    return merged


def role_name(name: str) -> str:
    return " ".join(name.casefold().replace("_", " ").split())


def _checked(value: Any, schema: Any, place: str) -> Any:
    kind = dict if isinstance(schema, dict) else schema
    if not _fits(value, kind):
        raise InputError(f"{place} must be {_WANTED[kind]}, not {value!r:.60}")
    if not isinstance(schema, dict):
        return value
    table: Table = {}
    for typed, inner in value.items():
        with at(place or "top level"):
            named = _ANY_NAME in schema
            key = role_name(typed) if named else Names("key", {k: k for k in schema})[typed]
        checked = _checked(inner, schema[_ANY_NAME if named else key], f"{place}.{key}".strip("."))
        _add(table, key, checked, place or "top level")
    return table


def _add(table: Table, key: str, value: Any, place: str) -> None:
    """`[Managers.a]` and `[managers.b]` are one table to the person who typed them."""
    if key not in table:
        table[key] = value
    elif isinstance(value, dict) and isinstance(table[key], dict):
        for inner, each in value.items():
            _add(table[key], inner, each, key)
    else:
        raise InputError(f"{place}: {key} is given twice")


def _fits(value: Any, kind: type) -> bool:
    if kind is int:
        return type(value) is int and value >= 0
    if kind is float:
        return type(value) in (int, float) and 0 <= value <= 1
    return isinstance(value, kind) and (kind is not list or all(isinstance(v, str) for v in value))


def _anchored(reference: str, folder: Path) -> str:
    file, _, name = reference.strip().rpartition(":")
    if not file.strip().lower().endswith(".py"):
        return reference.strip()
    return f"{(folder / file.strip()).absolute()}:{name.strip()}"
