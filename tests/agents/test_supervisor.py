from random import Random

import pytest

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.agents.kernel import Agent
from broodmind.agents.kernel.supervisor import FIRST_BAN, HOPELESS
from broodmind.agents.units import Worker
from broodmind.engines.arena import Arena
from broodmind.game.types import Race, UnitType
from broodmind.lab.match import Match, Seat

CODE = """
from broodmind.agents.kernel import Manager, UnitAgent, rule
from broodmind.agents.units import Worker

def broken(me):
    return 1 / 0

@rule()
def innocent(me):
    me.model.settings["ran"] = me.now

@rule(lambda me: me.now > 500 or broken(me))
def guarded(me):
    me.model.settings["recovered"] = me.now

class BadGuard(Manager):
    rules = (innocent, guarded)

class BadRule(Worker):
    rules = (rule()(broken), *Worker.rules)

class OnlyBad(UnitAgent):
    rules = (rule()(broken),)

class Blind(Manager):
    perceive = broken
"""


@pytest.fixture
def play(tmp_path):
    def run(frames, section="units", role="workers", agent=None, strict=False):
        (tmp_path / "agents.py").write_text(CODE)
        changes = agent and {section: {role: {"class": f"{tmp_path}/agents.py:{agent}"}}}
        seats = [Seat(load_hierarchy("default", changes))]
        with Match(Arena("flat", (Race.PROTOSS, Race.ZERG)), seats, strict=strict) as match:
            match.run_until(lambda: False, frames)
        return match.player

    return run


def gathered(player):
    return int(player.frame.players["gatheredMinerals"][0]) - 50


def workers(player):
    return [
        u
        for u in player.organisation.units.values()
        if u.kind is UnitType.PROBE and u.body.completed
    ]


def test_a_failing_rule_is_left_out_and_logged_once(play, caplog):
    player = play(600, agent="BadRule")
    assert gathered(player) > 50
    assert {type(worker).__name__ for worker in workers(player)} == {"BadRule"}
    assert caplog.text.count("Traceback") == 1


def test_a_failing_guard_bans_its_own_rule_for_longer_each_time(play):
    player = play(3 * FIRST_BAN + 90, "managers", "extra", "BadGuard")
    assert player.supervisor.errors == 2 * HOPELESS
    assert player.settings["recovered"] > 3 * FIRST_BAN


def test_an_agent_with_no_rule_left_gives_way_to_the_usual_one(play):
    player = play(400, agent="OnlyBad")
    assert {type(worker) for worker in workers(player)} == {Worker} and gathered(player) > 0


def test_a_manager_that_cannot_perceive_gives_way_to_the_usual_one(play):
    player = play(400, "managers", "economy", "Blind")
    assert type(player.organisation.managers["economy"]).__name__ == "Economy"
    assert player.supervisor.errors == HOPELESS and gathered(player) > 0


def test_a_shipped_agent_gives_way_to_a_plain_one_that_can_die(play, monkeypatch):
    monkeypatch.setattr(Worker, "step", lambda me: 1 / 0)
    player = play(400)
    assert gathered(player) > 0 and player.supervisor.errors <= HOPELESS * len(workers(player))
    workers(player)[0].remove()


def test_rare_failures_only_restart_agents(play, monkeypatch):
    step, random = Agent.step, Random(1)
    monkeypatch.setattr(Agent, "step", lambda me: step(me) if random.random() > 0.03 else 1 / 0)
    player = play(2000)
    assert player.supervisor.errors > 20 and len(workers(player)) >= 8
    assert all(type(agent) is agent.role.agent_class for agent in player.agents)


def test_a_strict_game_stops_at_the_first_error(play):
    with pytest.raises(ZeroDivisionError):
        play(10, agent="BadRule", strict=True)
