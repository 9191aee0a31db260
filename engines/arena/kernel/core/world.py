"""All of a match's state, in one record. Grids are [x][y]."""

from typing import Annotated, Any

import numpy as np

from .....game.layout import GAME_DATA, PLAYER_DATA, UNIT_DATA
from ..compiler import compiled
from ..ids import MAX_BULLETS, MAX_COMMANDS, MAX_IDS, MAX_TILES, MAX_UNITS
from ..records import Array, Record
from .figures import Kind, Price, Spell, Weapon
from .unit import Unit

GameData = Annotated[Any, GAME_DATA]
PlayerData = Annotated[Any, PLAYER_DATA]
UnitData = Annotated[Any, UNIT_DATA]

TYPES, WEAPONS, TECHS, UPGRADES = 234, 132, 47, 63
WALK_CELLS = MAX_TILES * 4
CELLS = MAX_TILES // 2
LAYERS = 6
WINDOW = 64
REGIONS = 64 * 64 * 8
BODIES = 16
FIELDS = 128
MAX_LATENCY = 24
PENDING_ROOM = 2 * MAX_COMMANDS * (MAX_LATENCY + 1)


class Player(Record):
    minerals: int
    gas: int
    gathered_minerals: int
    gathered_gas: int
    repaired_minerals: int
    repaired_gas: int
    refunded_minerals: int
    refunded_gas: int
    buildings: int
    units: int
    contends: bool  # It began with something to lose.
    resigned: bool
    defeated: bool
    view_stale: bool
    supply_used: Annotated[Array, np.int32, 3]
    supply_total: Annotated[Array, np.int32, 3]
    owned: Annotated[Array, np.int32, TYPES]
    finished: Annotated[Array, np.int32, TYPES]
    levels: Annotated[Array, np.int32, UPGRADES]
    upgrading: Annotated[Array, np.bool_, UPGRADES]
    researched: Annotated[Array, np.bool_, TECHS]
    researching: Annotated[Array, np.bool_, TECHS]


class Bullet(Record):
    active: bool
    spent: bool
    missed: bool
    fake: bool
    id: int
    owner: int
    weapon: int
    tech: int
    source: int
    target: int
    previous: int
    x: float
    y: float
    speed: float
    heading: int
    to_x: int
    to_y: int
    offset_x: int
    offset_y: int
    timer: int
    hits: int
    victims: Annotated[Array, np.int16, 48]


class Command(Record):
    """A unit command as BWAPI sends it, with when and by whom."""

    type: int
    unit: int
    target: int
    x: int
    y: int
    extra: int
    seat: int
    frame: int
    refusal: int


class Placement(Record):
    """A unit to put on the map before the match."""

    kind: int
    owner: int
    x: int
    y: int
    heading: int
    resources: int
    ammo: int
    holder: int
    burrowed: bool
    cloaked: bool
    lifted: bool
    exact: bool  # It is not moved to a free spot.
    beside: bool  # It stands where its holder would put a unit that it trained.


class Region(Record):
    """A connected part of a sector."""

    x: int
    y: int
    island: int
    links: int
    queued: bool
    neighbours: Annotated[Array, np.int16, 14]
    costs: Annotated[Array, np.int16, 14]


class Body(Record):
    """Where a box of one size can go."""

    layout: int
    cells: Annotated[Array, np.uint8, WALK_CELLS, WALK_CELLS]
    counts: Annotated[Array, np.uint8, REGIONS // 8]
    regions: Annotated[list[Region], Region, REGIONS]
    fields: Annotated[Array, np.int16, REGIONS]  # The slot that last held each goal's field.


class Field(Record):
    """Each region's distance from one goal."""

    body: int
    goal: int
    layout: int
    distances: Annotated[Array, np.int32, REGIONS]


class Window(Record):
    """Scratch space for a search near one unit."""

    x: int
    y: int
    width: int
    height: int
    stamp: int
    masks: Annotated[Array, np.int64, WINDOW * WINDOW]
    merged: Annotated[Array, np.int32, WINDOW * WINDOW]
    reached: Annotated[Array, np.int32, WINDOW * WINDOW]
    costs: Annotated[Array, np.int32, WINDOW * WINDOW]
    parents: Annotated[Array, np.int16, WINDOW * WINDOW]
    trail: Annotated[Array, np.int16, WINDOW * WINDOW]


class World(Record):
    frame: int
    latency: int
    width: int  # In tiles.
    height: int
    random: Annotated[int, np.int64]
    has_views: bool
    needs_buildings: bool  # Else a side loses with its last unit.
    over: bool
    upgraded: bool
    census_stale: bool
    power_stale: bool
    creep_receding: bool
    next_id: int
    next_bullet: int
    flying_bullets: int
    layout: int  # Counts the changes to the buildings on the ground.
    next_field: int
    search_credit: int  # Path searches wait when it runs out, so that crowds cost no more each.
    count: int
    deaths: int
    cloud_count: int
    found_top: int
    heap_size: int
    pending_first: int
    pending_last: int
    logged: int
    horizon: int
    placement: Placement
    players: Annotated[list[Player], Player, 3]

    kinds: Annotated[Any, Kind, 3, TYPES]
    weapons: Annotated[Any, Weapon, 3, WEAPONS]
    tech_prices: Annotated[list[Price], Price, TECHS]
    upgrade_prices: Annotated[Any, Price, UPGRADES, 4]
    spells: Annotated[list[Spell], Spell, TECHS]
    spell_of_order: Annotated[Array, np.int16, 192]

    active: Annotated[Array, np.int16, MAX_UNITS]
    dead: Annotated[Array, np.int16, MAX_UNITS]
    clouds: Annotated[Array, np.int16, MAX_UNITS]
    bullets: Annotated[list[Bullet], Bullet, MAX_BULLETS + 1]
    units: Annotated[list[Unit], Unit, MAX_IDS + 1]
    blank_unit: Unit

    ground_height: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES]
    buildable: Annotated[Array, np.bool_, MAX_TILES, MAX_TILES]
    occupied: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES]
    creep: Annotated[Array, np.bool_, MAX_TILES, MAX_TILES]
    creep_claims: Annotated[Array, np.int16, MAX_TILES, MAX_TILES]
    sight: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES]
    explored: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES]
    swept: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES, 4]
    clear_sight: Annotated[Array, np.bool_, 32 * 32]
    rock_sums: Annotated[Array, np.int32, WALK_CELLS + 1, WALK_CELLS + 1]
    landmasses: Annotated[Array, np.int32, WALK_CELLS, WALK_CELLS]
    solids: Annotated[Array, np.int16, MAX_TILES, MAX_TILES, 4]
    heads: Annotated[Array, np.int16, LAYERS * CELLS * CELLS]
    body_heads: Annotated[Array, np.int16, MAX_TILES * MAX_TILES]
    rough: Annotated[Array, np.uint8, MAX_TILES, MAX_TILES]
    air_crowd: Annotated[Array, np.int16, 172, 172]
    found: Annotated[Array, np.int16, 1 << 18]

    sector_layout: Annotated[Array, np.int32, 64, 64]
    window: Window
    heap: Annotated[Array, np.int64, 8 * WINDOW * WINDOW]
    stack: Annotated[Array, np.int32, WALK_CELLS * WALK_CELLS]
    bodies: Annotated[list[Body], Body, BODIES]
    fields: Annotated[list[Field], Field, FIELDS]

    pending: Annotated[list[Command], Command, PENDING_ROOM]
    log: Annotated[list[Command], Command, 4 * MAX_COMMANDS]
    blank_row: UnitData
    views: Annotated[list[GameData], GAME_DATA, 2]


@compiled
def unit(w: World, index: int) -> Unit:
    return w.units[index]


@compiled
def nth(w: World, at: int) -> Unit:
    """The units in play are `nth(w, at) for at in range(w.count)`; some may have just died."""
    return w.units[w.active[at]]


@compiled
def kind_of(w: World, owner: int, kind: int) -> Kind:
    return w.kinds[owner, kind]


@compiled
def about(w: World, u: Unit) -> Kind:
    return kind_of(w, u.owner, u.kind)


@compiled
def weapon_of(w: World, owner: int, weapon: int) -> Weapon:
    return w.weapons[owner, weapon]


@compiled
def player(w: World, owner: int) -> Player:
    return w.players[owner]


@compiled
def view_of(w: World, seat: int) -> GameData:
    return w.views[seat]


@compiled
def roll(w: World, sides: int) -> int:
    """A seeded number from 0 to `sides` - 1."""
    w.random = (w.random * 0x5DEECE66D + 11) & 0xFFFFFFFFFFFF
    return ((w.random >> 24) * sides) >> 24
