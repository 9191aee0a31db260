"""Which fighters the other side cannot see."""

from math import dist

from .sides import Fighter, Side

_STATIC_REACH = 224 + 40
"""Between centres."""


def hidden_from(watchers: Side, side: Side) -> list[bool]:
    """Detection is settled once, at the start."""
    hides = [each.burrowed or each.cloaked or each.kind.always_cloaked for each in side.fighters]
    if watchers.detects or not any(hides):
        return [False] * len(hides)
    detectors = [each for each in watchers.fighters if each.kind.is_detector and each.active]
    if not all(each.kind.is_building for each in detectors):
        return [False] * len(hides)
    return [
        hiding and not (detectors and _is_near(detectors, fighter, watchers))
        for fighter, hiding in zip(side.fighters, hides, strict=True)
    ]


def _is_near(detectors: list[Fighter], fighter: Fighter, watchers: Side) -> bool:
    """Whether it is by a detector, or goes to one when it attacks its nearest enemy."""
    place = fighter.x, fighter.y
    if not (fighter.burrowed or fighter.holds):
        places = ((each.x, each.y) for each in watchers.fighters)
        place = min(places, key=lambda other: dist(other, (fighter.x, fighter.y)))
    return any(dist(place, (each.x, each.y)) < _STATIC_REACH for each in detectors)
