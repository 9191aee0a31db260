"""Hierarchy files: TOML that says which agents exist and how they are linked."""

from .building import load_hierarchy
from .reading import shipped_hierarchies

__all__ = ["load_hierarchy", "shipped_hierarchies"]
