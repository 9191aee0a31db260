"""Everything that was fitted to games. `broodmind beliefs fit` writes such a file."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import as_file, files
from os import PathLike
from typing import Any, BinaryIO
from zipfile import BadZipFile

import numpy as np

from ...game.errors import InputError
from ...game.ids import PLAYABLE_RACES
from ...game.types import Race
from .library import Library
from .network import Floats, Network

VERSION = 3
NETWORKS = (
    "economy", "units", "army", "buildings", "builds", "threats", "attack", "guesses", "staying",
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Fitted:
    libraries: dict[Race, Library]
    trust: Floats
    """[early or late][misfit]: the log weight that a hypothesis loses for each unit of misfit."""
    networks: dict[str, Network]

    def save(self, file: BinaryIO) -> None:
        arrays: dict[str, Any] = {"version": VERSION, "trust": self.trust}
        for name, part in (*self.libraries.items(), *self.networks.items()):
            arrays |= {f"{name}.{field}": array for field, array in part._asdict().items()}
        np.savez_compressed(file, **arrays)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy of a store shares the shipped models."""
        if self is shipped():
            return shipped, ()
        return Fitted, (self.libraries, self.trust, self.networks)


def load_fitted(path: str | PathLike[str]) -> Fitted:
    """Reads a file that `Fitted.save` wrote."""
    try:
        with np.load(path) as arrays:
            if arrays["version"] != VERSION:
                raise InputError(f"{path}: fitted by another version of Broodmind; fit it again")
            return Fitted(
                {
                    race: Library(*(arrays[f"{race}.{field}"] for field in Library._fields))
                    for race in PLAYABLE_RACES
                },
                arrays["trust"],
                {
                    name: Network(*(arrays[f"{name}.{field}"] for field in Network._fields))
                    for name in NETWORKS
                },
            )
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None
    except (KeyError, ValueError, TypeError, EOFError, BadZipFile):
        raise InputError(f"{path}: not a file of belief models") from None


@cache
def shipped() -> Fitted:
    with as_file(files(__package__ or "") / "fitted.npz") as path:
        return load_fitted(path)
