"""Zerg's answers to rushes, to an army at the door and to air raids."""

from collections.abc import Callable

from ..amounts import Amount
from ..conditions import Condition, Kinds
from ..line import Line
from ..words import *
from .amounts import invaded_by, natural_is_fortified, per_expected, per_seen

zealot_rush = enemy_plays(PROXY_GATES, NINE_NINE_GATES)
marine_rush = enemy_plays(BBS, PROXY_BARRACKS, BUNKER_RUSH)
shut_in = ever(enemy_plays(PROXY_GATES) & before("2:45"))
"""No natural would finish, and its price buys mutalisks before the enemy can shoot up."""
saving_for_mutalisks = shut_in & ~started(MUTALISK, 5) & ~enemy_has(DRAGOON, 2)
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
    unless=~enemy_is(ZERG) & ~shut_in | minerals(200),
)
"""Where a dozen drones must pay for everything, none mines gas ahead of need."""
zerglings_lacking = (
    per_expected(ZEALOT, 3) + per_expected(MARINE, 1.5) - per_own(SUNKEN_COLONY, 8)
).between(0, 20)
against_rushes = group(
    "hold a rush",
    end_opening(),
    get(SPAWNING_POOL),
    cancel(HATCHERY, keep=1, when=shut_in, until=have(HATCHERY, 2) | started(SPIRE)),
    cancel(
        EXTRACTOR,
        unless=shut_in,
        until=workers(12) & have((ZERGLING, SUNKEN_COLONY), 6) | have(SUNKEN_COLONY, 2),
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
        get(EXTRACTOR, when=shut_in & started(SUNKEN_COLONY)),
        fortify(SUNKEN_COLONY, 2, when=started(SPAWNING_POOL), unless=natural_is_overrun),
        get(LAIR, when=shut_in & started(SUNKEN_COLONY, 2)),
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
        get(SPIRE, when=have(LAIR) & (have(SUNKEN_COLONY, 4) | shut_in & have(SUNKEN_COLONY, 3))),
        when=(zealots_only | shut_in) & workers(11) & have(EXTRACTOR),
    ),
    pump(MUTALISK, upto=4, when=started(SPIRE) & have(SUNKEN_COLONY, 3), unless=enemy_has(DRAGOON)),
    group(
        "just enough sunken colonies",
        group(
            "at the front",
            fortify(SUNKEN_COLONY, sunkens_lacking.between(0, 4), when=pressed),
            fortify(
                SUNKEN_COLONY,
                sunkens_lacking.between(0, 7),
                when=pressed & workers(14),
                unless=saving_for_mutalisks,
            ),
            fortify(
                SUNKEN_COLONY,
                (sunkens_for_the_attack - 1).between(0, 6),
                when=attack_coming & workers(14),
                unless=saving_for_mutalisks,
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
        unless=shut_in & ~under_attack,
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
        unless=workers(13)
        | have((SPIRE, HYDRALISK_DEN))
        | enemy_is(ZERG)
        | shut_in & started(SUNKEN_COLONY, 2),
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
