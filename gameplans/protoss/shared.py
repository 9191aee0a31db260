"""What Protoss game plans share: answers to rushes and tricks, and the middle and late game."""

from ...beliefs.subjects import Clue
from ...managers.macro.planner import Planner
from ..conditions import cite
from ..plan import GamePlan
from ..words import *
from .power import make_room, power_each_base, repower

DEFAULTS = {
    PROTOSS: "dark templar storm",
    TERRAN: "range expand",
    ZERG: "two gate corsair",
    RANDOM: "protoss safe start",
}

GATEWAY_UNITS = (ZEALOT, DRAGOON)


@condition
def their_gateway_is_missing(me: Planner) -> bool:
    """A look at a Protoss main has found a pylon at the most, as before proxy gateways."""
    store = me.store
    nexus = next((each for each in store.buildings() if each.kind is NEXUS), None)
    opened = store.likely(GATEWAY) or store.has_existed(Clue.OPENED_AT_HOME)
    return bool(nexus and not opened and (cite(me, nexus.note) or True))


zealot_rush = enemy_plays(PROXY_GATES, NINE_NINE_GATES)
proxy_feared = after("1:50") & before("2:50") & their_gateway_is_missing
melee_rush = zealot_rush | enemy_plays(FOUR_POOL, WORKER_RUSH)
marine_rush = enemy_plays(BBS, PROXY_BARRACKS, BUNKER_RUSH)
rushed = (melee_rush | marine_rush | enemy_plays(CANNON_RUSH)) & before("5:30")
mutalisks_likely = enemy_has(SPIRE) | enemy_plays(ONE_HATCH_MUTA, TWO_HATCH_MUTA, THREE_HATCH_MUTA)
dark_templar_likely = enemy_is(PROTOSS) & (
    enemy_plays(DARK_TEMPLAR_RUSH) | enemy_threatens("cloak", within="3:00")
)

against_proxy_gates = group(
    "hold proxy gateways with cannons",
    end_opening(),
    cancel(NEXUS, keep=1),
    cancel(CYBERNETICS_CORE, when=~started(CYBERNETICS_CORE) | zealot_rush & before("2:12")),
    gas_workers(0),
    get(FORGE),
    once(ZEALOT),
    fortify(PHOTON_CANNON, 2, at=MAIN),
    when=enemy_plays(PROXY_GATES) | proxy_feared,
    unless=started(CYBERNETICS_CORE) & ~started(FORGE) & after("2:12"),
    until=have(PHOTON_CANNON, 2) | have(GATEWAY, 2) & ~started(FORGE) | after("4:30"),
)
"""One gateway cannot match two that are so near. After 2:12 a dragoon is sooner than a cannon."""
against_melee_rushes = group(
    "hold a melee rush",
    end_opening(),
    cancel(NEXUS, keep=1),
    cancel(ASSIMILATOR, unless=started(ZEALOT, 3) | started(CYBERNETICS_CORE)),
    pump(PROBE, upto=11),
    pump(PROBE, upto=15, when=zealot_rush & have(GATEWAY_UNITS, 2)),
    pump(DRAGOON, when=have(CYBERNETICS_CORE) & gas(50)),
    pump(ZEALOT),
    get(GATEWAY, 2),
    gas_workers(0, when=gas(100) | ~have(CYBERNETICS_CORE)),
    when=melee_rush,
    until=have(GATEWAY_UNITS, 5) | zealot_rush & have(PHOTON_CANNON, 2) | after("5:30"),
)
against_zealot_floods = group(
    "outlast their zealots",
    pump(PROBE, upto=17),
    pump(DRAGOON, when=have(CYBERNETICS_CORE)),
    fortify(PHOTON_CANNON, per_enemy(ZEALOT, 0.4).between(2, 7), at=MAIN, when=workers(16)),
    get(CYBERNETICS_CORE),
    pump(PROBE, upto=20),
    pump(ZEALOT, upto=2),
    pump(ZEALOT, unless=have(PHOTON_CANNON, 2)),
    when=zealot_rush & unsafe & (have(CYBERNETICS_CORE) | have(PHOTON_CANNON, 2)),
    until=enemy_has(DRAGOON) | bases(2) | after("9:00"),
)
"""Zealots cannot match four gateways. Cannons hold them until dragoons or dark templar come."""
against_marine_rushes = group(
    "hold a marine rush",
    end_opening(),
    cancel(NEXUS, keep=1),
    pump(PROBE, upto=14),
    once(ZEALOT),
    pump(DRAGOON),
    get(GATEWAY, 2),
    pump(ZEALOT),
    when=marine_rush,
    until=have(DRAGOON, 4) | after("6:00"),
)
against_cannon_rushes = group(
    "hold a cannon rush",
    end_opening(),
    cancel(NEXUS, keep=1),
    pump(PROBE, upto=16),
    once(ZEALOT, 2),
    pump(DRAGOON),
    get(SINGULARITY_CHARGE),
    get(GATEWAY, 2),
    get(REAVER, when=have(DRAGOON, 3) & enemy_has(PHOTON_CANNON, 3)),
    when=enemy_plays(CANNON_RUSH),
    until=after("7:00"),
)
against_timings = group(
    "meet their army",
    army_first(),
    get(GATEWAY, 3, when=workers(24)),
    fortify(PHOTON_CANNON, 2, when=have(FORGE), unless=enemy_has(SIEGE_MODE)),
    when=safety_below(0.75) & bases(2) & workers(20),
    unless=enemy_is(PROTOSS),
)
against_cloak = group(
    "detect",
    fortify(
        PHOTON_CANNON,
        by=earliest_enemy(DARK_TEMPLAR),
        when=dark_templar_likely,
        unless=started(ROBOTICS_FACILITY),
    ),
    fortify(
        PHOTON_CANNON,
        2,
        at=MINERALS,
        when=enemy_has(DARK_TEMPLAR) & started(FORGE),
        until=have(OBSERVER),
    ),
    get(OBSERVER, by=earliest_enemy(DARK_TEMPLAR), when=dark_templar_likely),
    get(OBSERVER, by=earliest_enemy(LURKER), when=enemy_plays(LURKER_RUSH)),
    get(OBSERVER, 2, when=enemy_has((DARK_TEMPLAR, LURKER, SPIDER_MINE, CLOAKING_FIELD, ARBITER))),
)
against_mutalisks = group(
    "meet mutalisks",
    fortify(PHOTON_CANNON, 2, at=MINERALS, by=earliest_enemy(MUTALISK)),
    pump(
        CORSAIR,
        upto=per_enemy(MUTALISK, 0.6).between(5, 12),
        when=workers(18) & (enemy_has(MUTALISK) | before("8:00")),
    ),
    fortify(
        PHOTON_CANNON,
        per_enemy(MUTALISK, 0.4).between(3, 5),
        at=MINERALS,
        when=enemy_has(SPIRE) & workers(20),
    ),
    get(AIR_WEAPONS, when=have(CORSAIR, 4) & enemy_has(MUTALISK, 6)),
    get(STARGATE, 2, when=enemy_has(MUTALISK, 11) & workers(30)),
    when=mutalisks_likely,
)

against_vultures = group(
    "keep vultures out",
    fortify(PHOTON_CANNON, 2, at=OUTLYING),
    fortify(PHOTON_CANNON, 2, at=NATURAL, when=workers(40)),
    fortify(PHOTON_CANNON, 2, at=MINERALS, when=workers(48) & minerals(250)),
    when=ever(enemy_has(VULTURE, 3)) & bases(3),
)

counters = group(
    "counter their army",
    pump(ZEALOT, upto=per_enemy(SIEGE_TANK, 1.5), when=enemy_has(SIEGE_TANK, 4)),
    get(LEG_ENHANCEMENTS, when=enemy_has(SIEGE_TANK, 4) | have(ZEALOT, 7)),
    pump(DRAGOON, upto=per_enemy((CARRIER, BATTLECRUISER), 4)),
    when=bases(2),
)
upgrades = group(
    "upgrade",
    get(SINGULARITY_CHARGE, when=have(DRAGOON, 2)),
    get(OBSERVER, when=workers(36), unless=mutalisks_likely & ~enemy_has(HYDRALISK_DEN)),
    get(GROUND_WEAPONS, when=workers(40) & have(GATEWAY_UNITS, 10)),
    get(PSIONIC_STORM, when=workers(48) & army_supply(56), unless=started(STARGATE, 2)),
    get(PSIONIC_STORM, when=enemy_is(ZERG) & workers(38) & army_supply(30)),
    pump(HIGH_TEMPLAR, upto=4, when=started(PSIONIC_STORM)),
    get(GROUND_WEAPONS, 2, when=have(GROUND_WEAPONS) & have(TEMPLAR_ARCHIVES)),
    group(
        "on three bases",
        get(OBSERVER, 3),
        get(LEG_ENHANCEMENTS),
        get(FORGE, 2),
        get(GROUND_ARMOR),
        get(GROUND_WEAPONS, 3, when=have(GROUND_WEAPONS, 2)),
        get(GROUND_ARMOR, 2, when=have(GROUND_ARMOR)),
        get(GROUND_ARMOR, 3, when=have(GROUND_ARMOR, 2)),
        fortify(PHOTON_CANNON, 2, at=OUTLYING),
        when=workers(54) & army_supply(70),
    ),
    get(CARRIER_CAPACITY, when=started(CARRIER)),
    unless=in_danger,
)
middle_game = group(
    "middle game",
    add_producers(when=minerals(450)),
    counters,
    expand(2, when=after("9:00") | (army_supply(44) & safe), unless=in_danger),
    take_gas(15, when=bases(2), unless=gas(300)),
    take_gas(11, when=bases(2) & started(CYBERNETICS_CORE), unless=gas(75)),
    take_gas(when=bases(3) & minerals(400), unless=gas(300)),
    expand(3, when=workers(39) & army_supply(24) & safe),
    expand(3, when=workers(39) & after("12:00"), unless=in_danger),
    expand(4, when=workers(54) & army_supply(80) & safe),
    upgrades,
)


class ProtossPlan(GamePlan):
    race = PROTOSS
    upkeep = (repower, make_room)
    defences = (
        against_proxy_gates,
        against_melee_rushes,
        against_zealot_floods,
        against_marine_rushes,
        against_cannon_rushes,
        against_timings,
        against_cloak,
        against_mutalisks,
        against_vultures,
    )
    late_game = (
        middle_game,
        reach_islands(get(SHUTTLE, 2)),
        pump(CARRIER, when=enemy_unreachable & workers(20)),
        pump(SCOUT, upto=6, when=enemy_cannot_shoot_up & workers(20) & after("12:00") & safe),
        pump(ZEALOT, when=minerals(400) & have(GATEWAY)),
        add_producers(),
        power_each_base,
        expand(when=minerals(600), unless=in_danger),
        attack(when=supply(160)),
    )


RACE_PLAN = ProtossPlan
