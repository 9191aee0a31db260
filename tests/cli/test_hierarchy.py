import pytest


def test_it_draws_the_tree_with_its_links(cli, tmp_path):
    (path := tmp_path / "slow.toml").write_text('extends = "default"\nmanagers.army.link.delay = 8')
    run = cli("hierarchy", path, "--details", "--png", picture := tmp_path / "slow.png")
    assert "   `- army (Army; delay 8)" in run.out.replace("|- army", "`- army")
    assert "attack_above = " in run.out
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert cli("hierarchy", "flat", "--png", picture).code == 2


@pytest.mark.parametrize("name", ["flat", "forcebot", "regional"])
def test_what_it_prints_as_toml_is_the_same_hierarchy(cli, tmp_path, name):
    (path := tmp_path / f"{name}.toml").write_text(cli("hierarchy", name, "--toml").out)
    assert cli("hierarchy", path, "--json").json == cli("hierarchy", name, "--json").json


def test_a_wrong_name_gets_the_nearest(cli):
    run = cli("hierarchy", "forcbot")
    assert (run.code, "did you mean forcebot" in run.err) == (2, True)
    assert "forcebot" in cli("hierarchy").out
