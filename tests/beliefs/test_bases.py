from broodmind.beliefs.store import Clue, Plan
from broodmind.game.types import Race
from broodmind.game.types import UnitType as U
from broodmind.traces.journal import Kind
from support.stage import Stage


def test_the_start_and_its_mineral_line_are_found_by_elimination():
    stage = Stage(map="crossroads", start=1500)
    first, second, last = stage.store.possible_starts
    stage.glimpse(first.centre)
    assert stage.store.enemy_start is None and stage.store.possible_starts == [second, last]
    stage.glimpse(second.centre)
    assert stage.store.enemy_start is last and stage.store.enemy_bases() == [last]
    assert stage.store.enemy_mineral_line == last.mineral_centre
    note = next(note for note in stage.journal.notes if note.subject == "enemy start")
    assert sum(each.kind is Kind.SIGHTING for each in stage.chain(note.id)) == 2


def test_an_early_overlord_rules_out_starts_too_far_away():
    stage = Stage(Race.ZERG, map="crossroads", start=2000)
    start = stage.store.possible_starts[0]
    place = start.centre[0] - 1200, start.centre[1]
    stage.theirs(U.OVERLORD, place)
    stage.glimpse(place)
    assert stage.store.enemy_start is start


def test_a_base_is_held_until_its_depot_dies():
    stage = Stage(Race.PROTOSS, start=6000)
    natural = stage.terrain.natural_of(stage.their_home)
    nexus = stage.theirs(U.NEXUS, natural.centre)
    stage.glimpse(natural.centre)
    assert stage.store.enemy_bases() == [stage.their_home, natural]
    stage.kill(nexus)
    stage.glimpse(natural.centre)
    assert stage.store.enemy_bases() == [stage.their_home]


def test_an_empty_main_suggests_a_proxy_until_the_barracks_is_found():
    stage = Stage(start=3000)
    main, natural = stage.their_home, stage.terrain.natural_of(stage.their_home)
    stage.theirs(U.COMMAND_CENTER, main.centre)
    stage.glimpse(natural.centre)
    stage.glimpse(main.centre)
    assert not stage.store.has_existed(Clue.PROXY)
    x, y = main.centre
    for dx, dy in [(dx, dy) for dx in (-300, 0, 250) for dy in (-300, 0, 250)]:
        stage.glimpse((x + dx, y + dy), 30, U.OVERLORD)
    stage.run(240)
    assert not stage.store.has_existed(Clue.PROXY).certain and stage.store.plan is Plan.PROXY
    stage.theirs(U.BARRACKS, natural.centre)
    stage.glimpse(natural.centre)
    assert not stage.store.has_existed(Clue.PROXY)
