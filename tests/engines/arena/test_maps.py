import zlib
from random import Random

import numpy as np
import pytest

from broodmind.engines.arena.maps import LADDER_MAPS, MAP_NAMES, GameMap, load_map
from broodmind.engines.arena.maps.plans import PLANS
from broodmind.game.errors import InputError
from broodmind.game.layout import offset_of
from broodmind.game.terrain import Terrain
from support.shared import shared


@pytest.mark.parametrize("name", MAP_NAMES)
def test_maps_are_symmetric_with_room_for_every_base(name):
    plan = PLANS[name]
    for seed in range(4):
        game_map = load_map(name, seed)
        for flip_x, flip_y in plan.symmetry.value:
            for grid in game_map.walkable, game_map.buildable, game_map.height:
                assert (grid == grid[:: -1 if flip_x else 1, :: -1 if flip_y else 1]).all()
        for (x, y), *_ in plan.sites:
            assert game_map.buildable[x - 1 : x + 5, y - 1 : y + 4].all()
        for kind, x, y, _ in game_map.neutrals:
            assert game_map.walkable[(x - kind.left) // 8, (y - kind.up) // 8]


@pytest.mark.parametrize("name", LADDER_MAPS)
@pytest.mark.parametrize("seed", [0, 7])
def test_ladder_maps_play_like_ladder_maps(name, seed):
    game_map = load_map(name, seed)
    terrain = Terrain(game_map.first_frame())
    assert len(terrain.bases) == len(PLANS[name].sites) * len(terrain.starts)
    assert all(terrain.connected(base.centre, terrain.starts[0].centre) for base in terrain.bases)
    for start in terrain.starts:
        natural = terrain.natural_of(start)
        assert (len(start.minerals), len(start.geysers), len(natural.geysers)) == (9, 1, 1)
        assert terrain.height[start.tile] > terrain.height[natural.tile]
        assert 800 < start.area.tiles < 1300
        assert terrain.distance(start.centre, natural.centre) < 1400
        assert sum(start.area in way.areas for way in terrain.chokepoints) == 1
        assert sum(natural.area in way.areas for way in terrain.chokepoints) == 2
        for other in terrain.starts:
            assert other is start or 4000 < terrain.distance(start.centre, other.centre) < 6600


def test_the_hash_follows_the_contents():
    assert load_map("Mea dow").hash == load_map("meadow").hash != load_map("meadow", 1).hash


@pytest.fixture(scope="module")
def snapshot():
    return bytes(load_map("gates").first_frame().buffer)


def test_a_snapshot_gives_back_its_map(snapshot, tmp_path):
    (tmp_path / "map").write_bytes(zlib.compress(snapshot, 1))
    loaded, made = load_map(tmp_path / "map"), load_map("gates")
    assert (loaded.hash, loaded.starts, loaded.neutrals) == (made.hash, made.starts, made.neutrals)
    assert np.array_equal(loaded.walkable, made.walkable)


def test_a_recording_has_the_same_map_as_the_snapshot():
    recorded = load_map(shared("recordings/09-empire-of-the-sun-ZvZ.npz"))
    real = load_map(shared("maps/(4)Empire of the Sun.scm_frame0_buffer.bin"))
    assert np.array_equal(recorded.walkable, real.walkable)
    assert sorted(recorded.starts) == sorted(real.starts)
    assert sorted(recorded.neutrals) == sorted(real.neutrals)


def test_a_wrong_name_or_file_is_explained(tmp_path):
    with pytest.raises(InputError, match="did you mean meadow"):
        load_map("medow")
    with pytest.raises(InputError, match="No such file"):
        load_map(tmp_path / "meadow.bin")
    for name in ("", "a\0b.bin", "x" * 5000, tmp_path):
        with pytest.raises(InputError):
            load_map(name)


def test_damaged_snapshots_are_refused_or_load(snapshot, tmp_path):
    random, path, refused = Random(0), tmp_path / "map.bin", 0
    fields = "client_version mapWidth mapHeight startLocationCount startLocations frameCount"
    for at in [*map(offset_of, fields.split()), offset_of("units") + 12, offset_of("mapHash")]:
        path.write_bytes(snapshot[:at] + random.randbytes(4) + snapshot[at + 4 :])
        try:
            assert isinstance(load_map(path), GameMap)
            load_map(path).first_frame()
        except InputError as error:
            assert str(path) in str(error)
            refused += 1
    assert refused == 7
    for data in (
        b"",
        random.randbytes(99),
        zlib.compress(b"short"),
        zlib.compress(bytes(999))[:-5],
    ):
        path.write_bytes(data)
        with pytest.raises(InputError, match="neither"):
            load_map(path)
