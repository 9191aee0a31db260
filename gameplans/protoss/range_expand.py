from . import *
from .against_terran import RANGE_OPENING, infantry, meet_their_infantry, take_the_natural

mech = enemy_has((VULTURE, SIEGE_TANK), 2)
late_factory = enemy_plays(CC_FIRST, ONE_RAX_EXPAND) | infantry
time_to_tech = have(DRAGOON, 7) & enemy_has(COMMAND_CENTER, 2) | have(DRAGOON, 11)


class RangeExpand(ProtossPlan):
    """Dragoons with range and an early natural. Then carriers, if a factory came first."""

    against = TERRAN
    opening = RANGE_OPENING
    reactions = (
        switch_to("speedlot storm", when=late_factory, unless=started(STARGATE)),
        meet_their_infantry,
    )
    rules = (
        pump(PROBE),
        take_the_natural,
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
            when=ever(bases(2) & mech & time_to_tech),
            unless=in_danger & ~have(FLEET_BEACON) | enemy_has(GOLIATH, 16),
        ),
        expand(3, when=workers(38) & mech, unless=in_danger),
        pump(DRAGOON, upto=14, when=workers(30)),
        middle_game,
        pump(ZEALOT, upto=4, when=bases(3) & have(DRAGOON, 14) & minerals(300)),
        pump(DRAGOON),
        run(WatchExit, when=have(OBSERVER, 2)),
        attack(when=have(CARRIER, 6) | ahead & ~enemy_has(SIEGE_MODE)),
    )
