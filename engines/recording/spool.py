"""Holding a match's changes on disk while it is played, and sorting them afterwards."""

from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..mirror import VIEW_WORDS
from .archive import write_array

_CHUNK = 2**18


class Spool:
    """An array that grows in a nameless file."""

    def __init__(self, dtype: DTypeLike, folder: Path) -> None:
        self.dtype = np.dtype(dtype)
        self.length = 0
        self._file = TemporaryFile(dir=folder)  # noqa: SIM115

    def append(self, rows: NDArray[Any]) -> None:
        self._file.write(rows.astype(self.dtype, copy=False).tobytes())
        self.length += len(rows)

    def pieces(self, lengths: Iterable[int]) -> Iterator[NDArray[Any]]:
        self._file.seek(0)
        for length in lengths:
            yield np.frombuffer(self._file.read(length * self.dtype.itemsize), self.dtype)

    def cut(self, length: int) -> None:
        self._file.seek(length * self.dtype.itemsize)
        self.length = length

    def save(self, archive: ZipFile, name: str) -> None:
        lengths = [min(_CHUNK, self.length - at) for at in range(0, self.length, _CHUNK)]
        write_array(archive, name, self.dtype, self.length, self.pieces(lengths))

    def close(self) -> None:
        self._file.close()


class ChangeLog:
    """Takes changes step by step, and saves them word by word, which packs far better."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._spool = Spool(np.uint32, folder)
        self._lengths = array("I")

    @property
    def steps(self) -> int:
        return len(self._lengths)

    @property
    def changes(self) -> int:
        return self._spool.length // 2

    def add_step(self, words: NDArray[np.uint32], values: NDArray[np.uint32]) -> None:
        self._spool.append(np.concatenate((words, values)))
        self._lengths.append(2 * len(words))

    def replay(self, view: NDArray[np.uint32]) -> None:
        """Make `view` what the steps so far add up to, and drop a step that is half written."""
        view[:] = 0
        for words, values in self._changes():
            view[words] = values
        self._spool.cut(sum(self._lengths))

    def save(self, archive: ZipFile) -> None:
        counts = np.zeros(VIEW_WORDS, np.uint32)
        for words, _ in self._changes():
            counts[words] += 1
        changed = np.flatnonzero(counts)
        total = int(counts.sum())
        step_type = np.uint16 if self.steps <= 2**16 else np.uint32
        count_type = np.uint16 if counts.max() < 2**16 else np.uint32
        write_array(archive, "word_delta", np.uint32, len(changed), _deltas(changed))
        write_array(archive, "word_changes", count_type, len(changed), [counts[changed]])

        # A counting sort into a mapped file, so that a long game needs no more memory.
        next_place = np.cumsum(counts, dtype=np.uint32) - counts
        with TemporaryFile(dir=self._folder) as file:
            by_word = np.asarray(np.memmap(file, np.uint32, "w+", shape=(total, 2)))
            for step, (words, values) in enumerate(self._changes()):
                places = next_place[words]
                by_word[places, 0] = step
                by_word[places, 1] = values
                next_place[words] = places + 1
            write_array(archive, "step_delta", step_type, total, _deltas(by_word[:, 0]))
            write_array(archive, "value_delta", np.uint32, total, _deltas(by_word[:, 1]))

    def close(self) -> None:
        self._spool.close()

    def _changes(self) -> Iterator[NDArray[np.uint32]]:
        return (piece.reshape(2, len(piece) // 2) for piece in self._spool.pieces(self._lengths))


def _deltas(numbers: NDArray[Any]) -> Iterator[NDArray[Any]]:
    before = np.zeros(1, numbers.dtype)
    for at in range(0, len(numbers), _CHUNK):
        chunk = numbers[at : at + _CHUNK]
        yield np.diff(chunk, prepend=before)
        before = chunk[-1:]
