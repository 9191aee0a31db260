"""Keeps the compiled kernel in the user's cache folder, keyed on all of its sources.

numba's own key covers only the entry point's file, and its place is the install folder.
"""

import os
from hashlib import sha256
from inspect import getfile
from pathlib import Path
from shutil import rmtree
from time import time
from typing import Any

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile, NullCache
from platformdirs import user_cache_path

from ....game import layout
from .compiler import SIGNATURES

_KEPT_SECONDS = 30 * 24 * 3600


def cache_folder() -> Path:
    """This kernel's own folder. Two processes may fill it at once: numba renames into place."""
    package = Path(__file__).parent
    outside = {Path(getfile(each)) for each in (*SIGNATURES, layout)} - set(package.rglob("*.py"))
    digest = sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())  # pyright: ignore
    for source in (*sorted(package.rglob("*.py")), *sorted(outside)):
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("broodmind", appauthor=False)
    return Path(root) / "arena-kernels" / digest.hexdigest()[:20]


class _KernelCache(FunctionCache):
    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._folder = cache_folder()
        name = self._impl.filename_base
        self._cache_file = IndexDataCacheFile(str(self._folder), name, self._folder.name)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # A damaged file is compiled anew.
            rmtree(self._folder, ignore_errors=True)
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            super().save_overload(sig, data)
            for other in self._folder.parent.iterdir():
                if other.stat().st_mtime < time() - _KEPT_SECONDS:
                    rmtree(other)
        except OSError:  # With nowhere to write, every process compiles.
            pass


def keep(dispatcher: Any) -> None:
    """Make the entry point load its code from the cache, and save it there."""
    try:
        dispatcher._cache = _KernelCache(dispatcher.py_func)
    except RuntimeError:
        dispatcher._cache = NullCache()
