"""Records a kept game with its truth, for `broodmind beliefs` to fit and score."""

import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...engines.recording.take import Take
from ...game.errors import InputError
from ...game.truth import TRUTH_PERIOD
from ..match import Match


class KeptRecording:
    """Follows a match outside its players' frame times. A full disk costs only the recording.

    Unlike `Recorder`, it leaves `match.engine` as it is, for the user's measures.
    """

    def __init__(self, match: Match, path: Path, opponent: str) -> None:
        self._match = match
        self._take: Take | None = Take(path, overwrite=True, hurried=True)
        self._take.about = {"opponent": opponent}
        self._take.follow(match.engine.frames[0])
        match.before_each_frame.append(lambda: self._attempt(self._add_frame))

    def close(self) -> None:
        """Saves the recording if the match has a result."""
        if self._match.result:
            self._attempt(self._save)
        self._discard()

    def _add_frame(self, take: Take) -> None:
        take.add_frame()
        if self._match.frame % TRUTH_PERIOD == 0:
            take.add_truth(self._match.engine.truth())

    def _save(self, take: Take) -> None:
        for truth in self._match.engine.late_truth():
            take.add_truth(truth)
        take.save()

    def _attempt(self, work: Callable[[Take], None]) -> None:
        try:
            if self._take:
                work(self._take)
        except (InputError, OSError) as error:
            print(f"The game was not recorded: {error}", file=sys.stderr)
            self._discard()

    def _discard(self) -> None:
        take, self._take = self._take, None
        if take:
            with suppress(OSError):
                take.discard()
