import json

import pytest

from broodmind.engines.arena import Arena
from broodmind.game import commands as c
from broodmind.game.ids import EventType
from broodmind.game.types import Order, Race, TechType, UpgradeType
from broodmind.game.types import UnitType as U
from support.bout import Bout, stage, with_cliff
from support.shared import shared


def test_frame_0_shows_all_neutrals_and_frame_1_takes_the_fogged_away():
    arena = Arena("meadow", (Race.ZERG, Race.RANDOM))
    arena.start()
    frame, neutrals = arena.frames[0], arena.ids(2)
    assert frame.events[0][0] == EventType.MATCH_START
    assert frame.events[-1][0] == EventType.MATCH_FRAME
    assert frame.units["exists"][neutrals].all() and frame.units["resources"][neutrals].all()
    assert not frame.units["exists"][arena.ids(1)].any()
    enemy = frame.players[frame.enemy_id]
    assert enemy[["race", "minerals", "startLocationX"]].tolist() == (Race.UNKNOWN, 0, 1000)
    assert arena.frames[1].players["race"][1] == arena.entrants[1].race
    assert frame.players[0][["supplyUsed", "supplyTotal"]].tolist()[1][Race.ZERG] == 18
    arena.step()
    fogged = [unit for unit in neutrals if not frame.units["exists"][unit]]
    assert frame.events[:-1] == [(EventType.UNIT_EVADE, unit, 0) for unit in fogged]
    assert frame.units[fogged[0]][["type", "positionX"]].tolist() == (U.UNKNOWN, 32000)
    assert frame.units["resources"][fogged].all()


def test_an_enemy_is_shown_hidden_and_dies_unseen():
    bout = Bout(stage().add(0, "pylon", tile=(20, 20)).add(1, "medic", (1400, 672), energy=77))
    medic = bout.one(1, U.MEDIC)
    bout.do(medic, c.move((800, 672)))
    bout.until(lambda: bout.events(medic))
    assert bout.events(medic) == ["COMPLETE", "DISCOVER", "SHOW"]
    assert bout.row(medic, 0)[["hitPoints", "energy", "order"]].tolist() == (60, 0, Order.MOVE)
    assert bout.frames[0].players["allUnitCount"][1, U.MEDIC] == 1
    bout.do(medic, c.move((1400, 672)))
    bout.until(lambda: bout.events(medic))
    assert bout.events(medic) == ["HIDE", "EVADE"]
    assert bout.row(medic, 0)[["exists", "player", "hitPoints"]].tolist() == (False, 2, 0)
    bout.arena.simulation.units["lifetime"][medic] = 1
    bout.run(1)
    assert (bout.events(medic, 0), bout.events(medic, 1)) == ([], ["HIDE", "EVADE", "DESTROY"])


def test_sight_is_the_measured_disc_and_fades_on_the_hundredth_frame():
    discs = json.loads(shared("calibration/rules.json").read_text())["sight"]["data"]
    for kind in U.ZERGLING, U.MARINE, U.VULTURE, U.MEDIC:
        bout = Bout(stage().add(0, kind, (30 * 32 + 16, 30 * 32 + 16)))
        visible = bout.frames[0].tiles("isVisible")
        widths = [int(visible[31:, 30 + row].sum()) for row in range(kind.sight // 32 + 2)]
        assert widths == discs[str(kind.sight // 32)], kind
    bout.do(bout.one(0, U.MEDIC), c.move((1900, 976)))
    assert bout.until(lambda: not visible[21, 30]) == 100
    assert bout.frames[0].tiles("isExplored")[21, 30]


def test_high_ground_hides_from_walkers_until_it_shoots():
    scenario = stage().add(0, "medic", (980, 640)).add(1, "ghost", (1260, 640))
    bout = Bout(scenario, with_cliff())
    medic, ghost = bout.one(0, U.MEDIC), bout.one(1, U.GHOST)
    bout.do(ghost, c.move((1200, 640)))
    bout.run(14)
    assert bout.row(medic, 1)["exists"] and not bout.row(ghost, 0)["exists"]
    bout.until(lambda: bout.health(medic) < 60)
    bout.run(1)
    assert bout.row(ghost, 0)["exists"]


def test_a_cloaked_enemy_shows_only_its_outline_until_scanned():
    scenario = stage().add(0, "comsat", tile=(4, 40), energy=50).add(0, "wraith", (640, 640))
    bout = Bout(scenario.add(1, "dark templar", (760, 640)))
    templar, wraith = bout.one(1, U.DARK_TEMPLAR), bout.one(0, U.WRAITH)
    row = bout.row(templar, 0)[["exists", "type", "isDetected", "hitPoints", "order"]]
    assert row.tolist() == (True, U.DARK_TEMPLAR, False, 0, Order.UNKNOWN)
    assert bout.refusal(wraith, c.attack(templar))
    bout.do(templar, c.HOLD)
    bout.do(bout.one(0, U.COMSAT_STATION), c.cast(TechType.SCANNER_SWEEP, (760, 640)))
    bout.run(2)
    assert row.tolist()[2:4] == (True, 80)
    assert 162 <= bout.until(lambda: not row["isDetected"]) <= 162 + 34
    assert row["hitPoints"] == 0


def test_cloak_drains_energy_until_it_fails():
    bout = Bout(stage().add(0, "wraith", (640, 640), energy=35))
    wraith = bout.one(0, U.WRAITH)
    bout.do(wraith, c.CLOAK)
    assert bout.row(wraith)["isCloaked"]
    assert bout.until(lambda: not bout.row(wraith)["isCloaked"]) == pytest.approx(197, abs=2)


def test_a_burrowed_lurker_is_hidden_except_on_cooldown():
    bout = Bout(
        stage()
        .add(0, "pylon", tile=(12, 19))
        .add(0, "medic", (300, 300))
        .add(1, "lurker", (660, 640))
    )
    lurker = bout.one(1, U.LURKER)
    bout.do(lurker, c.BURROW)
    assert bout.until(lambda: bout.row(lurker)["isBurrowed"]) == 37
    bout.run(2)
    assert not bout.row(lurker, 0)["exists"]
    bout.do(bout.one(0, U.MEDIC), c.move((560, 600)))
    bout.until(lambda: bout.row(lurker, 0)["exists"])
    assert bout.row(lurker, 0)["groundWeaponCooldown"] and not bout.row(lurker, 0)["isDetected"]


def test_an_enemys_eggs_queue_and_upgrades_stay_secret():
    scenario = stage().add(0, "observer", (700, 640)).add(1, "hatchery", tile=(20, 20), ammo=1)
    bout = Bout(scenario.give(1, upgrades={"zerg carapace": 2, "grooved spines": 1}))
    larva = bout.one(1, U.LARVA)
    bout.make(larva, U.OVERLORD)
    row = bout.row(larva, 0)[["type", "buildType", "remainingBuildTime", "trainingQueueCount"]]
    assert row.tolist() == (U.EGG, U.NONE, 0, 0)
    bout.finished(U.LARVA, seat=1)
    levels = bout.frames[0].players["upgradeLevel"][1]
    assert (levels[UpgradeType.ZERG_CARAPACE], levels[UpgradeType.GROOVED_SPINES]) == (2, 0)


def test_the_truth_has_what_the_fog_hides():
    bout = Bout(stage().add(1, "dropship", (1500, 1500), cargo=["marine"]))
    bout.run(7)
    truth = bout.arena.truth(0)
    rows = truth.enemy_units[["frame", "type", "x", "visible", "seen", "loaded"]].tolist()
    assert rows[1:] == [
        (7, U.DROPSHIP, 1500, False, False, False),
        (7, U.MARINE, 1500, False, False, True),
    ]
    assert truth.enemy_player["minerals"] == 20_000 and len(truth.own_units) == 1
