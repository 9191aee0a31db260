import json

import pytest

from broodmind.game import layout, stats
from broodmind.game.clock import clock, parse_time
from broodmind.game.errors import InputError
from broodmind.game.geometry import gap
from broodmind.game.items import item, value
from broodmind.game.names import RACE_NAMES, UNIT_NAMES
from broodmind.game.tech_tree import prerequisites
from broodmind.game.types import UNIT_TYPES, Race, TechType, UpgradeType, WeaponType
from broodmind.game.types import UnitType as U
from support.shared import shared


def test_unit_figures_agree_with_bwapi():
    for row in json.loads(shared("bwapi/types.json").read_text())["unitTypes"]:
        kind = UNIT_TYPES[row["id"]]
        ours = kind.bwapi_name, kind.max_hp, kind.minerals, kind.sight, kind.left, kind.flies
        keys = "name", "maxHitPoints", "mineralPrice", "sightRange", "dimensionLeft"
        assert ours == (*(row[key] for key in keys), "isFlyer" in row["flags"])


@pytest.mark.parametrize("name", ["GameData", "UnitData", "PlayerData", "BulletData"])
def test_layout_agrees_with_bwapi(name):
    struct = json.loads(shared("bwapi/layout.json").read_text())["structs"][name]
    ours = getattr(layout, name.upper().replace("DATA", "_DATA"))
    assert ours.itemsize == struct["size"]
    assert {n: layout.offset_of(n, ours) for n in ours.names} == {
        field["name"]: field["offset"] for field in struct["fields"]
    }


def test_the_first_id_of_each_kind_is_true():
    assert U.MARINE and Race.ZERG and TechType.STIM_PACKS


def test_items_of_different_kinds_with_one_id_differ():
    assert U.MARINE == TechType.STIM_PACKS
    assert len({item(U.MARINE), item(TechType.STIM_PACKS)}) == 2


def test_items_charge_the_supply_that_they_add():
    kinds = U.ZERGLING, U.LURKER, U.GUARDIAN, U.ARCHON, U.HATCHERY
    assert [item(kind).supply for kind in kinds] == [2, 2, 0, 0, 0]


def test_value_counts_what_a_unit_was_made_of():
    kinds = U.ZERGLING, U.SCOURGE, U.LURKER, U.GUARDIAN, U.ARCHON, U.SUNKEN_COLONY
    assert [value(kind) for kind in kinds] == [25, 50, 250, 350, 400, 175]


def test_prerequisites_come_in_building_order():
    needs = [need.kind for need in prerequisites(item(U.SIEGE_TANK))]
    assert set(needs) == {U.COMMAND_CENTER, U.BARRACKS, U.REFINERY, U.FACTORY, U.MACHINE_SHOP}
    assert needs.index(U.BARRACKS) < needs.index(U.FACTORY) < needs.index(U.MACHINE_SHOP)
    assert item(TechType.LURKER_ASPECT) in prerequisites(item(U.LURKER))


def test_upgrades_change_figures():
    levels = list(stats.NO_UPGRADES)
    levels[UpgradeType.SINGULARITY_CHARGE] = levels[UpgradeType.PNEUMATIZED_CARAPACE] = 1
    assert stats.weapon_range(WeaponType.PHASE_DISRUPTOR, levels) == 192
    assert stats.speed(U.OVERLORD, levels) == 3.332
    assert stats.speed(U.ZEALOT, levels) == 4


def test_touching_boxes_have_no_gap():
    width = U.MARINE.left + U.MARINE.right + 1
    assert gap(U.MARINE, (0, 0), U.MARINE, (width, 0)) == 0
    assert gap(U.MARINE, (width + 50, 0), U.MARINE, (0, 0)) == 50


@pytest.mark.parametrize(
    "name", ["Siege Tank", "siege_tank", " TANKS ", "Terran_Siege_Tank_Tank_Mode"]
)
def test_names_ignore_case_spaces_and_underscores(name):
    assert UNIT_NAMES[name] is U.SIEGE_TANK


def test_a_wrong_name_gets_the_nearest():
    with pytest.raises(InputError, match="did you mean protoss"):
        RACE_NAMES["protos"]


def test_game_times():
    assert (parse_time("4:10"), parse_time("6000"), clock(6000)) == (6000, 6000, "4:10")
    with pytest.raises(InputError):
        parse_time("4:75")
