import json
from statistics import mean

import numpy as np
import pytest

from broodmind.engines.arena.fights import play_fight
from broodmind.game import commands as c
from broodmind.game.damage import attack_losses
from broodmind.game.ids import BulletType
from broodmind.game.names import UNIT_NAMES
from broodmind.game.types import Order, TechType
from broodmind.game.types import UnitType as U
from support.bout import Bout, stage, with_cliff
from support.shared import shared


def duel(attacker, victim, gap, **options):
    """The attacker faces east, at a victim that neither moves nor shoots."""
    scenario = stage().add(0, "pylon", tile=(16, 20))
    scenario.add(0, attacker, (640, 640), state="burrowed" if attacker is U.LURKER else None)
    x = 640 + attacker.right + 1 + gap + victim.left
    bout = Bout(scenario.add(1, victim, (x, 640)).add(0, "observer", (x, 500)), **options)
    ours, theirs, units = bout.one(0, attacker), bout.one(1, victim), bout.arena.simulation.units
    for field in "heading", "course", "aim":
        units[field][ours] = 64
    units["disabled"][theirs], units["lockdown"][theirs], units["hp"][theirs] = True, 9999, 100_000
    return bout, ours, theirs


def test_every_attack_keeps_the_timing_measured_in_openbw():
    timings = json.loads(shared("calibration/rules.json").read_text())["attack_timing"]["data"]
    for name, real in timings.items():
        attacker = UNIT_NAMES[name.removesuffix("/air")]
        bout, ours, theirs = duel(attacker, U.DROPSHIP if "/" in name else U.GOLIATH, real["gap"])
        bout.do(ours, c.attack(theirs))
        first = bout.until(lambda: bout.health(theirs) < 100_000)  # noqa: B023
        low, high = real["order_to_first_damage"]
        assert low - 3 - 6 * attacker.is_building <= first <= high + 3, name
        starts = []
        for frame in range(min(40 * int(real["mean_period"]), 1200)):
            bout.run(1)
            starts += [frame] * bool(bout.row(ours)["isStartingAttack"])
        assert mean(np.diff(starts).tolist()) == pytest.approx(real["mean_period"], rel=0.07), name


@pytest.mark.parametrize(
    "attacker", [U.VULTURE, U.ZEALOT, U.DRAGOON, U.MARINE, U.DARK_TEMPLAR, U.SIEGED_TANK]
)
def test_an_attack_takes_what_the_shared_damage_rule_says(attacker):
    bout, ours, theirs = duel(attacker, U.VULTURE, attacker.ground_weapon.range - 4)
    bout.do(ours, c.attack(theirs))
    bout.run(12 + 10 * (attacker is U.DRAGOON))
    assert 100_000 - bout.health(theirs) == attack_losses(attacker, U.VULTURE)[0]


def test_stim_costs_health_and_quickens():
    bout, marine, victim = duel(U.MARINE, U.VULTURE, 96)
    bout.do(marine, c.cast(TechType.STIM_PACKS))
    bout.run(270)
    assert bout.health(marine) == 30
    assert (100_000 - bout.health(victim)) / 6 == pytest.approx(270 / 9, abs=3)
    assert 289 <= bout.until(lambda: not bout.row(marine)["stimTimer"]) <= 297


def test_half_of_the_shots_uphill_miss():
    scenario = stage().add(0, "marine", (980, 640)).add(0, "observer", (1100, 500))
    bout = Bout(scenario.add(1, "supply depot", tile=(34, 19)), with_cliff())
    depot = bout.one(1, U.SUPPLY_DEPOT)
    bout.arena.simulation.units["hp"][depot] = 100_000
    bout.run(6000)
    assert (100_000 - bout.health(depot)) / 5 / (6000 / 15.6) == pytest.approx(0.53, abs=0.07)


def test_a_sieged_tank_splashes_its_own_side_and_cannot_shoot_close():
    scenario = stage().add(0, "siege tank", (640, 640)).add(1, "dark archon", (940, 640))
    bout = Bout(scenario.add(0, "dark archon", (940, 674)))
    tank, units = bout.one(0, U.SIEGE_TANK), bout.arena.simulation.units
    units["disabled"][bout.one(1, U.DARK_ARCHON)] = True
    bout.do(tank, c.SIEGE)
    assert bout.until(lambda: bout.row(tank)["type"] == U.SIEGED_TANK) == 2
    assert bout.until(lambda: bout.row(tank)["order"] != Order.SIEGING) == 65
    bout.until(lambda: bout.health(bout.one(0, U.DARK_ARCHON)) < 225, 60)
    bout, tank, near = duel(U.SIEGED_TANK, U.VULTURE, 40)
    bout.run(200)
    assert bout.health(near) == 100_000


def test_spines_hit_all_on_their_line_and_show_as_bullets():
    scenario = stage().add(0, "lurker", (640, 640), state="burrowed")
    for dx, dy in (60, 0), (160, 0), (235, 0), (265, 0), (130, 28), (130, -40):
        scenario.add(1, "medic", (640 + dx, 640 + dy), energy=0)
    bout = Bout(scenario)
    medics = bout.all(1, U.MEDIC)
    bout.arena.simulation.units["disabled"][medics] = True
    bout.do(bout.one(0, U.LURKER), c.attack(medics[1]))
    bout.run(4)
    bullets = bout.frames[1].bullets
    assert bullets[bullets["exists"]]["type"].tolist() == [BulletType.SUBTERRANEAN_SPINES]
    bout.run(16)
    assert [60 - bout.health(medic) for medic in medics] == [19, 19, 19, 0, 19, 0]


def test_a_glaive_bounces_twice():
    bout = Bout(stage().add(0, "mutalisk", (640, 640)).add(1, "pylon", tile=(22, 19), count=4))
    pylons, shields = bout.all(1, U.PYLON), bout.arena.simulation.units["shields"]
    shields[pylons] = -100
    bout.do(bout.one(0, U.MUTALISK), c.attack(pylons[0]))
    bout.run(32)
    assert sorted(300 - bout.row(pylon)["hitPoints"] for pylon in pylons) == [0, 1, 3, 9]


def test_a_scourge_dies_with_its_blow():
    bout = Bout(stage().add(0, "scourge", (640, 640)).add(1, "dropship", (720, 640)))
    scourge, dropship = bout.one(0, U.SCOURGE), bout.one(1, U.DROPSHIP)
    bout.until(lambda: bout.health(dropship) == 41, 200)
    assert not bout.health(scourge)


def test_armed_enemies_are_shot_before_workers_and_buildings():
    scenario = stage().add(0, "dragoon", (640, 640)).add(1, "pylon", tile=(22, 17))
    bout = Bout(scenario.add(1, "probe", (700, 640)).add(1, "marine", (780, 660)))
    dragoon = bout.one(0, U.DRAGOON)
    bout.until(lambda: bout.row(dragoon)["order"] == Order.ATTACK_UNIT)
    assert bout.row(dragoon)["orderTarget"] == bout.one(1, U.MARINE)


def test_an_idle_unit_flees_what_it_cannot_hit():
    bout = Bout(stage().add(0, "zealot", (640, 640)).add(1, "wraith", (760, 640)))
    bout.until(lambda: bout.at(bout.one(0, U.ZEALOT))[0] < 500, 200)


def test_a_medic_heals_at_the_measured_rate():
    bout = Bout(stage().add(0, "marine", (640, 640), hp=1).add(0, "medic", (665, 640), energy=100))
    marine, medic = bout.one(0, U.MARINE), bout.one(0, U.MEDIC)
    assert bout.until(lambda: bout.health(marine) == 40) == pytest.approx(50, abs=3)
    assert bout.row(medic)["energy"] == pytest.approx(100 - 19.5 + 1.6, abs=1)


def test_a_bunker_shoots_further_and_lets_its_crew_out_when_it_falls():
    def shot_at(gap):
        scenario = stage().add(0, "bunker", tile=(20, 20), cargo=["marine"])
        bout = Bout(scenario.add(1, "medic", (688 + 33 + gap + 8, 672)))
        bout.run(40)
        return bout.health(bout.one(1, U.MEDIC)) < 60

    assert shot_at(166) and not shot_at(170)
    scenario = stage().add(0, "bunker", tile=(20, 20), cargo=["marine"] * 4, hp=5)
    bout = Bout(scenario)
    bout.until(lambda: not bout.all(0, U.BUNKER))
    assert [bout.row(marine)["transport"] for marine in bout.all(0, U.MARINE)] == [-1] * 4


def test_a_mine_buries_itself_and_spares_hovering_units():
    scenario = stage().add(0, "vulture", (640, 640)).add(1, "probe", (1200, 640))
    bout = Bout(scenario.add(1, "zealot", (1200, 700)))
    vulture, probe, zealot = bout.one(0, U.VULTURE), bout.one(1, U.PROBE), bout.one(1, U.ZEALOT)
    bout.do(vulture, c.cast(TechType.SPIDER_MINES, (700, 640)))
    laid = bout.until(lambda: bout.all(0, U.SPIDER_MINE))
    mine = bout.one(0, U.SPIDER_MINE)
    bout.do(vulture, c.move((100, 1500)))
    assert bout.until(lambda: bout.row(mine)["isBurrowed"]) - laid == 73
    bout.do(probe, c.move((400, 640)))
    bout.run(250)
    assert bout.health(probe) == 40 and bout.row(vulture)["spiderMineCount"] == 2
    bout.do(zealot, c.move((500, 640)))
    bout.until(lambda: bout.health(zealot) < 100)
    assert not bout.health(mine)


def test_a_reaver_fires_its_scarabs_and_builds_more():
    bout, reaver, victim = duel(U.REAVER, U.VULTURE, 200)
    bout.run(420)
    assert 100_000 - bout.health(victim) == 500 and bout.row(reaver)["scarabCount"] == 0
    bout.make(reaver, U.SCARAB)
    bout.until(lambda: bout.health(victim) == 99_400, 200)


def test_interceptors_hit_at_the_measured_rate_and_die_with_their_carrier():
    bout, carrier, victim = duel(U.CARRIER, U.VULTURE, 200)
    bout.run(100)
    before = bout.health(victim)
    bout.run(760)
    assert (before - bout.health(victim)) / 6 / 4 == pytest.approx(760 / 38, rel=0.15)
    bout.arena.simulation.units["lifetime"][carrier] = 1
    bout.run(1)
    assert not bout.all(0, U.INTERCEPTOR)


def test_acid_spores_stack_and_wear_off():
    bout, devourer, victim = duel(U.DEVOURER, U.DROPSHIP, 100)
    bout.until(lambda: bout.row(victim)["acidSporeCount"] == 3)
    bout.do(devourer, c.move((100, 100)))
    bout.until(lambda: bout.row(victim)["acidSporeCount"] == 0, 1400)


def test_fights_end_as_they_do_in_openbw():
    fights = json.loads(shared("calibration/fights.json").read_text())["fights"][1::4]
    errors = [
        abs(play_fight(fight)["margin"] - mean(run["margin"] for run in fight["runs"]))
        for fight in fights
    ]
    assert mean(errors) < 0.11
