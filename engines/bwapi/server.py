"""Serving an in-process engine to a BWAPI client, over OpenBW's transport."""

import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from mmap import mmap
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from ...game.controls import Control, controls_sent
from ...game.errors import EngineError
from ...game.frame import Frame
from ..engine import Engine
from ..mirror import Mirror, empty_outbox, show_match_left, show_menu
from .connection import FOLDER_VARIABLE, SERVER_VARIABLE
from .linux import LinuxServers
from .transport import (
    CLIENT_VERSION,
    FRAME_DONE,
    FRAME_READY,
    GAME_DATA_BYTES,
    TABLE_BYTES,
    TABLE_ROW,
)


class BwapiServer:
    """Waits for one client, in a folder of its own so that it never meets a real game.

    ```python
    with BwapiServer() as server:
        subprocess.Popen(command, env=os.environ | server.environment)
        won = server.serve(engine)
    ```
    """

    def __init__(self, patience: float | None = 60) -> None:
        """`patience` is how many seconds the client may take to connect, and over a frame."""
        self._patience = patience
        self._client: socket.socket | None = None
        self._pid = os.getpid()
        with ExitStack() as held:
            folder = Path(held.enter_context(TemporaryDirectory(prefix="bwapi-")))
            self.files = LinuxServers(folder, folder)
            with self.files.memory_path(self._pid).open("w+b") as file:
                file.truncate(GAME_DATA_BYTES)
                self.shared = Frame(mmap(file.fileno(), GAME_DATA_BYTES))
                """What the client sees, and what it has sent."""
            self.shared.data["client_version"] = CLIENT_VERSION
            self._door = held.enter_context(socket.socket(socket.AF_UNIX))
            self._door.bind(str(self.files.socket_path(self._pid)))
            self._door.listen(0)
            self._advertise(taken=False)
            self._held = held.pop_all()
        self.environment = {FOLDER_VARIABLE: str(folder), SERVER_VARIABLE: str(self._pid)}
        """The variables that lead a Broodmind client here."""

    def serve(
        self, engine: Engine, seat: int = 0, each_frame: Callable[[], object] | None = None
    ) -> bool:
        """Play one match, and say whether the client won it. Call again for the next.

        `each_frame` runs when the client has answered a frame: the place to play the other seats.
        """
        self._show_menu()
        engine.start()
        frame = engine.frames[seat]
        mirror = Mirror(frame, self.shared)
        mirror.update(everything=True)
        while self.shared.won is None:
            self._hand_over()
            if each_frame:
                each_frame()
            if any(kind == Control.LEAVE_GAME for kind, _, _ in controls_sent(self.shared)):
                show_match_left(self.shared)
            else:
                _pass_on_commands(self.shared, frame)
                engine.step()
                mirror.update()
        won = self.shared.won
        self._hand_over()
        engine.finish()
        show_menu(self.shared)
        self._signal()
        return won

    def close(self) -> None:
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _show_menu(self) -> None:
        """After a match, the client already holds a menu frame, and answers it to play again."""
        if self._client is None:
            self._accept()
            show_menu(self.shared)
            self._signal()
        self._await_answer()

    def _accept(self) -> None:
        self._door.settimeout(self._patience)
        try:
            self._client = self._held.enter_context(self._door.accept()[0])
        except TimeoutError:
            raise EngineError(f"no client connected within {self._patience} s") from None
        self._client.settimeout(self._patience)
        self._door.close()
        self.files.socket_path(self._pid).unlink()
        self.files.memory_path(self._pid).unlink()
        self._advertise(taken=True)

    def _advertise(self, *, taken: bool) -> None:
        row = TABLE_ROW.pack(self._pid, taken, 0)
        self.files.table_path.write_bytes(row.ljust(TABLE_BYTES, b"\0"))

    def _hand_over(self) -> None:
        self._signal()
        self._await_answer()

    def _signal(self) -> None:
        assert self._client
        empty_outbox(self.shared)
        with suppress(ConnectionError):  # The answer that does not come will tell.
            self._client.send(bytes((FRAME_READY,)))

    def _await_answer(self) -> None:
        assert self._client
        try:
            while (message := self._client.recv(1)) != bytes((FRAME_DONE,)):
                if not message:
                    raise ConnectionError
        except TimeoutError:
            raise EngineError(
                f"the client took more than {self._patience} s over a frame"
            ) from None
        except ConnectionError:
            raise EngineError("the client has gone away") from None


def _pass_on_commands(shared: Frame, frame: Frame) -> None:
    sent = shared.data["unitCommands"][: max(int(shared.data["unitCommandCount"]), 0)]
    frame.data["unitCommands"][: len(sent)] = sent
    frame.data["unitCommandCount"] = len(sent)
