"""Takes turns with the bot: the byte 2 says that a frame is ready, and any byte answers it."""

import json
import os
import sys
from importlib import import_module
from time import monotonic, sleep
from typing import Any

from .commands import Commands
from .match import MENU_FRAME, Match, show_events
from .memory import Memory

_CLIENT_VERSION = 10003
_RETRY_SECONDS = 0.5


def main() -> None:
    to_bot, from_bot = os.dup(1), sys.stdin.buffer
    os.dup2(2, 1)  # BWAPI's client prints its progress.
    orders = json.loads(from_bot.readline().decode())
    memory = Memory(orders["memory"], orders["layout"])
    memory.game.put("client_version", _CLIENT_VERSION)
    try:
        pybrood = import_module("pybrood")
    except ImportError as error:
        sys.exit(sys.executable + " cannot import pybrood: " + str(error))

    def hand_over() -> None:
        os.write(to_bot, b"\2")
        if not from_bot.read(1):
            sys.exit()

    try:
        _connect(pybrood.client_instance, orders["timeout"])
        _play(pybrood, memory, hand_over)
    finally:
        sys.stdout.flush()  # So that why it stopped is the last thing that it says.


def _connect(client: Any, timeout: "float | None") -> None:
    began = monotonic()
    while not client.connect():
        if timeout is not None and monotonic() - began >= timeout:
            sys.exit(
                "no game to join. Start StarCraft with the BWAPI that pybrood was built for "
                "(4.2.0 for pybrood 0.9.2), and stay in the menus"
            )
        sleep(_RETRY_SECONDS)


def _play(pybrood: Any, memory: Memory, hand_over: Any) -> None:
    client, commands, match = pybrood.client_instance, Commands(memory, pybrood), None
    while client.isConnected():
        if pybrood.game.isInGame():
            match = match or Match(memory, pybrood)
            if not match.ended:
                match.show_frame()
                hand_over()
                commands.pass_on()
        else:
            if match and not match.ended:
                match.show_left()
                hand_over()
            match = None
            memory.game.put_flags("isInGame", False)
            show_events(memory, [(MENU_FRAME, 0)])
            hand_over()
            commands.discard()
        client.update()
