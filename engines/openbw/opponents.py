"""Whom to play against on OpenBW."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from ...game.ids import Race


@dataclass(frozen=True)
class HostedBot:
    """A C++ bot, which OpenBW loads: a `.so` file, its folder, or its name in the bots folder."""

    library: str | Path
    race: Race = Race.ZERG


@dataclass(frozen=True)
class ClientBot:
    """A program that plays as a BWAPI client, such as `broodmind play --engine bwapi`.

    It runs in our working folder, and finds its server's process id in `BROODMIND_BWAPI_PID`.
    """

    command: Sequence[str | Path]
    race: Race = Race.ZERG
    name: str = "Opponent"


class OpponentFault(NamedTuple):
    """Why a match was not won or lost by play."""

    kind: Literal["crashed", "stalled", "disconnected"]
    frame: int
    detail: str

    def __str__(self) -> str:
        return f"the opponent {self.kind} at frame {self.frame}: {self.detail}"


def own_files(library: Path) -> dict[str, Path]:
    """The folders that come with a bot, by their place in the game's folder."""
    folder = library.parent
    if folder.name == "AI":
        found = {"bwapi-data/AI": folder, "bwapi-data/read": folder.parent / "read"}
    else:
        found = {"bwapi-data": folder / "bwapi-data"}
    return {place: source for place, source in found.items() if source.is_dir()}
