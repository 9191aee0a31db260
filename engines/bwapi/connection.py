"""Joining a game. BWAPI takes a client only before the match, so this needs no numpy."""

import os
import sys
from contextlib import ExitStack
from pathlib import Path
from time import monotonic, sleep

from ...game.errors import EngineError, InputError
from .linux import LinuxServers
from .transport import Connection, Watch, free_servers
from .windows import WindowsServers

SERVER_VARIABLE = "BROODMIND_BWAPI_PID"
FOLDER_VARIABLE = "BROODMIND_BWAPI_FOLDER"

_RETRY_SECONDS = 0.02

Servers = LinuxServers | WindowsServers


def connect(
    timeout: float | None = None,
    *,
    pid: int | None = None,
    servers: Servers | None = None,
    watch: Watch | None = None,
) -> Connection:
    """Wait for a game and join it. The game then stands still until a `BwapiEngine` starts.

    Joins the server with process id `pid`, else the one that the environment names, else any
    without a client. Gives up after `timeout` seconds; None waits for ever.
    """
    servers = servers or _local_servers()
    pid = pid or _named_server()
    began = monotonic()

    def keep_waiting() -> None:
        if watch:
            watch()
        if timeout is not None and monotonic() - began >= timeout:
            game = f"game with process id {pid}" if pid else "game"
            raise EngineError(
                f"no {game} to join after {timeout:g} s. Start StarCraft with BWAPI 4.4.0 and "
                "stay in the menus: a client can only join before the match begins"
            )

    while (connection := _join(servers, pid)) is None:
        keep_waiting()
        sleep(_RETRY_SECONDS)
    with ExitStack() as on_failure:
        on_failure.enter_context(connection)
        connection.wait(keep_waiting)
        on_failure.pop_all()
    return connection


def _join(servers: Servers, pid: int | None) -> Connection | None:
    try:
        for server in [pid] if pid else free_servers(servers.table()):
            if connection := servers.join(server):
                return connection
    except PermissionError as error:
        raise EngineError(f"may not join the game; run as the same user as it ({error})") from None
    except OSError as error:
        raise EngineError(f"cannot join the game: {error}") from None
    return None


def _local_servers() -> Servers:
    if sys.platform == "win32":
        return WindowsServers()
    folder = os.environ.get(FOLDER_VARIABLE)
    return LinuxServers(Path(folder), Path(folder)) if folder else LinuxServers()


def _named_server() -> int | None:
    text = os.environ.get(SERVER_VARIABLE, "").strip()
    if text and not (text.isdecimal() and len(text) <= 10):
        raise InputError(f"{SERVER_VARIABLE} must be a process id, not {text[:40]!r}")
    return int(text) if text else None
