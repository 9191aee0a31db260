"""Loads a class or a rule that a hierarchy file names. That runs the user's code."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from ...game.errors import InputError
from ...game.names import Names
from ...game.text_files import read_bytes
from .reading import is_file

SIZE_LIMIT = 10_000_000
_YOURS = " (yours)"


class _Folder:
    """The user's modules from one folder, which import one another as a script's do.

    They leave `sys.modules` once loaded, so two folders can each have their own `helpers.py`.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.modules: dict[str, ModuleType] = {}
        self.sources: dict[Path, bytes] = {}

    def is_current(self) -> bool:
        return all(f.is_file() and f.read_bytes() == text for f, text in self.sources.items())

    def run(self, file: Path) -> ModuleType:
        """A file that the user's script has imported is not run again, unless `_apart` is set."""
        source = read_bytes(file, SIZE_LIMIT)
        imported = self._imported() if _apart or file.stem in sys.modules else {}
        for module in (self.modules | ({} if _apart else imported)).values():
            if _file_of(module) == file:
                return module
        hidden = {name: sys.modules.pop(name) for name in imported if _apart}
        scripts, bytecode = self._imported(), sys.dont_write_bytecode
        sys.modules.update(self.modules | scripts)
        sys.path.insert(0, str(self.path))
        sys.dont_write_bytecode = True  # Python misses an edit made within a second of the last.
        invalidate_caches()
        try:
            return _execute(file, source)
        finally:
            sys.dont_write_bytecode = bytecode
            sys.path.remove(str(self.path))
            sys.path_importer_cache.pop(str(self.path), None)
            for name in [name for name in self._imported() if name not in scripts]:
                self.modules[name] = module = sys.modules.pop(name)
                if its_file := _file_of(module):
                    self.sources[its_file] = read_bytes(its_file, SIZE_LIMIT)
            sys.modules.update(hidden)

    def _imported(self) -> dict[str, ModuleType]:
        """What `sys.modules` has from this folder and its packages."""
        here = {entry.name.partition(".")[0] for entry in self.path.iterdir()}
        here -= {"broodmind", "__main__"}
        found = {}
        for name, module in list(sys.modules.items()):
            if (top := name.partition(".")[0].removesuffix(_YOURS)) in here:
                file = _file_of(module)
                places = [file] if file else map(Path, getattr(module, "__path__", ()))
                if any(p.parent == self.path or p.is_relative_to(self.path / top) for p in places):
                    found[name] = module
        return found


_folders: dict[Path, _Folder] = {}
_apart = False


def load(reference: str) -> Any:
    """From `file.py:Name` or `module:Name`."""
    source, _, name = (part.strip() for part in reference.rpartition(":"))
    if not source:
        raise InputError(f"{reference!r} must be written as file.py:Name or module:Name")
    try:
        module = _run(Path(source).absolute()) if is_file(source) else import_module(source)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        lines = [
            f"line {f.lineno}: " for f in extract_tb(error.__traceback__) if f.filename == source
        ]
        raise InputError(
            f"{source}: {''.join(lines[-1:])}{type(error).__name__}: {error}"
        ) from None
    names = dir(module)
    public = {key: key for key in names if not key.startswith("_")}
    return getattr(module, name if name in names else Names(f"name in {source}", public)[name])


def files_loaded_with(file: Path) -> list[Path]:
    """A file that has been loaded, and the modules beside it that have been too."""
    return sorted({file, *_folders[file.parent].sources})


@contextmanager
def afresh() -> Iterator[None]:
    """Code that is named in here runs as if nothing of the user's had been loaded before."""
    global _folders, _apart
    before, _folders, _apart = (_folders, _apart), {}, True
    try:
        yield
    finally:
        _folders, _apart = before


def _run(file: Path) -> ModuleType:
    """Once for each version of the folder's code, so that its classes stay the same classes."""
    if file.parent not in _folders or not _folders[file.parent].is_current():
        _folders[file.parent] = _Folder(file.parent)
    return _folders[file.parent].run(file)


def _execute(file: Path, source: bytes) -> ModuleType:
    taken = file.stem in sys.modules or file.stem in sys.stdlib_module_names
    name = file.stem + _YOURS * taken
    spec = spec_from_file_location(name, file)
    if spec is None:
        raise InputError(f"{file}: not a Python file")
    sys.modules[name] = module = module_from_spec(spec)
    try:
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def _file_of(module: ModuleType) -> Path | None:
    file = getattr(module, "__dict__", {}).get("__file__")
    return Path(file) if isinstance(file, str) else None
