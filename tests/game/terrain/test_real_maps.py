import json
import math

from broodmind.game.types import UnitType
from support.shared import shared
from support.terrains import analysed


def real_maps():
    for name, theirs in json.loads(shared("maps/bwta2.json").read_text()).items():
        yield analysed(shared(f"maps/{name}_frame0_buffer.bin")), theirs["bases"]


def nearest(terrain, tile):
    return min(terrain.bases, key=lambda base: math.dist(base.tile, tile))


def test_bases_match_bwta2s():
    for terrain, theirs in real_maps():
        assert {start.tile for start in terrain.starts} == {
            tuple(base["tile"]) for base in theirs if base["start"]
        }
        assert len(theirs) - 1 <= len(terrain.bases) <= len(theirs)
        for base in theirs:
            ours = nearest(terrain, base["tile"])
            assert math.dist(ours.tile, base["tile"]) <= 3
            assert ours.is_island == base["island"]


def test_every_depot_tile_is_legal():
    for terrain, _ in real_maps():
        resources = [each for base in terrain.bases for each in base.minerals + base.geysers]
        for base in terrain.bases:
            x, y = base.tile
            assert terrain.buildable[x : x + 4, y : y + 3].all()
            for each in resources:
                left, up = (6, 4) if each.kind is UnitType.VESPENE_GEYSER else (4, 3)
                assert not (-left <= each.tile[0] - x <= 6 and -up <= each.tile[1] - y <= 5)


def test_each_start_has_its_own_natural_on_the_way_out():
    for terrain, _ in real_maps():
        naturals = [terrain.natural_of(start) for start in terrain.starts]
        assert len(set(naturals)) == len(naturals)
        for start, natural in zip(terrain.starts, naturals, strict=True):
            assert natural.geysers
            assert terrain.distance(start.centre, natural.centre) < 1400
            assert 1 <= len(terrain.chokepoints_between(start.centre, natural.centre, 40)) <= 2
