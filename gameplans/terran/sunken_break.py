from ...managers.plays import Attack
from . import *

too_late = after("7:30") | enemy_has(LURKER)


class SunkenBreak(TerranPlan):
    """Marines with stim and medics reach a hatchery-first Zerg before its mutalisks hatch."""

    against = ZERG
    opening = """
        scout: 10
        9 rax, 9 depot, 11 marine
    """
    reactions = (against_an_unseen_pool,)
    rules = (
        cancel(BUNKER, keep=1, until=started(COMMAND_CENTER, 2)),
        pump(SCV, upto=19),
        get(BARRACKS, 2, when=workers(12)),
        get(REFINERY, when=workers(14) & started(BARRACKS, 2)),
        get(ACADEMY, when=started(REFINERY) & workers(16)),
        get(STIM_PACKS, when=started(ACADEMY)),
        pump(MEDIC, upto=2, when=started(ACADEMY) & started(MARINE, 7)),
        pump(MEDIC, upto=per_own(MARINE, 0.22), when=have(ACADEMY)),
        group(
            "break the sunken colonies",
            pump(MARINE),
            get(U_238_SHELLS, when=have(STIM_PACKS)),
            get(BARRACKS, 3, when=started(STIM_PACKS)),
            pump(SCV, upto=23),
            fortify(MISSILE_TURRET, at=MINERALS, by="6:15"),
            run(Attack, wariness=0.3),
            strike(when=have(MEDIC, 2) & have(MARINE, 8)),
            until=too_late,
        ),
        pump(SCV, when=started(BARRACKS, 3)),
        expand(2, when=minerals(400) | too_late, unless=under_attack),
        middle_game,
        pump(SIEGE_TANK, upto=4, when=workers(40)),
        pump(MARINE),
        attack(when=have(STIM_PACKS) & have(MEDIC, 2)),
    )
