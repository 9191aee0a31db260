"""Fights as people type them: "12 zerglings, 2 lurkers, ling speed" against "4 zealots"."""

import math
import re

from ..errors import InputError
from ..names import TECH_NAMES, TECH_SPELLINGS, UNIT_NAMES, UNIT_SPELLINGS, UPGRADE_SPELLINGS, Names
from ..stats import NO_UPGRADES
from ..types import TechType, UnitType
from .files import Army, Fight, checked_level
from .sides import Fighter, Side

MOST_UNITS = 400
CENTRE = 2048
_SPACING = 10
_LONGEST = 2000
_ANY_NAME = Names(
    "unit, upgrade or tech", {**UNIT_SPELLINGS, **UPGRADE_SPELLINGS, **TECH_SPELLINGS}
)
_WITHOUT_RACE = {
    re.sub("^(zerg|terran|protoss) ", "", name): it for name, it in UPGRADE_SPELLINGS.items()
}
_UPGRADES = Names("upgrade", _WITHOUT_RACE | UPGRADE_SPELLINGS)
_DIGS_IN = (UnitType.LURKER, UnitType.SPIDER_MINE)


def quick_fight(a: str, b: str, gap: int = 400, detection: bool = True) -> Fight:
    """Two blocks with their fronts `gap` pixels apart, and the first units named in front."""
    west, east = _side(a, -1, gap, detection), _side(b, 1, gap, detection)
    return Fight(0, Army(west, _support(west, east, -1)), Army(east, _support(east, west, 1)))


def _side(text: str, backwards: int, gap: int, detects: bool) -> Side:
    if len(text) > _LONGEST:
        raise InputError(f"a side may have {_LONGEST} characters at most")
    kinds, levels, techs = list[UnitType](), list(NO_UPGRADES), list[TechType]()
    for part in filter(None, map(str.strip, re.split(r"[,;+&]|\band\b", text.casefold()))):
        name = part.rstrip("0123456789")
        if (upgrade := _UPGRADES.get(name)) is not None:
            levels[upgrade] = checked_level(upgrade, int(part[len(name) :] or 1))
        elif UNIT_NAMES.get(part) is None and (tech := TECH_NAMES.get(part)) is not None:
            techs.append(tech)
        else:
            kinds += _units(part)
        if len(kinds) > MOST_UNITS:
            raise InputError(f"a side may have {MOST_UNITS} units at most")
    if not kinds:
        raise InputError(f'{text!r} names no unit; write a side like "12 zerglings, 2 lurkers"')
    return Side(_block(kinds, backwards, gap), tuple(levels), tuple(techs), detects)


def _units(part: str) -> list[UnitType]:
    kinds: list[UnitType] = []
    for group in filter(None, re.split(r"\s+(?=\d)", part)):
        match = re.fullmatch(r"(\d{0,9})\s*(?:[x*]\s*)?([^\W\d]\D*)", group)
        if not match:
            raise InputError(f'cannot read {part!r}; write a count and then a unit, as "4 zealots"')
        if (kind := UNIT_NAMES.get(match[2])) is None:
            other = _ANY_NAME[match[2]]
            raise InputError(f"{other} is no unit; write it after a comma, and any level after it")
        kinds += [kind] * min(int(match[1] or 1), MOST_UNITS + 1)
    return kinds


def _block(kinds: list[UnitType], backwards: int, gap: int) -> list[Fighter]:
    """Rows, about twice as wide as the block is deep."""
    sizes = [2 * max(kind.left, kind.right, kind.up, kind.down) + _SPACING for kind in kinds]
    width = math.sqrt(2 * sum(size * size for size in sizes))
    rows: list[list[tuple[UnitType, int]]] = [[]]
    for kind, size in zip(kinds, sizes, strict=True):
        if sum(taken for _, taken in rows[-1]) >= width:
            rows.append([])
        rows[-1].append((kind, size))
    fighters, depth = list[Fighter](), (gap - max(size for _, size in rows[0])) // 2
    for row in rows:
        deepest, y = max(size for _, size in row), CENTRE - sum(size for _, size in row) // 2
        for kind, size in row:
            fighter = Fighter.unhurt(
                kind, CENTRE + backwards * (depth + deepest // 2), y + size // 2
            )
            fighters.append(fighter._replace(burrowed=kind in _DIGS_IN))
            y += size
        depth += deepest
    return fighters


def _support(own: Side, enemy: Side, backwards: int) -> tuple[tuple[UnitType, int, int], ...]:
    """Pylons behind cannons, and observers over where hidden enemies start and end up."""
    cannons = [each for each in own.fighters if each.kind.needs_power]
    rear = max((each.x * backwards for each in own.fighters), default=0) * backwards
    places = {(UnitType.PYLON, rear + backwards * 64, each.y // 96 * 96 + 48) for each in cannons}
    for each in enemy.fighters if own.detects else ():
        if each.burrowed or each.kind.always_cloaked:
            way = [each.x] if each.burrowed else [each.x, CENTRE, own.fighters[0].x]
            places |= {
                (UnitType.OBSERVER, x // 192 * 192 + 96, each.y // 192 * 192 + 96) for x in way
            }
    return tuple(sorted((kind, int(x), int(y)) for kind, x, y in places))
