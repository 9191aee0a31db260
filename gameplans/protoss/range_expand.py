from . import *

factory_push = enemy_plays(TWO_FACTORY, FAKE_DOUBLE, ACADEMY_RUSH) & ~have(DRAGOON, 5)
infantry = enemy_has(MARINE, 8) | enemy_has(MEDIC) | enemy_has(BARRACKS, 2)
mech = enemy_has((VULTURE, SIEGE_TANK), 2) & ~infantry | enemy_has(SIEGE_TANK, 7)
one_base = after("3:50") & ~enemy_bases(2) & ~enemy_has(FACTORY)
infantry_push = one_base & (enemy_has(BUNKER) | infantry) | enemy_plays(ACADEMY_RUSH)
fast_natural = enemy_plays(CC_FIRST, ONE_RAX_EXPAND)
greedy = fast_natural & enemy_has(FACTORY) & ~infantry & have(DRAGOON, 4)
infantry_may_be_hidden = fast_natural & ~enemy_has(FACTORY)
tanks_behind_infantry = enemy_has(SIEGE_TANK, 3) & bases(3) & have(PSIONIC_STORM)
time_to_tech = have(DRAGOON, 7) & enemy_has(COMMAND_CENTER, 2) | have(DRAGOON, 11)


class RangeExpand(ProtossPlan):
    """Dragoons with range and an early natural. Then carriers against mech, or storm."""

    against = TERRAN
    opening = """
        scout: 10
        8 pylon, 10 gate, 12 gas, 13 core, 15 pylon, 17 dragoon, range
    """
    reactions = (
        group(
            "meet their infantry",
            pump(PROBE, upto=26),
            get(FORGE),
            fortify(PHOTON_CANNON, 4, at=NATURAL),
            when=bases(2) & infantry_push,
            until=after("7:00"),
        ),
    )
    rules = (
        pump(PROBE),
        pump(DRAGOON, upto=2),
        group("meet the push", pump(DRAGOON), get(GATEWAY, 2), when=factory_push),
        expand(2, unless=rushed | in_danger | factory_push),
        get(GATEWAY, 2, when=bases(2)),
        get(OBSERVER, when=workers(26)),
        group(
            "carriers",
            get(STARGATE, 2),
            get(FLEET_BEACON),
            take_gas(13),
            pump(CARRIER, upto=10),
            get(CARRIER_CAPACITY, when=started(CARRIER)),
            get(STARGATE, 3, when=started(CARRIER) & have(ASSIMILATOR, 3)),
            get(AIR_WEAPONS, when=started(CARRIER)),
            get(AIR_WEAPONS, 2, when=have(AIR_WEAPONS)),
            when=ever(bases(2) & (mech & time_to_tech | greedy | tanks_behind_infantry)),
            unless=in_danger & ~have(FLEET_BEACON) | enemy_has(GOLIATH, 16),
        ),
        group(
            "storm their infantry",
            cancel(NEXUS, keep=2, until=army_supply(44) | after("10:00")),
            get(GATEWAY, 4),
            get(PSIONIC_STORM, when=have(DRAGOON, 6)),
            pump(HIGH_TEMPLAR, upto=4, when=started(PSIONIC_STORM)),
            get(GATEWAY, 6, when=workers(38)),
            when=(infantry | infantry_may_be_hidden) & workers(30),
        ),
        expand(3, when=workers(38) & (mech | greedy), unless=in_danger),
        pump(DRAGOON, upto=14, when=workers(30)),
        middle_game,
        pump(DRAGOON),
        run(WatchExit, when=have(OBSERVER, 2)),
        attack(when=have(CARRIER, 6) | ahead & ~enemy_has(SIEGE_MODE)),
    )
