"""A frame whose units stand where a test puts them, with no engine behind it."""

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.engines.arena.maps import load_map
from broodmind.game.commands import Command
from broodmind.game.ids import CommandType, EventType
from broodmind.game.types import Race
from broodmind.runtime import Player
from broodmind.traces.journal import Journal

US, THEM = 0, 1


class Stage:
    def __init__(self, race=Race.ZERG, enemy=Race.TERRAN, latency=3):
        game_map = load_map("flat")
        self.frame = frame = game_map.first_frame()
        frame.data["self"], frame.data["enemy"], frame.data["latencyFrames"] = US, THEM, latency
        frame.players["race"][[US, THEM]] = race, enemy
        frame.players[["startLocationX", "startLocationY"]][US] = game_map.starts[0]
        self.books = frame.players[US : US + 1]
        self.books["supplyTotal"] = 400
        self._next_id = len(game_map.neutrals)
        self._events = [(EventType.UNIT_DISCOVER, id, 0) for id in range(self._next_id)]
        self.player = None
        self.sent = []
        """(frame, unit, command) for every command so far."""

    def start(self, hierarchy="default", changes=None, strict=True, **options):
        hierarchy = load_hierarchy(hierarchy, changes)
        self.player = Player(self.frame, hierarchy, strict=strict, journal=Journal(True), **options)
        self.frame.data["frameCount"] = -1
        return self.player

    def add(self, kind, at, owner=US, **fields):
        id, self._next_id = self._next_id, self._next_id + 1
        self.set(id, type=kind, player=owner, positionX=at[0], positionY=at[1], transport=-1)
        self.set(id, hitPoints=kind.max_hp, shields=kind.max_shields, orderTarget=-1, addon=-1)
        self.set(id, exists=True, isCompleted=True, isDetected=True, isIdle=True, isPowered=True)
        self.set(id, **fields)
        self.event(EventType.UNIT_DISCOVER, id)
        return id

    def set(self, id, **fields):
        for name, value in fields.items():
            self.frame.units[name][id] = value

    def event(self, kind, id):
        self._events.append((kind, id, 0))

    def hide(self, id):
        self.set(id, exists=False, type=233, positionX=32000, positionY=32064, hitPoints=0)
        self.event(EventType.UNIT_EVADE, id)

    def kill(self, id):
        self.set(id, exists=False)
        self.event(EventType.UNIT_EVADE, id)
        self.event(EventType.UNIT_DESTROY, id)

    def morph(self, id, kind, **fields):
        self.set(id, type=kind, **fields)
        self.event(EventType.UNIT_MORPH, id)

    def agent(self, id):
        return self.player.organisation.units[id]

    def manager(self, name):
        return self.player.organisation.managers[name]

    def notes(self, kind):
        return [note for note in self.player.journal.notes if note.kind == kind]

    def run(self, frames=1):
        data = self.frame.data
        for _ in range(frames):
            events, self._events = [*self._events, (EventType.MATCH_FRAME, 0, 0)], []
            data["frameCount"] += 1
            data["events"][: len(events)], data["eventCount"] = events, len(events)
            data["unitCommandCount"] = data["commandCount"] = 0
            self.player.step()
            for kind, unit, *rest in data["unitCommands"][: data["unitCommandCount"]].tolist():
                self.sent.append((self.frame.number, unit, Command(CommandType(kind), *rest)))
