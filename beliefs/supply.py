"""More units than its depots can feed mean that the enemy has built supply."""

from ..game.items import item
from ..game.types import BASICS, Race
from .facts import Facts, Premise
from .tracking import Tracker

OPENING_ENDS = 7200
"""Later, it could have any number of depots."""
_SOURCE = "supply"
_SECOND_DEPOT, _EACH_FURTHER = 3300, 800
"""Frames before which they cannot be complete, on the income of a single depot's supply."""


def infer_supply(race: Race, tracker: Tracker, facts: Facts) -> None:
    if race not in (Race.TERRAN, Race.PROTOSS):
        return
    basics = BASICS[race]
    changes = []
    for unit in tracker.ever.values():
        if unit.kind.supply and unit.kind.race is race and not unit.captured:
            changes.append((unit.first_seen, unit.kind.supply, unit.id))
            if unit.id in tracker.deaths:
                changes.append((tracker.deaths[unit.id], -unit.kind.supply, unit.id))
    used, counted = 0, []
    for frame, supply, id in sorted(changes):
        used += supply
        counted.append(tracker.ever[id].evidence)
        depots = 1 + max((frame - _SECOND_DEPOT) // _EACH_FURTHER + 1, 0)
        if frame < OPENING_ENDS and used > depots * basics.depot.supply_provided:
            started = frame - item(basics.supply).frames
            premise = Premise(started, f"{used // 2} supply seen", tuple(counted[-3:]))
            facts.replace(basics.supply, _SOURCE, premise)
            return
    facts.withdraw(_SOURCE)
