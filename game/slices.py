"""Work that can be spread over frames: a generator that pauses, and in the end returns."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Sliced = Generator[None, None, T]


def at_once(work: Sliced[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        return end.value
