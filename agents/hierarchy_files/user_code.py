"""Loads a class or a rule that a hierarchy file names. That runs the user's code."""

import sys
from hashlib import sha256
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType
from typing import Any

from ...game.errors import InputError
from ...game.names import Names
from ...game.text_files import read_bytes

SIZE_LIMIT = 10_000_000


def load(reference: str) -> Any:
    """From `file.py:Name` or `module:Name`."""
    source, _, name = (part.strip() for part in reference.rpartition(":"))
    if not source:
        raise InputError(f"{reference!r} must be written as file.py:Name or module:Name")
    try:
        module = _run(Path(source)) if source.lower().endswith(".py") else import_module(source)
    except InputError:
        raise
    except Exception as error:
        lines = [
            f"line {f.lineno}: " for f in extract_tb(error.__traceback__) if f.filename == source
        ]
        raise InputError(
            f"{source}: {''.join(lines[-1:])}{type(error).__name__}: {error}"
        ) from None
    public = {key: value for key, value in vars(module).items() if not key.startswith("_")}
    return public[name] if name in public else Names(f"name in {source}", public)[name]


def _run(path: Path) -> ModuleType:
    """Once for each version of the file, so that its classes stay the same classes."""
    source = read_bytes(path, SIZE_LIMIT)
    name = f"{path.stem}_{sha256(bytes(path) + source).hexdigest()[:12]}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, path)
        if spec is None:
            raise InputError(f"{path}: not a Python file")
        sys.modules[name] = module = module_from_spec(spec)
        try:
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
