from . import *

dragoons_first = enemy_has(GATEWAY, 2) & before("4:30") | enemy_has(DRAGOON) & before("5:00")


class LairHydra(ZergPlan):
    """A forge expand must answer an early lair in the air, and hydralisks break its wall."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    reactions = (
        switch_to(
            "muta switch", when=dragoons_first, unless=enemy_has(STARGATE) | started(HYDRALISK, 3)
        ),
    )
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        get(LAIR),
        pump(DRONE, upto=17, unless=under_attack),
        expand(2, unless=under_attack),
        get(HYDRALISK_DEN, when=enemy_has_seen(LAIR) & after("3:40") | after("4:00")),
        get(GROOVED_SPINES, when=started(HYDRALISK_DEN)),
        get(HATCHERY, 3, at=MAIN),
        pump(DRONE, upto=19, unless=under_attack),
        get(MUSCULAR_AUGMENTS, when=started(GROOVED_SPINES)),
        get(PNEUMATIZED_CARAPACE, when=enemy_has(TEMPLAR_ARCHIVES)),
        group(
            "strike",
            pump(DRONE, upto=32, when=have(HYDRALISK, 20) & ahead & after("7:00")),
            pump(HYDRALISK),
            run(HydraBust),
            attack(all_in=True, when=have(HYDRALISK, 6)),
            when=started(HYDRALISK_DEN),
            until=after("9:30") | enemy_has((REAVER, HIGH_TEMPLAR)),
        ),
        keep_droning,
        middle_game,
        drone_up,
        pump(HYDRALISK),
        attack(when=have(HYDRALISK, 11)),
    )
