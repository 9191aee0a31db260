"""What Zerg game plans share: their defences, and the middle and late game."""

from ...managers.plays.zerg import HydraBust as HydraBust
from ...managers.plays.zerg import LingFlood as LingFlood
from ...managers.plays.zerg import LurkerContain as LurkerContain
from ...managers.plays.zerg import MutaHarass as MutaHarass
from ..plan import GamePlan
from ..words import *
from .amounts import short_of_geysers
from .defences import *

DEFAULTS = {
    PROTOSS: "muta ling",
    TERRAN: "two hatch muta",
    ZERG: "overpool muta",
    RANDOM: "zerg safe start",
}

counters = group(
    "counter their army",
    get(PNEUMATIZED_CARAPACE, when=enemy_has((DARK_TEMPLAR, LURKER, SPIDER_MINE)) & workers(24)),
    pump(HYDRALISK, upto=per_enemy(VULTURE, 0.7).between(0, 8), when=workers(24)),
    pump(HYDRALISK, upto=per_enemy((CARRIER, BATTLECRUISER), 6)),
    pump(
        LURKER,
        upto=per_enemy((MARINE, FIREBAT, MEDIC), 0.3).between(4, 14),
        when=enemy_has(MARINE, 6) & have(LAIR) & workers(20),
    ),
    pump(
        MUTALISK,
        upto=(per_enemy(SIEGE_TANK, 1.8) - per_enemy(GOLIATH) - per_enemy(MARINE, 0.3)).between(),
        when=have(SPIRE) & workers(24),
    ),
    pump(HYDRALISK, upto=per_enemy((GOLIATH, ARCHON), 1.5), when=workers(24)),
)
hive_tech = group(
    "hive",
    get(HIVE),
    get(ADRENAL_GLANDS),
    get(CONSUME),
    pump(DEFILER, upto=2),
    get(CARAPACE, 3, when=have(CARAPACE, 2)),
    get(MISSILE_ATTACKS, 3, when=have(MISSILE_ATTACKS, 2)),
    get(PLAGUE, when=have(CONSUME)),
    pump(ULTRALISK, upto=8, when=have(EXTRACTOR, 4)),
    get(CHITINOUS_PLATING, when=started(ULTRALISK, 2)),
    get(ANABOLIC_SYNTHESIS, when=have(CHITINOUS_PLATING)),
    get(MELEE_ATTACKS, when=started(ULTRALISK)),
    when=ever(workers(46) & army_supply(50) & have(EXTRACTOR, 4)),
)
upgrades = group(
    "upgrade",
    get(
        METABOLIC_BOOST,
        when=have(ZERGLING, 8) & (workers(13) | have(EXTRACTOR)),
        unless=enemy_is(ZERG) & bases(2) & ~have(MUTALISK, 6),
    ),
    get(MUSCULAR_AUGMENTS, when=have(HYDRALISK, 4)),
    get(GROOVED_SPINES, when=have(MUSCULAR_AUGMENTS)),
    get(FLYER_CARAPACE, when=have(MUTALISK, 8)),
    get(FLYER_ATTACKS, when=have(FLYER_CARAPACE) & have(MUTALISK, 10)),
    get(MISSILE_ATTACKS, when=have(HYDRALISK, 8) & workers(28)),
    get(CARAPACE, when=have((LURKER, ULTRALISK), 3) & workers(28)),
    get(LAIR, when=workers(36) & have(GROOVED_SPINES)),
    group(
        "on three bases",
        get(PNEUMATIZED_CARAPACE),
        get(CARAPACE),
        get(EVOLUTION_CHAMBER, 2, when=started(MISSILE_ATTACKS)),
        get(MISSILE_ATTACKS, 2, when=have(MISSILE_ATTACKS)),
        get(CARAPACE, 2, when=have(CARAPACE)),
        when=workers(40) & army_supply(28),
    ),
    hive_tech,
    unless=in_danger,
)
middle_game = group(
    "middle game",
    counters,
    expand(2, when=workers(16), unless=in_danger | enemy_is(ZERG) & unsafe),
    take_gas(11, when=started(EXTRACTOR), unless=gas(300)),
    expand(3, when=workers(28), unless=needs_army),
    fortify(
        SUNKEN_COLONY, at=OUTLYING, when=workers(28) & enemy_has((VULTURE, DRAGOON, ZEALOT), 4)
    ),
    expand(4, when=workers(40) & safe | short_of_geysers & bases(3), unless=needs_army),
    expand(5, when=workers(54) & safe | short_of_geysers & bases(4), unless=needs_army),
    upgrades,
)
keep_droning = pump(DRONE, upto=per_minute(5).between(13, 38), unless=at_the_door & unsafe)
"""A Zerg that has grown more slowly has lost already, so only an enemy at the door stops this."""
drone_up = pump(
    DRONE,
    upto=(per_own((HYDRALISK, MUTALISK, LURKER), 0.5) + per_own(ZERGLING, 0.2) + 35).between(0, 62),
    unless=needs_army,
)
"""Beyond 35 drones, the army grows along with them."""


class ZergPlan(GamePlan):
    race = ZERG
    defences = (
        against_early_pools,
        against_unseen_pools,
        gas_that_can_be_spent,
        against_rushes,
        sunkens,
        hold(when=enemy_has(SPIDER_MINE), unless=have(PNEUMATIZED_CARAPACE) | supply(120)),
        army_first(when=in_danger & at_the_door & workers(14), unless=enemy_is(ZERG)),
        against_air_raids,
    )
    late_game = (
        middle_game,
        reach_islands(get(VENTRAL_SACS), get(PNEUMATIZED_CARAPACE)),
        pump(MUTALISK, when=(enemy_unreachable | enemy_cannot_shoot_up) & workers(16)),
        pump(MUTALISK, when=have(SPIRE) & gas(400)),
        pump(ZERGLING, when=minerals(300) & have(SPAWNING_POOL), unless=vultures & ~workers(35)),
        add_producers(most=10, when=workers(18) | safe & ~enemy_is(ZERG) | minerals(400)),
        expand(when=minerals(600), unless=in_danger),
        run(MutaHarass),
        attack(when=supply(150)),
    )


RACE_PLAN = ZergPlan
