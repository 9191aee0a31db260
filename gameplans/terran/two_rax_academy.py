from . import *


class TwoRaxAcademy(TerranPlan):
    """Marines and medics with stim from two barracks, then the natural, tanks and vessels."""

    against = ZERG
    opening = """
        scout: 10
        9 rax, 9 depot, 11 marine
    """
    reactions = (against_an_unseen_pool,)
    rules = (
        pump(SCV),
        pump(MARINE, upto=6),
        get(BARRACKS, 2, when=workers(13)),
        get(REFINERY, when=workers(16)),
        get(ACADEMY, when=workers(18)),
        get(STIM_PACKS, when=started(ACADEMY)),
        pump(MEDIC, upto=per_own(MARINE, 0.22), when=have(ACADEMY)),
        expand(
            2,
            when=started(ACADEMY) & have(MARINE, 6),
            unless=in_danger | under_attack | invaded & unsafe,
        ),
        fortify(BUNKER, when=bases(2) & unsafe),
        middle_game,
        pump(SIEGE_TANK, upto=4, when=workers(40)),
        pump(MARINE),
        attack(when=have(STIM_PACKS) & have(MEDIC, 2)),
    )
