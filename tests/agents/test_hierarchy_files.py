import random
import sys
from importlib import import_module

import pytest

from broodmind.agents.hierarchy_files import load_hierarchy, shipped_hierarchies
from broodmind.game.errors import InputError
from broodmind.game.types import UnitType as U
from support.puppets import HIERARCHY


def load_text(tmp_path, text):
    path = tmp_path / "mine.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_hierarchy(path)


@pytest.mark.parametrize("name", shipped_hierarchies())
def test_shipped_hierarchies_load_by_any_spelling(name):
    assert load_hierarchy(f" {name.upper()} ").name == name


def test_a_file_extends_another_and_overrides_a_little(tmp_path):
    text = 'extends = "default"\n[managers.army]\nlink = { delay = 8 }\nperiod = 5'
    army = load_text(tmp_path, text).managers["army"]
    assert (army.link.delay, army.params, army.parent) == (8, {"period": 5}, "commander")


def test_the_narrowest_claim_on_a_type_wins():
    roles = load_hierarchy().finished
    names = [roles[kind].name for kind in (U.ZEALOT, U.GATEWAY, U.PROBE, U.LURKER)]
    assert names == ["fighters", "buildings", "workers", "lurkers"]


def test_rules_can_be_taken_away_or_added(tmp_path):
    (tmp_path / "extra.py").write_text(
        "from broodmind.agents.kernel import rule\n@rule()\ndef dance(me): return True"
    )
    text = HIERARCHY + 'rules = ["extra.py:dance", "fight", "Walk"]\nwithout = ["shoot"]'
    program = load_text(tmp_path, text).finished[U.MARINE].program
    assert [rule.name for rule in program.walk()] == ["pawns", "dance", "fight", "walk"]


def test_a_file_from_a_windows_editor_loads_the_same(tmp_path):
    text = HIERARCHY.replace("[managers.left]", "[Managers.Left]").replace("parent", "Parent")
    saved = load_text(tmp_path, text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert set(saved.graph().edges) == set(load_text(tmp_path, HIERARCHY).graph().edges)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"top"\n', '"right"\n', "cycle, right"),
        ('parent = "left"', 'parent = "lefd"', "managers.team: .*did you mean left"),
        ("spawned", "spawnd", "managers.team: .*did you mean spawned"),
        ("spawned = true", "spawned = 3", "managers.team.spawned must be true or false"),
        ("spawned = true", "link = { loss = 2 }", "loss must be a number from 0 to 1"),
        ("spawned = true", "params = { patients = 1 }", "did you mean patience"),
        ("spawned = true", 'params = { patience = "x" }', "must be like its default, 5"),
        (":Pawn", ":Pwan", "units.pawns: .*did you mean Pawn"),
        (":Pawn", ":Boss", "not a subclass of UnitAgent"),
        ("support.puppets:Pawn", "gone.py:Pawn", "gone.py: No such file"),
        ('"everything"', '"workers"', "no agent for marine"),
        ("\n[managers.top]", 'extends = "mine.toml"\n[managers.top]', "extends itself"),
    ],
)
def test_a_mistake_is_named_with_its_place(tmp_path, old, new, complaint):
    with pytest.raises(InputError, match=f"mine.toml.*{complaint}"):
        load_text(tmp_path, HIERARCHY.replace(old, new))


def test_an_error_in_a_users_file_names_their_line(tmp_path):
    (tmp_path / "bad.py").write_text("x = 1\ny = z\n")
    with pytest.raises(InputError, match=r"bad\.py: line 2: NameError"):
        load_text(tmp_path, HIERARCHY.replace("support.puppets:Pawn", "bad.py:Pawn"))


def test_a_damaged_file_loads_or_gets_a_clear_error(tmp_path):
    chance, refused = random.Random(1), 0
    values = ["0", "-1", "1.5", '""', '":"', "[]", "[1]", "{}", "true", '"\\u0000.py:x"', '["x"]']
    for _ in range(200):
        lines = HIERARCHY.splitlines()
        at = chance.randrange(len(lines))
        key = chance.choice(["class", "parent", "types", "rules", "params", "link", "period"])
        lines[at] = chance.choice([f"{key} = {chance.choice(values)}", "", lines[at][:-1]])
        try:
            load_text(tmp_path, "\n".join(lines))
        except InputError:
            refused += 1
    assert 50 < refused < 200


def test_a_star_changes_every_entry_that_does_not_say_otherwise(tmp_path):
    text = 'extends = "default"\n[managers]\n"*".period = 7\narmy.period = 9'
    periods = {name: r.params["period"] for name, r in load_text(tmp_path, text).managers.items()}
    assert periods == dict.fromkeys(periods, 7) | {"army": 9}


def test_a_removed_managers_children_go_under_its_parent():
    hierarchy = load_hierarchy(changes={"managers": {"army": {"remove": True}}})
    assert hierarchy.managers["squad"].parent == hierarchy.finished[U.ZEALOT].parent == "commander"


def test_removing_a_misspelt_manager_is_a_mistake():
    with pytest.raises(InputError, match=r"did you mean managers\.army"):
        load_hierarchy(changes={"managers": {"armie": {"remove": True}}})


def test_a_mixin_and_extra_rules_go_round_the_classs_own(tmp_path):
    (tmp_path / "extra.py").write_text(
        "from broodmind import UnitAgent, rule\n"
        "@rule()\ndef bow(me): pass\n@rule()\ndef wave(me): pass\n@rule()\ndef nod(me): pass\n"
        "class Polite(UnitAgent):\n    rules = (nod,)"
    )
    text = 'mixin = "extra.py:Polite"\nbefore = "extra.py:bow"\nafter = ["extra.py:wave"]'
    own, mixed = (
        [rule.name for rule in load_text(tmp_path, HIERARCHY + t).finished[U.SCV].program.rules]
        for t in ("", text)
    )
    assert mixed == ["bow", "nod", *own, "wave"]


def test_each_folder_imports_its_own_files_as_they_are_now(tmp_path):
    def patience(folder, value):
        folder.mkdir(exist_ok=True)
        (folder / "helper.py").write_text(f"PATIENCE = {value}")
        (folder / "random.py").write_text(
            "import helper, broodmind\nclass Boss(broodmind.Manager): patience = helper.PATIENCE"
        )
        text = 'extends = "default"\nmanagers.boss.class = "random.py:Boss"'
        return load_text(folder, text).managers["boss"].agent_class.patience

    assert [patience(tmp_path / name, at) for at, name in enumerate("aba")] == [0, 1, 2]


def test_a_class_that_the_script_has_imported_is_the_same_class(tmp_path, monkeypatch):
    (tmp_path / "bosses.py").write_text("import broodmind\nclass Boss(broodmind.Manager): ...")
    monkeypatch.syspath_prepend(tmp_path)
    boss = import_module("bosses").Boss
    text = 'extends = "default"\nmanagers.a.class = "bosses.py:Boss"\n'
    managers = load_text(tmp_path, text + 'managers.b.class = "broodmind:Manager"').managers
    del sys.modules["bosses"]
    assert (managers["a"].agent_class, managers["b"].agent_class) == (boss, boss.__base__)
