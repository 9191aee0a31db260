from random import Random

import numpy as np
import pytest

from broodmind.engines.arena.kernel.ids import Refusal as No
from broodmind.engines.arena.refusals import UnmodelledCommand
from broodmind.game import commands as c
from broodmind.game.controls import Control, send_control
from broodmind.game.ids import CommandType as C
from broodmind.game.items import SHELLS, item
from broodmind.game.types import MELEE_TYPES, TechType, UpgradeType
from broodmind.game.types import UnitType as U
from support.bout import Bout, stage, with_cliff


def test_what_bwapi_refuses_is_refused_with_its_reason():
    scenario = stage(techs=False).add(0, "hatchery", tile=(20, 20), ammo=1)
    scenario.add(0, "drone", (700, 800)).add(0, "zergling", (600, 800)).add(0, "scv", (500, 800))
    scenario.add(0, "sunken", tile=(16, 20)).add(0, "factory", tile=(4, 30)).add(
        0, "queen", (1100, 800)
    )
    scenario.add(2, "mineral", tile=(28, 26)).add(2, "mineral", tile=(10, 50))
    scenario.add(2, "mineral", tile=(36, 26)).add(1, "overlord", (800, 900)).add(
        1, "pylon", tile=(24, 30)
    )
    bout = Bout(scenario, with_cliff())
    bout.run(1)
    drone, zergling, larva = (bout.one(0, kind) for kind in (U.DRONE, U.ZERGLING, U.LARVA))
    _, fogged, across = bout.all(2)
    overlord = bout.one(1, U.OVERLORD)
    cases = [
        (overlord, c.STOP, No.NOT_OWNED),
        (drone, c.gather(fogged), No.TARGET_NOT_VISIBLE),
        (drone, c.gather(across), No.UNREACHABLE),
        (drone, c.RETURN_CARGO, No.WRONG_STATE),
        (drone, c.BURROW, No.NO_TECH),
        (drone, c.build(U.SPIRE, (24, 23)), No.NO_TECH),
        (drone, c.build(U.BARRACKS, (10, 26)), No.WRONG_UNIT_TYPE),
        (drone, c.build(U.SPAWNING_POOL, (12, 27)), No.UNBUILDABLE),
        (drone, c.build(U.SPAWNING_POOL, (21, 20)), No.UNBUILDABLE),
        (drone, c.build(U.SPAWNING_POOL, (18, 24)), No.UNBUILDABLE),
        (drone, c.build(U.HATCHERY, (22, 26)), No.UNBUILDABLE),
        (drone, c.build(U.HATCHERY, (20, 55)), No.UNBUILDABLE),
        (drone, c.build(U.EXTRACTOR, (24, 23)), No.UNBUILDABLE),
        (bout.one(0, U.SCV), c.build(U.SUPPLY_DEPOT, (25, 20)), No.UNBUILDABLE),
        (zergling, c.attack(overlord), No.WRONG_TARGET),
        (zergling, c.gather(across), No.WRONG_UNIT_TYPE),
        (larva, c.make(item(U.DRONE)), No.NO_SUPPLY),
        (larva, c.move((100, 100)), No.WRONG_STATE),
        (bout.one(0, U.SUNKEN_COLONY), c.attack(bout.one(1, U.PYLON)), No.OUT_OF_RANGE),
        (bout.one(0, U.FACTORY), c.make(item(U.SIEGE_TANK)), No.NO_TECH),
        (bout.one(0, U.QUEEN), c.cast(TechType.PARASITE, overlord), No.NO_ENERGY),
        (bout.one(0, U.QUEEN), c.attack((100, 100)), No.WRONG_UNIT_TYPE),
        (bout.one(0, U.HATCHERY), c.make(item(UpgradeType.VENTRAL_SACS)), No.WRONG_UNIT_TYPE),
        (bout.one(0, U.HATCHERY), c.CANCEL_MORPH, No.WRONG_STATE),
    ]
    assert [bout.refusal(unit, command, 0) for unit, command, _ in cases] == [
        case[2] for case in cases
    ]
    bout.do(drone, c.build(U.HATCHERY, (21, 26)))
    assert bout.refusal(drone, c.build(U.HATCHERY, (21, 26))) is No.BUSY


def test_what_is_not_modelled_is_reported():
    bout = Bout(stage().add(0, "marine", (600, 600)))
    with pytest.warns(UnmodelledCommand, match="place cop"):
        assert bout.refusal(bout.one(0, U.MARINE), c.Command(C.PLACE_COP)) is No.NOT_MODELLED
    send_control(bout.frames[0], Control.SET_LAT_COM, 0)
    send_control(bout.frames[0], Control.ENABLE_FLAG, 0)
    with pytest.warns(UnmodelledCommand, match="enable flag") as caught:
        bout.run(1)
    assert len(caught) == 1


def check_invariants(bout):
    units, world = bout.arena.simulation.living(), bout.arena.simulation.world
    assert units["alive"].all() and (units["hp"] > 0).all() and (units["energy"] >= 0).all()
    present = units[units["present"]]
    assert (present["left"] >= 0).all() and (present["bottom"] < 2048).all()
    assert (world["players"]["minerals"] >= 0).all() and (world["players"]["gas"] >= 0).all()
    linked = []
    for head in world["heads"][world["heads"] >= 0].tolist():
        while head >= 0 and len(linked) < 5000:
            linked.append(head)
            head = int(world["units"]["next"][head])
    assert sorted(linked) == sorted(present["id"].tolist())
    for seat, frame in enumerate(bout.frames):
        shown = np.flatnonzero(frame.units["exists"]).tolist()
        assert shown == sorted(units["id"][units["shown"][:, seat] > 0].tolist())


def play_at_random(seed, frames):
    """Every kind of unit gets commands of every kind, sane and not. Returns the bout."""
    random, scenario = Random(seed), stage()
    kinds = [
        k for k in MELEE_TYPES if k not in (*SHELLS, U.SCARAB, U.INTERCEPTOR, U.NUCLEAR_MISSILE)
    ]
    for seat in 0, 1:
        scenario.give(seat, upgrades=["ventral sacs"])
        for at, kind in enumerate(kind for kind in kinds if kind.is_building):
            scenario.add(
                seat, kind, tile=(4 + at % 10 * 5 + 2 * (at % 10 > 4), 4 + at // 10 * 4 + 34 * seat)
            )
        for kind in [kind for kind in kinds if not kind.is_building] + [
            U.SCV,
            U.DRONE,
            U.PROBE,
        ] * 3:
            place = random.randrange(100, 1900), random.randrange(700, 850) + 450 * seat
            scenario.add(seat, kind, place, energy=kind.max_energy)
    scenario.add(2, "mineral", tile=(2, 30), count=4, resources=24).add(2, "geyser", tile=(56, 30))
    bout = Bout(scenario, with_cliff(30), latency=random.choice((0, 2, 3, 6)), seed=seed)
    for frame in range(frames):
        if frame % 20 == 0:
            check_invariants(bout)
            everyone = bout.arena.simulation.living()[["id", "owner", "kind", "x", "y"]].tolist()
        for _ in range(12):
            unit, owner, kind, x, y = random.choice(everyone)
            do = random.randrange(C.PLACE_COP)
            x, y = x + random.randint(-300, 300), y + random.randint(-300, 300)
            target, extra = random.choice(everyone)[0], random.randrange(-2, 64)
            if do in (C.BUILD, C.LAND):
                x, y = x // 32, y // 32
            if C.BUILD <= do <= C.MORPH:
                extra = random.choice(
                    [k for k in MELEE_TYPES if k.maker == kind] or [U.NYDUS_CANAL]
                )
            elif do >= C.USE_TECH:
                extra = random.choice(U(kind).abilities or [0])
            if random.random() < 0.05:
                wild = [random.choice((-(2**31), -1, 9999, 10_000, 2**31 - 1)) for _ in range(4)]
                target, x, y, extra = (
                    random.choice(pair) for pair in zip(wild, (target, x, y, extra), strict=True)
                )
            bout.frames[owner % 2].send([(unit, c.Command(do, target, x, y, extra))])
        bout.run(1)
    return bout


@pytest.mark.parametrize("seed", range(2))
def test_random_commands_never_corrupt_the_world(seed):
    assert len(play_at_random(seed, 1500).arena.refusals.counts) > 100


def test_the_same_seed_gives_the_same_match():
    first, second = (play_at_random(7, 300).arena.simulation.living() for _ in range(2))
    assert first[["id", "x", "y", "hp"]].tolist() == second[["id", "x", "y", "hp"]].tolist()
