from ...managers.macro.planner import Planner
from ...managers.plays.intruders import intruders, is_a_lone_scout
from . import *
from .against_terran import (
    RANGE_OPENING,
    infantry,
    infantry_push,
    meet_their_infantry,
    take_the_natural,
)

mech = enemy_has(FACTORY) & ~infantry
they_detect = enemy_has((MISSILE_TURRET, COMSAT_STATION, SPIDER_MINE))


@condition
def their_scout_is_watching(me: Planner) -> bool:
    return any(map(is_a_lone_scout, intruders(me, None).values()))


class SpeedlotStorm(ProtossPlan):
    """Dark templar punish a late factory. Fast zealots, dragoons and storm then hold the field."""

    against = TERRAN
    opening = RANGE_OPENING
    reactions = (meet_their_infantry,)
    rules = (
        pump(PROBE),
        group(
            "dark templar",
            pump(DRAGOON, upto=2),
            get(CITADEL_OF_ADUN, at=HIDDEN),
            get(
                TEMPLAR_ARCHIVES,
                at=HIDDEN,
                when=ever(have(CITADEL_OF_ADUN) & (~their_scout_is_watching | after("4:30"))),
            ),
            once(DARK_TEMPLAR, 3, when=started(TEMPLAR_ARCHIVES)),
            unless=they_detect | infantry_push | rushed,
            until=after("6:30"),
        ),
        take_the_natural,
        group(
            "on two bases",
            get(ASSIMILATOR, 2, when=workers(27)),
            get(GATEWAY, 3, when=started(TEMPLAR_ARCHIVES)),
            pump(DRAGOON, upto=5, when=started(TEMPLAR_ARCHIVES) | infantry_push),
            get(PSIONIC_STORM, when=workers(30) & ~mech | workers(48)),
            pump(HIGH_TEMPLAR, upto=4, when=started(PSIONIC_STORM)),
            get(OBSERVER, when=workers(36)),
            get(GATEWAY, 4, when=workers(30)),
            get(LEG_ENHANCEMENTS, when=workers(34) & mech | workers(40)),
            cancel(NEXUS, keep=2, unless=mech, until=army_supply(30) | after("10:00")),
            expand(3, when=workers(36) & mech, unless=in_danger),
            pump(DRAGOON, upto=10, when=workers(28)),
            get(OBSERVER, 2, when=workers(42)),
            get(GATEWAY, 6, when=workers(40)),
            expand(4, when=workers(49) & army_supply(50) & safe),
            middle_game,
            mix({DRAGOON: 1, ZEALOT: 1}, when=started(LEG_ENHANCEMENTS)),
            when=bases(2),
        ),
        pump(DRAGOON, when=workers(28) | unsafe),
        pump(ZEALOT, when=bases(2) & minerals(300)),
        run(HoldTheField, when=bases(2)),
        run(WatchExit, when=have(OBSERVER, 2)),
        run(RaidExpansions, kinds=(ZEALOT,), worth=300, when=have(LEG_ENHANCEMENTS) & supply(110)),
        hold(when=strength_below(1.3) | strength_below(2) & ~army_is_out),
        attack(when=army_supply(70)),
    )
