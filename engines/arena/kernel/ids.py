"""The enumerations that the kernel uses, as plain numbers: numba compiles those much faster."""

from enum import IntEnum, auto
from types import ModuleType
from typing import TypeVar, cast

from ....game import ids, types

E = TypeVar("E", bound=IntEnum)


def numbers(enumeration: type[E]) -> type[E]:
    namespace = ModuleType(enumeration.__name__)
    vars(namespace).update({member.name: int(member) for member in enumeration})
    return cast(type[E], namespace)


class Delivery(IntEnum):
    """How a weapon's damage gets to its target."""

    NONE = 0
    BLOW = auto()
    INSTANT = auto()
    MISSILE = auto()
    GLAIVE = auto()
    ROCKETS = auto()
    FLAME = auto()
    SPINES = auto()
    SUICIDE = auto()
    INTERCEPTORS = auto()
    SCARAB = auto()
    SPELL = auto()


class Refusal(ids.Id):
    """Why a command did nothing. Most are BWAPI's errors, which its clients never get to see."""

    NONE = 0
    NOT_MODELLED = auto()
    NOT_OWNED = auto()
    BUSY = auto()
    WRONG_UNIT_TYPE = auto()
    WRONG_STATE = auto()
    TARGET_NOT_VISIBLE = auto()
    WRONG_TARGET = auto()
    OUT_OF_RANGE = auto()
    UNREACHABLE = auto()
    BAD_PARAMETER = auto()
    UNBUILDABLE = auto()
    NO_MINERALS = auto()
    NO_GAS = auto()
    NO_SUPPLY = auto()
    NO_TECH = auto()
    NO_ENERGY = auto()
    NO_AMMO = auto()
    NO_LARVA = auto()
    NO_ROOM = auto()
    ALREADY_DONE = auto()


class Request(IntEnum):
    """What the kernel is asked to do."""

    STEP = 0
    PLACE = auto()
    BEGIN = auto()
    SKIRMISH = auto()


U = numbers(types.UnitType)
Order = numbers(types.Order)
Tech = numbers(types.TechType)
Upgrade = numbers(types.UpgradeType)
W = numbers(types.WeaponType)
Race = numbers(ids.Race)
Explosion = numbers(ids.Explosion)
Event = numbers(ids.EventType)
Look = numbers(ids.BulletType)
Do = numbers(ids.CommandType)
By = numbers(Delivery)
No = numbers(Refusal)
Ask = numbers(Request)

NOBODY = -1
"""No unit. It indexes a last slot that is never alive, so it needs no test of its own."""
NEUTRAL = 2
"""The seats are players 0 and 1."""
ALLOWED = 0

MAX_IDS = 10_000
MAX_UNITS = 1700
MAX_BULLETS = 100
MAX_TILES = 256
MAX_COMMANDS = 20_000
QUEUE_ROOM = 16
UNKNOWN_X, UNKNOWN_Y, NONE_Y = 32000, 32064, 32032
