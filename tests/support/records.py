from dataclasses import replace

from broodmind.game.items import item
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.planning.builder import Purchase
from broodmind.planning.openings import load_opening, simulate
from broodmind.planning.openings.builds import purchases_of
from broodmind.planning.records import Battle, GameRecord, Outline

RUSHED = GameRecord(
    "Rusher",
    Race.TERRAN,
    Race.ZERG,
    "2 rax academy",
    "loss",
    6000,
    "meadow",
    outline=Outline(5500, 40, 100, 12, 1, 1, 2, 1, 300, 0),
    timings={item(U.BARRACKS): 3100},
    build=tuple(purchases_of(simulate(load_opening("2 rax academy")))),
    first_seen={U.ZERGLING: 3300, U.OVERLORD: 4000},
    plan="fast rush",
    battles=(Battle(3400, 6, -1, {U.ZERGLING: 8}),),
    their_build=tuple(Purchase(item(U.ZERGLING), at) for at in (2100, 2100, 2100, 2450, 2800)),
)


def game(**changes):
    return replace(RUSHED, **changes)
