"""BWAPI 4.4.0's `GameData` as numpy types, with BWAPI's field names. Grids are [x][y]."""

from struct import Struct
from typing import Any

import numpy as np

CLIENT_VERSION = 10003

_STRUCT_CODES = {"bool": "?", "int32": "i", "float64": "d"}


def _struct(*runs: tuple[Any, str]) -> np.dtype[np.void]:
    """A C struct from runs of fields that share a type."""
    return np.dtype([(name, kind) for kind, names in runs for name in names.split()], align=True)


POSITION = _struct(
    ("<i4", "x y"),
)

FORCE_DATA = _struct(
    ("S32", "name"),
)

PLAYER_DATA = _struct(
    ("S25", "name"),
    ("<i4", "race type force"),
    (("?", 12), "isAlly isEnemy"),
    ("?", "isNeutral"),
    ("<i4", "startLocationX startLocationY"),
    ("?", "isVictorious isDefeated leftGame isParticipating"),
    ("<i4", "minerals gas gatheredMinerals gatheredGas repairedMinerals repairedGas"),
    ("<i4", "refundedMinerals refundedGas"),
    (("<i4", 3), "supplyTotal supplyUsed"),
    (("<i4", 234), "allUnitCount visibleUnitCount completedUnitCount deadUnitCount"),
    (("<i4", 234), "killedUnitCount"),
    (("<i4", 63), "upgradeLevel"),
    (("?", 47), "hasResearched isResearching"),
    (("?", 63), "isUpgrading"),
    ("<i4", "color totalUnitScore totalKillScore totalBuildingScore totalRazingScore customScore"),
    (("<i4", 63), "maxUpgradeLevel"),
    (("?", 47), "isResearchAvailable"),
    (("?", 234), "isUnitAvailable"),
)

UNIT_DATA = _struct(
    ("<i4", "clearanceLevel id player type positionX positionY"),
    ("<f8", "angle velocityX velocityY"),
    ("<i4", "hitPoints lastHitPoints shields energy resources resourceGroup killCount"),
    ("<i4", "acidSporeCount scarabCount interceptorCount spiderMineCount groundWeaponCooldown"),
    ("<i4", "airWeaponCooldown spellCooldown defenseMatrixPoints defenseMatrixTimer ensnareTimer"),
    ("<i4", "irradiateTimer lockdownTimer maelstromTimer orderTimer plagueTimer removeTimer"),
    ("<i4", "stasisTimer stimTimer buildType trainingQueueCount"),
    (("<i4", 5), "trainingQueue"),
    ("<i4", "tech upgrade remainingBuildTime remainingTrainTime remainingResearchTime"),
    ("<i4", "remainingUpgradeTime buildUnit target targetPositionX targetPositionY order"),
    ("<i4", "orderTarget orderTargetPositionX orderTargetPositionY secondaryOrder rallyPositionX"),
    ("<i4", "rallyPositionY rallyUnit addon nydusExit powerUp transport carrier hatchery"),
    ("?", "exists hasNuke isAccelerating isAttacking isAttackFrame isBeingGathered isBlind"),
    ("?", "isBraking isBurrowed"),
    ("<i4", "carryResourceType"),
    ("?", "isCloaked isCompleted isConstructing isDetected isGathering isHallucination isIdle"),
    ("?", "isInterruptible isInvincible isLifted isMorphing isMoving isParasited isSelected"),
    ("?", "isStartingAttack isStuck isTraining isUnderStorm isUnderDarkSwarm isUnderDWeb"),
    ("?", "isPowered"),
    (("?", 9), "isVisible"),
    ("<i4", "buttonset lastAttackerPlayer"),
    ("?", "recentlyAttacked"),
    ("<i4", "replayID"),
)

BULLET_DATA = _struct(
    ("<i4", "id player type source positionX positionY"),
    ("<f8", "angle velocityX velocityY"),
    ("<i4", "target targetPositionX targetPositionY removeTimer"),
    ("?", "exists"),
    (("?", 9), "isVisible"),
)

REGION_DATA = _struct(
    ("<i4", "id islandID center_x center_y priority leftMost rightMost topMost bottomMost"),
    ("<i4", "neighborCount"),
    (("<i4", 256), "neighbors"),
    ("?", "isAccessible isHigherGround"),
)

EVENT = _struct(
    ("<i4", "type v1 v2"),
)

SHAPE = _struct(
    ("<i4", "type ctype x1 y1 x2 y2 extra1 extra2 color"),
    ("?", "isSolid"),
)

COMMAND = _struct(
    ("<i4", "type value1 value2"),
)

UNIT_COMMAND = _struct(
    ("<i4", "type unitIndex targetIndex x y extra"),
)

_UNIT_FINDER = _struct(
    ("<i4", "unitIndex searchValue"),
)

GAME_DATA = _struct(
    ("<i4", "client_version revision"),
    ("?", "isDebug"),
    ("<i4", "instanceID botAPM_noselects botAPM_selects forceCount"),
    ((FORCE_DATA, 5), "forces"),
    ("<i4", "playerCount"),
    ((PLAYER_DATA, 12), "players"),
    ("<i4", "initialUnitCount"),
    ((UNIT_DATA, 10000), "units"),
    (("<i4", 1700), "unitArray"),
    ((BULLET_DATA, 100), "bullets"),
    ("<i4", "nukeDotCount"),
    ((POSITION, 200), "nukeDots"),
    ("<i4", "gameType latency latencyFrames latencyTime remainingLatencyFrames"),
    ("<i4", "remainingLatencyTime"),
    ("?", "hasLatCom hasGUI"),
    ("<i4", "replayFrameCount"),
    ("<u4", "randomSeed"),
    ("<i4", "frameCount elapsedTime countdownTimer fps"),
    ("<f8", "averageFPS"),
    ("<i4", "mouseX mouseY"),
    (("?", 3), "mouseState"),
    (("?", 255), "keyState"),
    ("<i4", "screenX screenY"),
    (("?", 2), "flags"),
    ("<i4", "mapWidth mapHeight"),
    ("S261", "mapFileName mapPathName"),
    ("S33", "mapName"),
    ("S41", "mapHash"),
    (("<i4", (256, 256)), "getGroundHeight"),
    (("?", (1024, 1024)), "isWalkable"),
    (("?", (256, 256)), "isBuildable isVisible isExplored hasCreep isOccupied"),
    (("<u2", (256, 256)), "mapTileRegionId"),
    (("<u2", 5000), "mapSplitTilesMiniTileMask mapSplitTilesRegion1 mapSplitTilesRegion2"),
    ("<i4", "regionCount"),
    ((REGION_DATA, 5000), "regions"),
    ("<i4", "startLocationCount"),
    ((POSITION, 8), "startLocations"),
    ("?", "isInGame isMultiplayer isBattleNet isPaused isReplay"),
    ("<i4", "selectedUnitCount"),
    (("<i4", 12), "selectedUnits"),
    ("<i4", "self enemy neutral eventCount"),
    ((EVENT, 10000), "events"),
    ("<i4", "eventStringCount"),
    (("S256", 1000), "eventStrings"),
    ("<i4", "stringCount"),
    (("S1024", 20000), "strings"),
    ("<i4", "shapeCount"),
    ((SHAPE, 20000), "shapes"),
    ("<i4", "commandCount"),
    ((COMMAND, 20000), "commands"),
    ("<i4", "unitCommandCount"),
    ((UNIT_COMMAND, 20000), "unitCommands"),
    ("<i4", "unitSearchSize"),
    ((_UNIT_FINDER, 3400), "xUnitSearch yUnitSearch"),
)


def offset_of(field: str, struct: np.dtype[np.void] = GAME_DATA) -> int:
    """The field's place in its struct, in bytes."""
    fields: Any = struct.fields
    return fields[field][1]


def reader_of(struct: np.dtype[np.void], *names: str) -> Struct:
    """Returns what unpacks those fields of one record. Name them in the order of their places."""
    codes, end = "=", 0
    for name in names:
        kind, start = struct[name], offset_of(name, struct)
        codes += f"{start - end}x{_STRUCT_CODES[kind.name]}"
        end = start + kind.itemsize
    return Struct(f"{codes}{struct.itemsize - end}x")
