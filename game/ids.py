"""BWAPI's small enumerations, with its numbers."""

from enum import IntEnum


class Id(IntEnum):
    """A BWAPI number. The first of each kind is 0, and must not read as false."""

    def __bool__(self) -> bool:
        return True

    def __init__(self, *_: object) -> None:
        self._words = self._name_.lower().replace("_", " ")

    def __str__(self) -> str:
        return self._words

    def __format__(self, format_spec: str) -> str:
        return format(self._words, format_spec)


class Race(Id):
    ZERG = 0
    TERRAN = 1
    PROTOSS = 2
    OTHER = 3
    UNUSED = 4
    SELECT = 5
    RANDOM = 6
    NONE = 7
    UNKNOWN = 8


PLAYABLE_RACES = (Race.ZERG, Race.TERRAN, Race.PROTOSS)


class Size(Id):
    INDEPENDENT = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3
    NONE = 4
    UNKNOWN = 5


class DamageType(Id):
    INDEPENDENT = 0
    EXPLOSIVE = 1
    CONCUSSIVE = 2
    NORMAL = 3
    IGNORE_ARMOR = 4
    NONE = 5
    UNKNOWN = 6


class Explosion(Id):
    NONE = 0
    NORMAL = 1
    RADIAL_SPLASH = 2
    ENEMY_SPLASH = 3
    LOCKDOWN = 4
    NUCLEAR_MISSILE = 5
    PARASITE = 6
    BROODLINGS = 7
    EMP_SHOCKWAVE = 8
    IRRADIATE = 9
    ENSNARE = 10
    PLAGUE = 11
    STASIS_FIELD = 12
    DARK_SWARM = 13
    CONSUME = 14
    YAMATO_GUN = 15
    RESTORATION = 16
    DISRUPTION_WEB = 17
    CORROSIVE_ACID = 18
    MIND_CONTROL = 19
    FEEDBACK = 20
    OPTICAL_FLARE = 21
    MAELSTROM = 22
    UNUSED = 23
    AIR_SPLASH = 24
    UNKNOWN = 25


class EventType(Id):
    MATCH_START = 0
    MATCH_END = 1
    MATCH_FRAME = 2
    MENU_FRAME = 3
    SEND_TEXT = 4
    RECEIVE_TEXT = 5
    PLAYER_LEFT = 6
    NUKE_DETECT = 7
    UNIT_DISCOVER = 8
    UNIT_EVADE = 9
    UNIT_SHOW = 10
    UNIT_HIDE = 11
    UNIT_CREATE = 12
    UNIT_DESTROY = 13
    UNIT_MORPH = 14
    UNIT_RENEGADE = 15
    SAVE_GAME = 16
    UNIT_COMPLETE = 17
    NONE = 18


class CommandType(Id):
    """What a unit can be told to do."""

    ATTACK_MOVE = 0
    ATTACK_UNIT = 1
    BUILD = 2
    BUILD_ADDON = 3
    TRAIN = 4
    MORPH = 5
    RESEARCH = 6
    UPGRADE = 7
    SET_RALLY_POSITION = 8
    SET_RALLY_UNIT = 9
    MOVE = 10
    PATROL = 11
    HOLD_POSITION = 12
    STOP = 13
    FOLLOW = 14
    GATHER = 15
    RETURN_CARGO = 16
    REPAIR = 17
    BURROW = 18
    UNBURROW = 19
    CLOAK = 20
    DECLOAK = 21
    SIEGE = 22
    UNSIEGE = 23
    LIFT = 24
    LAND = 25
    LOAD = 26
    UNLOAD = 27
    UNLOAD_ALL = 28
    UNLOAD_ALL_POSITION = 29
    RIGHT_CLICK_POSITION = 30
    RIGHT_CLICK_UNIT = 31
    HALT_CONSTRUCTION = 32
    CANCEL_CONSTRUCTION = 33
    CANCEL_ADDON = 34
    CANCEL_TRAIN = 35
    CANCEL_TRAIN_SLOT = 36
    CANCEL_MORPH = 37
    CANCEL_RESEARCH = 38
    CANCEL_UPGRADE = 39
    USE_TECH = 40
    USE_TECH_POSITION = 41
    USE_TECH_UNIT = 42
    PLACE_COP = 43
    NONE = 44
    UNKNOWN = 45


class BulletType(Id):
    MELEE = 0
    FUSION_CUTTER_HIT = 141
    GAUSS_RIFLE_HIT = 142
    C_10_CANISTER_RIFLE_HIT = 143
    GEMINI_MISSILES = 144
    FRAGMENTATION_GRENADE = 145
    LONGBOLT_MISSILE = 146
    UNUSED_LOCKDOWN = 147
    ATS_ATA_LASER_BATTERY = 148
    BURST_LASERS = 149
    ARCLITE_SHOCK_CANNON_HIT = 150
    EMP_MISSILE = 151
    DUAL_PHOTON_BLASTERS_HIT = 152
    PARTICLE_BEAM_HIT = 153
    ANTI_MATTER_MISSILE = 154
    PULSE_CANNON = 155
    PSIONIC_SHOCKWAVE_HIT = 156
    PSIONIC_STORM = 157
    YAMATO_GUN = 158
    PHASE_DISRUPTOR = 159
    STA_STS_CANNON_OVERLAY = 160
    SUNKEN_COLONY_TENTACLE = 161
    VENOM_UNUSED = 162
    ACID_SPORE = 163
    PLASMA_DRIP_UNUSED = 164
    GLAVE_WURM = 165
    SEEKER_SPORES = 166
    QUEEN_SPELL_CARRIER = 167
    PLAGUE_CLOUD = 168
    CONSUME = 169
    ENSNARE = 170
    NEEDLE_SPINE_HIT = 171
    INVISIBLE = 172
    OPTICAL_FLARE_GRENADE = 201
    HALO_ROCKETS = 202
    SUBTERRANEAN_SPINES = 203
    CORROSIVE_ACID_SHOT = 204
    CORROSIVE_ACID_HIT = 205
    NEUTRON_FLARE = 206
    NONE = 209
    UNKNOWN = 210
