"""An experiment's folder. Each game is a file that appears whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import locket

from ...game.errors import InputError
from ...game.text_files import read_bytes
from . import inputs
from .design import Design
from .game import Game, digest
from .game_process import Played

FORMAT = 1
SIZE_LIMIT = 20_000_000
MANIFEST, LOCK = "experiment.json", "lock"


class Record(NamedTuple):
    game: Game
    outcome: dict[str, Any]

    @property
    def counts(self) -> bool:
        return self.outcome["status"] == "played"


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """For one run at a time, and never a folder that holds something else."""
        with self._complaining():
            self.folder.mkdir(parents=True, exist_ok=True)
            present = {path.name for path in self.folder.iterdir()} - {LOCK, f"{MANIFEST}.new"}
            if present and MANIFEST not in present:
                raise InputError(f"{self.folder}: holds other files; name a new folder with --out")
            lock = locket.lock_file(str(self.folder / LOCK), timeout=0)
            try:
                lock.acquire()
            except locket.LockError:
                raise InputError(f"{self.folder}: another run is playing these games") from None
        try:
            yield
        finally:
            lock.release()

    def begin(self, design: Design) -> dict[str, Record]:
        """Returns the design's games that are saved already, unless their inputs have changed."""
        if (self.folder / MANIFEST).exists():
            self.manifest()
        saved = self.records([game.id for game in design.games])
        stale = [game.differences(saved[game.id].game) for game in design.games if game.id in saved]
        if names := list(dict.fromkeys(name for changes in stale for name in changes)):
            count = sum(map(bool, stale))
            raise InputError(
                f"{self.folder}: holds {count} game{'s' * (count > 1)} from before a change to"
                f" {', '.join(names[:5])}. Undo it, or name a new folder with --out"
            )
        manifest = {
            "name": design.name,
            "description": design.description,
            "engine": design.engine,
            "variants": design.variants,
            "baseline": design.baseline,
            "timeout": design.timeout,
            "origins": design.inputs.origins,
            "games": [game.id for game in design.games],
        }
        self._write_checked(MANIFEST, manifest)
        for key, content in design.inputs.contents.items():
            if not (self.folder / "inputs" / key).exists():
                self.write(f"inputs/{key}", content)
        return saved

    def manifest(self) -> dict[str, Any]:
        return self._read_checked(MANIFEST, "it is not an experiment's, or it is damaged")

    def records(self, ids: list[str]) -> dict[str, Record]:
        records = {}
        for id in ids:
            if (self.folder / "games" / f"{id}.json").exists():
                saved = self._read_checked(f"games/{id}.json", "damaged; delete it to play it anew")
                records[id] = Record(Game.from_json(saved["game"]), saved["outcome"])
        return records

    def save(self, game: Game, played: Played) -> Record:
        shutil.rmtree(self.kept(game), ignore_errors=True)
        for name, content in played.kept.items():
            self.write(f"games/{game.id}/{_inside(name)}", content)
        saved = {"game": game.to_json(), "outcome": played.outcome}
        self._write_checked(f"games/{game.id}.json", saved)
        return Record(game, played.outcome)

    def kept(self, game: Game) -> Path:
        return self.folder / "games" / game.id

    def contents(self, game: Game) -> dict[str, bytes]:
        contents = {}
        for place, key in game.files.items():
            path = self.folder / "inputs" / _inside(key)
            damaged = f"{path}: the copy of {_inside(place)} is damaged"
            contents[key] = read_bytes(path, inputs.SIZE_LIMIT)
            if digest(contents[key]) != key:
                raise InputError(damaged)
        return contents

    def write(self, name: str, content: bytes) -> None:
        path = self.folder / name
        with self._complaining():
            path.parent.mkdir(parents=True, exist_ok=True)
            with (new := path.with_name(f"{path.name}.new")).open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            new.replace(path)

    def _write_checked(self, name: str, document: dict[str, Any]) -> None:
        whole = {"format": FORMAT, "checksum": digest(json.dumps(document).encode()), **document}
        self.write(name, json.dumps(whole, indent=1).encode())

    def _read_checked(self, name: str, complaint: str) -> dict[str, Any]:
        path = self.folder / name
        try:
            document = json.loads(read_bytes(path, SIZE_LIMIT))
            version, checksum = document.pop("format"), document.pop("checksum")
        except (ValueError, RecursionError, KeyError, TypeError, AttributeError):
            raise InputError(f"{path}: {complaint}") from None
        if version != FORMAT:
            raise InputError(f"{path}: has format {version!r:.20}; this Broodmind reads {FORMAT}")
        if checksum != digest(json.dumps(document).encode()):
            raise InputError(f"{path}: {complaint}")
        return document

    @contextmanager
    def _complaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"{error.filename or self.folder}: {error.strerror}") from None


def _inside(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or Path(name).drive:
        raise InputError(f"{name[:200]!r} is not a place inside a game's folder")
    return name
