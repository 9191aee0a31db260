"""The container of a recording: a zip of one-dimensional `.npy` arrays."""

import lzma
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy
from numpy.typing import DTypeLike, NDArray

from ...game.errors import InputError
from ...game.truth import ENEMY_PLAYER, ENEMY_UNIT, OWN_UNIT

FORMAT_VERSION = 1
"""Stored as the array `version`. A file without one is of version 1."""

SIZE_LIMIT = 2**30
"""Bytes, packed or unpacked. Busy play unpacks to about 2 MB a minute."""

CHECKSUM = np.dtype([("step", "<u4"), ("crc32", "<u4")])
TRUTH_TABLES = {"enemy_units": ENEMY_UNIT, "enemy_player": ENEMY_PLAYER, "own_units": OWN_UNIT}

# zipfile unpacks all that it reads at once, so small reads bound what a hostile file can cost.
_READ_BYTES = 2**14

_DAMAGE = (
    BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError, ValueError, RuntimeError,
    SyntaxError, TokenError, TypeError, OverflowError,
)  # fmt: skip


def write_array(
    archive: ZipFile, name: str, dtype: DTypeLike, length: int, chunks: Iterable[NDArray[Any]]
) -> None:
    """Store an array that need never be in memory all at once."""
    header = {"descr": npy.dtype_to_descr(np.dtype(dtype)), "fortran_order": False}
    with archive.open(f"{name}.npy", "w") as member:
        npy.write_array_header_1_0(member, header | {"shape": (length,)})
        for chunk in chunks:
            member.write(chunk.astype(dtype, copy=False).tobytes())


class Archive:
    """Reads arrays from a file that may be anything. Every fault becomes an `InputError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            size = path.stat().st_size
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        if not path.is_file():
            raise self.fault("not a file")
        self._check_size(size)
        with self._open() as archive:
            members = archive.infolist()
        self._check_size(sum(member.file_size for member in members))
        self.names = {m.filename[:-4] for m in members if m.filename.endswith(".npy")}

    def fault(self, cause: str) -> InputError:
        return InputError(f"{self.path}: {cause}")

    def array(self, name: str) -> NDArray[Any]:
        if name not in self.names:
            raise self.fault(f"not a Broodmind recording: it has no {name!r} array")
        with self._open() as archive, archive.open(f"{name}.npy") as member:
            if npy.read_magic(member) != (1, 0):
                raise ValueError(f"{name!r} is not a version 1.0 .npy array")
            shape, _, dtype = npy.read_array_header_1_0(member)
            size = archive.getinfo(member.name).file_size - member.tell()
            if dtype.hasobject or len(shape) != 1 or shape[0] * dtype.itemsize != size:
                raise ValueError(f"{name!r} is not a plain list of numbers or rows")
            return np.frombuffer(_read_exactly(member, size), dtype)

    def _check_size(self, size: int) -> None:
        if size > SIZE_LIMIT:
            raise self.fault(f"larger than the limit of {SIZE_LIMIT:,} bytes, packed or unpacked")

    @contextmanager
    def _open(self) -> Iterator[ZipFile]:
        try:
            with ZipFile(self.path) as archive:
                yield archive
        except PermissionError as error:
            raise self.fault(str(error.strerror)) from None
        except MemoryError:
            raise self.fault("damaged, or too large for this machine's memory") from None
        except _DAMAGE as error:
            cause = str(error).partition("\n")[0][:120]
            raise self.fault(f"not a recording, or a damaged or cut one ({cause})") from None


def _read_exactly(member: IO[bytes], size: int) -> bytearray:
    data = bytearray()
    while chunk := member.read(_READ_BYTES):
        data += chunk
    if len(data) != size:
        raise EOFError("an array ends early")
    return data
