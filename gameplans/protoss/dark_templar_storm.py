from ...managers.macro.planner import Planner
from . import *
from .mirror import MirrorPlan, mirror_middle_game

cannons = to_hold(PHOTON_CANNON, 220)
early_forge = ever(enemy_has(FORGE) & before("3:30")) & ~enemy_plays(CANNON_RUSH)
slow_start = enemy_plays(FORGE_EXPAND, NEXUS_FIRST) | early_forge
one_can_be_spared = after("8:00") & (have(DARK_TEMPLAR, 2) | invaded)


@condition
def their_gas_is_unaccounted_for(me: Planner) -> bool:
    """A Protoss that has shown next to no dragoons may be making dark templar too."""
    return me.store.count(DRAGOON).low < 2 and not me.store.has_existed(SINGULARITY_CHARGE)


class DarkTemplarStorm(MirrorPlan):
    """Early dark templar keep the enemy at home. Cannons and storm then hold the natural."""

    opening = """
        scout: 9
        8 pylon, 10 gate, 11 gas, 13 core, 14 pylon, 14 zealot
    """
    reactions = (cancel(GATEWAY, keep=2, unless=workers(28)),)
    rules = (
        pump(PROBE),
        run(HoldRamp, until=have(DARK_TEMPLAR)),
        once(DRAGOON),
        get(PYLON, 3, when=started(TEMPLAR_ARCHIVES)),
        pump(DRAGOON, upto=3, when=enemy_has(ZEALOT, 4) & before("5:00")),
        get(CITADEL_OF_ADUN, at=HIDDEN, when=started(DRAGOON)),
        expand(2, when=slow_start & started(CITADEL_OF_ADUN)),
        get(TEMPLAR_ARCHIVES, at=HIDDEN, when=started(CITADEL_OF_ADUN)),
        once(DARK_TEMPLAR, 2, when=started(TEMPLAR_ARCHIVES)),
        get(GATEWAY, 2, when=started(CITADEL_OF_ADUN)),
        group(
            "guard against dark templar",
            cancel(NEXUS, keep=1, unless=started(PHOTON_CANNON) | started(NEXUS, 2)),
            get(FORGE),
            fortify(PHOTON_CANNON, at=MAIN, when=after("4:30")),
            when=ever(started(TEMPLAR_ARCHIVES) & after("4:10")) & their_gas_is_unaccounted_for,
            unless=zealot_rush | slow_start,
            until=after("6:30"),
        ),
        expand(2, when=ever(started(DARK_TEMPLAR, 2))),
        get(FORGE, when=ever(started(DARK_TEMPLAR, 2)) & minerals(400)),
        fortify(PHOTON_CANNON, cannons.between(2, 6), at=NATURAL, when=bases(2)),
        get(DARK_TEMPLAR, when=have(TEMPLAR_ARCHIVES), until=supply(130)),
        run(RaidExpansions, kinds=(DARK_TEMPLAR,), count=1, worth=200, when=one_can_be_spared),
        get(PSIONIC_STORM, when=bases(2) & started(FORGE)),
        pump(HIGH_TEMPLAR, upto=4, when=started(PSIONIC_STORM)),
        get(ASSIMILATOR, 2, when=workers(26)),
        get(SINGULARITY_CHARGE, when=started(PSIONIC_STORM) & have(DRAGOON, 3)),
        get(GATEWAY, 3, when=workers(32)),
        fortify(PHOTON_CANNON, cannons.between(2, 9), at=NATURAL, when=minerals(200) & workers(32)),
        mirror_middle_game,
        pump(DRAGOON, when=started(TEMPLAR_ARCHIVES)),
        pump(ZEALOT, upto=4, when=minerals(200) & started(TEMPLAR_ARCHIVES)),
        attack(when=supply(140)),
    )
