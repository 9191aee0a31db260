import numpy as np

from broodmind.beliefs.store import Status
from broodmind.game.types import UnitType as U
from support.stage import FIELD, Stage


def test_the_store_learns_nothing_over_a_cut_link():
    stage = Stage(start=6000)
    stage.reporter.split_ground = True
    scout = stage.ours(U.OVERLORD, FIELD)
    stage.link = lambda report: [] if report.witness == scout else [report]
    stage.theirs(U.VULTURE)
    stage.run(60)
    store = stage.store
    assert not store.units and not store.has_existed(U.FACTORY)
    assert store.last_seen[FIELD[0] // 32, FIELD[1] // 32] == -1
    assert store.last_seen[stage.home.tile] > 6000


def test_split_ground_covers_each_visible_tile_once():
    stage = Stage()
    stage.reporter.split_ground = True
    for x in (1900, 2100):
        stage.ours(U.OVERLORD, (x, 1792))
    reports = []
    stage.link = lambda report: reports.append(report) or []
    stage.run(24)
    tiles = np.concatenate([report.ground.tiles for report in reports if report.ground])
    assert sorted(tiles) == np.flatnonzero(stage.frame.tiles("isVisible")).tolist()


def test_the_unit_that_saw_a_place_empty_is_named():
    stage = Stage()
    marine = stage.theirs(U.MARINE)
    stage.glimpse()
    stage.kill(marine)
    scout = stage.glimpse()
    notes = stage.chain(stage.store.units[marine].note)
    assert [note.agent for note in notes if "not there" in str(note.claim)] == [f"mutalisk {scout}"]


def test_a_lost_sighting_is_made_up_for_and_is_not_an_empty_place():
    stage = Stage()
    academy = stage.theirs(U.ACADEMY)
    stage.glimpse()
    stage.link = lambda report: [] if report.seen else [report]
    stage.ours(U.OVERLORD, FIELD)
    stage.run(100)
    assert stage.store.units[academy].status is Status.REMEMBERED
    stage.link = lambda report: [report]
    stage.run(48)
    assert stage.store.units[academy].status is Status.VISIBLE


def test_a_unit_does_not_stay_visible_when_its_departure_is_lost():
    stage = Stage()
    marine = stage.theirs(U.MARINE)
    stage.link = lambda report: [] if report.vanished else [report]
    stage.glimpse()
    stage.run(200)
    assert stage.store.units[marine].status is Status.REMEMBERED


def test_late_reports_do_not_raise_the_dead():
    stage = Stage()
    held = []
    stage.link = lambda report: held.append(report) or []
    marine = stage.theirs(U.MARINE)
    stage.ours(U.OVERLORD, FIELD)
    stage.run(30)
    stage.kill(marine)
    stage.run(2)
    for report in reversed(held):
        stage.deliver(report)
    stage.run(1)
    assert not stage.store.units and stage.store.has_existed(U.BARRACKS)


def test_an_enemy_that_stands_still_is_seldom_reported_and_never_noted_again():
    stage = Stage()
    stage.theirs(U.MARINE)
    stage.ours(U.OVERLORD, FIELD)
    stage.run(24)
    seen = []
    stage.link = lambda report: seen.extend(report.seen) or [report]
    stage.run(480)
    assert len(seen) == 10
    assert sum(note.subject == f"#{seen[0].id}" for note in stage.journal.notes) == 2


def test_what_the_enemy_has_seen_of_us():
    stage = Stage(start=3000)
    near, further = stage.ours(U.ZERGLING, FIELD), stage.ours(U.ZERGLING, (2330, 1792))
    buried = stage.ours(U.ZERGLING, FIELD, isBurrowed=True)
    stage.theirs(U.MARINE)
    stage.run(48)
    seen = stage.store.seen_by_enemy
    assert seen(near).certainly >= 3024 and seen(near).as_kind == U.ZERGLING
    for id in (further, buried):
        assert seen(id).certainly is None and seen(id).possibly >= 3024
    assert not seen(stage.hatchery)
