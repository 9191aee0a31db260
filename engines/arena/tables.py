"""The game's figures, in the form that the kernel reads."""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from ...game import stats
from ...game.items import (
    ITEMS,
    MORPHS_FROM_BUILDING,
    SHELLS,
    extra_build_frames,
    for_sale,
    item,
)
from ...game.types import MELEE_TYPES, UNIT_TYPES, Order, TechType, UpgradeType, WeaponType
from ...game.types import UnitType as U
from .animations import ATTACKS, BURROW_FRAMES, OTHER_BURROW_FRAMES, OTHER_SPELLS, SPEEDS
from .kernel.core.figures import Kind, Price, Spell, Weapon
from .kernel.core.world import TECHS, TYPES, UPGRADES, WEAPONS
from .kernel.ids import Delivery
from .kernel.records import Array, dtype_of

# Carriers and reavers have no weapon in BWAPI's tables. These ids are unused there.
_HANGARS = {U.CARRIER: (14, Delivery.INTERCEPTORS), U.REAVER: (44, Delivery.SCARAB)}
_TURRETS = (U.GOLIATH, U.SIEGE_TANK, U.SIEGED_TANK)
_HOVERERS = (U.VULTURE, U.ARCHON, U.DARK_ARCHON)
_IDLE_ORDERS = {
    U.LARVA: Order.LARVA, U.MEDIC: Order.MEDIC, U.CARRIER: Order.CARRIER, U.REAVER: Order.REAVER,
    U.SPIDER_MINE: Order.VULTURE_MINE, U.SCANNER_SWEEP: Order.SCANNER,
}  # fmt: skip
_MERGES = {
    TechType.ARCHON_WARP: Order.ARCHON_WARP, TechType.DARK_ARCHON_MELD: Order.DARK_ARCHON_MELD,
    TechType.NUCLEAR_STRIKE: Order.CAST_NUCLEAR_STRIKE,
}  # fmt: skip
# Where the engine differs from BWAPI's table, or the table is silent.
_CORRECTIONS: dict[U, dict[str, Any]] = {
    U.LARVA: {"turn_rate": 127},
    U.DARK_TEMPLAR: {"acceleration": 0},
    U.SIEGED_TANK: {"turn_rate": 13},
    U.SCANNER_SWEEP: {"is_invincible": True},
}
_WALKERS = [kind for kind in MELEE_TYPES if kind.can_move and not kind.flies]
_BODIES = sorted({(kind.left + kind.right, kind.up + kind.down) for kind in _WALKERS})
_MAKERS = {each.maker for each in ITEMS if each.unit and not each.unit.is_building}


def _table(record: type, size: int | tuple[int, ...], rows: dict[Any, dict[str, Any]]) -> Array:
    table = np.zeros(size, dtype_of(record))
    names = table.dtype.names or ()
    for index, row in rows.items():
        table[index] = tuple(row.get(name, 0) for name in names)
    return table


def _idle_order(kind: U) -> Order:
    if kind in _IDLE_ORDERS:
        return _IDLE_ORDERS[kind]
    if kind.is_building:
        return Order.TOWER_GUARD if kind.ground_weapon or kind.air_weapon else Order.NOTHING
    if kind.space_provided:
        return Order.PICKUP_IDLE
    return Order.PLAYER_GUARD if kind in MELEE_TYPES else Order.NOTHING


def _kind(kind: U) -> dict[str, Any]:
    hangar = _HANGARS[kind][0] if kind in _HANGARS else WeaponType.NONE
    size = kind.left + kind.right, kind.up + kind.down
    return (
        vars(kind)
        | {
            "speed": SPEEDS.get(kind, kind.speed),
            "width": size[0] + 1,
            "height": size[1] + 1,
            "body": _BODIES.index(size) if kind in _WALKERS else 0,
            "acceleration": kind.acceleration / 256 if kind.acceleration > 1 else 0,
            "ground_weapon": kind.ground_weapon or hangar,
            "air_weapon": kind.air_weapon or (hangar if kind is U.CARRIER else WeaponType.NONE),
            "idle_order": _idle_order(kind),
            "burrow_frames": BURROW_FRAMES.get(kind, OTHER_BURROW_FRAMES)[0],
            "unburrow_frames": BURROW_FRAMES.get(kind, OTHER_BURROW_FRAMES)[1],
            "is_shell": kind in SHELLS,
            "is_armed": bool(kind.ground_weapon or kind.air_weapon or kind in _HANGARS),
            "has_turret": kind in _TURRETS,
            "hovers": kind.is_worker or kind in _HOVERERS,
            "produces": kind.makes_larvae
            or kind in _HANGARS
            or (kind.is_building and kind in _MAKERS),
            "for_sale": for_sale(kind),
            "maker": kind.maker or U.NONE,
            "predecessor": kind.maker if kind in MORPHS_FROM_BUILDING else U.NONE,
            "requires": (*kind.requires, *[U.NONE] * 4)[:4],
            "required_tech": kind.required_tech or TechType.NONE,
            "added_supply": item(kind).supply if for_sale(kind) else 0,
            "frames": kind.build_time + extra_build_frames(kind) if for_sale(kind) else 0,
            "abilities": sum(1 << tech for tech in kind.abilities),
            "upgrades": sum(1 << upgrade for upgrade in kind.upgrades),
        }
        | _CORRECTIONS.get(kind, {})
    )


@cache
def _plain_kinds() -> Array:
    table = _table(Kind, TYPES, {kind: _kind(kind) for kind in UNIT_TYPES})
    table["max_hp"] = np.maximum(table["max_hp"], 1)
    return table


@cache
def _plain_weapons() -> Array:
    rows: dict[int, dict[str, Any]] = {
        weapon: vars(weapon) | ATTACKS.get(weapon, OTHER_SPELLS)._asdict() | {"volleys": 1}
        for weapon in WeaponType
    }
    rows[WeaponType.NONE]["delivery"] = Delivery.NONE
    for kind in MELEE_TYPES:
        for weapon, hits in (
            (kind.ground_weapon, kind.ground_hits),
            (kind.air_weapon, kind.air_hits),
        ):
            if weapon:
                rows[weapon]["volleys"] = hits
    for kind, (index, delivery) in _HANGARS.items():
        rows[index] = {
            "delivery": delivery,
            "range": kind.seek_range,
            "arc": 128 if kind.flies else 16,
        }
    return _table(Weapon, WEAPONS, rows)


def _seek_range(kind: U, levels: stats.Levels) -> int:
    weapons = [weapon for weapon in (kind.ground_weapon, kind.air_weapon) if weapon]
    extra = max(
        (stats.weapon_range(weapon, levels) - weapon.range for weapon in weapons), default=0
    )
    return max([kind.seek_range, *(weapon.range // 32 * 32 for weapon in weapons)]) + extra


@lru_cache(maxsize=64)
def upgraded_tables(levels: tuple[int, ...]) -> tuple[Array, Array]:
    """The kinds and the weapons of a player who has these upgrades."""
    kinds, weapons = _plain_kinds().copy(), _plain_weapons().copy()
    for field, figure in (
        ("armor", stats.armor),
        ("sight", stats.sight),
        ("max_energy", stats.max_energy),
        ("seek_range", _seek_range),
    ):
        kinds[field][list(MELEE_TYPES)] = [figure(kind, levels) for kind in MELEE_TYPES]
    for kind, upgrade in stats.SPEED_UPGRADES.items():
        kinds["speed"][kind] *= stats.speed(kind, levels) / kind.speed
        kinds["boosted"][kind] = levels[upgrade]
    for field, figure in (
        ("damage", stats.hit_damage),
        ("range", stats.weapon_range),
        ("cooldown", stats.cooldown),
    ):
        weapons[field][list(ATTACKS)] = [figure(weapon, levels) for weapon in ATTACKS]
    return kinds, weapons


@cache
def fixed_tables() -> dict[str, Array]:
    """The world's fields that no upgrade changes."""
    techs, upgrades = {}, {}
    for each in ITEMS:
        price = {
            "for_sale": True,
            "minerals": each.minerals,
            "gas": each.gas,
            "frames": each.frames,
        }
        price |= {
            "maker": each.maker,
            "requires": (*each.requires, U.NONE)[1] if not each.unit else 0,
        }
        if isinstance(each.kind, TechType):
            techs[each.kind] = price
        elif isinstance(each.kind, UpgradeType):
            upgrades[each.kind, each.level - 1] = price
    spells = {
        tech: vars(tech)
        | {"order": _MERGES.get(tech, tech.order), "weapon": tech.weapon or WeaponType.NONE}
        for tech in TechType
    }
    spell_of_order = np.full(192, TechType.NONE)
    for tech, spell in spells.items():
        if spell["order"] < Order.NONE:
            spell_of_order[spell["order"]] = tech
    return {
        "tech_prices": _table(Price, TECHS, techs),
        "upgrade_prices": _table(Price, (UPGRADES, 4), upgrades),
        "spells": _table(Spell, TECHS, spells),
        "spell_of_order": spell_of_order,
    }


FREE_TECHS = [tech for tech in TechType if tech.race <= 2 and not for_sale(tech)]
