"""The layout's rules: who may import whom, and what a wheel holds."""

import ast
import shutil
import subprocess
import sys
import zipfile

import grimp
import networkx as nx

from broodmind.game.ids import PLAYABLE_RACES
from broodmind.game.types import MELEE_TYPES
from support.shared import ROOT

NOT_INSTALLED = {"tests", "docs", "examples", "benchmarks", "build", "dist", "__pycache__"}
RACE_FILES = {"protoss", "terran", "zerg", "races"}


def test_imports_within_the_package_are_relative():
    for path in (path for path in installed_files() if path.suffix == ".py"):
        for node in ast.walk(ast.parse((ROOT / path).read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert node.level or not node.module.startswith("broodmind"), path


def installed_files():
    for path in sorted(ROOT.rglob("*")):
        parts = path.relative_to(ROOT).parts
        hidden = any(p.startswith(".") or p in NOT_INSTALLED or "egg-info" in p for p in parts)
        if (
            path.is_file()
            and not hidden
            and path.name != "ruff.toml"
            and (len(parts) > 1 or path.suffix in (".py", ".typed"))
        ):
            yield path.relative_to(ROOT)


def test_imports_keep_to_the_contracts():
    code = "from importlinter.cli import lint_imports; exit(lint_imports(no_cache=True))"
    run = subprocess.run(
        [sys.executable, "-P", "-c", code], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr


def test_no_import_cycle_runs_through_the_managers():
    graph = grimp.build_graph("broodmind", exclude_type_checking_imports=True, cache_dir=None)
    imports = nx.DiGraph(
        (a, b) for a in graph.modules for b in graph.find_modules_directly_imported_by(a)
    )
    cycles = [cycle for cycle in nx.strongly_connected_components(imports) if len(cycle) > 1]
    assert [c for c in cycles if any(name.startswith("broodmind.managers") for name in c)] == []


def races_named_in(source):
    """Returns each race, and each unit type of one race, that the code names."""
    names = {kind.name for kind in (*PLAYABLE_RACES, *MELEE_TYPES)}
    nodes = ast.walk(ast.parse(source))
    return sorted({n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr in names})


def test_shared_managers_name_no_race_and_no_unit_type_of_one():
    assert races_named_in("U.SCV, Race.ZERG, UnitType.NONE, REPAIRERS") == ["SCV", "ZERG"]
    named = {
        path.as_posix(): races_named_in((ROOT / path).read_text("utf-8"))
        for path in installed_files()
        if path.parts[0] == "managers" and RACE_FILES.isdisjoint(path.with_suffix("").parts)
    }
    assert "managers/commander.py" in named
    assert {path: names for path, names in named.items() if names} == {}


def test_help_imports_nothing_heavy():
    code = "import sys, broodmind.cli.main; print({'numpy', 'mesa', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_wheel_holds_every_source_and_data_file(tmp_path):
    files = [path.as_posix() for path in installed_files()]
    for name in (*files, "pyproject.toml", "README.md", "LICENSE"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, tmp_path / name)
    code = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run(
        [sys.executable, "-P", "-c", code], cwd=tmp_path, check=True, capture_output=True
    )
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    held = [name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name]
    assert sorted(held) == sorted(f"broodmind/{name}" for name in files)
