"""Plays out a fight with no players, as the fights measured in OpenBW were."""

from functools import cache
from math import ceil
from typing import Any

import numpy as np

from ...game.errors import InputError
from ...game.items import value
from ...game.names import UNIT_NAMES, UPGRADE_NAMES
from ...game.types import UnitType, UpgradeType
from .kernel.ids import NOBODY, Request
from .maps import GameMap
from .simulation import Simulation

HORIZON = 1440
_CHECKPOINTS = 96, 192, 384
_MEDIC_ENERGY = 100
_BUNKER_CREW = 4


@cache
def _open_ground(tiles: int) -> GameMap:
    walkable, buildable = np.ones((tiles * 4,) * 2, bool), np.ones((tiles,) * 2, bool)
    return GameMap("open ground", walkable, buildable, np.zeros((tiles,) * 2, np.int32), (), ())


def _field(simulation: Simulation, seat: int, side: dict[str, Any]) -> list[int]:
    for name, x, y in side.get("support", ()):
        simulation.units["invincible"][simulation.place(UNIT_NAMES[name], seat, x, y)] = True
    levels, ids = simulation.players["levels"][seat], []
    ammo = {UnitType.REAVER: 10, UnitType.CARRIER: 4 + 4 * levels[UpgradeType.CARRIER_CAPACITY]}
    for name, x, y, state in side["units"]:
        kind = UnitType.SIEGED_TANK if state == "sieged" else UNIT_NAMES[name]
        details = {"burrowed": state == "burrowed", "ammo": ammo.get(kind, 0)}
        ids.append(simulation.place(kind, seat, x, y, heading=side["heading"] & 255, **details))
        if ids[-1] == NOBODY:
            raise InputError(f"there is no room for the {kind} at {x, y}")
        unit = simulation.units[ids[-1]]
        unit["rally_x"], unit["rally_y"] = side["attack_move_to"]
        if kind is UnitType.MEDIC:
            unit["energy"] = _MEDIC_ENERGY
        for _ in range(_BUNKER_CREW if kind is UnitType.BUNKER else 0):
            simulation.place(UnitType.MARINE, seat, x, y, holder=ids[-1])
    return ids


def _survivors(simulation: Simulation, ids: list[int]) -> list[list[int]]:
    rows = simulation.units[["alive", "hp", "shields"]][ids].tolist()
    return [[at, ceil(hp), ceil(shields)] for at, (alive, hp, shields) in enumerate(rows) if alive]


def _share(side: dict[str, Any], survivors: list[list[int]]) -> float:
    kinds = [UNIT_NAMES[unit[0]] for unit in side["units"]]
    left = sum(
        value(kinds[at]) * (hp + shields) / (kinds[at].max_hp + kinds[at].max_shields)
        for at, hp, shields in survivors
    )
    return left / (sum(map(value, kinds)) or 1)


def play_fight(
    fight: dict[str, Any], seed: int = 0, game_map: GameMap | None = None, horizon: int = HORIZON
) -> dict[str, Any]:
    """One run of a fight, both in the form of the calibration fights. The ground is open and flat
    unless a map is given."""
    sides = fight["a"], fight["b"]
    places = [unit[1:3] for side in sides for unit in (*side["units"], *side.get("support", ()))]
    game_map = game_map or _open_ground(128 if np.max(places) < 4000 else 256)
    if np.min(places) < 0 or (np.array(places) >= np.array(game_map.size) * 32).any():
        raise InputError("a unit of the fight is off the map")
    simulation = Simulation(game_map, seed)
    for seat, side in enumerate(sides):
        for name, level in side.get("upgrades", {}).items():
            simulation.players["levels"][seat, UPGRADE_NAMES[name]] = level
    simulation.apply_upgrades()
    armies = [_field(simulation, seat, side) for seat, side in enumerate(sides)]
    simulation.ask(Request.BEGIN)
    totals, survivors = {}, []
    for frame in (*(frame for frame in _CHECKPOINTS if frame < horizon), horizon):
        simulation.world["horizon"] = frame
        simulation.ask(Request.SKIRMISH)
        survivors = [_survivors(simulation, army) for army in armies]
        totals[str(frame)] = [sum(hp + shields for _, hp, shields in left) for left in survivors]
    margin = _share(sides[0], survivors[0]) - _share(sides[1], survivors[1])
    del totals[str(horizon)]
    return {
        "seed": seed,
        "end_frame": int(simulation.world["frame"]),
        "timed_out": not simulation.world["over"],
        "winner": "a" if margin > 0 else "b" if margin < 0 else None,
        "margin": margin,
        "hp_shields_at": totals,
        "survivors_a": survivors[0],
        "survivors_b": survivors[1],
    }
