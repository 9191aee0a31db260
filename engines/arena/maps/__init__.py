"""Maps for the arena: generated ones by name, and real ones from files."""

from pathlib import Path

from ....game.errors import InputError
from ....game.names import Names
from .drawing import draw
from .files import read_map
from .game_map import GameMap, Neutral
from .plans import PLANS

__all__ = ["DEFAULT_MAP", "LADDER_MAPS", "MAP_NAMES", "GameMap", "Neutral", "load_map"]

MAP_NAMES = tuple(PLANS)
LADDER_MAPS = ("meadow", "causeway", "ridge", "crossroads", "basin")
"""The ordinary ones. Each of the others tests one thing."""
DEFAULT_MAP = "meadow"

_NAMES = Names("map", {name: name for name in PLANS})


def load_map(name_or_path: str | Path, seed: int = 0) -> GameMap:
    """A shipped map, whose coasts and rocks the seed varies, or a snapshot's or recording's."""
    text, path = str(name_or_path), Path(name_or_path)
    if not path.suffix and path.name == text and (name := _NAMES.get(text)):
        return draw(name, PLANS[name], seed)
    try:
        if path.suffix or path.name != text or path.exists():
            return read_map(path)
    except (OSError, ValueError) as error:
        raise InputError(f"{text[:200]}: {error}") from None
    name = _NAMES[text]
    return draw(name, PLANS[name], seed)
