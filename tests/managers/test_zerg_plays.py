"""Mutalisk raids, the lurker contain and the hydralisk bust."""

from math import dist

import pytest

from broodmind.agents.jobs import DefendBox, FallBack
from broodmind.engines.arena import Scenario
from broodmind.game import commands
from broodmind.game.types import Race
from broodmind.managers.plays import Attack
from broodmind.managers.plays.contain import their_exit
from broodmind.managers.plays.prey import next_expansions
from broodmind.managers.plays.zerg import HydraBust, LurkerContain, MutaHarass
from broodmind.managers.stance import STANCE, RunPlay, Stance
from support.games import FIELD, NO_ORDERS, NO_SHOPPING, THEM, US, Game, base_game, east
from support.squads import run_plays, verdicts


def running(play, scenario, **changes):
    game = Game(
        scenario, {"managers": NO_SHOPPING["managers"] | {"commander": {"rules": []}}} | changes
    )
    run_plays(game, RunPlay(play))
    return game


def flock(count=7):
    return Scenario().add(US, "mutalisk", FIELD, count=count).add(US, "observer", east(450))


def health(game):
    return sum(unit.body.hp for unit in game.ours("mutalisk"))


def test_mutalisks_take_the_workers_that_the_guns_do_not_cover():
    scenario = flock().add(THEM, "goliath", east(400, -200), count=8)
    scenario.add(THEM, "scv", east(400, -150), count=2).add(THEM, "scv", east(420, 200), count=3)
    game = running(MutaHarass, scenario)
    game.tell_them("goliath", commands.HOLD)
    game.run(400)
    assert len(game.theirs("scv")) == 2 and health(game) > 7 * 110


@pytest.mark.parametrize("probes", [4, 30])
def test_mutalisks_look_for_new_bases_once_the_known_ones_are_full(probes):
    scenario = base_game(Race.ZERG, "meadow", Race.PROTOSS)
    scenario.add(US, "mutalisk", (0, 99), count=7, near=US).add(US, "observer", (0, 0), near=THEM)
    scenario.add(THEM, "probe", (0, 99), count=probes, near=THEM)
    game = running(MutaHarass, scenario)
    game.run(400)
    flock = game.manager("muta harass")
    natural = flock.terrain.natural_of(flock.store.enemy_start)
    assert next_expansions(flock)[:1] == [natural] * (probes > 17)


def test_mutalisks_silence_a_lone_turret_before_they_take_the_workers_under_it():
    scenario = flock().add(THEM, "turret", east(400)).add(THEM, "scv", east(400, 70), count=6)
    game = running(MutaHarass, scenario.add(THEM, "spider mine", east(300)))
    assert game.run_until(lambda: not game.theirs("turret"), 300)
    assert len(game.theirs("scv")) >= 4
    assert game.run_until(lambda: not game.theirs("scv"), 400)


def test_mutalisks_leave_a_turret_that_scvs_can_mend_as_fast_as_they_shoot():
    scenario = flock(5).add(THEM, "turret", east(400), hp=120)
    for x, y in (440, -20), (440, 20), (400, 40), (400, -40), (365, 0):
        scenario.add(THEM, "scv", east(x, y))
    game = running(MutaHarass, scenario)
    (turret,) = game.theirs("turret")
    game.tell_them("scv", commands.repair(turret))
    game.run(30)
    prey = game.manager("muta harass").prey
    assert not (prey and prey.unit and prey.unit.id == turret)


@pytest.mark.parametrize(("runs", "first"), [(False, "dragoon"), (True, "probe")])
def test_mutalisks_do_not_leave_the_workers_for_a_dragoon_that_runs(runs, first):
    scenario = flock(9).add(THEM, "dragoon", east(400, -100)).add(THEM, "probe", east(600, 150))
    game = running(MutaHarass, scenario)
    game.tell_them("dragoon", commands.move(east(1200, -900)) if runs else commands.HOLD)
    game.run(16)
    game.manager("muta harass").prey = None
    game.run(8)
    assert str(game.manager("muta harass").prey.unit.kind) == first


def test_a_flock_with_too_few_fit_ones_goes_home_whole():
    scenario = flock(3).add(US, "mutalisk", east(-40), hp=30, count=2)
    game = running(MutaHarass, scenario.add(THEM, "scv", east(200), count=3))
    game.run(150)
    assert len(game.theirs("scv")) == 3


def test_a_ground_army_goes_for_the_base_that_no_tanks_cover():
    scenario = base_game(Race.ZERG, "meadow", Race.TERRAN)
    army = Game(scenario, NO_ORDERS).manager("army")
    terrain, home = army.terrain, army.our_bases.home
    start = next(base for base in terrain.starts if base is not home)
    near = terrain.natural_of(start).centre
    for x, y in near, start.centre:
        scenario.add(US, "observer", (x, y))
    scenario.add(THEM, "command center", near).add(US, "hydralisk", (2048, 2048), count=4)

    def target():
        game = running(Attack, scenario)
        game.manager("army").stance = Stance(attack=True)
        game.run(100)
        return terrain.base_at(game.manager("army").main_play().mission.post).centre

    assert target() == near
    scenario.add(THEM, "siege tank", terrain.step_towards(near, home, 150), count=10)
    assert target() == start.centre


def test_a_hurt_mutalisk_stays_out_of_the_raid():
    scenario = flock().add(US, "mutalisk", east(-40), hp=30).add(THEM, "turret", east(400))
    game = running(MutaHarass, scenario)
    hurt = min(game.ours("mutalisk"), key=lambda unit: unit.body.hp)
    assert game.run_until(lambda: not game.theirs("turret"), 300)
    assert dist(hurt.body.position, east(400)) > 500


def test_hit_and_run_keeps_mutalisks_from_a_gun_of_short_range_that_walks_up():
    def left(without):
        scenario = flock(8).add(THEM, "archon", east(400))
        game = running(MutaHarass, scenario, units={"mutalisks": {"without": without}})
        game.tell_them("archon", commands.attack(game.ours("mutalisk")[0].unit_id))
        game.run(300)
        return health(game) + 500 * (not game.theirs("archon"))

    assert left([]) > left(["hit_and_run"]) + 50


def test_a_mutalisk_outflies_the_scourge_that_are_after_it():
    def left(without):
        scenario = flock(3).add(THEM, "scourge", east(200), count=6)
        game = running(MutaHarass, scenario, units={"mutalisks": {"without": without}})
        game.tell_them("scourge", commands.attack(game.ours("mutalisk")[0].unit_id))
        game.run(150)
        return health(game)

    assert left([]) > left(["outfly_scourge"])


def test_a_retreating_mutalisk_turns_on_flyers_only_near_its_refuge():
    def turns(refuge):
        scenario = Scenario().add(US, "mutalisk", FIELD).add(THEM, "wraith", east(90))
        game = Game(scenario, NO_ORDERS)
        game.order("mutalisk", FallBack(refuge))
        game.run(30)
        return not game.commands("withdraw")

    assert turns(east(-200)) and not turns(east(-1000))


def test_lurkers_burrow_at_the_door_of_an_enemy_with_no_detector():
    scenario = base_game(Race.ZERG, "meadow", Race.PROTOSS).add(US, "observer", near=THEM)
    game = running(LurkerContain, scenario.add(US, "lurker", (2048, 2048), count=2))
    assert game.run_until(lambda: all(u.body.burrowed for u in game.ours("lurker")), 900)
    assert game.farthest("lurker", their_exit(game.manager("army"))) < 16 * 32


@pytest.mark.parametrize("cannons", [0, 1])
def test_hydralisks_kite_a_zealot_only_in_the_open(cannons):
    scenario = Scenario().add(US, "hydralisk", FIELD, count=4).add(THEM, "zealot", east(120))
    scenario.add(US, "observer", FIELD).add(THEM, "pylon", east(260, 80))
    if cannons:
        scenario.add(THEM, "cannon", east(170))
    game = Game(scenario, NO_ORDERS)
    game.order("hydralisk", DefendBox.around(east(100), 300))
    game.tell_them("zealot", commands.attack(FIELD))
    game.run(36)
    assert bool(game.commands("kite_in_the_open")) is not bool(cannons)


@pytest.mark.parametrize(("name", "turns"), [("corsair", False), ("scout", True)])
def test_a_hydralisk_bust_turns_only_for_what_can_hurt_it(name, turns):
    scenario = Scenario().add(US, "hydralisk", FIELD, count=5).add(THEM, name, east(170))
    game = running(HydraBust, scenario.add(THEM, "nexus", east(100, 900)))
    game.manager("commander").inform(STANCE, Stance(attack=True))
    game.run(40)
    assert game.manager("hydra bust").units and bool(verdicts(game)) is turns


def at_a_wall(hydralisks, **changes):
    """Sends a bust at two cannons, with a gateway before them that they do not cover."""
    scenario = Scenario().add(US, "hydralisk", east(100), count=hydralisks)
    scenario.give(US, start=0).add(US, "observer", east(600)).add(THEM, "nexus", east(900))
    scenario.add(THEM, "pylon", east(760)).add(THEM, "gateway", east(500, 120))
    scenario.add(THEM, "cannon", east(660, -100)).add(THEM, "cannon", east(660, -36))
    game = running(HydraBust, scenario, **changes)
    game.manager("commander").inform(STANCE, Stance(attack=True))
    return game


def test_a_few_hydralisks_shoot_the_wall_from_outside_the_cannons_range():
    game = at_a_wall(6)
    assert game.run_until(lambda: not game.theirs("gateway"), 900)
    assert len(game.ours("hydralisk")) == 6 and len(game.theirs("cannon")) == 2


def test_enough_hydralisks_charge_from_their_line():
    game = at_a_wall(16)
    assert game.run_until(lambda: not game.theirs("cannon"), 900)
    assert game.notes("decision", subject="charge") and len(game.ours("hydralisk")) >= 14


def test_a_hydralisk_steps_away_from_a_cannon_that_would_kill_it():
    def lives(without):
        scenario = Scenario().add(US, "hydralisk", FIELD, hp=40).add(US, "observer", FIELD)
        scenario.add(THEM, "pylon", east(330, 80)).add(THEM, "cannon", east(230))
        game = Game(scenario, NO_ORDERS | {"units": {"hydralisks": {"without": without}}})
        game.order("hydralisk", DefendBox.around(east(230), 300))
        game.run(70)
        return bool(game.ours("hydralisk"))

    assert lives([]) and not lives(["shake_off_the_guns"])


@pytest.mark.parametrize(("raider", "guards"), [("corsair", 3), ("scout", 10)])
def test_an_attack_spares_few_hydralisks_for_flyers_that_only_hunt_overlords(raider, guards):
    scenario = base_game(Race.ZERG, "meadow", Race.PROTOSS)
    scenario.add(US, "hydralisk", (0, 500), near=US, count=10)
    game = running(HydraBust, scenario.add(THEM, raider, (150, 0), near=US, count=3))
    game.manager("commander").inform(STANCE, Stance(attack=True))
    game.run(60)
    assert len(game.manager("defend base").units) == guards


def two_bases():
    player = Game(base_game(Race.ZERG, "meadow", Race.ZERG), NO_SHOPPING).player
    natural = player.terrain.natural_of(player.home)
    scenario = base_game(Race.ZERG, "meadow", Race.ZERG).add(US, "hatchery", tile=natural.tile)
    return scenario, player.home, natural


@pytest.mark.parametrize("spores", [0, 1])
def test_drones_stay_under_a_spore_colony(spores):
    scenario, home, _ = two_bases()
    if spores:
        scenario.add(US, "spore colony", (0, 130), near=US)
    game = Game(scenario.add(THEM, "mutalisk", home.mineral_centre, count=7), NO_SHOPPING)
    game.run(24)
    assert len(game.manager("economy").unsafe_until) == 1 - spores


def test_an_outnumbered_mutalisk_leaves_a_raided_base_for_a_spore_colony():
    scenario, home, natural = two_bases()
    scenario.add(US, "spore colony", (0, 130), near=US).add(US, "mutalisk", natural.centre)
    game = Game(scenario.add(THEM, "mutalisk", natural.mineral_centre, count=3), NO_SHOPPING)
    game.tell_them("mutalisk", commands.HOLD)
    game.run(60)
    (mutalisk,) = game.ours("mutalisk")
    assert type(mutalisk.job) is FallBack and dist(mutalisk.job.place, home.centre) < 200
