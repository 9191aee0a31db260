"""Building the upload for a ladder. docs/ladder.md describes it."""

from .build import Bundle, build_bundle
from .entry import DEFAULT_RACE, LADDERS, Entry

__all__ = ["DEFAULT_RACE", "LADDERS", "Bundle", "Entry", "build_bundle"]
