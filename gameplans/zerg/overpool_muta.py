from . import *

overrun = under_attack & unsafe & ~have(SPORE_COLONY)
two_hatcheries_at_home = enemy_has(HATCHERY, 2) & ~enemy_bases(2)
still_on_zerglings = ~enemy_has(LAIR) & (before("5:45") | enemy_has(ZERGLING, 18))
flood = (enemy_plays(LING_ALL_IN) | two_hatcheries_at_home) & still_on_zerglings
"""Larvae that one base cannot spend on drones become zerglings, and the spire comes late."""
flyers_are_due = after("4:35") & ~enemy_bases(2) & ~flood | enemy_has((SPIRE, MUTALISK))
"""Any other Zerg on one base has mutalisks at ours before 6:00."""
scourged = ever(after("10:30") & enemy_has(SCOURGE, 4) & workers(19) & ~have(MUTALISK, 14))
"""Two scourge kill a mutalisk for half its price, and so a long air war is lost."""
hydralisks_against_scourge = group(
    "leave the air to their scourge",
    get(HYDRALISK_DEN),
    pump(HYDRALISK, upto=8),
    get(GROOVED_SPINES, when=have(HYDRALISK_DEN)),
    get(HATCHERY, 3, at=MAIN),
    pump(DRONE, upto=30, unless=overrun),
    get(CARAPACE, when=have(HYDRALISK, 8)),
    get(MUSCULAR_AUGMENTS, when=have(GROOVED_SPINES)),
    expand(3, when=have(HYDRALISK, 16)),
    pump(DRONE, upto=38, when=have(HYDRALISK, 20), unless=overrun),
    pump(HYDRALISK),
    when=scourged,
)


class OverpoolMuta(ZergPlan):
    """The natural behind colonies, and twice the mutalisks that one geyser pays for."""

    against = ZERG
    opening = """
        scout: 30
        9 overlord, 9 pool, 11 hatchery, 3 x ling
    """
    reactions = (
        group(
            "give the natural up",
            cancel(HATCHERY, keep=1, until=after("3:15")),
            switch_to("nine pool muta", unless=started(HATCHERY, 2)),
            when=enemy_plays(FOUR_POOL),
        ),
        fortify(SPORE_COLONY, at=MINERALS, when=flyers_are_due & workers(11)),
    )
    rules = (
        pump(DRONE, upto=9, unless=under_attack),
        fortify(SUNKEN_COLONY, when=have(HATCHERY, 2)),
        pump(ZERGLING, upto=12, unless=enemy_bases(2), until=have(SUNKEN_COLONY)),
        pump(ZERGLING, upto=per_expected(ZERGLING, 0.6).between(0, 16), unless=have(SPORE_COLONY)),
        fortify(SUNKEN_COLONY, 3, by="4:35", when=flood & have(HATCHERY, 2) & workers(10)),
        pump(DRONE, upto=13, unless=overrun),
        get(LAIR),
        pump(DRONE, upto=15, unless=overrun),
        get(SPIRE),
        fortify(
            SUNKEN_COLONY,
            per_expected(ZERGLING, 0.18).between(0, 6),
            when=flood & have(HATCHERY, 2) & workers(14),
            until=have(MUTALISK, 4),
        ),
        pump(DRONE, upto=19, unless=overrun),
        expand(2, unless=under_attack),
        take_gas(8, when=started(SPIRE)),
        get(FLYER_CARAPACE, when=have(MUTALISK, 7)),
        pump(DRONE, upto=23, when=have(MUTALISK, 6), unless=overrun),
        hydralisks_against_scourge,
        pump(MUTALISK, when=started(SPIRE), unless=scourged),
        fortify(SPORE_COLONY, 2, when=enemy_has(MUTALISK, 5)),
        expand(3, when=have(MUTALISK, 10), unless=unsafe),
        pump(DRONE, upto=per_base(11) + 2, unless=overrun),
        middle_game,
        pump(ZERGLING, when=overrun | minerals(300)),
        run(MutaHarass, air_superiority=0.95),
        attack(when=have(MUTALISK, 6) & ~scourged | have(HYDRALISK, 20)),
    )
