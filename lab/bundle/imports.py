"""What a source file imports, found without running it."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...agents.hierarchy_files.user_code import SIZE_LIMIT
from ...game.errors import InputError
from ...game.text_files import read_bytes


class Import(NamedTuple):
    module: str
    names: tuple[str, ...]
    """After `from module import`. Any of them may be a submodule."""
    line: int = 0
    optional: bool = False
    """The file catches its failure."""


def imports_of(path: Path, package: str = "") -> tuple[Import, ...]:
    """Those inside functions too."""
    try:
        return _parse(read_bytes(path, SIZE_LIMIT), package)
    except (SyntaxError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid in the bundle's Python 3.11: {error}") from None


def source_of(module: str, root: Path) -> Path | None:
    """The module's file under a folder of the import path."""
    base = root.joinpath(*module.split("."))
    return next((p for p in (base / "__init__.py", base.with_suffix(".py")) if p.is_file()), None)


@cache
def _parse(source: bytes, package: str) -> tuple[Import, ...]:
    tree = ast.parse(source, feature_version=(3, 11))
    return tuple(_walk(tree, package.split(".") if package else []))


def _walk(node: ast.AST, package: list[str], optional: bool = False) -> Iterator[Import]:
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, (), node.lineno, optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        parents = package[: len(package) - node.level + 1] if node.level else []
        module = ".".join([*parents, *filter(None, [node.module])])
        yield Import(module, tuple(alias.name for alias in node.names), node.lineno, optional)
    else:
        never_run, guarded = _never_run(node), _guarded(node)
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr) and child not in never_run:
                yield from _walk(child, package, optional or child in guarded)


def _never_run(node: ast.AST) -> list[ast.stmt]:
    if isinstance(node, ast.If):
        test = ast.unparse(node.test)
        if test.endswith("TYPE_CHECKING") or test == "__name__ == '__main__'":
            return node.body
    return []


def _guarded(node: ast.AST) -> list[ast.stmt]:
    if isinstance(node, ast.Try):
        caught = [ast.unparse(each.type) if each.type else "Exception" for each in node.handlers]
        if any(word in " ".join(caught) for word in ("ImportError", "ModuleNotFound", "Exception")):
            return node.body
    return []
