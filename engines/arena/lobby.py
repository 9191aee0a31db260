"""What a seat's `GameData` says from before the first frame: the map, the players, the latency."""

from typing import NamedTuple

from ...game.frame import Frame
from ...game.geometry import Tile
from ...game.ids import EventType
from ...game.layout import CLIENT_VERSION
from ...game.types import Race, UpgradeType
from ..mirror import show_only
from .kernel.ids import NEUTRAL
from .maps import GameMap

_MELEE = _HUMAN = _LOW_LATENCY = 2
_FRAME_MS = 42
_COLOURS = 111, 165
_UNKNOWN_TILE, _NO_TILE = (1000, 1002), (1000, 1001)


class Entrant(NamedTuple):
    name: str
    chosen_race: Race
    race: Race
    start: Tile


def open_view(
    frame: Frame, seat: int, game_map: GameMap, entrants: list[Entrant], latency: int
) -> None:
    data = frame.data
    game_map.write_terrain(frame)
    data["client_version"], data["gameType"], data["playerCount"] = CLIENT_VERSION, _MELEE, 3
    data["self"], data["enemy"], data["neutral"] = seat, 1 - seat, NEUTRAL
    data["latency"], data["isInGame"] = _LOW_LATENCY, True
    data["latencyFrames"] = data["remainingLatencyFrames"] = latency
    data["latencyTime"] = data["remainingLatencyTime"] = latency * _FRAME_MS
    for index, entrant in enumerate(entrants):
        player, own = frame.players[index], index == seat
        player["name"] = entrant.name.encode("cp949", "replace")[:24]
        known = own or entrant.chosen_race is not Race.RANDOM
        player["race"] = entrant.race if known else Race.UNKNOWN
        player["type"], player["color"], player["isParticipating"] = _HUMAN, _COLOURS[index], True
        player["isAlly"][index] = player["isEnemy"][1 - index] = True
        player["startLocationX"], player["startLocationY"] = entrant.start if own else _UNKNOWN_TILE
    own, neutral = frame.players[seat], frame.players[NEUTRAL]
    own["maxUpgradeLevel"][list(UpgradeType)] = [len(each.minerals) for each in UpgradeType]
    own["isResearchAvailable"] = own["isUnitAvailable"] = True
    neutral["name"], neutral["race"], neutral["isNeutral"] = b"Neutral", Race.UNUSED, True
    neutral["startLocationX"], neutral["startLocationY"] = _NO_TILE
    show_only(frame, (EventType.MATCH_START, 0, 0))
