"""Published steps keep their meaning when they are played."""

from broodmind.agents.jobs import Harvest
from broodmind.game.items import item
from broodmind.game.types import Race, UpgradeType
from broodmind.game.types import UnitType as U
from support.games import NO_ORDERS, Game, base_game


def play_until(game, happened, most=5000):
    game.run_until(happened, most)
    assert happened()
    return game.player.now


def on_gas(game):
    units = game.player.organisation.units.values()
    return sum(isinstance(unit.job, Harvest) for unit in units)


def test_the_extractor_trick_makes_a_tenth_drone_and_gives_the_geyser_back():
    game = Game(base_game(Race.ZERG), opening="9 extractor trick\n10 pool\n9 extractor\noverlord")
    census = game.player.census
    play_until(game, lambda: census.started(U.DRONE) == 10)
    assert (census.started(U.OVERLORD), census.started(U.EXTRACTOR)) == (1, 0)
    play_until(game, lambda: census.started(U.EXTRACTOR))
    assert census.started(U.SPAWNING_POOL) == 1


def test_gas_stops_at_its_amount_and_a_step_waits_for_half_a_building():
    opening = """["5 x drone", "extractor", "go gas until 100", "spawning pool", "go scout"]
    @50% pool - overlord
    @100% pool - 2 zerglings, speed, overlord"""
    game = Game(base_game(Race.ZERG), opening=opening)
    census = game.player.census
    pool = play_until(game, lambda: census.started(U.SPAWNING_POOL))
    overlord = play_until(game, lambda: census.started(U.OVERLORD) == 2)
    assert 0.5 <= (overlord - pool) / U.SPAWNING_POOL.build_time < 0.6
    assert on_gas(game) and game.manager("scouting").sent
    play_until(game, lambda: census.count(item(UpgradeType.METABOLIC_BOOST)))
    assert on_gas(game) == 0
    assert 100 <= game.player.frame.players["gatheredGas"][0] <= 124


def test_a_step_waits_for_the_bank_and_workers_leave_gas_at_the_end():
    opening = "9 depot\n11 rax\n11 gas\n15 depot\n@200 gas - factory, take 2 SCVs off gas"
    game = Game(base_game(Race.TERRAN), NO_ORDERS, opening=opening)
    play_until(game, lambda: game.player.census.started(U.FACTORY))
    assert 100 <= game.player.ledger.banked_gas < 160
    game.run(240)
    assert on_gas(game) == 1
