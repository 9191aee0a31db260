import pytest

from broodmind.beliefs.store import Clue, InferenceRule
from broodmind.game.ids import BulletType
from broodmind.game.items import item
from broodmind.game.types import Race
from broodmind.game.types import TechType as T
from broodmind.game.types import UnitType as U
from broodmind.game.types import UpgradeType as Up
from broodmind.traces.journal import Kind
from support.stage import FIELD, THEM, Stage


def after_seeing(kind, race=None, **fields):
    stage = Stage(kind.race if race is None else race, start=12_000)
    stage.theirs(kind, **fields)
    stage.glimpse(frames=30, kind=U.OVERLORD)
    return stage


@pytest.mark.parametrize(
    ("seen", "fields", "implied", "not_implied"),
    [
        (U.VULTURE, {}, [U.FACTORY, U.BARRACKS, U.REFINERY], U.MACHINE_SHOP),
        (U.SIEGE_TANK, {}, [U.FACTORY, U.MACHINE_SHOP], T.TANK_SIEGE_MODE),
        (U.SIEGED_TANK, {}, [T.TANK_SIEGE_MODE, U.MACHINE_SHOP], U.ARMORY),
        (U.DARK_TEMPLAR, {}, [U.TEMPLAR_ARCHIVES, U.CITADEL_OF_ADUN, U.ASSIMILATOR], U.FORGE),
        (U.SPIDER_MINE, {}, [U.VULTURE, U.MACHINE_SHOP], U.SIEGE_TANK),
        (U.BROODLING, {}, [U.QUEEN, U.QUEENS_NEST, U.LAIR], U.HIVE),
        (U.ZEALOT, {"velocityX": 6}, [U.CITADEL_OF_ADUN], U.TEMPLAR_ARCHIVES),
        (U.ZEALOT, {"velocityX": 4}, [U.GATEWAY, U.PYLON], U.CITADEL_OF_ADUN),
        (U.ZEALOT, {"isCloaked": True}, [U.ARBITER_TRIBUNAL], U.FLEET_BEACON),
        (U.MARINE, {"stimTimer": 20}, [T.STIM_PACKS, U.ACADEMY], U.FACTORY),
        (U.WRAITH, {"isCloaked": True}, [U.CONTROL_TOWER, Clue.CLOAKED_ATTACKER], U.ARMORY),
        (U.SCANNER_SWEEP, {}, [U.COMSAT_STATION, U.ACADEMY], U.FACTORY),
        (U.PROBE, {"carryResourceType": 1}, [U.ASSIMILATOR], U.GATEWAY),
        (U.LURKER, {"isBurrowed": True}, [U.HYDRALISK_DEN, U.LAIR], T.BURROWING),
    ],
)
def test_what_a_sighting_implies(seen, fields, implied, not_implied):
    race = Race.TERRAN if seen is U.SCANNER_SWEEP else None
    store = after_seeing(seen, race, **fields).store
    for thing in implied:
        assert store.has_existed(thing).certain and store.has_existed(thing).by_frame < 12_030
    assert not store.has_existed(not_implied)


def test_a_factory_leads_back_to_who_saw_the_vulture():
    stage = after_seeing(U.VULTURE)
    factory = stage.store.has_existed(U.FACTORY)
    assert factory.inferred
    assert factory.by_frame == 12_000 - item(U.VULTURE).frames - item(U.FACTORY).frames
    first, second, sighting = stage.chain(factory.note)
    assert (first.subject, first.rule, second.subject) == ("factory", "requires", "vulture")
    assert (sighting.kind, sighting.rule) == (Kind.SIGHTING, "scouting > commander")
    assert sighting.agent.startswith("overlord ")


def test_an_inferred_building_can_only_be_on_ground_not_seen_since_and_merges_when_sighted():
    stage = Stage(start=3000)
    natural = stage.terrain.natural_of(stage.their_home)
    stage.glimpse(stage.their_home.centre)
    stage.skip_to(6000)
    stage.glimpse(natural.centre)
    stage.theirs(U.VULTURE)
    stage.glimpse()
    where, by_frame = stage.store.where(U.FACTORY), stage.store.has_existed(U.FACTORY).by_frame
    assert where[stage.their_home.tile] and not where[natural.tile]
    assert not (where & ~stage.terrain.buildable).any()

    stage.skip_to(9000)
    stage.theirs(U.FACTORY, stage.their_home.centre)
    stage.glimpse(stage.their_home.centre)
    factory = stage.store.exists(U.FACTORY)
    assert (factory.inferred, factory.by_frame) == (False, by_frame)
    assert stage.store.where(U.FACTORY).sum() == 12


def test_an_upgrade_shows_its_sources_and_its_level():
    stage = Stage(start=20_000)
    stage.frame.players["upgradeLevel"][THEM][Up.TERRAN_VEHICLE_WEAPONS] = 2
    stage.theirs(U.VULTURE)
    stage.glimpse()
    assert stage.store.levels[Up.TERRAN_VEHICLE_WEAPONS] == 2
    assert stage.store.has_existed(U.ARMORY) and stage.store.has_existed(U.SCIENCE_FACILITY)


@pytest.mark.parametrize("mark", ["ensnareTimer", "isParasited"])
def test_a_spell_on_our_unit_shows_a_queen_unless_we_have_one(mark):
    for have_one in (False, True):
        stage = Stage(Race.ZERG, start=12_000)
        stage.ours(U.QUEEN if have_one else U.MUTALISK, FIELD, **{mark: 1})
        stage.run(24)
        assert bool(stage.store.has_existed(U.QUEEN)) != have_one


def test_a_storm_shows_a_templar():
    stage = Stage(Race.PROTOSS, start=14_000)
    stage.frame.bullets[["type", "exists"]][3] = BulletType.PSIONIC_STORM, True
    stage.run(6)
    templar = stage.store.has_existed(U.HIGH_TEMPLAR)
    assert templar.certain and 13_000 < templar.by_frame < 14_000


@pytest.mark.parametrize("attacker_in_view", [False, True])
def test_damage_from_nothing_visible_suggests_a_cloaked_attacker(attacker_in_view):
    stage = Stage(Race.PROTOSS, start=9000)
    drone = stage.ours(U.HYDRALISK, FIELD)
    if attacker_in_view:
        stage.theirs(U.ZEALOT)
    stage.run(6)
    stage.change(drone, hitPoints=40)
    stage.run(6)
    assert bool(stage.store.has_existed(Clue.CLOAKED_ATTACKER)) != attacker_in_view
    templar = stage.store.has_existed(U.DARK_TEMPLAR)
    assert attacker_in_view or not templar.certain


@pytest.mark.parametrize(("before", "after", "attacked"), [(400, 300, False), (300, 262, True)])
def test_a_sunken_colony_that_is_finished_has_not_been_attacked(before, after, attacked):
    stage = Stage(Race.PROTOSS, start=9000)
    colony = stage.ours(U.SUNKEN_COLONY, FIELD, hitPoints=before)
    stage.run(6)
    stage.change(colony, hitPoints=after)
    stage.run(6)
    assert bool(stage.store.has_existed(U.DARK_TEMPLAR)) == attacked


def test_an_island_suggests_transport_until_a_lifted_building_explains_it():
    stage = Stage(map="isles", start=9000)
    island = next(base for base in stage.terrain.bases if base.is_island)
    stage.theirs(U.SCV, island.centre)
    stage.glimpse(island.centre)
    store = stage.store
    assert not store.has_existed(Clue.TRANSPORT).certain and store.has_existed(U.STARPORT)
    stage.theirs(U.COMMAND_CENTER, isLifted=True)
    stage.glimpse()
    assert not any(map(store.has_existed, (Clue.TRANSPORT, U.DROPSHIP, U.STARPORT, U.FACTORY)))
    fallen = next(
        n for n in stage.journal.notes if (n.kind, n.subject) == (Kind.RETRACTION, "starport")
    )
    assert "lifted building" in [note.subject for note in stage.chain(fallen.id)]


def test_a_users_rule_applies_to_old_evidence_too():
    stage = after_seeing(U.VULTURE)
    rule = InferenceRule("mech", (U.FACTORY,), "mech play", unless=(U.ACADEMY,))
    stage.store.add_rule(rule)
    assert stage.store.has_existed("mech play")
    stage.theirs(U.MEDIC)
    stage.glimpse()
    assert not stage.store.has_existed("mech play")


def test_rules_in_a_circle_do_not_hold_each_other_up():
    stage = Stage(start=9000)
    for when, then in ((U.VULTURE, "a"), ("a", "b"), ("b", "a")):
        stage.store.add_rule(InferenceRule("circle", (when,), then, lead=10))
    vulture = stage.theirs(U.VULTURE)
    stage.glimpse()
    assert stage.store.has_existed("b")
    stage.store.retract(vulture)
    assert not stage.store.has_existed("a") and not stage.store.has_existed("b")


def test_a_random_enemys_race_comes_from_its_units():
    assert Stage(Race.UNKNOWN).store.enemy_race is Race.UNKNOWN
    store = after_seeing(U.PROBE, Race.UNKNOWN).store
    assert store.enemy_race is Race.PROTOSS and store.has_existed(U.NEXUS).certain


def test_more_workers_than_a_depot_feeds_mean_supply():
    stage = Stage(start=3000)
    for _ in range(10):
        stage.theirs(U.SCV)
    stage.glimpse()
    assert not stage.store.has_existed(U.SUPPLY_DEPOT)
    stage.theirs(U.SCV)
    stage.glimpse()
    assert stage.store.has_existed(U.SUPPLY_DEPOT).certain
