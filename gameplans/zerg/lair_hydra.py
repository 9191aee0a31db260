from . import *


class LairHydra(ZergPlan):
    """A forge expand must answer an early lair in the air, and hydralisks break its wall."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        pump(DRONE, upto=15, unless=under_attack),
        get(HYDRALISK_DEN),
        get(MUSCULAR_AUGMENTS),
        get(GROOVED_SPINES),
        expand(2, unless=under_attack),
        pump(DRONE, upto=18, unless=under_attack),
        get(PNEUMATIZED_CARAPACE, when=enemy_has(TEMPLAR_ARCHIVES)),
        group(
            "strike",
            get(HATCHERY, 3, at=MAIN, when=started(HYDRALISK, 6)),
            pump(DRONE, upto=32, when=have(HYDRALISK, 20) & ahead),
            pump(HYDRALISK),
            run(HydraBust),
            attack(all_in=True, when=have(HYDRALISK, 11)),
            until=after("9:30") | enemy_has((REAVER, HIGH_TEMPLAR)),
        ),
        keep_droning,
        middle_game,
        drone_up,
        pump(HYDRALISK),
        attack(when=have(HYDRALISK, 11)),
    )
