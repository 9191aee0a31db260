"""Keeping a second copy of a view current, without comparing 11 MB a frame."""

import numpy as np
from numpy.typing import NDArray

from ..game.frame import Frame
from ..game.ids import EventType
from ..game.layout import EVENT, GAME_DATA, UNIT_DATA, offset_of

VIEW_WORDS = offset_of("stringCount") // 4
"""An engine writes this much of `GameData`. The rest is the client's."""

_OUTBOX_COUNTS = [
    offset_of(count) // 4
    for count in ("stringCount", "shapeCount", "commandCount", "unitCommandCount")
]
_UNIT_EVENTS = frozenset(kind for kind in EventType if kind.name.startswith("UNIT_"))
_UNIT_WORDS = UNIT_DATA.itemsize // 4
_EVENT_WORDS = EVENT.itemsize // 4
_STRING_WORDS = GAME_DATA["eventStrings"].base.itemsize // 4
_AT = {field: offset_of(field) // 4 for field in GAME_DATA.names or ()}


def view_words(frame: Frame) -> NDArray[np.uint32]:
    return np.frombuffer(frame.bytes, np.uint32, VIEW_WORDS)


def empty_outbox(frame: Frame) -> None:
    """Forget what the client sent, as BWAPI does before every frame."""
    for count in _OUTBOX_COUNTS:
        frame.words[count] = 0


def show_only(frame: Frame, *events: tuple[EventType, int, int]) -> None:
    """Replace the frame's events."""
    frame.data["events"][: len(events)] = list(events)
    frame.data["eventCount"] = len(events)


def show_match_left(frame: Frame) -> None:
    """Turn the frame into the next one, as BWAPI presents it to a player who has left."""
    frame.data["frameCount"] += 1
    show_only(frame, (EventType.MATCH_FRAME, 0, 0), (EventType.MATCH_END, 0, 0))


def show_menu(frame: Frame) -> None:
    frame.data["isInGame"] = False
    show_only(frame, (EventType.MENU_FRAME, 0, 0))


class Mirror:
    """Copies what changed in `source` to `copy`, during one match."""

    def __init__(self, source: Frame, copy: Frame) -> None:
        self.source, self.copy = source, copy
        self._new, self._old = view_words(source), view_words(copy)
        self._slots = 0

    def update(self, *, everything: bool = False) -> NDArray[np.uint32]:
        """The indices of the words that changed, ascending.

        Terrain and the slots of units that no event has named are read only with `everything`.
        """
        for kind, unit, _ in self.source.events:
            if kind in _UNIT_EVENTS and unit >= self._slots:
                self._slots = unit + 1
        if everything:
            in_use = np.flatnonzero(self.source.units["exists"])
            self._slots = max(self._slots, int(in_use.max(initial=-1)) + 1)
        new, old = self._new, self._old
        spans = [(0, VIEW_WORDS)] if everything else self._live_spans()
        found = [(new[a:b] != old[a:b]).nonzero()[0] + a for a, b in spans if a < b]
        changed = np.concatenate(found)
        old[changed] = new[changed]
        return changed.astype(np.uint32)

    def _live_spans(self) -> list[tuple[int, int]]:
        events = self.source.words[_AT["eventCount"]]
        strings = self.source.words[_AT["eventStringCount"]]
        return [
            (0, _AT["units"] + self._slots * _UNIT_WORDS),
            (_AT["unitArray"], _AT["getGroundHeight"]),
            (_AT["isVisible"], _AT["mapTileRegionId"]),
            (_AT["startLocationCount"], _AT["events"] + events * _EVENT_WORDS),
            (_AT["eventStringCount"], _AT["eventStrings"] + strings * _STRING_WORDS),
        ]
