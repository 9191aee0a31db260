import pytest

from broodmind.game import commands as c
from broodmind.game.ids import BulletType, EventType
from broodmind.game.types import Order
from broodmind.game.types import TechType as T
from broodmind.game.types import UnitType as U
from support.bout import Bout, stage

THERE = 800, 640


def cast(caster, tech, victim, scenario=None, seat=1, frames=40):
    """The victim stands still. Returns the bout, the caster and the victim."""
    scenario = (scenario or stage()).add(0, caster, (600, 640), energy=200)
    bout = Bout(scenario.add(seat, victim, THERE))
    ours, theirs = bout.one(0, caster), bout.one(seat, victim)
    if not victim.is_building:
        bout.do(theirs, c.HOLD)
    bout.do(ours, c.cast(tech, THERE if tech.targets_position else theirs))
    bout.run(frames)
    return bout, ours, theirs


def test_storm_deals_112_and_two_do_not_add_up():
    scenario = stage().add(0, "high templar", (620, 640), count=2, energy=200)
    bout = Bout(scenario.add(1, "dropship", THERE).add(1, "pylon", tile=(24, 21)))
    dropship = bout.one(1, U.DROPSHIP)
    bout.do(dropship, c.HOLD)
    bout.frames[0].send(
        (each, c.cast(T.PSIONIC_STORM, THERE)) for each in bout.all(0, U.HIGH_TEMPLAR)
    )
    assert 12 <= bout.until(lambda: bout.row(dropship)["isUnderStorm"]) - 1 <= 15
    bullets = bout.frames[1].bullets
    assert set(bullets[bullets["exists"]]["type"]) == {BulletType.PSIONIC_STORM}
    bout.run(100)
    assert (bout.health(dropship), bout.health(bout.one(1, U.PYLON))) == (150 - 112, 600)


def test_plague_takes_296_and_cannot_kill():
    bout, _, barracks = cast(U.DEFILER, T.PLAGUE, U.BARRACKS, frames=700)
    assert bout.health(barracks) == pytest.approx(1000 - 296, abs=0.1)
    bout, _, dropship = cast(U.DEFILER, T.PLAGUE, U.DROPSHIP, frames=700)
    assert 0 < bout.health(dropship) < 4


def test_irradiate_kills_the_organic_and_their_neighbours():
    scenario = stage().add(1, "overlord", (820, 640))
    bout, _, dropship = cast(U.SCIENCE_VESSEL, T.IRRADIATE, U.DROPSHIP, scenario, frames=100)
    assert bout.health(dropship) == 150 and bout.health(bout.one(1, U.OVERLORD)) < 190
    bout, _, overlord = cast(U.SCIENCE_VESSEL, T.IRRADIATE, U.OVERLORD, frames=640)
    assert not bout.health(overlord)


def test_dark_swarm_stops_shots_but_not_blows():
    scenario = stage().add(1, "marine", (1400, 640)).add(1, "zealot", (1400, 700))
    bout, defiler, victim = cast(U.DEFILER, T.DARK_SWARM, U.DARK_ARCHON, scenario, seat=0)
    assert bout.row(victim)["isUnderDarkSwarm"]
    bout.do(defiler, c.move((100, 100)))
    bout.do(bout.one(1, U.MARINE), c.attack(THERE))
    bout.run(300)
    assert bout.row(bout.one(1, U.MARINE))["groundWeaponCooldown"] and bout.health(victim) == 225
    bout.do(bout.one(1, U.ZEALOT), c.attack(THERE))
    bout.until(lambda: bout.health(victim) < 225, 300)
    assert 900 <= bout.until(lambda: not bout.all(2, U.DARK_SWARM)) <= 930


def test_disruption_web_silences_ground_units():
    bout, corsair, _ = cast(U.CORSAIR, T.DISRUPTION_WEB, U.MISSILE_TURRET)
    bout.do(corsair, c.HOLD)
    bout.run(30)
    bout.run(250)
    assert bout.health(corsair) == 180
    bout.until(lambda: bout.health(corsair) < 180, 120)


@pytest.mark.parametrize(
    ("caster", "tech", "victim", "timer", "frames"),
    [
        (U.GHOST, T.LOCKDOWN, U.DROPSHIP, "lockdownTimer", 1048),
        (U.ARBITER, T.STASIS_FIELD, U.DROPSHIP, "stasisTimer", 1048),
        (U.DARK_ARCHON, T.MAELSTROM, U.OVERLORD, "maelstromTimer", 176),
    ],
)
def test_a_disabled_unit_takes_no_orders_until_it_wears_off(caster, tech, victim, timer, frames):
    bout, ours, theirs = cast(caster, tech, victim)
    bout.do(ours, c.move((100, 100)))
    assert bout.refusal(theirs, c.move((900, 900)))
    assert bout.row(theirs)["isInvincible"] == (tech is T.STASIS_FIELD)
    assert bout.until(lambda: not bout.row(theirs)[timer]) == pytest.approx(frames + 10, abs=20)
    bout.do(theirs, c.move((900, 900)))
    bout.until(lambda: bout.at(theirs) == (900, 900))


def test_ensnare_halves_speed_and_restoration_lifts_it():
    bout, _, medic = cast(
        U.QUEEN, T.ENSNARE, U.MEDIC, stage().add(1, "medic", (1100, 640), energy=99)
    )
    bout.do(medic, c.move((1500, 640)))
    bout.run(20)
    assert bout.row(medic)["velocityX"] == 2
    bout.do(bout.all(1, U.MEDIC)[0], c.cast(T.RESTORATION, medic))
    bout.until(lambda: not bout.row(medic)["ensnareTimer"], 60)


def test_emp_feedback_and_yamato():
    bout, vessel, templar = cast(U.SCIENCE_VESSEL, T.EMP_SHOCKWAVE, U.HIGH_TEMPLAR)
    assert bout.row(templar)[["shields", "energy"]].tolist() == (1, 1)
    assert bout.row(vessel)["energy"] == 102
    bout, _, vessel = cast(U.DARK_ARCHON, T.FEEDBACK, U.SCIENCE_VESSEL)
    assert bout.health(vessel) == pytest.approx(150, abs=1)
    bout, _, barracks = cast(U.BATTLECRUISER, T.YAMATO_GUN, U.BARRACKS, frames=68)
    assert 1000 - bout.health(barracks) in (259, 259 + 24)


def test_defensive_matrix_absorbs_250():
    scenario = stage().add(1, "scourge", (1500, 640), count=3)
    bout, vessel, dropship = cast(U.SCIENCE_VESSEL, T.DEFENSIVE_MATRIX, U.DROPSHIP, scenario, 0)
    bout.do(vessel, c.move((100, 100)))
    for scourge in bout.all(1, U.SCOURGE):
        bout.do(scourge, c.attack(THERE))
    bout.run(400)
    assert bout.health(dropship) == pytest.approx(150 - (330 - 250 - 1) - 1, abs=1)


def test_broodlings_consume_and_hallucination():
    bout, _, tank = cast(U.QUEEN, T.SPAWN_BROODLINGS, U.SIEGE_TANK)
    assert not bout.health(tank) and len(bout.all(0, U.BROODLING)) == 2
    bout.until(lambda: not bout.all(0, U.BROODLING), 1800)
    bout = Bout(stage().add(0, "defiler", (600, 640), energy=0).add(0, "zergling", THERE))
    bout.do(bout.one(0, U.DEFILER), c.cast(T.CONSUME, bout.one(0, U.ZERGLING)))
    bout.until(lambda: bout.row(bout.one(0, U.DEFILER))["energy"] > 50, 100)
    scenario = stage().add(1, "pylon", tile=(32, 19))
    bout, _, zealot = cast(U.HIGH_TEMPLAR, T.HALLUCINATION, U.ZEALOT, scenario, seat=0)
    image, pylon = bout.one(0, U.ZEALOT), bout.one(1, U.PYLON)
    bout.do(image, c.attack(pylon))
    bout.until(lambda: bout.row(image)["isStartingAttack"])
    bout.run(100)
    assert bout.health(pylon) == 600 and image != zealot
    assert bout.row(image)["isHallucination"] and not bout.row(image, 1)["isHallucination"]


def test_parasite_lends_sight_and_a_flare_takes_it():
    bout, _, dropship = cast(U.QUEEN, T.PARASITE, U.DROPSHIP)
    bout.do(dropship, c.move((1700, 300)))
    bout.run(400)
    assert bout.row(dropship, 0)["exists"]
    bout, medic, _ = cast(U.MEDIC, T.OPTICAL_FLARE, U.DROPSHIP, frames=100)
    assert not bout.row(medic, 1)["exists"]


def test_mind_control_takes_a_transport_with_its_cargo():
    scenario = stage().add(0, "dark archon", (600, 640), energy=200)
    bout = Bout(scenario.add(1, "dropship", THERE, cargo=["marine"]))
    dropship, marine = bout.one(1, U.DROPSHIP), bout.one(1, U.MARINE)
    bout.do(bout.one(0, U.DARK_ARCHON), c.cast(T.MIND_CONTROL, dropship))
    bout.until(lambda: "RENEGADE" in bout.events(dropship))
    bout.do(dropship, c.UNLOAD_ALL)
    bout.run(20)
    assert bout.row(marine, 0)[["player", "transport"]].tolist() == (0, -1)


def test_an_arbiter_recalls_and_cloaks():
    scenario = stage().add(0, "arbiter", (300, 1500), energy=200).add(0, "zealot", THERE, count=4)
    bout = Bout(scenario)
    arbiter = bout.one(0, U.ARBITER)
    bout.do(arbiter, c.cast(T.RECALL, THERE))
    bout.run(50)
    assert all(
        bout.at(each)[1] > 1400 and bout.row(each)["isCloaked"] for each in bout.all(0, U.ZEALOT)
    )
    assert not bout.row(arbiter)["isCloaked"]


def test_a_queen_infests_a_damaged_command_center():
    bout = Bout(
        stage()
        .add(0, "queen", (500, 640))
        .add(0, "overlord", (300, 300))
        .add(1, "cc", THERE, hp=700)
    )
    centre = bout.one(1, U.COMMAND_CENTER)
    bout.do(bout.one(0, U.QUEEN), c.right_click(centre))
    bout.finished(U.INFESTED_COMMAND_CENTER)
    bout.make(centre, U.INFESTED_TERRAN)
    bout.finished(U.INFESTED_TERRAN)


@pytest.mark.parametrize("ghost_lives", [True, False])
def test_a_nuke_falls_unless_its_ghost_dies(ghost_lives):
    scenario = stage().add(0, "nuclear silo", tile=(4, 40), ammo=1).add(0, "ghost", (520, 640))
    bout = Bout(scenario.add(1, "command center", (800, 656)))
    ghost, centre = bout.one(0, U.GHOST), bout.one(1, U.COMMAND_CENTER)
    bout.do(ghost, c.cast(T.NUCLEAR_STRIKE, THERE))
    bout.until(lambda: (EventType.NUKE_DETECT, *THERE) in bout.frames[1].events)
    assert bout.row(ghost)["order"] == Order.NUKE_TRACK and bout.frames[1].data["nukeDotCount"] == 1
    bout.arena.simulation.units["lifetime"][ghost] = not ghost_lives
    bout.run(360)
    assert bout.health(centre) == pytest.approx(1500 - 999 * ghost_lives, abs=10)  # It burns.


def test_a_battery_recharges_shields():
    scenario = stage().add(0, "pylon", tile=(20, 18)).add(0, "battery", tile=(20, 20), energy=20)
    bout = Bout(scenario.add(0, "zealot", THERE, shields=0))
    zealot = bout.one(0, U.ZEALOT)
    bout.do(zealot, c.right_click(bout.one(0, U.SHIELD_BATTERY)))
    bout.run(20)
    assert bout.row(zealot)["shields"] == pytest.approx(41, abs=1)
