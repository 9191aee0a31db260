"""What the plans against Zerg share."""

from ...managers.macro.planner import Planner
from . import *


@condition
def holds_the_ground(me: Planner) -> bool:
    """Our army would keep their zerglings off a second base."""
    ours = me.census.done(ZERGLING) + 3 * me.census.started(MUTALISK)
    return ours >= per_expected(ZERGLING)(me)


flyers_to_spare = per_own(MUTALISK) - per_expected(MUTALISK) - per_expected(SCOURGE, 0.5)


@condition
def rules_the_air(me: Planner) -> bool:
    return flyers_to_spare(me) >= 4


@condition
def is_outflown(me: Planner) -> bool:
    return flyers_to_spare(me) < -1


zerglings_at_home = per_expected(ZERGLING) - per_own((SUNKEN_COLONY, MUTALISK), 4)
air_war = group(
    "win the air",
    gas_workers(2, when=started(LAIR), unless=workers(11) | have(SPIRE)),
    pump(DRONE, upto=11, when=started(SPIRE), unless=under_attack & unsafe),
    pump(DRONE, upto=12, when=started(SPIRE), unless=under_attack | have(SPIRE)),
    fortify(SPORE_COLONY, at=MAIN, when=enemy_has(MUTALISK) & is_outflown),
    get(FLYER_CARAPACE, when=have(MUTALISK, 7) & enemy_has(MUTALISK), unless=under_attack),
    pump(DRONE, upto=14, when=have(HATCHERY, 2) & have(MUTALISK, 3), unless=under_attack),
    pump(DRONE, upto=18, when=rules_the_air & have(HATCHERY, 2), unless=at_the_door & unsafe),
    pump(SCOURGE, upto=per_enemy(MUTALISK, 2) - per_own(MUTALISK, 2), when=have(MUTALISK, 3)),
    pump(MUTALISK, when=started(LAIR)),
    pump(ZERGLING, upto=zerglings_at_home.between(6, 20), unless=have(SPIRE)),
    pump(ZERGLING, upto=zerglings_at_home.between(0, 20)),
)
"""All gas becomes flyers, which takes a dozen drones. Zerglings only keep those alive."""
first_flock = ever(started(MUTALISK, 3))
"""Until then the bank is theirs, though the spire is too far off for them to have booked it."""
second_geyser = group(
    "grow behind the mutalisks",
    expand(2, when=holds_the_ground & (first_flock | minerals(400)), unless=under_attack),
    get(HATCHERY, 2, at=MAIN, when=first_flock & minerals(300), unless=holds_the_ground),
    take_gas(5, when=started(SPIRE)),
    fortify(SUNKEN_COLONY, when=bases(2) & enemy_has(ZERGLING, 6)),
    pump(DRONE, upto=per_base(10) + 3, unless=under_attack & unsafe),
)
