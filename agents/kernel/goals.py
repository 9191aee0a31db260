"""Goals, and the news of how they ended."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Any, NamedTuple


@cache
def _words(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", class_name).lower()


def _plain(value: object) -> str:
    """A box reads better as its four numbers."""
    return str(tuple(value) if isinstance(value, tuple) else value)


@dataclass(frozen=True, slots=True)
class Goal:
    """A state to bring about. An agent keeps it until it believes it achieved, or gives up.

    Subclasses are frozen dataclasses. One with no `achieved` is kept up until it is replaced.
    """

    def achieved(self, agent: Any) -> bool:
        return False

    def __str__(self) -> str:
        values = (getattr(self, field.name) for field in fields(self) if field.repr)
        return " ".join(
            (_words(type(self).__name__), *(_plain(v) for v in values if v is not None))
        )


class Done(NamedTuple):
    goal: Goal

    def __str__(self) -> str:
        return f"done: {self.goal}"


class Failed(NamedTuple):
    goal: Goal
    reason: str

    def __str__(self) -> str:
        return f"failed to {self.goal}: {self.reason}"
