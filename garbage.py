"""Keeps Python's garbage collector from ever making a slow frame.

A full collection visits every object, which takes 50 ms or more once the libraries are loaded.
So whatever is known to live long is frozen, and the collector only sees the rest.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

LONGEST_PAUSE = 0.005
"""Seconds. What survives a longer collection is frozen too."""

_THRESHOLDS = 2000, 5, 2
"""At most some 30,000 new objects between full collections."""


@contextmanager
def short_collections() -> Iterator[None]:
    """Enter on frame 0, once the players exist: this begins with a full collection."""
    started = 0.0

    def freeze_if_slow(phase: str, details: dict[str, int]) -> None:
        nonlocal started
        if phase == "start":
            started = perf_counter()
        elif details["generation"] == 2 and perf_counter() - started > LONGEST_PAUSE:
            gc.freeze()

    thresholds = gc.get_threshold()
    gc.collect()
    gc.freeze()
    gc.collect()  # Python spaces out full collections by how many objects the last one saw.
    gc.set_threshold(*_THRESHOLDS)
    gc.callbacks.append(freeze_if_slow)
    try:
        yield
    finally:
        gc.callbacks.remove(freeze_if_slow)
        gc.set_threshold(*thresholds)
        gc.unfreeze()
