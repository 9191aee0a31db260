from math import dist

import pytest

from broodmind.agents.jobs import Board, DefendBox, Finish, Mine
from broodmind.agents.units.worker.jobs import Raze, Tend
from broodmind.game import commands
from broodmind.game.geometry import towards
from broodmind.game.types import Race, TechType
from broodmind.game.types import UnitType as U
from support.building import ask_for
from support.games import NO_SHOPPING, THEM, US, Game, base_game

WORKERS = {Race.PROTOSS: "probe", Race.TERRAN: "scv", Race.ZERG: "drone"}


def mining(race=Race.PROTOSS, workers=12, enemy=Race.ZERG, **gifts):
    scenario = base_game(race, "meadow", enemy, **gifts)
    return scenario.add(US, WORKERS[race], (0, 90), near=US, count=workers - 4)


def jobs(game, kind):
    return [u for u in game.player.organisation.units.values() if type(u.job) is kind]


def raiders(game, name):
    home = game.player.home.centre
    return [id for id in game.theirs(name) if dist(game.their_place(id), home) < 1500]


def raid(game, name, worker, frames=700):
    """Each raider runs for the minerals, and attacks the nearest worker once it is close."""
    for _ in range(frames // 6):
        if not (ids := raiders(game, name)):
            return True
        for id in ids:
            at = game.their_place(id)
            victim = min(game.ours(worker), key=lambda unit, at=at: dist(unit.body.position, at))
            if dist(victim.body.position, at) > 200:
                game.engine.frames[THEM].send(
                    [(id, commands.move(game.player.home.mineral_centre))]
                )
            elif game.their_unit(id)["orderTarget"] != victim.unit_id:
                game.engine.frames[THEM].send([(id, commands.attack(victim.unit_id))])
        game.run(6)
    return False


@pytest.mark.parametrize("race", WORKERS)
def test_twelve_workers_beat_six_zerglings_cheaply_and_go_back_to_work(race):
    game = Game(mining(race).add(THEM, "zergling", (900, 500), near=US, count=6), NO_SHOPPING)
    game.run(150)
    assert raid(game, "zergling", WORKERS[race])
    game.run(60)
    assert len(jobs(game, Mine)) == len(game.ours(WORKERS[race])) >= 9


def test_a_worker_rush_is_beaten():
    scenario = mining(workers=8, enemy=Race.TERRAN).add(THEM, "scv", (900, 500), near=US, count=6)
    game = Game(scenario, NO_SHOPPING)
    game.run(150)
    assert raid(game, "scv", "probe", 900)
    assert len(game.ours("probe")) >= 5


def test_workers_leave_the_fight_to_an_army_that_wins_it_easily():
    scenario = mining().add(US, "zealot", (-60, 100), near=US, count=5)
    game = Game(scenario.add(THEM, "zergling", (60, 130), near=US, count=2), NO_SHOPPING)
    called = 0
    while game.theirs("zergling") and game.frame < 300:
        game.step()
        called += sum(type(probe.job) is DefendBox for probe in game.ours("probe"))
    assert called == 0


def test_workers_flee_a_raid_that_they_cannot_beat_to_another_base():
    player = Game(mining(), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = mining(enemy=Race.PROTOSS).add(US, "nexus", tile=natural.tile)
    game = Game(scenario.add(THEM, "archon", player.home.mineral_centre, count=2), NO_SHOPPING)
    game.tell_them("archon", commands.HOLD)
    game.run(60)
    patches = {patch.id for patch in natural.minerals}
    assert game.ours("probe")
    assert all(probe.job.patch in patches for probe in game.ours("probe"))


def test_a_cannon_is_killed_before_it_is_finished_and_its_builder_is_chased():
    home = Game(mining(), NO_SHOPPING).player.home
    x, y = home.tile
    scenario = mining(enemy=Race.PROTOSS).give(THEM, minerals=500)
    scenario.add(THEM, "pylon", tile=(x + 10, y + 6)).add(THEM, "forge", (-300, 100), near=THEM)
    game = Game(scenario.add(THEM, "probe", (260, 110), near=US), NO_SHOPPING)
    (builder,) = raiders(game, "probe")
    game.engine.frames[THEM].send([(builder, commands.build(U.PHOTON_CANNON, (x + 8, y + 4)))])
    assert game.run_until(lambda: game.theirs("cannon"), 100)
    assert game.run_until(lambda: len(jobs(game, Raze)) >= 5, 48)
    assert game.run_until(lambda: not game.theirs("cannon"), U.PHOTON_CANNON.build_time)
    assert game.run_until(lambda: not raiders(game, "probe"), 300)
    assert len(game.ours("probe")) == 12


def test_nobody_walks_into_a_finished_cannon():
    x, y = Game(mining(), NO_SHOPPING).player.home.tile
    scenario = mining(enemy=Race.PROTOSS).add(THEM, "pylon", tile=(x + 11, y + 3))
    game = Game(scenario.add(THEM, "cannon", tile=(x + 13, y + 3)), NO_SHOPPING)
    assert not game.run_until(lambda: jobs(game, Raze), 100)
    assert game.player.store.exists(U.PYLON)


def test_a_manned_bunker_gets_its_repair_crew_before_it_is_hurt():
    home = Game(mining(), NO_SHOPPING).player.home
    x, y = home.tile
    scenario = mining(Race.TERRAN, enemy=Race.PROTOSS, minerals=300)
    scenario.add(US, "bunker", tile=(x + 6, y + 4)).add(US, "marine", (150, 80), near=US, count=2)
    game = Game(scenario.add(THEM, "zealot", (450, 220), near=US, count=3), NO_SHOPPING)
    (bunker,) = game.ours("bunker")
    game.tell_them("zealot", commands.HOLD)
    assert game.run_until(lambda: len(jobs(game, Tend)) >= 2, 300)
    assert bunker.body.health == 1
    game.run(120)
    game.tell_them("zealot", commands.attack(bunker.unit_id))
    assert game.run_until(lambda: not game.theirs("zealot"), 1500)
    assert bunker.alive


def test_a_builder_leaves_zerglings_and_nobody_is_sent_into_them():
    game = Game(
        mining(Race.TERRAN, minerals=150).add(THEM, "zergling", (900, 500), near=US, count=4),
        NO_SHOPPING,
    )
    ask_for(game, "barracks")
    assert game.run_until(lambda: jobs(game, Finish), 400)
    (builder,) = jobs(game, Finish)
    game.tell_them("zergling", commands.move(towards(builder.body.position, (2000, 2000), 130)))
    assert game.run_until(lambda: builder.danger < 150, 400)
    game.tell_them("zergling", commands.attack(builder.unit_id))
    assert game.run_until(lambda: type(builder.job) is not Finish, 60)
    assert builder.body.health > 0.5


def test_workers_leave_a_nuke_and_come_back():
    scenario = mining(enemy=Race.TERRAN).give(THEM, techs=["personnel cloaking"])
    scenario.add(THEM, "ghost", (200, -100), near=US, state="cloaked", energy=200)
    scenario.add(THEM, "cc", tile=(106, 96)).add(THEM, "nuclear silo", tile=(110, 97), ammo=1)
    game = Game(scenario, NO_SHOPPING)
    game.run(60)
    game.tell_them("ghost", commands.cast(TechType.NUCLEAR_STRIKE, game.player.home.mineral_centre))
    assert game.run_until(lambda: game.ours("nexus")[0].body.health < 0.8, 700)
    assert len(game.ours("probe")) == 12
    game.tell_them("ghost", commands.move((3000, 3000)))
    game.run(300)
    assert game.farthest("probe", game.player.home.centre) < 300


def test_a_lone_zealot_takes_no_more_workers_than_can_reach_it():
    scenario = mining(workers=16, enemy=Race.PROTOSS).add(THEM, "zealot", (500, 300), near=US)
    game, most = Game(scenario, NO_SHOPPING), 0
    game.run(100)
    while not raid(game, "zealot", "probe", 6):
        most = max(most, len(jobs(game, DefendBox)))
        assert game.frame < 1200
    assert 0 < most <= 6
    assert len(game.ours("probe")) >= 15


def test_fighters_join_the_militia_against_the_odds():
    scenario = mining(workers=16, enemy=Race.PROTOSS).add(US, "zealot", (-60, -120), near=US)
    game = Game(scenario.add(THEM, "zealot", (500, 300), near=US, count=3), NO_SHOPPING)
    game.run(100)
    (zealot,) = game.ours("zealot")
    while len(jobs(game, DefendBox)) < 5:
        assert not raid(game, "zealot", "probe", 6)
    raid(game, "zealot", "probe", 120)
    assert any(note.agent == zealot.name for note in game.commands("attack"))


def test_the_whole_militia_joins_one_of_it_that_is_at_grips():
    game = Game(mining(workers=14).add(THEM, "zergling", (900, 500), near=US, count=6), NO_SHOPPING)
    game.run(150)
    joined = []
    while not raid(game, "zergling", "probe", 6) and game.frame < 900:
        foes, militia = (
            list(map(game.their_place, raiders(game, "zergling"))),
            jobs(game, DefendBox),
        )
        if any(dist(probe.body.position, foe) < 40 for probe in militia for foe in foes):
            joined.append(all(probe.job.push for probe in militia))
    assert len(joined) > 10 and all(joined[3:])


def test_workers_do_not_leave_a_manned_bunkers_cover_to_help_one_who_is_caught_outside():
    def go_out(crew):
        home = Game(mining(Race.TERRAN), NO_SHOPPING).player.home
        scenario = mining(Race.TERRAN, 16)
        scenario.add(US, "bunker", towards(home.centre, home.mineral_centre, 110))
        for _ in range(crew):
            scenario.add(US, "marine", (0, -90), near=US)
        far = towards(home.centre, home.mineral_centre, -220)
        scenario.add(US, "dark archon", far)  # Sturdy, and no help in the fight.
        scenario.add(THEM, "zergling", (far[0], far[1] + 60), count=5)
        game = Game(scenario, {"managers": NO_SHOPPING["managers"] | {"army": {"rules": []}}})
        (bunker,), (victim,) = game.ours("bunker"), game.ours("dark archon")
        game.tell_them("zergling", commands.HOLD)
        if crew:
            game.order("marine", Board(bunker.unit_id))
        game.run(120)
        game.tell_them("zergling", commands.attack(victim.unit_id))
        return game.run_until(lambda: jobs(game, DefendBox), 60)

    assert go_out(crew=0) and not go_out(crew=2)
