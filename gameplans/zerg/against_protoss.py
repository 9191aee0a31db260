"""What the plans that fly mutalisks against Protoss share."""

from . import *

hard_on_mutalisks = enemy_has((CORSAIR, ARCHON), 5)
gateway_units = ZEALOT, DRAGOON

mutalisks_behind_sunkens = group(
    "mutalisks behind sunken colonies",
    take_gas(10, when=started(SPIRE)),
    once(MUTALISK, 7),
    pump(MUTALISK, upto=11, when=started(SPIRE) & enemy_bases(2), unless=hard_on_mutalisks),
    expand(2, unless=under_attack | at_the_door & in_danger),
    group(
        "a third hatchery, where their army cannot get at it",
        get(HATCHERY, 3, at=MAIN, when=enemy_has((GATEWAY, FORGE))),
        expand(3, unless=enemy_has((GATEWAY, FORGE))),
        when=started(SPIRE) & workers(17),
        unless=under_attack,
    ),
    group(
        "guard the door while the mutalisks are away",
        fortify(SUNKEN_COLONY, per_expected(gateway_units, 0.3).between(0, 5)),
        fortify(SUNKEN_COLONY, sunkens_lacking.between(0, 8)),
        when=workers(20) & have(SPIRE) & enemy_has(GATEWAY),
        unless=enemy_has(REAVER),
    ),
    pump(DRONE, upto=28, unless=under_attack & unsafe),
    get(FLYER_ATTACKS, when=have(MUTALISK, 9), unless=in_danger),
    pump(
        MUTALISK,
        upto=(per_expected(gateway_units) + 6).between(0, 24),
        when=started(SPIRE) & enemy_has(GATEWAY),
        unless=hard_on_mutalisks,
    ),
    group(
        "fast zerglings against dragoons",
        get(METABOLIC_BOOST),
        pump(ZERGLING, upto=(per_expected(DRAGOON, 2.5) - per_expected(ZEALOT)).between(0, 40)),
        when=workers(26) & enemy_has(DRAGOON, 4) & have(SPIRE),
    ),
    keep_droning,
    middle_game,
    pump(MUTALISK, unless=hard_on_mutalisks),
    drone_up,
    pump(HYDRALISK, when=hard_on_mutalisks),
    pump(ZERGLING, when=needs_army | workers(30)),
)
"""Gas comes before zerglings: against dragoons, a larva is worth four times as much that way."""
