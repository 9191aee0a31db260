"""The shipped bot against a rush in the arena."""

from types import SimpleNamespace

import pytest

from broodmind.lab.match import Match
from broodmind.lab.setup import GameSetup, Side
from broodmind.traces import Trace, eventually, never, within

RUSH = GameSetup(us=Side("terran"), them=Side("zerg"), opponent="rush", seed=1)
FRAMES = 5500


def minds_of(player):
    organisation = player.organisation
    agents = [*organisation.managers.values(), *organisation.units.values()]
    return {
        agent.name: (
            sorted(map(str, agent.goals)),
            sorted(agent.beliefs.memory) if agent.unit_id >= 0 else [],
        )
        for agent in agents
    }


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path, minds = tmp_path_factory.mktemp("arena") / "rush.trace", {}
    with Match(*RUSH.build(), frames=FRAMES, trace=path) as match:

        def look():
            if match.frame % 1200 == 0:
                minds[match.frame] = [minds_of(player) for player in match.players]

        match.after_each_frame.append(look)
        result = match.play()
    trace = Trace(path)
    return SimpleNamespace(sides=(trace, trace.other), minds=minds, result=result)


def test_tracing_does_not_change_the_game(game):
    with Match(*RUSH.build(), frames=FRAMES) as match:
        assert match.play().digest == game.result.digest == game.sides[0].header["digest"]


def test_every_shared_belief_has_evidence_and_every_command_a_rule(game):
    for side in game.sides:
        assert len(side.beliefs()) > 10 and len(side.find("command")) > 50
        assert side.ungrounded() == []


def test_minds_read_back_as_the_agents_held_them(game):
    for frame, sides in game.minds.items():
        for side, held in zip(game.sides, sides, strict=True):
            for name, (goals, enemies) in held.items():
                mind = side.mind(name, frame)
                known = [each.claim for each in mind.beliefs if each.note.subject == "enemies"]
                assert sorted(each.claim for each in mind.goals) == goals, (name, frame)
                assert sorted(int(words.split("#")[1].split()[0]) for words in known) == enemies


def test_the_defender_infers_the_pool_from_the_rush(game):
    terran, zerg = game.sides
    assert eventually(zerg.has("zergling")) < eventually(terran.sees("zergling"))
    within(24, terran.sees("zergling"), terran.believes("spawning pool"))
    never(terran.believes("spawning pool") & ~terran.enemy_has("spawning pool"))
    assert set(zerg.losses().query("ours == 0").unit) <= set(
        terran.losses().query("ours == 1").unit
    )
    assert len(terran.losses()) > 0
