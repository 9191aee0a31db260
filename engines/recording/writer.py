"""Recording what any engine shows."""

import zlib
from contextlib import ExitStack, closing
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

import numpy as np

from ...game.errors import InputError
from ...game.frame import Frame
from ...game.truth import TRUTH_PERIOD, Truth
from ..engine import Engine
from ..mirror import Mirror, show_match_left, show_menu, view_words
from .archive import CHECKSUM, FORMAT_VERSION, TRUTH_TABLES, write_array
from .spool import ChangeLog, Spool

CHECKSUM_PERIOD = 250

# Another bot's beliefs, which scorers look for beside the truth. We have none to give.
_PEER_TABLES = {
    "peer_units": np.dtype(
        [("frame", "<i4"), ("id", "<i2"), ("type", "u1"), ("x", "<i2"), ("y", "<i2")]
        + [(flag, "?") for flag in ("gone", "burrowed", "completed")]
    ),
    "peer_types": np.dtype([("frame", "<i4"), ("type", "u1"), ("inferred", "?")]),
}


class Recorder(Engine):
    """Wraps an engine, and saves one seat's view when the match is finished or abandoned.

    The second match of `game.npz` goes to `game-2.npz`, and so on.
    """

    def __init__(
        self,
        engine: Engine,
        path: str | PathLike[str],
        *,
        seat: int = 0,
        truth: bool = True,
        overwrite: bool = False,
    ) -> None:
        self.engine = engine
        self.live = engine.live
        self.saved: list[Path] = []
        self._path, self._seat, self._with_truth = Path(path), seat, truth
        self._overwrite = overwrite
        self._take: _Take | None = None
        if self._path.is_dir():
            raise InputError(f"{self._path}: is a folder; name a file to record to")
        if self._path.exists() and not overwrite:
            raise _exists(self._path)

    @property
    def opponent_fault(self) -> object | None:
        return self.engine.opponent_fault

    def start(self) -> None:
        self._save()
        self._take = _Take(self._next_path(), self._overwrite)
        self.engine.start()
        self.frames = self.engine.frames
        self._take.follow(self.frames[self._seat])
        self._capture()

    def step(self) -> None:
        self.engine.step()
        self._capture()

    def finish(self) -> None:
        self.engine.finish()
        self._save()

    def truth(self, seat: int = 0) -> Truth | None:
        return self.engine.truth(seat)

    def close(self) -> None:
        try:
            self.engine.close()
        finally:
            self._save()

    def _capture(self) -> None:
        if self._take:
            self._take.add_frame()
            if self._with_truth and self.frames[self._seat].number % TRUTH_PERIOD == 0:
                self._take.add_truth(self.engine.truth(self._seat))

    def _next_path(self) -> Path:
        if not self.saved:
            return self._path
        return self._path.with_stem(f"{self._path.stem}-{len(self.saved) + 1}")

    def _save(self) -> None:
        take, self._take = self._take, None
        if take and take.save():
            self.saved.append(take.path)


class _Take:
    """The recording of one match."""

    def __init__(self, path: Path, overwrite: bool) -> None:
        self.path = path
        self._copy = Frame()
        self._view = view_words(self._copy)
        self._checksums: dict[int, int] = {}
        self._held = ExitStack()
        self._claimed = not overwrite
        try:
            self._log = self._held.enter_context(closing(ChangeLog(path.parent)))
            self._tables = {
                name: self._held.enter_context(closing(Spool(dtype, path.parent)))
                for name, dtype in TRUTH_TABLES.items()
            }
            if self._claimed:
                path.touch(exist_ok=False)
        except OSError as error:
            self._held.close()
            if isinstance(error, FileExistsError):
                raise _exists(path) from None
            raise self._fault(error) from None

    def follow(self, frame: Frame) -> None:
        self._mirror = Mirror(frame, self._copy)

    def add_frame(self) -> None:
        step = self._log.steps
        checked = step % CHECKSUM_PERIOD == 0 or self._mirror.source.won is not None
        changed = self._mirror.update(everything=checked)
        try:
            self._log.add_step(changed, self._view[changed])
        except OSError as error:
            raise self._fault(error) from None
        if checked:
            self._checksums[step] = zlib.crc32(self._view.data)

    def add_truth(self, truth: Truth | None) -> None:
        for table, rows in zip(self._tables.values(), truth or (), strict=False):
            table.append(rows)

    def save(self) -> bool:
        """False if the match never began."""
        with self._held:
            if not self._log.steps:
                if self._claimed:
                    self.path.unlink(missing_ok=True)
                return False
            try:
                self._end_match()
                self._replace_file()
            except OSError as error:
                raise self._fault(error) from None
        return True

    def _end_match(self) -> None:
        """Add the format's closing steps, which a match that was cut short lacks."""
        self._log.replay(self._view)  # Ctrl-C may have left the copy one frame ahead of the log.
        endings = [show_match_left, show_menu] if self._copy.won is None else [show_menu]
        for ending in endings:
            before = self._view.copy()
            ending(self._copy)
            changed = np.flatnonzero(before != self._view).astype(np.uint32)
            self._checksums[self._log.steps] = zlib.crc32(self._view.data)
            self._log.add_step(changed, self._view[changed])

    def _replace_file(self) -> None:
        with TemporaryDirectory(dir=self.path.parent, prefix=".recording-") as folder:
            draft = Path(folder, self.path.name)
            with ZipFile(draft, "w", ZIP_LZMA) as archive:
                self._write(archive)
            draft.replace(self.path)

    def _write(self, archive: ZipFile) -> None:
        self._log.save(archive)
        small = {
            "version": np.array([FORMAT_VERSION], np.uint32),
            "checksums": np.array(list(self._checksums.items()), CHECKSUM),
        }
        if self._tables["enemy_player"].length:
            small |= {name: np.zeros(0, dtype) for name, dtype in _PEER_TABLES.items()}
            for name, table in self._tables.items():
                table.save(archive, name)
        for name, rows in small.items():
            write_array(archive, name, rows.dtype, len(rows), [rows])

    def _fault(self, error: OSError) -> InputError:
        return InputError(f"{self.path}: cannot record there: {error.strerror}")


def _exists(path: Path) -> InputError:
    return InputError(f"{path}: already exists; delete it, or record to another file")
