"""Lays out frame 0: the usual starting units, and a scenario's."""

from collections.abc import Iterator
from math import ceil, sqrt

from ...game.errors import InputError
from ...game.geometry import TILE, Point, Tile, centre_of, top_left_of
from ...game.types import BASICS, Race, UnitType
from .kernel.ids import NOBODY
from .scenario import Group, Scenario
from .simulation import Simulation

_OVERLORD_OFFSET = 99, 65
_DRONE_OFFSETS = (-40, 48), (24, 48), (48, 48), (64, 18)


def place_starting_units(simulation: Simulation, seat: int, race: Race, start: Tile) -> None:
    basics, world = BASICS[race], simulation.world
    x, y = centre_of(basics.depot, start)
    depot = simulation.place(basics.depot, seat, x, y, ammo=3 * (race is Race.ZERG))
    for dx, dy in _DRONE_OFFSETS:
        if race is Race.ZERG:
            simulation.place(basics.worker, seat, x + dx, y + dy)
        else:
            simulation.place(basics.worker, seat, x, y, holder=depot, beside=True)
    if race is Race.ZERG:
        x += _OVERLORD_OFFSET[0] * (1 if x < world["width"] * 16 else -1)
        y += _OVERLORD_OFFSET[1] * (1 if y < world["height"] * 16 else -1)
        simulation.place(UnitType.OVERLORD, seat, x, y)


def _block(group: Group, centre: Point) -> Iterator[Point]:
    kind, columns = group.kind, ceil(sqrt(group.count))
    rows = ceil(group.count / columns)
    if kind.is_building:
        left, top = top_left_of(kind, (centre[0] + TILE // 2, centre[1] + TILE // 2))
        (x, y), across, down = centre_of(kind, (left, top)), kind.tile_width, kind.tile_height
        across, down = across * TILE, down * TILE
    else:
        across, down = kind.left + kind.right + 5, kind.up + kind.down + 5
        x, y = centre[0] - across * (columns - 1) // 2, centre[1] - down * (rows - 1) // 2
    for at in range(group.count):
        yield x + across * (at % columns), y + down * (at // columns)


def _site_is_free(simulation: Simulation, kind: UnitType, centre: Point, lifted: bool) -> bool:
    world, (left, top) = simulation.world, top_left_of(kind, centre)
    right, bottom = left + kind.tile_width, top + kind.tile_height
    if left < 0 or top < 0 or right > world["width"] or bottom > world["height"]:
        return False
    if kind.is_refinery:
        others = simulation.living()[["kind", "x", "y"]].tolist()
        if (UnitType.VESPENE_GEYSER, *centre) in others:
            return True
    area = slice(left, right), slice(top, bottom)
    return lifted or (world["buildable"][area].all() and not world["occupied"][area].any())


def _place_group(simulation: Simulation, group: Group, centre: Point) -> None:
    kind, world = group.kind, simulation.world
    if not (0 <= centre[0] < world["width"] * TILE and 0 <= centre[1] < world["height"] * TILE):
        raise InputError(f"the {kind} at {centre} is off the map")
    state = {group.state: True} if group.state and group.state != "sieged" else {}
    if kind.always_cloaked:
        state = {}
    for x, y in _block(group, centre):
        free = not kind.is_building or _site_is_free(simulation, kind, (x, y), "lifted" in state)
        details = {"ammo": group.ammo, "resources": group.resources} | state
        placed = simulation.place(kind, group.seat, x, y, **details) if free else NOBODY
        if placed == NOBODY:
            raise InputError(f"there is no room for the {kind} at {x, y}")
        for name in ("hp", "shields", "energy"):
            if getattr(group, name) is not None:
                simulation.units[name][placed] = getattr(group, name)
        for passenger in group.cargo:
            ammo = {UnitType.VULTURE: 3, UnitType.REAVER: 5}.get(passenger, 0)
            if simulation.place(passenger, group.seat, x, y, holder=placed, ammo=ammo) == NOBODY:
                raise InputError(f"the {kind} at {x, y} cannot take the {passenger} on board")


def place_scenario(simulation: Simulation, scenario: Scenario, starts: tuple[Tile, ...]) -> None:
    """Buildings go first, so that units make way for them."""
    for seat, side in enumerate(scenario.sides):
        player = simulation.players[seat]
        player["minerals"] = player["gathered_minerals"] = side.minerals
        player["gas"] = player["gathered_gas"] = side.gas
        player["levels"][list(side.upgrades)] = list(side.upgrades.values())
        player["researched"][side.techs] = True
    simulation.apply_upgrades()
    for group in sorted(scenario.groups, key=lambda group: not group.kind.is_building):
        x, y = (0, 0) if group.near is None else centre_of(UnitType.HATCHERY, starts[group.near])
        try:
            _place_group(simulation, group, (x + group.at[0], y + group.at[1]))
        except InputError as error:
            raise InputError(f"{scenario.source}: {error}") from None
