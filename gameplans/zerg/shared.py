"""What Zerg game plans share: answers to rushes and tricks, and the middle and late game."""

from collections.abc import Callable

from ...managers.plays.zerg import HydraBust as HydraBust
from ...managers.plays.zerg import LingFlood as LingFlood
from ...managers.plays.zerg import LurkerContain as LurkerContain
from ...managers.plays.zerg import MutaHarass as MutaHarass
from ..amounts import Amount
from ..conditions import Condition, Kinds
from ..line import Line
from ..plan import GamePlan
from ..words import *
from .amounts import invaded_by, natural_is_fortified, per_expected, per_seen, short_of_geysers

DEFAULTS = {
    PROTOSS: "muta ling",
    TERRAN: "two hatch muta",
    ZERG: "overpool muta",
    RANDOM: "zerg safe start",
}

zealot_rush = enemy_plays(PROXY_GATES, NINE_NINE_GATES)
marine_rush = enemy_plays(BBS, PROXY_BARRACKS, BUNKER_RUSH)
late_pool = enemy_plays(OVERPOOL, TWELVE_POOL, TWELVE_HATCH)
rushed = (zealot_rush | marine_rush | enemy_plays(FOUR_POOL, WORKER_RUSH)) & before("4:30")
at_the_door = invaded_by(75)
"""More than a scouting zergling or two."""
needs_army = in_danger | unsafe & (at_the_door | attack_coming)
"""Larvae become fighters and not drones."""
vultures = enemy_has(VULTURE, 2)
"""Slow zerglings are wasted on them."""
vultures_first = (vultures | enemy_has(VULTURE) & ~enemy_bases(2)) & ~enemy_has(SIEGE_TANK)
two_gates = enemy_has(GATEWAY, 2) & ~enemy_bases(2) & before("4:30")
pressed = at_the_door | attack_coming | rushed | two_gates
too_poor_to_attack = enemy_is(PROTOSS) & enemy_bases(2) & before("5:00") & ~at_the_door
natural_is_overrun = at_the_door & in_danger & ~natural_is_fortified & before("5:30")
"""No sunken colony would finish there, and its drone would be lost."""
natural_has_creep = bases(2) & have(HATCHERY, 2)
natural_is_in_time = have(HATCHERY, 2) | bases(2) & ~have(SPAWNING_POOL) & ~at_the_door
"""One that came before the pool has creep as soon as a sunken colony could be had anywhere."""


def _in_sunken_colonies(per: Callable[[Kinds, float], Amount]) -> Amount:
    """Returns how many sunken colonies the enemy's walkers are a match for, counted by `per`."""
    return (
        per((ZEALOT, DRAGOON), 0.45)
        + per((MARINE, FIREBAT, MEDIC), 0.22)
        + per(MEDIC, 0.35)
        + per((GOLIATH, HYDRALISK), 0.3)
        + per(VULTURE, 0.12)
    )


our_guards = per_own(ZERGLING, 0.11) + per_own((HYDRALISK, MUTALISK), 0.27) + per_own(LURKER)
sunkens_lacking = _in_sunken_colonies(per_expected) - our_guards
sunkens_for_the_attack = _in_sunken_colonies(per_attacker) - our_guards
home_guards = our_guards + per_own(DRONE, 0.06).between(0, 1)
sunkens_for_zerglings = per_seen(ZERGLING, 0.11) + per_expected(ZERGLING, 0.06) - home_guards
"""Overlords watch a Zerg's bases, so zerglings that are only guessed count for a third."""
zealots_only = enemy_has(ZEALOT, 4) & ~enemy_has((CYBERNETICS_CORE, FORGE))
infantry = enemy_has(BARRACKS, 2) | enemy_has(MEDIC) | enemy_has(MARINE, 8)
air_raids = enemy_has((CORSAIR, WRAITH, SCOUT)) | enemy_plays(CORSAIRS, WRAITHS)
scourge_will_do = enemy_is(PROTOSS) & started(LAIR) & ~started(HYDRALISK_DEN)
"""Corsairs cannot hurt drones, and a den would only delay the spire."""


def _against_zerglings(at: str, **guards: Condition) -> Line:
    return group(
        f"at the {at}",
        fortify(SUNKEN_COLONY, sunkens_for_zerglings.between(0, 4), at=at),
        fortify(
            SUNKEN_COLONY,
            (per_expected(ZERGLING, 0.17) - home_guards).between(0, 4),
            at=at,
            when=at_the_door | enemy_plays(FOUR_POOL, LING_ALL_IN),
        ),
        **guards,
    )


against_early_pools = group(
    "hold an early pool",
    end_opening(when=enemy_plays(FOUR_POOL) | ~started(SPAWNING_POOL)),
    cancel(HATCHERY, keep=1, unless=have(SPAWNING_POOL)),
    get(SPAWNING_POOL),
    get(SUNKEN_COLONY, when=started(CREEP_COLONY)),
    pump(DRONE, upto=7),
    pump(ZERGLING, upto=(per_enemy(ZERGLING, 0.8) - per_own(SUNKEN_COLONY, 4)).between(6, 16)),
    fortify(SUNKEN_COLONY, at=MAIN, when=enemy_plays(FOUR_POOL) | in_danger),
    group(
        "recover before gas",
        cancel(EXTRACTOR),
        gas_workers(0),
        pump(DRONE, upto=10),
        when=enemy_plays(FOUR_POOL),
        until=workers(10),
    ),
    when=enemy_plays(FOUR_POOL, NINE_POOL, LING_ALL_IN),
    until=after("5:00") | started(SPIRE) & have(SUNKEN_COLONY),
)
against_unseen_pools = fortify(
    SUNKEN_COLONY,
    at=MAIN,
    when=enemy_is(ZERG) & started(ZERGLING, 6),
    unless=late_pool | bases(2),
    until=after("3:00"),
)
"""One hatchery will need it anyway, and once their zerglings are in sight it is too late."""
gas_that_can_be_spent = gas_workers(
    0,
    when=gas(100) & ~started(LAIR)
    | gas(150) & unsafe & ~started(SPIRE)
    | gas(200) & (in_danger & ~have(SPIRE) | ~workers(9)),
    unless=~enemy_is(ZERG) | minerals(200),
)
"""In the mirror a dozen drones must pay for everything, so none mines gas ahead of need."""
zerglings_lacking = (
    per_expected(ZEALOT, 3) + per_expected(MARINE, 1.5) - per_own(SUNKEN_COLONY, 8)
).between(0, 20)
against_rushes = group(
    "hold a rush",
    end_opening(),
    get(SPAWNING_POOL),
    cancel(
        EXTRACTOR, until=workers(12) & have((ZERGLING, SUNKEN_COLONY), 6) | have(SUNKEN_COLONY, 2)
    ),
    cancel(HATCHERY, keep=2, until=have(SUNKEN_COLONY, 2) | have(ZERGLING, 6) & workers(14)),
    get(SUNKEN_COLONY, per_own((SUNKEN_COLONY, CREEP_COLONY)), when=zealot_rush | marine_rush),
    pump(DRONE, upto=10),
    pump(ZERGLING, upto=6),
    group(
        "sunken colonies",
        cancel(HATCHERY, keep=1, when=under_attack & in_danger, unless=have(HATCHERY, 2)),
        fortify(SUNKEN_COLONY, at=MAIN, when=started(SPAWNING_POOL), unless=natural_is_in_time),
        fortify(SUNKEN_COLONY, 2, at=MAIN, when=natural_is_overrun),
        fortify(SUNKEN_COLONY, 2, when=started(SPAWNING_POOL), unless=natural_is_overrun),
        fortify(
            SUNKEN_COLONY,
            (sunkens_lacking + 1).between(0, 4),
            when=marine_rush & have(SUNKEN_COLONY) & workers(10),
            unless=natural_is_overrun,
        ),
        switch_to("sunken first", when=have(SUNKEN_COLONY), unless=bases(2)),
        when=zealot_rush | marine_rush,
    ),
    pump(ZERGLING, upto=8, when=enemy_plays(WORKER_RUSH, CANNON_RUSH)),
    when=zealot_rush | marine_rush | enemy_plays(WORKER_RUSH, CANNON_RUSH),
    until=after("6:30") | workers(20),
)
sunkens = group(
    "hold the front",
    get(
        SUNKEN_COLONY,
        per_own((SUNKEN_COLONY, CREEP_COLONY)),
        unless=air_raids | enemy_has(SPIRE) | in_the_opening,
    ),
    pump(DRONE, upto=9, when=have(SPAWNING_POOL), unless=under_attack | in_the_opening),
    pump(
        DRONE,
        upto=(per_own(SUNKEN_COLONY, 2) + 8).between(0, 18),
        when=have(SUNKEN_COLONY),
        unless=started(SPIRE) & workers(10),
    ),
    group(
        "fly over the zealots",
        get(LAIR, when=have(SUNKEN_COLONY, 2)),
        get(SPIRE, when=have(LAIR) & have(SUNKEN_COLONY, 4)),
        when=zealots_only & workers(11) & have(EXTRACTOR),
    ),
    pump(MUTALISK, upto=4, when=started(SPIRE) & have(SUNKEN_COLONY, 3), unless=enemy_has(DRAGOON)),
    group(
        "just enough sunken colonies",
        group(
            "at the front",
            fortify(SUNKEN_COLONY, sunkens_lacking.between(0, 4), when=pressed),
            fortify(SUNKEN_COLONY, sunkens_lacking.between(0, 7), when=pressed & workers(14)),
            fortify(
                SUNKEN_COLONY,
                (sunkens_for_the_attack - 1).between(0, 6),
                when=attack_coming & workers(14),
            ),
            fortify(SUNKEN_COLONY, (sunkens_lacking - 1).between(0, 4)),
            unless=natural_is_overrun | too_poor_to_attack,
        ),
        fortify(
            SUNKEN_COLONY,
            sunkens_lacking.between(0, 5),
            at=MAIN,
            when=natural_is_overrun
            | at_the_door & under_attack
            | (at_the_door | rushed | two_gates) & ~have(HATCHERY, 2),
            until=natural_is_fortified | after("6:30"),
        ),
        when=workers(8) & have(SPAWNING_POOL) & enemy_has((GATEWAY, BARRACKS, HYDRALISK_DEN)),
        unless=enemy_has(SIEGE_MODE) | enemy_has(REAVER),
    ),
    pump(
        ZERGLING,
        upto=zerglings_lacking,
        when=(at_the_door | rushed | two_gates) & workers(10) & have(SPAWNING_POOL),
        until=after("5:30"),
    ),
    group(
        "against zerglings",
        _against_zerglings(MAIN, unless=bases(2)),
        _against_zerglings(FRONT, when=natural_has_creep),
        when=enemy_is(ZERG) & workers(9) & (started(LAIR) | enemy_has(ZERGLING, 12)),
    ),
    gas_workers(
        0,
        when=in_danger & at_the_door | two_gates & ~have(SUNKEN_COLONY, 2) & enemy_has(ZEALOT, 2),
        unless=workers(13) | have((SPIRE, HYDRALISK_DEN)) | enemy_is(ZERG),
    ),
    fortify(
        SUNKEN_COLONY,
        4,
        by="5:20",
        when=(infantry | enemy_plays(ACADEMY_RUSH)) & workers(17) & have(HATCHERY, 2),
        unless=enemy_bases(2),
        until=have(LURKER, 3) | have(MUTALISK, 6) | enemy_has(SIEGE_MODE) | after("7:30"),
    ),
    fortify(SUNKEN_COLONY, when=enemy_has(FACTORY) & workers(13) & have(HATCHERY, 2)),
    fortify(
        SUNKEN_COLONY,
        at=MAIN,
        when=vultures_first & workers(16),
        until=have(SPIRE) | started(HYDRALISK, 3),
    ),
)
against_air_raids = group(
    "cover the overlords",
    pump(
        HYDRALISK,
        upto=(per_enemy((CORSAIR, WRAITH, SCOUT), 2) + 2).between(2, 16),
        when=air_raids & workers(14),
        unless=have(SPIRE) | scourge_will_do,
    ),
    pump(MUTALISK, upto=3, when=enemy_is(ZERG) & have(SPIRE)),
    pump(SCOURGE, upto=per_enemy((CORSAIR, VALKYRIE), 2).between(0, 12), when=have(SPIRE)),
    fortify(
        SPORE_COLONY,
        at=MINERALS,
        when=enemy_has((CORSAIR, WRAITH), 3) & workers(20),
        unless=started(SPIRE) & ~enemy_has(WRAITH, 3) & ~workers(28),
    ),
    fortify(
        SPORE_COLONY,
        at=MINERALS,
        by=earliest_enemy(MUTALISK),
        when=enemy_has(SPIRE),
        unless=started(SPIRE),
    ),
)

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
