from contextlib import contextmanager
from dataclasses import replace

import pytest

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.beliefs.store import Plan
from broodmind.engines.arena import Arena, Scenario
from broodmind.game.items import item
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.lab.match import Match, Seat
from broodmind.managers.strategy.forecast import forecast
from broodmind.managers.strategy.present import economy_now
from broodmind.planning.openings import parse_opening, simulate
from broodmind.planning.records import GameRecords
from support.records import RUSHED

COEP = {"managers": {"planner": {"class": "broodmind.managers.strategy:CoepPlanner"}}}


@contextmanager
def game(race, scenario=None, changes=None, frames=9000, **settings):
    """Against a Zerg that gives no orders."""
    with Arena(None, (race, Race.ZERG), scenario=scenario) as arena:
        seat = Seat(load_hierarchy("default", changes or {}), settings)
        with Match(arena, [seat], strict=True, frames=frames) as match:
            yield match


def planner(match):
    return match.player.organisation.managers["planner"]


def test_a_game_follows_the_model_and_leaves_its_record(tmp_path):
    opening, records = parse_opening("8 pylon\n10 gate\n12 zealot", "short"), GameRecords(tmp_path)
    with game(
        Race.PROTOSS, frames=3400, opening=opening, records=records, opponent="Idle"
    ) as match:
        match.run_until(lambda: False, 2000)
        state = economy_now(planner(match))
        assert state.supply_used == match.player.ledger.supply_used
        foreseen = state.ready[item(U.GATEWAY).index]
        match.run_until(lambda: False, 1300)
        match.player.end(None)
    (record,) = records.against("Idle")
    modelled = {entry.item: entry.finish for entry in simulate(opening).entries}
    assert record.timings == {item(U.GATEWAY): pytest.approx(modelled[item(U.GATEWAY)], rel=0.05)}
    assert record.timings[item(U.GATEWAY)] == pytest.approx(foreseen, abs=24)
    assert (record.opening, record.result, record.outline.producers) == ("short", "draw", 1)
    steps = [each.item.unit for each in record.build if not each.item.unit.is_worker]
    assert list(dict.fromkeys(steps)) == [U.PYLON, U.GATEWAY, U.ZEALOT]


def test_a_battle_at_home_is_recorded(tmp_path):
    scenario = Scenario(starting_units=True).add(1, "zergling", (0, 150), count=9, near=0)
    with game(
        Race.TERRAN, scenario, frames=200, records=GameRecords(tmp_path), opponent="x"
    ) as match:
        match.run_until(lambda: False, 190)
        match.player.end(None)
    (record,) = GameRecords(tmp_path).against("x")
    (battle,) = record.battles
    assert battle.units == {U.ZERGLING: 9} and battle.from_our_main < 10
    assert record.first_seen[U.ZERGLING] <= battle.frame < 50


def test_a_known_rusher_changes_the_opening_and_the_beliefs(tmp_path):
    GameRecords(tmp_path).save(RUSHED)
    seen = {}
    for opponent in ("Rusher", "Stranger"):
        with game(Race.TERRAN, records=GameRecords(tmp_path), opponent=opponent) as match:
            match.run_until(lambda: False, 150)
            seen[opponent] = planner(match).run.opening.name, match.player.store.plans
    assert seen["Rusher"][0] != seen["Stranger"][0]
    assert seen["Rusher"][1][Plan.FAST_RUSH] > 1.5 * seen["Stranger"][1][Plan.FAST_RUSH]


def test_why_explains_the_choice_and_a_seeded_game_keeps_off_the_users_records(cli, tmp_path):
    GameRecords(tmp_path / "mine").save(
        replace(RUSHED, opponent="rush", gameplan="two rax academy")
    )
    play = "play", "--race", "terran", "--opponent", "rush", "--seed", 1, "--frames", 5
    assert cli(*play, "--records", tmp_path / "mine", "--trace", tmp_path / "t").code == 0
    said = cli("why", tmp_path / "t", "opening").out
    assert "the best after 1 game" in said and "won 0 of 1 against this opponent" in said
    assert cli(*play).code == 0
    assert not list((tmp_path / "home").rglob("*.json"))


def rich_protoss():
    return (
        Scenario(starting_units=True)
        .give(0, minerals=1500, gas=600)
        .add(0, "probe", (0, 100), count=10, near=0)
    )


def test_an_opening_goes_on_with_its_strategy():
    opening = parse_opening("pylon\nthen: dark templar", "brief")
    with game(Race.PROTOSS, rich_protoss(), opening=opening) as match:
        assert match.run_until(lambda: match.player.census.total(U.CITADEL_OF_ADUN), 4000)


def test_coep_takes_over_and_fears_what_the_store_has_inferred():
    scenario = rich_protoss().add(1, "spire", (200, 200), near=0)
    with game(Race.PROTOSS, scenario, COEP, opening=parse_opening("pylon", "brief")) as match:
        match.run_until(lambda: False, 1500)
        threats, _ = forecast(match.player.store, match.frame)
        assert U.MUTALISK not in match.player.store.first_seen()
        assert any(threat.army_at(12_000).get(U.MUTALISK) for threat in threats)
        assert planner(match).coep.evaluations > 20
        assert match.player.census.total(U.GATEWAY)
        build = planner(match).coep.plan(economy_now(planner(match)))
        assert any(each.item.unit and each.item.unit.air_weapon for each in build)


def test_keeping_a_record_does_not_change_the_game(tmp_path):
    def drawings(**settings):
        scenario = Scenario(starting_units=True).give(0, race=Race.TERRAN, start=0)
        scenario.give(1, race=Race.ZERG, start=1).add(1, "hydralisk", (200, 200), near=0, count=2)
        with game(Race.TERRAN, scenario, frames=300, **settings) as match:
            drawn = set()
            match.after_each_frame.append(
                lambda: drawn.add(getattr(vars(match.player.store).get("_clusters"), "drawn_at", 0))
            )
            return match.play().digest, drawn

    assert drawings() == drawings(records=GameRecords(tmp_path), opponent="x")
