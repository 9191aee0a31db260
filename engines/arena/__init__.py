"""The arena: a Brood War simulator that needs no game files.

Its names load on first use, so that the maps and scenarios can be had without numba.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .arena import Arena
    from .scenario import Scenario
    from .scenario_file import load_scenario

__all__ = ["Arena", "Scenario", "load_scenario"]

_MODULES = {"Arena": "arena", "Scenario": "scenario", "load_scenario": "scenario_file"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
