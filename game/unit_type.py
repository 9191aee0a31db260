"""Unit types. `game.types` fills in their figures: import them from there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .ids import Id, Race, Size

if TYPE_CHECKING:
    from .research_types import TechType, UpgradeType
    from .weapon_type import WeaponType


class UnitType(Id):
    """Times are frames and distances pixels. Supply is doubled, as in BWAPI: a marine takes 2."""

    bwapi_name: str
    race: Race
    maker: UnitType | None
    requires: tuple[UnitType, ...]
    required_tech: TechType | None
    minerals: int  # For twins, the price of the pair.
    gas: int
    build_time: int
    supply: int
    supply_provided: int
    max_hp: int
    max_shields: int
    max_energy: int
    armor: int
    armor_upgrade: UpgradeType | None
    size: Size
    tile_width: int
    tile_height: int
    left: int  # The unit's box reaches this far from its centre, inclusive.
    up: int
    right: int
    down: int
    sight: int
    seek_range: int
    ground_weapon: WeaponType | None
    ground_hits: int
    air_weapon: WeaponType | None
    air_hits: int
    speed: float
    acceleration: int  # In 1/256 pixels; 1 marks a walker whose animation moves it.
    halt_distance: int
    turn_rate: int  # In 1/256 of a circle a frame.
    space_required: int
    space_provided: int
    abilities: tuple[TechType, ...]
    upgrades: tuple[UpgradeType, ...]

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
    is_critter: bool
    is_hero: bool
    can_move: bool
    can_lift: bool
    can_burrow: bool
    can_cloak: bool
    always_cloaked: bool
    needs_power: bool
    needs_creep: bool
    makes_creep: bool
    makes_larvae: bool
    regenerates: bool
    twins: bool

    MARINE = 0
    GHOST = 1
    VULTURE = 2
    GOLIATH = 3
    GOLIATH_TURRET = 4
    SIEGE_TANK = 5
    SIEGE_TANK_TURRET = 6
    SCV = 7
    WRAITH = 8
    SCIENCE_VESSEL = 9
    HERO_GUI_MONTAG = 10
    DROPSHIP = 11
    BATTLECRUISER = 12
    SPIDER_MINE = 13
    NUCLEAR_MISSILE = 14
    CIVILIAN = 15
    HERO_SARAH_KERRIGAN = 16
    HERO_ALAN_SCHEZAR = 17
    HERO_ALAN_SCHEZAR_TURRET = 18
    HERO_JIM_RAYNOR_VULTURE = 19
    HERO_JIM_RAYNOR_MARINE = 20
    HERO_TOM_KAZANSKY = 21
    HERO_MAGELLAN = 22
    HERO_EDMUND_DUKE_TANK_MODE = 23
    HERO_EDMUND_DUKE_TANK_MODE_TURRET = 24
    HERO_EDMUND_DUKE_SIEGE_MODE = 25
    HERO_EDMUND_DUKE_SIEGE_MODE_TURRET = 26
    HERO_ARCTURUS_MENGSK = 27
    HERO_HYPERION = 28
    HERO_NORAD_II = 29
    SIEGED_TANK = 30
    SIEGED_TANK_TURRET = 31
    FIREBAT = 32
    SCANNER_SWEEP = 33
    MEDIC = 34
    LARVA = 35
    EGG = 36
    ZERGLING = 37
    HYDRALISK = 38
    ULTRALISK = 39
    BROODLING = 40
    DRONE = 41
    OVERLORD = 42
    MUTALISK = 43
    GUARDIAN = 44
    QUEEN = 45
    DEFILER = 46
    SCOURGE = 47
    HERO_TORRASQUE = 48
    HERO_MATRIARCH = 49
    INFESTED_TERRAN = 50
    HERO_INFESTED_KERRIGAN = 51
    HERO_UNCLEAN_ONE = 52
    HERO_HUNTER_KILLER = 53
    HERO_DEVOURING_ONE = 54
    HERO_KUKULZA_MUTALISK = 55
    HERO_KUKULZA_GUARDIAN = 56
    HERO_YGGDRASILL = 57
    VALKYRIE = 58
    COCOON = 59
    CORSAIR = 60
    DARK_TEMPLAR = 61
    DEVOURER = 62
    DARK_ARCHON = 63
    PROBE = 64
    ZEALOT = 65
    DRAGOON = 66
    HIGH_TEMPLAR = 67
    ARCHON = 68
    SHUTTLE = 69
    SCOUT = 70
    ARBITER = 71
    CARRIER = 72
    INTERCEPTOR = 73
    HERO_DARK_TEMPLAR = 74
    HERO_ZERATUL = 75
    HERO_TASSADAR_ZERATUL_ARCHON = 76
    HERO_FENIX_ZEALOT = 77
    HERO_FENIX_DRAGOON = 78
    HERO_TASSADAR = 79
    HERO_MOJO = 80
    HERO_WARBRINGER = 81
    HERO_GANTRITHOR = 82
    REAVER = 83
    OBSERVER = 84
    SCARAB = 85
    HERO_DANIMOTH = 86
    HERO_ALDARIS = 87
    HERO_ARTANIS = 88
    CRITTER_RHYNADON = 89
    CRITTER_BENGALAAS = 90
    SPECIAL_CARGO_SHIP = 91
    SPECIAL_MERCENARY_GUNSHIP = 92
    CRITTER_SCANTID = 93
    CRITTER_KAKARU = 94
    CRITTER_RAGNASAUR = 95
    CRITTER_URSADON = 96
    LURKER_EGG = 97
    HERO_RASZAGAL = 98
    HERO_SAMIR_DURAN = 99
    HERO_ALEXEI_STUKOV = 100
    SPECIAL_MAP_REVEALER = 101
    HERO_GERARD_DUGALLE = 102
    LURKER = 103
    HERO_INFESTED_DURAN = 104
    DISRUPTION_WEB = 105
    COMMAND_CENTER = 106
    COMSAT_STATION = 107
    NUCLEAR_SILO = 108
    SUPPLY_DEPOT = 109
    REFINERY = 110
    BARRACKS = 111
    ACADEMY = 112
    FACTORY = 113
    STARPORT = 114
    CONTROL_TOWER = 115
    SCIENCE_FACILITY = 116
    COVERT_OPS = 117
    PHYSICS_LAB = 118
    UNUSED_TERRAN1 = 119
    MACHINE_SHOP = 120
    UNUSED_TERRAN2 = 121
    ENGINEERING_BAY = 122
    ARMORY = 123
    MISSILE_TURRET = 124
    BUNKER = 125
    SPECIAL_CRASHED_NORAD_II = 126
    SPECIAL_ION_CANNON = 127
    POWERUP_URAJ_CRYSTAL = 128
    POWERUP_KHALIS_CRYSTAL = 129
    INFESTED_COMMAND_CENTER = 130
    HATCHERY = 131
    LAIR = 132
    HIVE = 133
    NYDUS_CANAL = 134
    HYDRALISK_DEN = 135
    DEFILER_MOUND = 136
    GREATER_SPIRE = 137
    QUEENS_NEST = 138
    EVOLUTION_CHAMBER = 139
    ULTRALISK_CAVERN = 140
    SPIRE = 141
    SPAWNING_POOL = 142
    CREEP_COLONY = 143
    SPORE_COLONY = 144
    UNUSED_ZERG1 = 145
    SUNKEN_COLONY = 146
    SPECIAL_OVERMIND_WITH_SHELL = 147
    SPECIAL_OVERMIND = 148
    EXTRACTOR = 149
    SPECIAL_MATURE_CHRYSALIS = 150
    SPECIAL_CEREBRATE = 151
    SPECIAL_CEREBRATE_DAGGOTH = 152
    UNUSED_ZERG2 = 153
    NEXUS = 154
    ROBOTICS_FACILITY = 155
    PYLON = 156
    ASSIMILATOR = 157
    UNUSED_PROTOSS1 = 158
    OBSERVATORY = 159
    GATEWAY = 160
    UNUSED_PROTOSS2 = 161
    PHOTON_CANNON = 162
    CITADEL_OF_ADUN = 163
    CYBERNETICS_CORE = 164
    TEMPLAR_ARCHIVES = 165
    FORGE = 166
    STARGATE = 167
    SPECIAL_STASIS_CELL_PRISON = 168
    FLEET_BEACON = 169
    ARBITER_TRIBUNAL = 170
    ROBOTICS_SUPPORT_BAY = 171
    SHIELD_BATTERY = 172
    SPECIAL_KHAYDARIN_CRYSTAL_FORM = 173
    SPECIAL_PROTOSS_TEMPLE = 174
    SPECIAL_XELNAGA_TEMPLE = 175
    MINERAL_FIELD = 176
    MINERAL_FIELD_TYPE_2 = 177
    MINERAL_FIELD_TYPE_3 = 178
    UNUSED_CAVE = 179
    UNUSED_CAVE_IN = 180
    UNUSED_CANTINA = 181
    UNUSED_MINING_PLATFORM = 182
    UNUSED_INDEPENDANT_COMMAND_CENTER = 183
    SPECIAL_INDEPENDANT_STARPORT = 184
    UNUSED_INDEPENDANT_JUMP_GATE = 185
    UNUSED_RUINS = 186
    UNUSED_KHAYDARIN_CRYSTAL_FORMATION = 187
    VESPENE_GEYSER = 188
    SPECIAL_WARP_GATE = 189
    SPECIAL_PSI_DISRUPTER = 190
    UNUSED_ZERG_MARKER = 191
    UNUSED_TERRAN_MARKER = 192
    UNUSED_PROTOSS_MARKER = 193
    SPECIAL_ZERG_BEACON = 194
    SPECIAL_TERRAN_BEACON = 195
    SPECIAL_PROTOSS_BEACON = 196
    SPECIAL_ZERG_FLAG_BEACON = 197
    SPECIAL_TERRAN_FLAG_BEACON = 198
    SPECIAL_PROTOSS_FLAG_BEACON = 199
    SPECIAL_POWER_GENERATOR = 200
    SPECIAL_OVERMIND_COCOON = 201
    DARK_SWARM = 202
    SPECIAL_FLOOR_MISSILE_TRAP = 203
    SPECIAL_FLOOR_HATCH = 204
    SPECIAL_UPPER_LEVEL_DOOR = 205
    SPECIAL_RIGHT_UPPER_LEVEL_DOOR = 206
    SPECIAL_PIT_DOOR = 207
    SPECIAL_RIGHT_PIT_DOOR = 208
    SPECIAL_FLOOR_GUN_TRAP = 209
    SPECIAL_WALL_MISSILE_TRAP = 210
    SPECIAL_WALL_FLAME_TRAP = 211
    SPECIAL_RIGHT_WALL_MISSILE_TRAP = 212
    SPECIAL_RIGHT_WALL_FLAME_TRAP = 213
    SPECIAL_START_LOCATION = 214
    POWERUP_FLAG = 215
    POWERUP_YOUNG_CHRYSALIS = 216
    POWERUP_PSI_EMITTER = 217
    POWERUP_DATA_DISK = 218
    POWERUP_KHAYDARIN_CRYSTAL = 219
    POWERUP_MINERAL_CLUSTER_TYPE_1 = 220
    POWERUP_MINERAL_CLUSTER_TYPE_2 = 221
    POWERUP_PROTOSS_GAS_ORB_TYPE_1 = 222
    POWERUP_PROTOSS_GAS_ORB_TYPE_2 = 223
    POWERUP_ZERG_GAS_SAC_TYPE_1 = 224
    POWERUP_ZERG_GAS_SAC_TYPE_2 = 225
    POWERUP_TERRAN_GAS_TANK_TYPE_1 = 226
    POWERUP_TERRAN_GAS_TANK_TYPE_2 = 227
    NONE = 228
    ALLUNITS = 229
    MEN = 230
    BUILDINGS = 231
    FACTORIES = 232
    UNKNOWN = 233
