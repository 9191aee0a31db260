"""Reading the text files that users write."""

import tomllib
from pathlib import Path
from typing import Any

from .errors import InputError


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's contents, if it has at most `limit` bytes."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > limit:
        raise InputError(f"{path}: larger than the limit of {limit:,} bytes")
    return data


def read_text(path: Path, limit: int) -> str:
    try:
        return read_bytes(path, limit).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_toml(path: Path, limit: int) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, limit))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid TOML: {error}") from None
