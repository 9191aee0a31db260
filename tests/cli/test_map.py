def test_json_has_the_analysis(cli):
    report = cli("map", "Gates", "--json").json
    start = report["bases"][0]
    assert (start["tile"], start["distance_from_starts"]) == ([8, 9], [0, None])
    assert sum(bool(way["blockers"]) for way in report["chokepoints"]) == 4
    assert report["analysis_ms"] > 0


def test_prints_bases_and_lists_maps(cli):
    assert "natural of 0" in cli("map", "isles").out
    assert "needle" in cli("map").out


def test_a_picture_replaces_only_our_own(cli, tmp_path):
    picture, photo = tmp_path / "map.png", tmp_path / "photo.png"
    photo.write_bytes(b"precious")
    assert cli("map", "flat", "--png", picture).code == 0
    first = picture.read_bytes()
    assert cli("map", "gates", "--png", picture).code == 0
    assert first.startswith(b"\x89PNG") and picture.read_bytes() != first
    assert cli("map", "flat", "--png", photo).code == 2
    assert photo.read_bytes() == b"precious"


def test_a_wrong_map_exits_2(cli):
    run = cli("map", "ridg")
    assert run.code == 2 and "ridge" in run.err
