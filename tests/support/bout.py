"""Drives a scenario in the arena, a command at a time."""

from dataclasses import replace

import numpy as np

from broodmind.engines.arena import Arena, Scenario
from broodmind.engines.arena.maps import GameMap
from broodmind.game import commands
from broodmind.game.ids import EventType
from broodmind.game.items import item
from broodmind.game.types import TechType, UnitType

OPEN = GameMap(
    "open",
    np.ones((256, 256), bool),
    np.ones((64, 64), bool),
    np.zeros((64, 64), np.int32),
    ((4, 4), (56, 56)),
    (),
)


def with_cliff(x=32):
    """High ground east of that tile, with no way up."""
    walkable, height = OPEN.walkable.copy(), OPEN.height.copy()
    walkable[x * 4 : x * 4 + 4], height[x:] = False, 2
    return replace(OPEN, walkable=walkable, height=height)


def stage(rich=True, techs=True):
    """Each side has a building in a corner, so that the match goes on whoever dies."""
    scenario = Scenario().add(0, "academy", tile=(0, 0)).add(1, "academy", tile=(60, 60))
    for seat in 0, 1:
        scenario.give(seat, minerals=20_000 * rich, gas=20_000 * rich)
        scenario.give(seat, techs=[tech for tech in TechType if tech.researcher and techs])
    return scenario


class Bout:
    def __init__(self, scenario, game_map=OPEN, latency=0, seed=0):
        self.arena = Arena(game_map, scenario=scenario, latency=latency, seed=seed)
        self.arena.start()
        self.frames = self.arena.frames

    def all(self, seat, kind=None):
        return self.arena.ids(seat, kind)

    def one(self, seat, kind):
        return self.all(seat, kind)[-1]

    def owner(self, unit):
        return int(self.arena.simulation.units["owner"][unit])

    def row(self, unit, seat=None):
        """Live, from its owner's view unless another is named."""
        return self.frames[self.owner(unit) % 2 if seat is None else seat].units[unit]

    def at(self, unit):
        return int(self.row(unit)["positionX"]), int(self.row(unit)["positionY"])

    def health(self, unit):
        state = self.arena.simulation.units[unit]
        return float(state["hp"] + state["shields"]) if state["alive"] else 0

    def player(self, seat=0):
        return self.frames[seat].players[seat]

    def refusal(self, unit, command, seat=None):
        """Send it, play a frame, and return why it was dropped, if it was."""
        self.arena.refusals.latest.clear()
        self.frames[self.owner(unit) if seat is None else seat].send([(unit, command)])
        self.arena.step()
        return next((each.reason for each in self.arena.refusals.latest), None)

    def do(self, unit, command):
        assert self.refusal(unit, command) is None

    def make(self, unit, kind, level=1):
        self.do(unit, commands.make(item(kind, level)))

    def run(self, frames):
        for _ in range(frames):
            self.arena.step()

    def until(self, condition, limit=3000):
        """The frame on which it came true."""
        for _ in range(limit):
            if condition():
                return self.frames[0].number
            self.arena.step()
        raise AssertionError(f"not within {limit} frames")

    def finished(self, kind: UnitType, count=1, seat=0, limit=3000):
        counts = self.player(seat)["completedUnitCount"]
        return self.until(lambda: counts[kind] >= count, limit)

    def events(self, unit, seat=0):
        return [
            EventType(kind).name.removeprefix("UNIT_")
            for kind, subject, _ in self.frames[seat].events
            if kind >= EventType.UNIT_DISCOVER and subject == unit
        ]
