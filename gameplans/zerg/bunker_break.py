from . import *

held = ever(enemy_has((VULTURE, FIREBAT, GOLIATH), 4) | enemy_has(MEDIC, 2)) | after("6:30")


class BunkerBreak(ZergPlan):
    """Fast zerglings from two hatcheries reach an early command center before its vultures."""

    against = TERRAN
    opening = """
        scout: 11
        9 overlord, 12 hatchery, 11 pool, 10 gas, 12 ling
    """
    reactions = (switch_to("two hatch muta", when=held),)
    rules = (
        cancel(LAIR, until=started(METABOLIC_BOOST) & started(ZERGLING, 20) | have(LAIR)),
        pump(DRONE, upto=13, unless=under_attack),
        get(METABOLIC_BOOST),
        gas_workers(0, when=started(METABOLIC_BOOST), until=after("4:30")),
        once(ZERGLING, 30),
        expand(2, unless=under_attack),
        expand(3, when=minerals(300)),
        pump(ZERGLING, when=army_is_out & ahead, until=after("5:15")),
        get(LAIR, when=after("4:30")),
        pump(DRONE, upto=26),
        get(SPIRE, when=have(LAIR)),
        run(LingFlood),
        strike(when=have(ZERGLING, 14)),
    )
