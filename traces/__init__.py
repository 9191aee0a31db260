"""Writing a trace; reading, querying and viewing one.

The reading side is imported on first use, so that a bot on a ladder never pays for it.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .assertions import always, eventually, never, within
    from .trace import Trace

__all__ = ["Trace", "always", "eventually", "never", "within"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".trace" if name == "Trace" else ".assertions", __name__), name)
