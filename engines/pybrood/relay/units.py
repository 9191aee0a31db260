"""Copies pybrood's units, and works out the events that it does not report."""

from operator import methodcaller
from typing import Any

from .memory import Memory, Struct

DISCOVER, EVADE, SHOW, HIDE, CREATE, DESTROY, MORPH, RENEGADE = range(8, 16)
COMPLETE = 17

_UNKNOWN_TYPE, _UNKNOWN_PLACE = 233, (32000, 32064)
_RESOURCES = (176, 177, 178, 188)

# Fields, as BWAPI's structs name them. The getter of `hitPoints` is `getHitPoints`.
_NUMBERS = """hitPoints shields energy resources acidSporeCount scarabCount interceptorCount
    spiderMineCount groundWeaponCooldown airWeaponCooldown spellCooldown defenseMatrixPoints
    defenseMatrixTimer ensnareTimer irradiateTimer lockdownTimer maelstromTimer orderTimer
    plagueTimer removeTimer stasisTimer stimTimer remainingBuildTime remainingTrainTime
    remainingResearchTime remainingUpgradeTime"""
_TYPES = "buildType tech upgrade order secondaryOrder"
_UNITS = "buildUnit target orderTarget rallyUnit addon nydusExit transport carrier hatchery"
_PLACES = "position targetPosition orderTargetPosition rallyPosition"
_FLAGS = """hasNuke isAccelerating isAttacking isAttackFrame isBeingGathered isBlind isBraking
    isBurrowed isCloaked isCompleted isConstructing isDetected isHallucination isIdle
    isInterruptible isInvincible isLifted isMorphing isMoving isParasited isStartingAttack isStuck
    isTraining isUnderStorm isUnderDarkSwarm isPowered"""


def id_of(thing: Any) -> int:
    return -1 if thing is None else thing.getID()


class Units:
    """For one match."""

    def __init__(self, memory: Memory, game: Any) -> None:
        self._memory, self._game = memory, game
        self._me, self._neutral = game.self().getID(), id_of(game.neutral())
        self._in_view = set()
        self._known = {}  # By id: the type, the owner and whether it was complete, as last seen.
        at = memory.layout["unit"]["at"]

        def getters(fields: str, suffix: str = "") -> "list[tuple[int, Any]]":
            return [
                (at[field + suffix] // 4, methodcaller("get" + field[0].upper() + field[1:]))
                for field in fields.split()
            ]

        self._numbers, self._places = getters(_NUMBERS), getters(_PLACES, "X")
        self._references = getters(_TYPES) + getters(_UNITS)
        self._flags = [(at[field], methodcaller(field)) for field in _FLAGS.split()]
        self._flags.append((at["isUnderDWeb"], methodcaller("isUnderDisruptionWeb")))

    def update(self) -> "list[tuple[int, int]]":
        """Returns this frame's (event, unit id)."""
        units = {unit.getID(): unit for unit in self._game.getAllUnits()}
        events = []
        for id in sorted(self._in_view.difference(units)):
            events += [(event, id) for event in self._lose(id)]
        for id in sorted(units):
            events += [(event, id) for event in self._see(id, units[id])]
        self._in_view = set(units)
        return events

    def _lose(self, id: int) -> "list[int]":
        slot = self._memory.element("unit", id)
        # BWAPI wipes a unit that hides, and leaves a dead one as it was.
        if self._game.getUnit(id).getType().getID() != _UNKNOWN_TYPE:
            slot.put_flags("exists", False)
            del self._known[id]
            return [HIDE, EVADE, DESTROY]
        slot.clear("clearanceLevel", "replayID")
        slot.put("player", self._neutral, _UNKNOWN_TYPE, *_UNKNOWN_PLACE)
        return [HIDE, EVADE]

    def _see(self, id: int, unit: Any) -> "list[int]":
        slot = self._memory.element("unit", id)
        kind, owner, complete = now = (
            unit.getType().getID(),
            id_of(unit.getPlayer()),
            unit.isCompleted(),
        )
        before, self._known[id] = self._known.get(id), now
        if now == before and kind in _RESOURCES and id in self._in_view:
            slot.put("resources", unit.getResources())
            slot.put_flags("isBeingGathered", unit.isBeingGathered())
            return []
        slot.put("player", owner, kind)
        self._copy(unit, slot)
        events = [CREATE] if not before and owner == self._me else []
        if id not in self._in_view:
            events += DISCOVER, SHOW
        if before and kind != before[0]:
            events.append(MORPH)
        if before and owner != before[1]:
            events.append(RENEGADE)
        if complete and not (before and before[2]):
            events.append(COMPLETE)
        return events

    def _copy(self, unit: Any, slot: Struct) -> None:
        words, flags, word = self._memory.words, self._memory.bytes, slot.start // 4
        for at, get in self._numbers:
            words[word + at] = get(unit)
        for at, get in self._references:
            words[word + at] = id_of(get(unit))
        for at, get in self._places:
            words[word + at], words[word + at + 1] = get(unit)
        for at, get in self._flags:
            flags[slot.start + at] = get(unit)
        queue = [kind.getID() for kind in unit.getTrainingQueue()]
        slot.put("trainingQueueCount", len(queue), *queue)
        slot.put_reals("angle", unit.getAngle(), unit.getVelocityX(), unit.getVelocityY())
        slot.put("carryResourceType", unit.isCarryingGas() + 2 * unit.isCarryingMinerals())
        slot.put_flags("isGathering", unit.isGatheringMinerals() or unit.isGatheringGas())
        slot.put_flags("exists", True)
        flags[slot.start + slot.at["isVisible"] + self._me] = unit.isVisible()
