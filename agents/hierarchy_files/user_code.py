"""Loads a class or a rule that a hierarchy file names. That runs the user's code."""

import sys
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
        source = read_bytes(file, SIZE_LIMIT)
        for module in self.modules.values():
            if _file_of(module) == file:
                return module
        before, bytecode = dict(sys.modules), sys.dont_write_bytecode
        sys.modules.update(self.modules)
        sys.path.insert(0, str(self.path))
        sys.dont_write_bytecode = True  # Python misses an edit made within a second of the last.
        invalidate_caches()
        try:
            return _execute(file, source)
        finally:
            sys.dont_write_bytecode = bytecode
            sys.path.remove(str(self.path))
            sys.path_importer_cache.pop(str(self.path), None)
            self._take_modules(before)

    def _take_modules(self, before: dict[str, ModuleType]) -> None:
        new = {name: m for name, m in sys.modules.items() if before.get(name) is not m}
        for name, module in new.items():
            file, top = _file_of(module), name.partition(".")[0]
            if file and (file.parent == self.path or self.path / top in file.parents):
                self.modules[name], self.sources[file] = module, read_bytes(file, SIZE_LIMIT)
            elif file or top not in new or not (self.path / top).is_dir():
                continue
            del sys.modules[name]


_folders: dict[Path, _Folder] = {}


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
    if name in vars(module):
        return vars(module)[name]
    public = {key: value for key, value in vars(module).items() if not key.startswith("_")}
    return Names(f"name in {source}", public)[name]


def files_loaded_with(file: Path) -> list[Path]:
    """A file that has been loaded, and the modules beside it that have been too."""
    return sorted({file, *_folders[file.parent].sources})


def forget(folder: Path) -> None:
    """Whatever came from in there is run afresh if it is named again."""
    for path in [path for path in _folders if path.is_relative_to(folder)]:
        del _folders[path]


def _run(file: Path) -> ModuleType:
    """Once for each version of the folder's code, so that its classes stay the same classes."""
    if file.parent not in _folders or not _folders[file.parent].is_current():
        _folders[file.parent] = _Folder(file.parent)
    return _folders[file.parent].run(file)


def _execute(file: Path, source: bytes) -> ModuleType:
    taken = file.stem in sys.modules or file.stem in sys.stdlib_module_names
    name = f"{file.stem} (yours)" if taken else file.stem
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
