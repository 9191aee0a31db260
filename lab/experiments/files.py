"""Reads an experiment file, and says what is wrong with its keys and values."""

from collections.abc import Iterator
from itertools import product
from math import inf, prod
from pathlib import Path
from typing import Any

from ...agents.hierarchy_files.reading import CHANGES, find, shipped_hierarchies
from ...agents.hierarchy_files.schema import (
    FLAG,
    NAMES,
    TABLE,
    TEXT,
    Named,
    Table,
    Value,
    at,
    checked,
    role_name,
)
from ...game.errors import InputError
from ...game.names import Names
from ...game.text_files import read_toml

SIZE_LIMIT = 1_000_000
MOST_VARIANTS = 500
MOST_GAMES = 100_000
STUDIES = Path(__file__).parent / "studies"

VARIANT = {"hierarchy": TEXT, "opening": TEXT, **CHANGES}
_OPPONENT = {**VARIANT, "bot": TEXT, "race": TEXT}


def _whole(low: int, high: int) -> Value:
    return Value(
        f"a whole number from {low} to {high:,}", lambda v: type(v) is int and low <= v <= high
    )


_HOW_MANY, _SEED = _whole(1, MOST_GAMES), _whole(0, 2**31)
_LEAD = Value("a number above 1", lambda v: type(v) in (int, float) and 1 < v < inf)
_SIDES = Value("a list of names, or tables", lambda v: any(k.fits(v) for k in (TEXT, NAMES, TABLE)))
_SCHEMA = {
    "description": TEXT,
    "engine": TEXT,
    "variants": _SIDES,
    "sweep": TABLE,
    "baseline": TEXT,
    "opponents": _SIDES,
    "maps": NAMES,
    "scenarios": NAMES,
    "races": NAMES,
    "enemy_races": NAMES,
    "seeds": Value(
        f"how many, from 1 to {MOST_GAMES:,}, or a list of them",
        lambda v: _HOW_MANY.fits(v) or (type(v) is list and bool(v) and all(map(_SEED.fits, v))),
    ),
    "swap_starts": FLAG,
    "frames": Value(
        'a number of frames, or a game time such as "20:00"',
        lambda v: _whole(1, 10**9).fits(v) or TEXT.fits(v),
    ),
    "mercy": _LEAD,
    "points": _LEAD,
    "latency": _whole(1, 24),
    "timeout": _whole(1, 10**6),
    "strict": FLAG,
    "keep": FLAG,
    "files": NAMES,
}


def shipped_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(STUDIES.glob("*.toml"))}


def find_experiment(name_or_path: str | Path) -> Path:
    path = Path(name_or_path)
    if path.suffix or len(path.parts) > 1:
        return path
    return Names("study", shipped_studies())[str(name_or_path)]


def read_experiment(path: Path) -> Table:
    """`variants` has the sweep laid out: for each name, the entries to apply in turn."""
    raw = read_toml(path, SIZE_LIMIT)
    with at(path):
        if not raw:
            raise InputError(
                'it is empty; begin with a line such as variants = ["default", "flat"]'
            )
        table = checked(raw, _SCHEMA)
        variants = _sides(table, "variants", VARIANT)
        with at("sweep"):
            table["variants"] = _swept(variants, table.get("sweep", {}), "variants" in table)
        table["opponents"] = _sides(table, "opponents", _OPPONENT)
    return table


def _sides(table: Table, key: str, schema: dict[str, Any]) -> dict[str, Table]:
    given = table.get(key, "default")
    if not given:
        raise InputError(f"{key} is empty; list some, or leave it out")
    shipped = Names("hierarchy", {name: name for name in shipped_hierarchies()})
    if isinstance(given, dict):
        sides = checked(given, Named(schema), key)
        return {
            name: {"hierarchy": name} | side if shipped.get(name) and "bot" not in side else side
            for name, side in sides.items()
        }
    sides = {}
    for typed in checked(given, NAMES, key):
        path = Path(typed.strip().replace("\\", "/"))
        is_ours = shipped.get(typed) or path.suffix.lower() == ".toml"
        if key == "variants":
            with at(key):
                find(typed)
        name = shipped.get(typed) or role_name(path.stem)
        if name in sides:
            raise InputError(f"{key}: two are called {name}; name them with [{key}.NAME] tables")
        sides[name] = {"hierarchy" if is_ours else "bot": typed}
    return sides


def _swept(variants: dict[str, Table], sweep: Table, named: bool) -> dict[str, list[Table]]:
    axes = list(_axes(sweep, ()))
    if len(variants) * prod(len(values) for _, values in axes) > MOST_VARIANTS:
        raise InputError(f"more than the limit of {MOST_VARIANTS} variants")
    last_keys = [role_name(keys[-1]) for keys, _ in axes]
    titles = [
        last if last_keys.count(last) == 1 else role_name(".".join(keys))
        for last, (keys, _) in zip(last_keys, axes, strict=True)
    ]
    swept: dict[str, list[Table]] = {}
    for name, variant in variants.items():
        for values in product(*(values for _, values in axes)):
            words = [f"{title} {_words(v)}" for title, v in zip(titles, values, strict=True)]
            full_name = ", ".join([name, *words] if named or not words else words)
            if full_name in swept:
                raise InputError(f"{full_name} is given twice")
            entries = [_nested(keys, v) for (keys, _), v in zip(axes, values, strict=True)]
            swept[full_name] = [variant, *(checked(entry, VARIANT) for entry in entries)]
    return swept


def _axes(table: Table, above: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[Any]]]:
    for key, value in table.items():
        keys = (*above, *key.split("."))
        if len(keys) > 6:
            raise InputError(f"{'.'.join(keys)[:80]} is deeper than any setting")
        if isinstance(value, dict):
            yield from _axes(value, keys)
        elif isinstance(value, list) and value:
            yield keys, value
        else:
            raise InputError(f"{'.'.join(keys)} must be a list of the values to try")


def _nested(keys: tuple[str, ...], value: Any) -> Table:
    return {keys[0]: _nested(keys[1:], value) if keys[1:] else value}


def _words(value: Any) -> str:
    if isinstance(value, list):
        return " + ".join(map(_words, value)) or "none"
    return str(value).lower()
