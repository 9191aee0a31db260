from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from broodmind.game.clock import MINUTE
from broodmind.game.economy import EconomyState
from broodmind.game.errors import InputError
from broodmind.game.ids import PLAYABLE_RACES, Race
from broodmind.game.types import UnitType as U
from broodmind.planning.openings import Opening, format_opening, load_opening, parse_opening
from broodmind.planning.openings.builds import steps_of
from broodmind.planning.strategies import (
    build_order,
    format_strategy,
    load_strategy,
    production_goals,
    shipped_strategies,
)

SHIPPED = [strategy for race in PLAYABLE_RACES for strategy in shipped_strategies(race)]


@pytest.mark.parametrize("strategy", SHIPPED, ids=lambda strategy: strategy.name)
def test_a_strategy_becomes_a_build_that_meets_its_goals(strategy, tmp_path):
    build = build_order(strategy, until=15 * MINUTE)
    bought = Counter(each.item for each in build)
    assert all(bought[goal.item] for goal in production_goals(strategy))
    assert sum(each.away for each in build) == strategy.bases - 1
    assert {kind for kind, _ in strategy.mix} <= {each.unit for each in bought}
    parse_opening(format_opening(Opening("x", strategy.race, steps_of(build))), "x")
    (path := tmp_path / "copy.toml").write_text(format_strategy(strategy))
    assert load_strategy(path) == strategy


def test_a_game_in_progress_is_not_told_to_build_what_it_has():
    units = {U.HIVE: 1, U.HATCHERY: 2, U.SPAWNING_POOL: 1, U.SPIRE: 1, U.EXTRACTOR: 2}
    units |= {U.DRONE: 30, U.OVERLORD: 9}
    state = EconomyState.from_game(Race.ZERG, 9000, 300, 300, units, patches=16, geysers=2)
    bought = {each.item.unit for each in build_order(load_strategy("3 hatch muta"), state, most=15)}
    assert U.MUTALISK in bought
    assert not bought & {U.LAIR, U.SPIRE, U.SPAWNING_POOL, U.EXTRACTOR}


def test_an_opening_finds_a_strategy_file_beside_it(tmp_path):
    (tmp_path / "mine.toml").write_text('Race = "Zerg"\n"Attack At" = 9\nmix = { Hydras = 1 }')
    (tmp_path / "open.txt").write_text("9 pool\nthen: mine.toml")
    strategy = load_strategy(load_opening(tmp_path / "open.txt").then)
    assert (strategy.mix, strategy.attack_at) == (((U.HYDRALISK, 1),), 9)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mix = { ling = 1 }", "needs a race"),
        ('race = "zerg"', "needs a unit mix"),
        ('race = "zerg"\nmix = { pool = 1 }', "'pool' does not belong in mix"),
        ('race = "zerg"\nmix = { ling = 1, zergling = 2 }', "zergling is in mix twice"),
        ('race = "zerg"\nmix = { ling = 1 }\nbasis = 2', "did you mean bases"),
        ('race = "zerg"\nmix = { ling = nan }', "must be a number"),
        ('race = "zerg"\nmix = { ling = 1 }\nworkers = 9.5', "workers must be a whole number"),
    ],
)
def test_errors_name_the_file_and_the_cause(text, message, tmp_path):
    (path := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=f"bad.toml: .*{message}"):
        load_strategy(path)


def test_a_damaged_file_is_a_playable_strategy_or_an_input_error(tmp_path):
    random, path = Random(5), tmp_path / "damaged.toml"
    values = ["[]", "{}", '"x"', "-1", "true", "[1]", "{ archon = 1 }", '["lurker"]', "4", "1e99"]
    for _ in range(200):
        lines = format_strategy(random.choice(SHIPPED)).splitlines()
        at = random.randrange(len(lines))
        lines[at] = f"{lines[at].split()[0]} = {random.choice(values)}"
        path.write_text("\n".join(lines))
        with suppress(InputError):
            assert build_order(load_strategy(path), most=30)
