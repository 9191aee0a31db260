import pytest

from broodmind.beliefs import recognisers as r
from broodmind.game.clock import parse_time
from broodmind.game.economy import NEVER
from broodmind.game.types import Race, UpgradeType
from broodmind.game.types import UnitType as U
from broodmind.traces.journal import Kind
from support.stage import FIELD, Stage


def place(stage, name):
    mains = {"our": stage.home, "their": stage.their_home}
    whose, _, what = name.partition(" ")
    if whose == "the":
        return FIELD
    main = mains[whose]
    if what == "natural":
        return stage.terrain.natural_of(main).centre
    x, y = main.centre
    return x, y + (130 if y < 1000 else -130)


def show(stage, time, where, *kinds, done=1.0):
    """Shows our scout these units at that time. `done` is how far the buildings have got."""
    stage.skip_to(max(parse_time(time), stage.now + 1))
    at, ids = place(stage, where), []
    for kind in kinds:
        health = int(kind.max_hp * (0.1 + 0.9 * done))
        ids.append(stage.theirs(kind, at, isCompleted=done == 1, hitPoints=health))
    stage.glimpse(at, 26)
    return ids


def search_their_main(stage, time):
    stage.skip_to(parse_time(time))
    x, y = stage.their_home.centre
    spots = [(x + dx, y + dy) for dx in (-280, 0, 280) for dy in (-280, 0, 280)]
    scouts = [stage.ours(U.OVERLORD, spot) for spot in spots]
    stage.run(80)
    for scout in scouts:
        stage.kill(scout)


@pytest.mark.parametrize("announced", [True, False])
@pytest.mark.parametrize(
    ("time", "where", "kinds", "done", "builds"),
    [
        ("1:20", "our main", [U.SCV] * 4, 1, [r.WORKER_RUSH]),
        ("1:20", "their main", [U.SCV] * 8, 1, []),
        ("1:20", "our main", [U.PROBE], 1, []),
        ("2:00", "our main", [U.ASSIMILATOR], 0.2, [r.GAS_STEAL]),
        ("1:10", "their main", [U.SPAWNING_POOL], 0.7, [r.FOUR_POOL]),
        ("2:15", "our natural", [U.ZERGLING], 1, [r.FOUR_POOL]),
        ("1:30", "their main", [U.SPAWNING_POOL], 0.5, [r.NINE_POOL]),
        ("1:30", "their main", [U.SPAWNING_POOL], 0.25, [r.OVERPOOL]),
        ("2:00", "their main", [U.SPAWNING_POOL], 0.5, [r.TWELVE_POOL]),
        ("2:00", "their natural", [U.HATCHERY], 0.3, [r.TWELVE_HATCH]),
        ("4:00", "their main", [U.SPIRE], 0.6, [r.ONE_HATCH_MUTA, r.OVERPOOL]),
        ("5:50", "the field", [U.MUTALISK], 1, [r.TWO_HATCH_MUTA]),
        ("6:30", "their main", [U.SPIRE], 1, [r.THREE_HATCH_MUTA]),
        ("4:30", "their main", [U.HYDRALISK_DEN], 1, [r.HYDRA_BUST]),
        ("7:00", "the field", [U.LURKER], 1, [r.LURKER_RUSH]),
        ("4:00", "the field", [U.ZERGLING] * 14, 1, [r.LING_ALL_IN]),
        ("1:40", "the field", [U.GATEWAY], 0.5, [r.PROXY_GATES]),
        ("2:40", "our main", [U.ZEALOT], 1, [r.PROXY_GATES]),
        ("2:00", "their main", [U.GATEWAY] * 2, 0.8, [r.NINE_NINE_GATES]),
        ("2:10", "their main", [U.GATEWAY] * 2, 0.3, [r.TEN_TWELVE_GATES]),
        ("2:30", "our natural", [U.PHOTON_CANNON], 0.1, [r.CANNON_RUSH]),
        ("2:30", "their natural", [U.FORGE], 1, [r.FORGE_EXPAND]),
        ("2:20", "their natural", [U.NEXUS], 0.2, [r.NEXUS_FIRST]),
        ("2:30", "their main", [U.CYBERNETICS_CORE], 0.5, [r.ONE_GATE_CORE]),
        ("6:00", "the field", [U.DRAGOON] * 7, 1, [r.FOUR_GATE]),
        ("6:30", "our main", [U.DARK_TEMPLAR], 1, [r.DARK_TEMPLAR_RUSH]),
        ("6:50", "the field", [U.OBSERVER], 1, [r.ROBOTICS]),
        ("5:30", "the field", [U.CORSAIR], 1, [r.CORSAIRS]),
        ("2:00", "their main", [U.BARRACKS] * 2, 0.6, [r.BBS]),
        ("2:00", "the field", [U.BARRACKS], 0.6, [r.PROXY_BARRACKS]),
        ("3:00", "our natural", [U.BUNKER], 0.2, [r.BUNKER_RUSH]),
        ("5:00", "their main", [U.MEDIC], 1, [r.ACADEMY_RUSH]),
        ("4:00", "their main", [U.FACTORY] * 2, 0.5, [r.TWO_FACTORY]),
        ("4:20", "their main", [U.VULTURE, *[U.MARINE] * 5], 1, [r.FAKE_DOUBLE]),
        ("2:15", "their natural", [U.COMMAND_CENTER], 0.1, [r.CC_FIRST]),
        ("3:00", "their natural", [U.COMMAND_CENTER], 0.3, [r.ONE_RAX_EXPAND]),
        ("4:00", "their main", [U.COMMAND_CENTER, U.FACTORY], 0.3, [r.ONE_FACTORY_EXPAND]),
        ("5:30", "our main", [U.WRAITH], 1, [r.WRAITHS]),
        ("5:30", "the field", [U.GOLIATH] * 4, 1, [r.GOLIATHS]),
    ],
)
def test_builds_are_recognised_from_a_sighting(time, where, kinds, done, builds, announced):
    stage = Stage(kinds[0].race if announced else Race.UNKNOWN)
    show(stage, time, where, *kinds, done=done)
    assert set(stage.store.builds) == set(builds)
    for build in builds:
        chain = stage.chain(stage.store.recognised(build))
        assert any(note.kind is Kind.SIGHTING for note in chain)


def test_a_build_falls_with_its_evidence():
    stage = Stage(Race.PROTOSS)
    first, _ = show(stage, "2:00", "their main", U.GATEWAY, U.GATEWAY, done=0.8)
    stage.store.retract(first)
    assert not stage.store.recognised(r.NINE_NINE_GATES)
    assert "9/9 gates" in stage.retractions()


def test_better_evidence_replaces_a_build():
    stage = Stage(Race.ZERG)
    show(stage, "2:20", "their main", U.SPAWNING_POOL)
    assert stage.store.builds == [r.TWELVE_POOL]
    show(stage, "2:20", "their main", U.ZERGLING)
    assert stage.store.builds == [r.NINE_POOL]


def test_a_build_is_ruled_out_by_what_it_cannot_hold_with():
    stage = Stage()
    show(stage, "3:00", "their main", U.BARRACKS, U.BARRACKS, U.REFINERY)
    assert not r.ACADEMY_RUSH.is_ruled_out(stage.store.timings)
    show(stage, "3:50", "their natural", U.COMMAND_CENTER, done=0.1)
    stage.store.estimates.refresh()
    assert r.ACADEMY_RUSH.is_ruled_out(stage.store.timings)
    assert stage.store.chance(r.ACADEMY_RUSH) <= 0.02


def test_builds_that_exclude_each_other_share_one_probability():
    stage = Stage(Race.PROTOSS)
    show(stage, "2:25", "their main", U.GATEWAY, U.GATEWAY)
    store = stage.store
    store.estimates.refresh()
    assert store.builds == [r.TEN_TWELVE_GATES]
    assert 0.8 < store.chance(r.TEN_TWELVE_GATES) + store.chance(r.NINE_NINE_GATES) <= 1


def test_a_main_without_a_pool_means_hatchery_first():
    stage = Stage(Race.ZERG)
    stage.theirs(U.HATCHERY, stage.their_home.centre)
    search_their_main(stage, "1:52")
    chain = stage.chain(stage.store.recognised(r.TWELVE_HATCH))
    assert any("looked round" in str(note.claim) for note in chain)


def test_a_user_can_add_a_build():
    stage = Stage(Race.PROTOSS)
    show(stage, "4:00", "their main", U.SHIELD_BATTERY)
    battery = r.Build("battery", Race.PROTOSS, r.complete_by(U.SHIELD_BATTERY, "4:10"))
    stage.store.add_recogniser(battery)
    assert stage.store.recognised(battery)


def dark_templar_due(stage):
    stage.store.estimates.refresh()
    return stage.store.earliest_arrival(U.DARK_TEMPLAR)


def test_unscouted_arrivals_are_those_of_the_fastest_builds():
    store = Stage(Race.UNKNOWN).store
    for kind, soonest, latest in (
        (U.ZERGLING, "2:00", "2:30"),
        (U.DARK_TEMPLAR, "4:55", "5:30"),
        (U.MUTALISK, "4:45", "5:20"),
    ):
        assert parse_time(soonest) < store.earliest_arrival(kind)[0] < parse_time(latest)
    assert Stage(Race.ZERG).store.earliest_arrival(U.DARK_TEMPLAR)[0] == NEVER


@pytest.mark.parametrize("evidence", ["dragoons", "an expansion", "a main without tech"])
def test_what_we_have_seen_puts_dark_templar_off(evidence):
    stage = Stage(Race.PROTOSS)
    unscouted, _ = dark_templar_due(stage)
    stage.theirs(U.NEXUS, stage.their_home.centre)
    if evidence == "dragoons":
        stage.frame.players["upgradeLevel"][1][UpgradeType.SINGULARITY_CHARGE] = 1
        show(stage, "5:10", "the field", *[U.DRAGOON] * 7)
    elif evidence == "an expansion":
        show(stage, "2:10", "their natural", U.NEXUS, done=0.2)
    else:
        show(stage, "2:00", "their main", U.GATEWAY)
        search_their_main(stage, "4:00")
    due, note = dark_templar_due(stage)
    assert due > unscouted + parse_time("0:10")
    assert any(note.kind is Kind.SIGHTING for note in stage.chain(note))


def test_a_unit_seen_at_our_base_has_arrived():
    stage = Stage(Race.PROTOSS)
    show(stage, "4:40", "our main", U.DARK_TEMPLAR)
    assert dark_templar_due(stage)[0] <= stage.now
