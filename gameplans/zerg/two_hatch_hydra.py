from . import *

tanks_are_out = enemy_has(SIEGE_TANK, 3)


class TwoHatchHydra(ZergPlan):
    """Hydralisks with fast overlords walk over vultures and mines, before there are tanks."""

    against = TERRAN
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 10 gas, 12 ling
    """
    rules = (
        cancel(SPIRE, until=have(HYDRALISK, 12) | have(SPIRE) | tanks_are_out),
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        get(HYDRALISK_DEN),
        pump(DRONE, upto=18, unless=under_attack),
        expand(2, unless=under_attack),
        pump(HYDRALISK, upto=3, when=started(HYDRALISK_DEN)),
        get(MUSCULAR_AUGMENTS, when=started(HYDRALISK_DEN)),
        get(PNEUMATIZED_CARAPACE, when=started(MUSCULAR_AUGMENTS)),
        get(HATCHERY, 3, at=MAIN),
        pump(DRONE, upto=25, unless=under_attack & unsafe),
        take_gas(11),
        get(GROOVED_SPINES, when=have(MUSCULAR_AUGMENTS)),
        group(
            "strike",
            expand(3, when=army_is_out & have(HYDRALISK, 18)),
            pump(DRONE, upto=34, when=have(HYDRALISK, 24)),
            pump(HYDRALISK),
            attack(all_in=True, when=have(HYDRALISK, 14) & have(PNEUMATIZED_CARAPACE)),
            until=after("10:30") | tanks_are_out,
        ),
        get(SPIRE),
        keep_droning,
        middle_game,
        drone_up,
        pump(HYDRALISK),
        attack(when=have(HYDRALISK, 14)),
    )
