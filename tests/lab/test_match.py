import gc
import weakref

import pytest

import broodmind
from broodmind import Match
from broodmind.lab.setup import GameSetup


def test_every_public_name_loads():
    assert all(getattr(broodmind, name) for name in broodmind.__all__)
    assert broodmind.commands.move((1, 2)).x == 1


def test_a_match_exposes_both_sides_agents():
    with Match(race="terran", enemy_race="protoss") as match:
        match.step()
        ours, theirs = (
            {str(worker.kind) for worker in agents.select(agent_type=broodmind.Worker)}
            for agents in (match.agents, match.enemy_agents)
        )
    assert (ours, theirs) == ({"scv"}, {"probe"})


def test_a_match_that_is_dropped_unfinished_is_freed():
    match = Match(opponent="miner")
    match.step()
    player = weakref.ref(match.player)
    del match
    gc.collect()
    gc.collect()
    assert player() is None


def test_swapping_gives_each_side_the_others_start():
    starts = []
    for swapped in (False, True):
        with GameSetup(map="crossroads", seed=5, swapped=swapped).build()[0] as arena:
            arena.start()
            starts.append([entrant.start for entrant in arena.entrants])
    assert starts[0] == starts[1][::-1]


def test_an_engine_takes_no_names():
    engine, seats = GameSetup().build()
    with pytest.raises(TypeError, match="takes seats"):
        Match(engine, seats, hierarchy="flat")


def test_mercy_ends_a_lopsided_game_before_anyone_is_eliminated():
    with Match(race="protoss", opponent="miner", mercy=2) as match:
        result = match.play()
        ours, theirs = match.material()
    assert result.result == "win"
    assert 2 * theirs < ours < 2.5 * theirs


@pytest.mark.parametrize(("points", "result"), [(None, "draw"), (1.1, "win"), (9, "draw")])
def test_points_decide_a_game_whose_frames_run_out(points, result):
    with Match(race="protoss", opponent="miner", frames=2000, points=points) as match:
        assert match.play().result == result
