"""The enemy's plan."""

from enum import StrEnum


class Plan(StrEnum):
    STANDARD = "standard"
    WORKER_RUSH = "worker rush"
    FAST_RUSH = "fast rush"
    HEAVY_RUSH = "heavy rush"
    PROXY = "proxy"
    CONTAIN = "contain"
    FAST_EXPANSION = "fast expansion"
    TURTLE = "turtle"
    FACTORY = "factory"
    CLOAK = "cloak"
    AIR = "air"
    DROP = "drop"
