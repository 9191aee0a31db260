"""Arena games served to a BWAPI client, as a ladder would run them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from shutil import copytree, rmtree

from broodmind.agents.hierarchy_files import load_hierarchy
from broodmind.engines.arena import Arena
from broodmind.engines.bwapi.client import BwapiEngine
from broodmind.engines.bwapi.connection import connect
from broodmind.engines.bwapi.server import BwapiServer
from broodmind.game.controls import Control, send_control
from broodmind.game.types import Race
from broodmind.runtime import Player


def serve(server, frames, *, loser=1, arena=None, opponent="miner", watch=None):
    """One match, which the `loser`'s seat resigns on that frame. Returns whether the client won."""
    arena = arena or Arena("flat", (Race.PROTOSS, Race.TERRAN), names=("Us", "Them"))
    players = []

    def each_frame():
        view = arena.frames[1]
        if opponent and not players:
            players.append(Player(view, load_hierarchy(opponent)))
        for player in players:
            player.step()
        if watch:
            watch(arena)
        if view.number == frames:
            send_control(arena.frames[loser], Control.LEAVE_GAME)

    try:
        return server.serve(arena, each_frame=each_frame)
    finally:
        for player in players:
            player.close()


def host(entrant, referee):
    """Runs `referee(server)` beside the entrant, and returns its result."""

    def run(server):
        with closing(server):
            return referee(server)

    with BwapiServer() as server, ThreadPoolExecutor() as pool:
        result = pool.submit(run, server)
        with BwapiEngine(connect(10, servers=server.files)) as engine:
            entrant.play_all(engine)
        return result.result()


def copy_write_over_read(data: Path):
    copytree(data / "write", data / "read", dirs_exist_ok=True)
    rmtree(data / "write")
    (data / "write").mkdir()


def size_of(folder: Path):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
