"""Writing to a `GameData` by field name."""

import struct
import sys
from mmap import mmap
from typing import Any


class Memory:
    def __init__(self, name: str, layout: "dict[str, Any]") -> None:
        self.layout, size = layout, layout["game"]["size"]
        if sys.platform == "win32":
            shared = mmap(-1, size, tagname=name)
        else:
            with open(name, "r+b") as file:  # noqa: PTH123
                shared = mmap(file.fileno(), size)
        self.bytes = memoryview(shared)
        self.words = self.bytes.cast("i")
        self.game = Struct(self, "game", 0)

    def element(self, kind: str, index: int) -> "Struct":
        """A unit, a player or a bullet."""
        start = self.game.at[kind + "s"] + index * self.layout[kind]["size"]
        return Struct(self, kind, start)


class Struct:
    def __init__(self, memory: Memory, kind: str, start: int) -> None:
        self.start, self.at = start, memory.layout[kind]["at"]
        self._room, self._bytes = memory.layout[kind]["room"], memory.bytes

    def put(self, field: str, *numbers: int) -> None:
        """Several numbers run on into the following elements or fields."""
        self._pack(field, "i", numbers)

    def put_flags(self, field: str, *flags: bool) -> None:
        self._pack(field, "?", flags)

    def put_reals(self, field: str, *reals: float) -> None:
        self._pack(field, "d", reals)

    def put_text(self, field: str, getter: Any) -> None:
        try:
            text = getter().encode()
        except UnicodeDecodeError as error:  # pybrood takes Korean names for UTF-8.
            text = error.object
        start, room = self.start + self.at[field], self._room[field]
        self._bytes[start : start + room] = text[: room - 1].ljust(room, b"\0")

    def clear(self, first: str, last: str) -> None:
        start, end = self.start + self.at[first], self.start + self.at[last] + self._room[last]
        self._bytes[start:end] = bytes(end - start)

    def rows(self, field: str, counter: str, width: int) -> "list[tuple[int, ...]]":
        """The rows of whole numbers that the bot has appended."""
        (count,) = struct.unpack_from("<i", self._bytes, self.at[counter])
        rows = self._bytes[self.at[field] : self.at[field] + 4 * width * count]
        return list(struct.iter_unpack("<" + width * "i", rows))

    def _pack(self, field: str, code: str, values: "tuple[Any, ...]") -> None:
        struct.pack_into(
            "<" + code * len(values), self._bytes, self.start + self.at[field], *values
        )
