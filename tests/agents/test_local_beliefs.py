from broodmind.agents.kernel.mail import CUT
from broodmind.game.types import UnitType as U
from support.puppet_stage import THEM, Stage


def scouted(cut):
    stage = Stage()
    player = stage.start()
    stage.add(U.HATCHERY, player.home.centre)
    overlord = stage.add(U.OVERLORD, (3000, 3000))
    stage.run()
    if cut:
        player.post.set_link(stage.agent(overlord), CUT)
    vulture = stage.add(U.VULTURE, (3100, 3000), THEM)
    stage.run(30)
    stage.hide(vulture)
    stage.run(30)
    return stage.agent(overlord), player.store, vulture


def test_with_its_link_cut_the_scout_knows_what_it_saw_and_the_store_does_not():
    scout, store, vulture = scouted(cut=True)
    assert scout.beliefs.memory[vulture].kind is U.VULTURE
    assert not store.units
    assert store.has_existed(U.FACTORY) is None


def test_with_its_link_whole_the_store_remembers_the_vulture_and_infers_a_factory():
    _, store, vulture = scouted(cut=False)
    assert store.units[vulture].last.position == (3100, 3000)
    assert store.has_existed(U.FACTORY).inferred


def test_a_slow_link_delays_the_store_but_not_the_unit(staged):
    stage = staged({"managers": {"left": {"link": {"delay": 24}}}})
    id = stage.add(U.ZERGLING, (1000, 1000))
    marine = stage.add(U.MARINE, (1100, 1000), THEM)
    stage.run(24)
    assert marine in stage.agent(id).beliefs.memory
    assert marine not in stage.player.store.units
    stage.run()
    assert marine in stage.player.store.units


def test_a_manager_denied_the_store_knows_only_the_reports_that_passed_through_it(staged):
    denied = {"reads_store": False}
    stage = staged({"managers": {"left": denied, "right": denied}})
    stage.add(U.ZERGLING, (1000, 1000))
    marine = stage.add(U.MARINE, (1100, 1000), THEM)
    stage.run(2)
    assert [marine in stage.manager(n).store.units for n in ("left", "right", "top")] == [
        True,
        False,
        True,
    ]


def test_a_unit_sees_only_what_is_near_and_a_far_enemy_goes_to_the_nearest(staged):
    stage = staged()
    west, east = stage.add(U.ZERGLING, (500, 1000)), stage.add(U.ZERGLING, (2000, 1000))
    near, far = stage.add(U.MARINE, (600, 1000), THEM), stage.add(U.SCV, (3500, 1000), THEM)
    stage.run()
    assert [list(stage.agent(id).beliefs.memory) for id in (west, east)] == [[near], [far]]


def test_a_hurt_unit_blames_what_could_have_hit_it(staged):
    stage = staged()
    id = stage.add(U.OVERLORD, (1000, 1000))
    stage.add(U.VULTURE, (1040, 1000), THEM)
    marine = stage.add(U.MARINE, (1100, 1000), THEM)
    stage.run(3)
    stage.set(id, hitPoints=194)
    stage.run()
    assert stage.agent(id).beliefs.hurt_by.id == marine
