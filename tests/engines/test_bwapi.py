import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from broodmind.engines.bwapi import transport
from broodmind.engines.bwapi.client import BwapiEngine
from broodmind.engines.bwapi.connection import SERVER_VARIABLE, connect
from broodmind.engines.bwapi.linux import LinuxServers
from broodmind.engines.bwapi.server import BwapiServer
from broodmind.game import layout
from broodmind.game.commands import Command
from broodmind.game.errors import EngineError, InputError
from broodmind.game.ids import CommandType
from support import mining_client
from support.toy_engine import ToyEngine, fingerprints

pytestmark = pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="needs Unix sockets")


@pytest.fixture
def server():
    with BwapiServer(patience=20) as server:
        yield server


@pytest.fixture
def in_background():
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit


def client_of(server):
    return BwapiEngine(connect(20, servers=server.files))


def test_the_numpy_free_constants_match_the_layout():
    assert transport.CLIENT_VERSION == layout.CLIENT_VERSION
    assert layout.GAME_DATA.itemsize == transport.GAME_DATA_BYTES


def test_the_client_sees_exactly_what_the_engine_shows(server, in_background):
    won = in_background(server.serve, ToyEngine(10))
    with client_of(server) as client:
        assert fingerprints(client) == fingerprints(ToyEngine(10))
        client.finish()
    assert won.result() is True


def test_every_kind_of_command_arrives_once(server, in_background):
    toy = ToyEngine(3)
    served = in_background(server.serve, toy)
    with client_of(server) as client:
        client.start()
        client.frames[0].send((7, Command(kind, 1, 2, 3, 4)) for kind in CommandType)
        for _ in range(3):
            client.step()
        client.finish()
    served.result()
    assert toy.received == [(kind, 7, 1, 2, 3, 4) for kind in CommandType]


def test_matches_follow_each_other_and_an_unfinished_one_is_left(server, in_background):
    results = in_background(lambda: [server.serve(ToyEngine(20)) for _ in range(3)])
    with client_of(server) as client:
        for frames in (99, 5, 99):
            mining_client.play(client, frames)
            assert len(client.frame_ms) == min(frames, 20)
            client.finish()
    assert results.result() == [True, False, True]


def test_no_unit_survives_into_the_next_match(server, in_background):
    class Watcher(ToyEngine):
        def start(self):
            self.left_over = server.shared.units["exists"].sum()
            super().start()

    toy = Watcher(1)
    served = in_background(lambda: [server.serve(ToyEngine(5)), server.serve(toy)])
    with client_of(server) as client:
        for _ in range(2):
            mining_client.play(client)
            client.finish()
    served.result()
    assert toy.left_over == 0


def test_frame_time_runs_from_the_signal_to_the_answer(server, in_background, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(transport, "perf_counter", lambda: now[0])
    monkeypatch.setattr("broodmind.engines.bwapi.client.perf_counter", lambda: now[0])

    def slow_server():
        now[0] += 100

    served = in_background(server.serve, ToyEngine(2), each_frame=slow_server)
    with client_of(server) as client:
        client.start()
        for thinking in (0.25, 0.5):
            now[0] += thinking
            client.step()
        client.finish()
    served.result()
    assert list(client.frame_ms) == [250, 500]


def test_a_child_process_connects_before_it_loads_numpy(server):
    script = """
import sys
from broodmind.engines.bwapi.connection import connect
connection = connect(20)
assert "numpy" not in sys.modules
from broodmind.engines.bwapi.client import BwapiEngine
engine = BwapiEngine(connection)
engine.start()
engine.step()
engine.finish()
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], env=os.environ | server.environment
    ) as child:
        assert server.serve(ToyEngine(1)) is True
    assert child.returncode == 0


def test_the_client_waits_for_the_game_to_appear(server, in_background):
    table = server.files.table_path
    hidden = table.rename(table.with_name("hidden"))
    looks = []

    def appear_late():
        looks.append(None)
        if len(looks) == 3:
            hidden.rename(table)

    in_background(server.serve, ToyEngine(1))
    with BwapiEngine(connect(20, servers=server.files, watch=appear_late)) as client:
        assert mining_client.play(client) is True
        client.finish()


def test_a_dead_server_in_the_table_is_passed_over(server, in_background):
    files = server.files
    files.table_path.write_bytes(transport.TABLE_ROW.pack(1, False, 0) + files.table()[:12])
    os.link(files.memory_path(os.getpid()), files.memory_path(1))
    with socket.socket(socket.AF_UNIX) as dead:
        dead.bind(str(files.socket_path(1)))
    in_background(server.serve, ToyEngine(1))
    with client_of(server) as client:
        assert mining_client.play(client) is True
        client.finish()


def test_free_servers_are_tried_oldest_first():
    rows = [(5, False, 30), (0, False, 0), (6, True, 10), (7, False, 20)]
    assert transport.free_servers(b"".join(transport.TABLE_ROW.pack(*r) for r in rows)) == [7, 5]


def test_no_game_to_join(tmp_path):
    with pytest.raises(EngineError, match=r"no game to join after 0\.05 s\. Start StarCraft"):
        connect(0.05, servers=LinuxServers(tmp_path, tmp_path))
    assert not list(tmp_path.iterdir())


def test_a_client_sent_to_one_server_joins_no_other(server, monkeypatch):
    monkeypatch.setenv(SERVER_VARIABLE, "1")
    with pytest.raises(EngineError, match="no game with process id 1 "):
        connect(0, servers=server.files)
    monkeypatch.setenv(SERVER_VARIABLE, "first")
    with pytest.raises(InputError, match=SERVER_VARIABLE):
        connect(0, servers=server.files)


def test_a_wrong_version_is_named(server):
    server.shared.data["client_version"] = 10002
    with pytest.raises(EngineError, match=r"version 10002.*install BWAPI 4\.4\.0"):
        client_of(server)


def test_a_game_that_vanishes(server, in_background):
    in_background(server.serve, ToyEngine(), each_frame=server.close)
    with client_of(server) as client, pytest.raises(EngineError, match="game has gone away"):
        mining_client.play(client)


def test_a_client_that_vanishes(server, in_background):
    served = in_background(server.serve, ToyEngine())
    with client_of(server) as client:
        client.start()
    with pytest.raises(EngineError, match="client has gone away"):
        served.result()


def test_the_server_gives_up_and_cleans_up():
    with BwapiServer(patience=0.01) as server, pytest.raises(EngineError, match="no client"):
        server.serve(ToyEngine())
    assert not server.files.memory_folder.exists()
