"""What plans for the Protoss mirror share. Dragoons decide it, so little else is bought early."""

from . import *

mirror_middle_game = group(
    "middle game of the mirror",
    take_gas(11, when=bases(2), unless=gas(200)),
    expand(2, when=after("9:00"), unless=in_danger),
    expand(3, when=workers(40) & army_supply(44) & safe),
    expand(
        3,
        when=workers(36) & (minerals(350) & ~safety_below(1.1) & ~invaded | after("11:00")),
        unless=in_danger,
    ),
    fortify(PHOTON_CANNON, 3, at=OUTLYING),
    expand(4, when=workers(52) & army_supply(70) & safe),
    get(SINGULARITY_CHARGE, when=have(DRAGOON, 3)),
    get(OBSERVER, when=workers(30)),
    get(LEG_ENHANCEMENTS, when=have(ZEALOT, 7) & bases(2)),
    get(GROUND_WEAPONS, when=army_supply(50)),
    get(OBSERVER, 2, when=army_supply(60)),
    get(PSIONIC_STORM, when=workers(52) & army_supply(80)),
    pump(HIGH_TEMPLAR, upto=5, when=started(PSIONIC_STORM) & army_supply(40)),
    fortify(PHOTON_CANNON, 5, at=OUTLYING, when=army_supply(80) | minerals(400)),
    get(GROUND_WEAPONS, 2, when=have(GROUND_WEAPONS) & have(TEMPLAR_ARCHIVES) & army_supply(60)),
    group(
        "with a full army",
        gas_workers(18),
        take_gas(),
        upgrades,
        get(GATEWAY, 18, when=minerals(1500)),
        run(RaidExpansions, kinds=(DRAGOON,), worth=1400),
        when=supply(170),
    ),
)


class MirrorPlan(ProtossPlan):
    against = PROTOSS
    late_game = (
        mirror_middle_game,
        reach_islands(get(SHUTTLE, 2)),
        pump(CARRIER, when=enemy_unreachable & workers(20)),
        add_producers(),
        power_each_base,
        pump(ZEALOT, when=minerals(500) & have(GATEWAY)),
        expand(when=minerals(600), unless=unsafe),
        attack(when=supply(160) | ahead & army_supply(20) & ~enemy_has(PROBE, 12) & after("6:00")),
    )
