"""Runs a belief store over a recording, as if every report reached it at once."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from ...beliefs.estimates.fitted import Fitted
from ...beliefs.layers import ALL_LAYERS
from ...beliefs.reporting import Reporter
from ...beliefs.senses import Senses
from ...beliefs.store import BeliefStore
from ...engines.recording import RecordingEngine
from ...game.errors import InputError
from ...game.terrain import Terrain
from ...game.truth import TRUTH_PERIOD, Truth
from ...game.types import Race
from ...traces.journal import Journal


def recordings_in(paths: Iterable[Path]) -> list[Path]:
    """Returns the files named, and the recordings anywhere under the folders named."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder")
        files = [path]
        if path.is_dir():
            files = sorted(p for p in path.rglob("*") if p.suffix.lower() == ".npz" and p.is_file())
            if not files:
                raise InputError(f"{path}: holds no recordings (.npz); `play --record` makes them")
        found |= {file.resolve(): file for file in files}
    return list(found.values())


class Replay:
    def __init__(
        self, path: Path, fitted: Fitted | None = None, layers: Iterable[str] = ALL_LAYERS
    ) -> None:
        self.engine = engine = RecordingEngine(path)
        engine.truth_tables()
        engine.start()
        self.frame = frame = engine.frames[0]
        terrain, me, enemy = Terrain(frame), *frame.players[[frame.self_id, frame.enemy_id]]
        tile = me["startLocationX"], me["startLocationY"]
        home = next((start for start in terrain.starts if start.tile == tile), None)
        if home is None:
            raise InputError(f"{path}: its player has no start location")
        races = Race(me["race"]), Race(enemy["race"])
        self.store = BeliefStore(terrain, home, *races, Journal(), layers, fitted)
        name = enemy["name"].decode(errors="replace").strip().lower()
        name = name.rstrip("0123456789. ")
        self.sparring = name in ("", "player")
        partner = str(engine.about.get("opponent") or path.resolve().parent.name)
        self.opponent = partner if self.sparring else name
        """Its name, less any number. In the arena, what its experiment or folder calls it."""

    def truths(self) -> Iterator[Truth]:
        """Plays the recording, and yields each truth when the store has heard of its frame."""
        engine, frame, store = self.engine, self.frame, self.store
        senses = Senses(frame)
        reporter = Reporter(senses)
        while frame.won is None and frame.data["isInGame"]:
            senses.update()
            for report in reporter.collect():
                store.receive(report, "a unit", "direct")
            store.update(senses.now)
            if senses.now % TRUTH_PERIOD == 0 and (truth := engine.truth()):
                yield truth
            engine.step()
