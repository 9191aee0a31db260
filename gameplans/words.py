"""Every word that a game plan can use, for a race's package to pass on."""

from ..beliefs.recognisers import (
    ACADEMY_RUSH, BBS, BUNKER_RUSH, CANNON_RUSH, CC_FIRST, CORSAIRS, DARK_TEMPLAR_RUSH, FAKE_DOUBLE,
    FORGE_EXPAND, FOUR_GATE, FOUR_POOL, GAS_STEAL, GOLIATHS, HYDRA_BUST, LING_ALL_IN, LURKER_RUSH,
    NEXUS_FIRST, NINE_NINE_GATES, NINE_POOL, ONE_FACTORY_EXPAND, ONE_GATE_CORE, ONE_HATCH_MUTA,
    ONE_RAX_EXPAND, OVERPOOL, PROXY_BARRACKS, PROXY_GATES, ROBOTICS, TEN_TWELVE_GATES,
    THREE_HATCH_MUTA, TWELVE_HATCH, TWELVE_POOL, TWO_FACTORY, TWO_HATCH_MUTA, WORKER_RUSH, WRAITHS,
)  # fmt: skip
from ..managers.plays import (
    Contain, Drop, Harass, HoldRamp, HoldTheField, RaidExpansions, WatchExit, WorkerRush,
)  # fmt: skip
from .amounts import earliest_enemy, per_attacker, per_base, per_enemy, per_minute, per_own, to_hold
from .buying import (
    ENEMY_MAIN, ENEMY_NATURAL, FRONT, HIDDEN, MAIN, MINERALS, NATURAL, OUTLYING, PROXY, RAMP, WALL,
    add_producers, cancel, expand, fortify, get, mix, once, pump, take_gas,
)  # fmt: skip
from .conditions import (
    after, ahead, army_is_out, army_supply, attack_coming, bases, before, condition, enemy_bases,
    enemy_cannot_shoot_up, enemy_has, enemy_has_seen, enemy_is, enemy_plays, enemy_threatens,
    enemy_unreachable, ever, gas, have, in_danger, in_the_opening, invaded, minerals, safe,
    safety_below, saturated, started, strength_below, supply, under_attack, unsafe, workers,
)  # fmt: skip
from .directing import (
    army_first,
    attack,
    end_opening,
    gas_workers,
    group,
    hold,
    run,
    scout,
    strike,
    switch_to,
)
from .islands import reach_islands
from .names import *
