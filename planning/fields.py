"""Checking the values in TOML and JSON files."""

import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from ..game.errors import InputError
from ..game.names import Names

T = TypeVar("T")

_IN_WORDS = {str: "text", list: "a list", dict: "a table", bool: "true or false"}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid TOML: {error}") from None


def expect(value: Any, kind: type[T], what: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{what} must be {_IN_WORDS[kind]}, not {repr(value)[:40]}")
    return value


def number(value: Any, what: str, least: float, most: float, whole: bool = False) -> float:
    if type(value) not in (int, float) or not least <= value <= most or (whole and value % 1):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{what} must be {kind} from {least} to {most}, not {repr(value)[:40]}")
    return value


def known_keys(table: dict[str, Any], keys: Sequence[str]) -> dict[str, Any]:
    """The table with its keys spelt as in `keys`."""
    names = Names("key", {key: key for key in keys})
    spelt = {names[key]: value for key, value in table.items()}
    if len(spelt) < len(table):
        raise InputError("a key is given twice, in two spellings")
    return spelt
