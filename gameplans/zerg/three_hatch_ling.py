from . import *
from .against_protoss import mutalisks_behind_sunkens

held = ever(enemy_has(PHOTON_CANNON, 4) & before("4:50") | enemy_has(ZEALOT, 5) | enemy_has(ARCHON))


class ThreeHatchLing(ZergPlan):
    """A wave of fast zerglings strikes before the dragoons mass. Drones and mutalisks follow."""

    against = PROTOSS
    opening = """
        scout: 11
        9 overlord, 9 pool, 11 hatchery, 10 gas, ling
    """
    rules = (
        pump(DRONE, upto=12, unless=under_attack),
        pump(DRONE, upto=14, unless=under_attack | enemy_plays(FORGE_EXPAND)),
        get(METABOLIC_BOOST),
        expand(2, unless=under_attack),
        group(
            "strike",
            gas_workers(0, when=started(METABOLIC_BOOST), until=workers(22)),
            get(HATCHERY, 3, at=MAIN, when=bases(2)),
            once(ZERGLING, 30),
            pump(ZERGLING, when=army_is_out, until=after("6:30")),
            expand(3, unless=pressed & unsafe),
            run(LingFlood),
            attack(all_in=True, when=have(ZERGLING, 16) & have(METABOLIC_BOOST)),
            until=held | after("7:00"),
        ),
        get(SPIRE, when=held | workers(24)),
        pump(DRONE, upto=24, unless=under_attack & unsafe),
        group("follow up", mutalisks_behind_sunkens, when=held | started(LAIR)),
        keep_droning,
        run(WatchExit, unless=at_the_door),
        attack(when=have(ZERGLING, 20)),
    )
