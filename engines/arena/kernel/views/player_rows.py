"""The `PlayerData` that a seat sees: all of its own, and of others only what is in view."""

from ..compiler import compiled
from ..core.unit import Unit
from ..core.world import TECHS, TYPES, UPGRADES, PlayerData, World, about, nth, player, view_of
from ..economy.census import census
from ..ids import U


@compiled
def _tally(row: PlayerData, kind: int, completed: bool) -> None:
    row.allUnitCount[kind] += 1
    row.visibleUnitCount[kind] += 1
    row.completedUnitCount[kind] += completed


@compiled
def _count(w: World, u: Unit, row: PlayerData, completed: bool) -> None:
    kind = about(w, u)
    _tally(row, u.kind, completed)
    _tally(row, U.ALLUNITS, completed)
    _tally(row, U.BUILDINGS if kind.is_building else U.MEN, completed)
    if kind.is_building and kind.produces:
        _tally(row, U.FACTORIES, completed)


@compiled
def _recount(w: World, seat: int) -> None:
    """An enemy's upgrade shows only while a finished unit that uses it is in view."""
    view, own = view_of(w, seat), player(w, seat)
    for owner in range(3):
        row = view.players[owner]
        for kind in range(TYPES):
            row.allUnitCount[kind] = row.visibleUnitCount[kind] = row.completedUnitCount[kind] = 0
    revealed = 0
    for at in range(w.count):
        u = nth(w, at)
        if u.shown[seat]:
            _count(w, u, view.players[u.owner], u.shown_complete[seat])
            if u.owner == 1 - seat and u.completed:
                revealed |= about(w, u).upgrades
    row, enemy_row, enemy = view.players[seat], view.players[1 - seat], player(w, 1 - seat)
    for upgrade in range(UPGRADES):
        row.upgradeLevel[upgrade], row.isUpgrading[upgrade] = (
            own.levels[upgrade],
            own.upgrading[upgrade],
        )
        enemy_row.upgradeLevel[upgrade] = enemy.levels[upgrade] * (revealed >> upgrade & 1)
    for tech in range(TECHS):
        row.hasResearched[tech], row.isResearching[tech] = (
            own.researched[tech],
            own.researching[tech],
        )
    for race in range(3):
        row.supplyUsed[race], row.supplyTotal[race] = own.supply_used[race], own.supply_total[race]


@compiled
def show_players(w: World, seat: int) -> None:
    own, row = census(w, seat), view_of(w, seat).players[seat]
    row.minerals, row.gas = own.minerals, own.gas
    row.gatheredMinerals, row.gatheredGas = own.gathered_minerals, own.gathered_gas
    row.repairedMinerals, row.repairedGas = own.repaired_minerals, own.repaired_gas
    row.refundedMinerals, row.refundedGas = own.refunded_minerals, own.refunded_gas
    if own.view_stale:
        own.view_stale = False
        _recount(w, seat)
