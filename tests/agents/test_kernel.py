import gc
import weakref

import pytest

from broodmind.agents.kernel import Done
from broodmind.game import commands
from broodmind.game.types import UnitType as U
from broodmind.traces.journal import Kind
from support.puppet_stage import THEM
from support.puppets import Reach


def test_an_agent_sleeps_until_something_happens_to_it(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000))
    stage.run(50)
    stage.set(id, hitPoints=20)
    stage.run(50)
    stage.add(U.MARINE, (1100, 1000), THEM)
    stage.run(1)
    assert stage.agent(id).steps == [0, 50, 100]


def test_a_goal_is_kept_until_it_is_believed_achieved_and_then_reported(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000), isIdle=False)
    stage.run()
    pawn, left = stage.agent(id), stage.manager("left")
    left.order(pawn, Reach(1500))
    stage.run(30)
    assert pawn.job == Reach(1500)
    assert [command for _, _, command in stage.sent] == [commands.move((1500, 1000))]
    stage.set(id, positionX=1500, isIdle=True)
    stage.run(2)
    assert (pawn.job, pawn.assigned, left.heard[0][1]) == (None, None, Done(Reach(1500)))


def test_the_first_rule_to_fire_ends_the_step_and_the_journal_says_what_stopped_the_others(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000))
    stage.run()
    stage.manager("left").order(stage.agent(id), Reach(1500))
    stage.run()
    marine = stage.add(U.MARINE, (1100, 1000), THEM)
    stage.run()
    assert stage.sent[-1][2] == commands.attack(marine)
    assert [str(n.claim) for n in stage.notes(Kind.THOUGHT) if n.unit == id] == [
        "shoot: not sees_an_enemy; walk: not has_a_job",
        "shoot: not sees_an_enemy; walk: fired",
        "shoot: fired",
    ]


def test_a_command_leads_back_through_its_goal_to_the_order(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000))
    stage.run()
    stage.manager("left").order(stage.agent(id), Reach(1500))
    stage.run()
    notes = {note.id: note for note in stage.player.journal.notes}
    (command,) = stage.notes(Kind.COMMAND)
    goal = notes[command.because[0]]
    order = notes[goal.because[0]]
    assert (command.rule, goal.subject, order.agent) == ("walk", Reach(1500), "left")


def test_an_order_that_stands_is_not_sent_again(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000))
    for _ in range(5):
        stage.run()
        stage.manager("left").order(stage.agent(id), Reach(1500))
    assert len(stage.notes(Kind.MAIL)) == 1


def test_mail_takes_the_sum_of_the_delays_on_its_route(staged):
    links = {"left": {"link": {"delay": 5}}, "right": {"link": {"delay": 7}}}
    stage = staged({"managers": links})
    stage.run()
    stage.manager("left").inform("bosses", "hello")
    stage.run(20)
    assert [stage.manager(name).heard for name in ("top", "right")] == [
        [(5, "hello")],
        [(12, "hello")],
    ]


def test_a_full_link_queues_its_mail(staged):
    stage = staged({"managers": {"left": {"link": {"capacity": 2, "delay": 1}}}})
    stage.run()
    for number in range(5):
        stage.manager("left").inform(stage.manager("top"), number)
    stage.run(5)
    assert stage.manager("top").heard == [(1, 0), (1, 1), (2, 2), (2, 3), (3, 4)]


def test_an_order_lost_on_the_way_is_sent_again(staged):
    stage = staged({"managers": {"left": {"unit_link": {"loss": 0.8}}}})
    id = stage.add(U.ZERGLING, (1000, 1000))
    for _ in range(60):
        stage.run()
        stage.manager("left").order(stage.agent(id), Reach(1500))
    assert stage.player.post.lost > 0
    assert stage.agent(id).job == Reach(1500)


def test_mail_to_the_dead_is_dropped(staged):
    stage = staged({"links": {"delay": 4}})
    id = stage.add(U.ZERGLING, (1000, 1000))
    stage.run()
    pawn = stage.agent(id)
    stage.manager("left").order(pawn, Reach(1500))
    stage.kill(id)
    stage.run(10)
    assert (pawn.alive, pawn.mailbox, stage.sent) == (False, [], [])
    assert pawn not in stage.player.agents


def test_a_morphed_unit_gets_a_new_agent_without_the_old_job(staged):
    stage = staged()
    id = stage.add(U.DRONE, (1000, 1000))
    stage.run()
    stage.manager("left").order(drone := stage.agent(id), Reach(1500))
    stage.run()
    stage.morph(id, U.SPAWNING_POOL, isCompleted=False)
    stage.run()
    assert (drone.alive, stage.agent(id).name, stage.agent(id).job) == (
        False,
        f"spawning pool {id}",
        None,
    )


def test_a_tank_stays_the_same_agent_when_it_sieges(staged):
    stage = staged()
    id = stage.add(U.SIEGE_TANK, (1000, 1000))
    stage.run()
    tank = stage.agent(id)
    stage.morph(id, U.SIEGED_TANK)
    stage.run()
    assert stage.agent(id) is tank
    assert tank.kind is U.SIEGED_TANK


def test_a_unit_with_no_type_or_position_is_ignored(staged):
    stage = staged()
    stage.add(U.UNKNOWN, (1000, 1000))
    stage.add(U.MARINE, (32000, 32064), THEM)
    stage.run(10)
    assert not stage.player.organisation.units
    assert not stage.player.store.units


def test_the_orphans_of_a_retired_manager_are_adopted(staged):
    stage = staged()
    id = stage.add(U.ZERGLING, (1000, 1000))
    stage.run()
    left = stage.manager("left")
    team = left.spawn("team", "team")
    junior = team.spawn("team", "team")
    left.hand_over(stage.agent(id), team)
    team.retire()
    stage.run()
    junior.inform(stage.manager("right"), "still here")
    stage.run()
    assert (junior.name, junior.parent, stage.agent(id).parent) == ("team 2", left, left)
    assert stage.manager("right").heard[0][1] == "still here"


def test_a_unit_may_not_read_the_store_unless_the_file_says_so(staged):
    for allowed in (False, True):
        stage = staged({"units": {"pawns": {"reads_store": allowed}}})
        id = stage.add(U.ZERGLING, (1000, 1000))
        stage.run()
        if allowed:
            assert stage.agent(id).store is stage.player.store
        else:
            with pytest.raises(PermissionError):
                _ = stage.agent(id).store


def test_past_the_deadline_only_units_in_contact_think_and_the_rest_catch_up(staged, monkeypatch):
    stage = staged(live=True)
    stage.run()
    far, near = stage.add(U.ZERGLING, (3000, 3000)), stage.add(U.ZERGLING, (1000, 1000))
    marine = stage.add(U.MARINE, (1100, 1000), THEM)
    monkeypatch.setattr("broodmind.runtime.FRAME_BUDGET", -1)
    stage.run()
    assert (stage.agent(far).steps, stage.agent(near).steps) == ([], [1])
    assert marine in stage.player.store.units
    monkeypatch.setattr("broodmind.runtime.FRAME_BUDGET", 60)
    stage.run()
    assert stage.agent(far).steps == [2]


def test_a_finished_player_is_freed(staged):
    stage = staged()
    stage.add(U.ZERGLING, (1000, 1000))
    stage.run()
    stage.player.end(True)
    player = weakref.ref(stage.player)
    stage.player = None
    gc.collect()
    assert player() is None
