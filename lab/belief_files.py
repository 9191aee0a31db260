"""The file of beliefs, a JSON line a game second, that a scoring script reads."""

import json
from pathlib import Path
from typing import Self

from ..game.errors import InputError
from ..game.truth import TRUTH_PERIOD
from ..runtime import Player
from .scoring import belief_line

_FIRST_WORDS = b'{"frame": 0, "certain"'


class BeliefFile:
    """It replaces an earlier file of beliefs, which can be made again, and no other file."""

    def __init__(self, path: Path) -> None:
        try:
            if path.is_file():
                with path.open("rb") as earlier:
                    if not _FIRST_WORDS.startswith(earlier.read(len(_FIRST_WORDS))):
                        raise InputError(f"{path}: exists, and is not a file of beliefs")
            self._file = path.open("w", encoding="utf-8")
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    def follow(self, player: Player) -> None:
        if player.now % TRUTH_PERIOD == 0:
            print(json.dumps(belief_line(player.store, player.now)), file=self._file)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._file.close()
