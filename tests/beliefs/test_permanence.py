import pytest

from broodmind.beliefs.store import ALL_LAYERS, Layer, Status
from broodmind.game.types import Order, Race, TechType
from broodmind.game.types import UnitType as U
from support.stage import FIELD, THEM, US, Stage

AWAY = (3000, 600)


def remembered(kind, race=Race.TERRAN, layers=ALL_LAYERS, **fields):
    stage = Stage(race, layers=layers, start=9000)
    id = stage.theirs(kind, **fields)
    stage.glimpse(kind=U.OVERLORD)
    return stage, stage.store.units.get(id)


def test_a_unit_is_remembered_then_gone_then_seen_again():
    stage, marine = remembered(U.MARINE, hitPoints=31)
    assert (marine.status, marine.hp, marine.last.position) == (Status.REMEMBERED, 31, FIELD)
    stage.change(marine.id, AWAY)
    stage.glimpse()
    assert marine.status is Status.GONE
    assert marine.id in stage.store.units, "gone is not dead"
    stage.glimpse(AWAY)
    assert (marine.status, marine.last.position) == (Status.REMEMBERED, AWAY)


def test_one_empty_look_does_not_set_gone():
    stage, marine = remembered(U.MARINE)
    stage.change(marine.id, AWAY)
    stage.glimpse(frames=24)
    assert stage.store.last_seen[FIELD[0] // 32, FIELD[1] // 32] > marine.last.frame
    assert marine.status is Status.REMEMBERED


def test_a_unit_that_cannot_be_read_as_it_hides_keeps_its_last_state():
    stage = Stage()
    id, scout = stage.theirs(U.VULTURE, hitPoints=55), stage.ours(U.OVERLORD, FIELD)
    stage.run(5)
    stage.change(scout, AWAY)
    stage.frame.units["hitPoints"][id] = 0
    stage.run(1)
    assert (stage.store.units[id].kind, stage.store.units[id].hp) == (U.VULTURE, 55)


def test_a_unit_with_no_type_is_ignored():
    stage = Stage()
    stage.theirs(U.UNKNOWN)
    stage.glimpse()
    assert not stage.store.units


def test_nothing_survives_between_matches():
    remembered(U.VULTURE)
    store = Stage().store
    assert not store.units and not store.has_existed(U.FACTORY)


@pytest.mark.parametrize(("kind", "status"), [(U.ACADEMY, Status.DEAD), (U.BARRACKS, Status.GONE)])
def test_a_corner_of_its_box_seen_empty_is_the_end_of_a_building_that_cannot_fly(kind, status):
    stage, building = remembered(kind)
    stage.kill(building.id)
    stage.glimpse((FIELD[0] - U.MUTALISK.sight - 14, FIELD[1] - 16))
    assert stage.store.last_seen[FIELD[0] // 32, FIELD[1] // 32] <= building.last.frame
    assert building.status is status
    assert stage.store.has_existed(kind)
    assert (stage.store.exists(kind) is None) == (status is Status.DEAD)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [(U.LURKER, {}), (U.ZERGLING, {"isBurrowed": True}), (U.DARK_TEMPLAR, {"isCloaked": True})],
)
def test_what_could_be_hiding_is_gone_only_under_detection(kind, fields):
    stage, unit = remembered(kind, kind.race, **fields)
    stage.change(unit.id, AWAY)
    stage.glimpse(frames=100)
    assert unit.status is (Status.BURROWED if "isBurrowed" in fields else Status.REMEMBERED)
    stage.glimpse(frames=100, kind=U.OVERLORD)
    assert unit.status is Status.GONE


def test_a_unit_seen_to_burrow_is_burrowed():
    stage = Stage(Race.ZERG)
    id = stage.theirs(U.HYDRALISK, order=Order.BURROWING)
    stage.ours(U.MUTALISK, FIELD)
    stage.run(5)
    stage.change(id, isBurrowed=True)
    stage.run(100)
    assert stage.store.units[id].status is Status.BURROWED
    assert stage.store.has_existed(TechType.BURROWING).certain


def test_learning_of_burrow_reopens_the_question_of_an_empty_place():
    stage, drone = remembered(U.DRONE, Race.ZERG)
    stage.change(drone.id, AWAY)
    stage.glimpse()
    assert drone.status is Status.GONE
    digger = stage.theirs(U.ZERGLING, (1200, 2400), isBurrowed=True)
    stage.glimpse((1200, 2400), kind=U.OVERLORD)
    assert drone.status is Status.REMEMBERED
    stage.store.retract(digger)
    assert drone.status is Status.GONE


def test_a_morph_keeps_the_id():
    stage, drone = remembered(U.DRONE, Race.ZERG)
    stage.change(drone.id, type=U.SPIRE, isCompleted=False, hitPoints=60)
    stage.glimpse()
    assert [(unit.id, unit.kind) for unit in stage.store.units.values()] == [(drone.id, U.SPIRE)]


def test_two_templars_that_merge_in_the_fog_leave_one_archon():
    stage = Stage(Race.PROTOSS, start=9000)
    one, other = stage.theirs(U.HIGH_TEMPLAR), stage.theirs(U.HIGH_TEMPLAR, (2080, 1792))
    stage.glimpse()
    stage.kill(other)
    stage.change(one, AWAY, type=U.ARCHON)
    stage.skip_to(9600)
    stage.glimpse(AWAY)
    assert [unit.kind for unit in stage.store.units.values()] == [U.ARCHON]


def test_a_passenger_travels_and_dies_with_its_transport():
    stage = Stage(start=9000)
    ship = stage.theirs(U.DROPSHIP)
    marine = stage.theirs(U.MARINE, order=Order.ENTER_TRANSPORT, orderTarget=ship)
    stage.ours(U.OVERLORD, FIELD)
    stage.run(5)
    stage.change(marine, transport=ship)
    stage.run(5)
    stage.change(ship, (2200, 1792))
    stage.run(80)
    passenger = stage.store.units[marine]
    assert (passenger.status, passenger.position) == (Status.REMEMBERED, (2200, 1792))
    stage.kill(ship)
    stage.run(1)
    assert not stage.store.units


def test_a_unit_taken_from_us_shows_mind_control_and_not_its_own_tech():
    stage = Stage(Race.PROTOSS, start=15_000)
    stage.ours(U.OVERLORD, FIELD)
    id = stage.ours(U.ULTRALISK, FIELD)
    stage.run(2)
    stage.change(id, player=THEM)
    stage.run(2)
    store = stage.store
    assert store.units[id].captured and store.has_existed(U.DARK_ARCHON).certain
    assert not store.has_existed(U.ULTRALISK_CAVERN)
    stage.change(id, player=US)
    stage.run(2)
    assert id not in store.units


def test_a_hallucination_takes_its_inferences_with_it():
    stage = Stage(Race.PROTOSS, start=12_000)
    id = stage.theirs(U.CARRIER)
    stage.ours(U.OVERLORD, FIELD)
    stage.run(30)
    assert stage.store.has_existed(U.FLEET_BEACON)
    stage.kill(id)
    stage.run(1)
    assert not stage.store.has_existed(U.FLEET_BEACON)
    assert stage.store.has_existed(U.HIGH_TEMPLAR)


def test_another_races_unit_proves_nothing():
    stage, _ = remembered(U.ULTRALISK, Race.PROTOSS)
    assert not stage.store.has_existed(U.HIVE).certain


def test_a_unit_shot_dead_was_no_hallucination():
    stage = Stage(Race.PROTOSS, start=12_000)
    id = stage.theirs(U.DRAGOON)
    stage.ours(U.HYDRALISK, FIELD, groundWeaponCooldown=10)
    stage.run(30)
    stage.kill(id)
    stage.run(1)
    assert stage.store.has_existed(U.CYBERNETICS_CORE) and not stage.store.units


def test_a_broodling_dies_of_age():
    stage, broodling = remembered(U.BROODLING, Race.ZERG)
    stage.skip_to(10_900)
    stage.run(24)
    assert broodling.status is Status.DEAD


def test_hidden_units_heal_and_buildings_finish():
    stage, gateway = remembered(
        U.GATEWAY, Race.PROTOSS, isCompleted=False, hitPoints=275, shields=275
    )
    stage.skip_to(9250)
    assert not gateway.completed and 350 < gateway.hp < 400
    stage.skip_to(9700)
    assert gateway.completed and gateway.hp == 500
    stage, hydralisk = remembered(U.HYDRALISK, Race.ZERG, hitPoints=40)
    stage.skip_to(hydralisk.last.frame + 640)
    assert hydralisk.hp == 50


def test_a_scout_is_expected_to_go_home_and_confidence_decays():
    stage, scv = remembered(U.SCV)
    stage.run(24)
    early = scv.confidence
    stage.skip_to(13_000)
    stage.run(240)
    assert early > 0.5 > scv.confidence
    assert stage.terrain.distance(scv.position, stage.their_home.centre) < 800


def test_layers_can_be_switched_off():
    stage, vulture = remembered(U.VULTURE, layers=())
    assert vulture is None and not stage.store.has_existed(U.FACTORY)
    assert stage.store.workers.best == 0
    stage, vulture = remembered(U.VULTURE, layers=[Layer.LAST_SEEN])
    stage.change(vulture.id, AWAY)
    stage.glimpse()
    assert (vulture.status, vulture.position) == (Status.REMEMBERED, FIELD)
