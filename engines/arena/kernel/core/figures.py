"""The tables that the rules read. `engines.arena.tables` fills them in from the game's types."""

from typing import Annotated

import numpy as np

from ..records import Array, Record


class Kind(Record):
    """A unit type, with its owner's upgrades counted. Most names are `UnitType`'s."""

    left: int
    up: int
    right: int
    down: int
    width: int
    height: int
    tile_width: int
    tile_height: int
    body: int  # Which of the sizes that paths are kept for.
    speed: float
    acceleration: float  # 0 for a walker, which starts and stops at once.
    turn_rate: int
    boosted: bool
    max_hp: int
    max_shields: int
    max_energy: int
    armor: int
    size: int
    sight: int
    seek_range: int
    ground_weapon: int
    air_weapon: int
    idle_order: int
    burrow_frames: int
    unburrow_frames: int
    race: int

    flies: bool
    is_building: bool
    is_worker: bool
    is_depot: bool
    is_refinery: bool
    is_addon: bool
    is_detector: bool
    is_mineral: bool
    is_organic: bool
    is_mechanical: bool
    is_robotic: bool
    is_invincible: bool
    is_spell: bool
    is_shell: bool
    is_armed: bool
    has_turret: bool
    hovers: bool
    produces: bool
    can_move: bool
    can_lift: bool
    can_burrow: bool
    always_cloaked: bool
    needs_power: bool
    needs_creep: bool
    makes_creep: bool
    makes_larvae: bool
    regenerates: bool
    twins: bool

    for_sale: bool
    maker: int
    predecessor: int  # A lair does all that a hatchery does.
    requires: Annotated[Array, np.int32, 4]
    required_tech: int
    minerals: int
    gas: int
    supply: int
    added_supply: int
    supply_provided: int
    build_time: int
    frames: int
    space_required: int
    space_provided: int
    abilities: Annotated[int, np.int64]  # A bit for each tech.
    upgrades: Annotated[int, np.int64]


class Weapon(Record):
    """A weapon, with its owner's upgrades counted, and the timing of an attack with it."""

    delivery: int
    damage: int
    damage_type: int
    explosion: int
    factor: int
    cooldown: int
    min_range: int
    range: int
    inner_splash: int
    median_splash: int
    outer_splash: int
    hits_air: bool
    hits_ground: bool

    arc: int
    first_windup: int
    windup: int
    volleys: int
    volley_gap: int
    length: int
    locks: bool
    look: int
    muzzle: int
    acceleration: float
    fuse: int
    linger: int


class Price(Record):
    """A tech, or one level of an upgrade."""

    for_sale: bool
    minerals: int
    gas: int
    frames: int
    maker: int
    requires: int


class Spell(Record):
    energy: int
    order: int
    weapon: int
    targets_unit: bool
    targets_position: bool
