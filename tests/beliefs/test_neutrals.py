from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from support.stage import THEM, Stage


def test_a_blocker_mined_out_in_the_fog_is_missed_and_the_terrain_reopens():
    stage = Stage(map="isles", reopens=True)
    base = next(base for base in stage.terrain.bases if base.blockers)
    block = base.blockers[0]
    stage.run(2)
    stage.kill(block.id)
    stage.run(100)
    assert stage.store.neutral_present(block.id)
    stage.glimpse(block.position, 150)
    assert not stage.store.neutral_present(block.id) and not base.blockers
    assert not stage.store.has_existed(U.DROPSHIP).certain


def test_a_patch_that_is_there_stays_there_and_is_read():
    stage = Stage()
    patch = stage.their_home.minerals[0]
    stage.run(2)
    stage.change(patch.id, resources=900)
    assert stage.store.resources(patch.id) == patch.amount
    stage.glimpse(patch.position, 300)
    assert stage.store.neutral_present(patch.id) and stage.store.resources(patch.id) == 900


def test_geysers_are_known_by_tile_whatever_their_id():
    stage = Stage(Race.ZERG, start=4000)
    geyser = stage.their_home.geysers[0]
    stage.run(2)
    stage.kill(geyser.id)
    new = stage.theirs(U.EXTRACTOR, geyser.position, resources=4200)
    stage.glimpse(geyser.position, 200)
    assert stage.store.resources(geyser.id) == stage.store.resources(new) == 4200
    assert stage.store.neutral_present(geyser.id)


def test_a_refinery_that_turns_back_into_a_geyser_is_dead():
    stage = Stage(start=4000)
    geyser = stage.their_home.geysers[0]
    stage.run(2)
    stage.change(geyser.id, type=U.REFINERY, player=THEM, hitPoints=750, transport=-1)
    stage.glimpse(geyser.position)
    assert stage.store.exists(U.REFINERY)
    stage.change(geyser.id, type=U.VESPENE_GEYSER, player=11)
    stage.glimpse(geyser.position)
    assert not stage.store.exists(U.REFINERY) and stage.store.has_existed(U.REFINERY)
