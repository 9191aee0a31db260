"""The truth behind a seat's fog, in the form of a recording's tables."""

import numpy as np

from ...game.truth import ENEMY_PLAYER, ENEMY_UNIT, OWN_UNIT, Truth
from ...game.types import Order
from .kernel.records import Array
from .simulation import Simulation
from .tables import FREE_TECHS


def _rows(dtype: np.dtype[np.void], frame: int, units: Array) -> Array:
    rows = np.zeros(len(units), dtype)
    rows["frame"], rows["type"] = frame, units["kind"]
    rows["id"] = rows["engine_id"] = units["id"]
    return rows


def truth_for(simulation: Simulation, seat: int) -> Truth:
    frame, living, other = int(simulation.world["frame"]), simulation.living(), 1 - seat
    theirs, ours = (living.compress(living["owner"] == each) for each in (other, seat))
    enemy, own = _rows(ENEMY_UNIT, frame, theirs), _rows(OWN_UNIT, frame, ours)
    enemy["loaded"] = ~theirs["present"] & (theirs["holder"] >= 0)
    for axis in "xy":
        enemy[axis] = np.where(
            enemy["loaded"], simulation.units[axis][theirs["holder"]], theirs[axis]
        )
    enemy["hp"], enemy["shields"] = np.ceil(theirs["hp"]), np.ceil(theirs["shields"])
    enemy["completed"] = theirs["completed"] & (theirs["order"] != Order.ZERG_UNIT_MORPH)
    enemy["burrowed"], enemy["seen"] = theirs["burrowed"], theirs["ever_shown"] >> seat & 1
    enemy["visible"], own["visible_to_enemy"] = theirs["shown"][:, seat], ours["shown"][:, other]
    enemy["detected"] = enemy["visible"] & (theirs["detected"] >> seat & 1)
    own["detected_by_enemy"] = own["visible_to_enemy"] & (ours["detected"] >> other & 1)

    player, row = simulation.players[other], np.zeros(1, ENEMY_PLAYER)
    row["frame"], row["upgrade_level"], row["researched"] = (
        frame,
        player["levels"],
        player["researched"],
    )
    row["researched"][:, FREE_TECHS] = False
    for name in ("minerals", "gas", "gathered_minerals", "gathered_gas"):
        row[name] = player[name]
    for name in ("supply_used", "supply_total"):
        row[name] = player[name].max()
    return Truth(enemy, row, own)
