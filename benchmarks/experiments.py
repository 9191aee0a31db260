"""Checks the experiment runner on short arena games.

python benchmarks/experiments.py same     one process, two, and a cluster that loses a worker
python benchmarks/experiments.py speed    games an hour with one worker and with two
python benchmarks/experiments.py memory   resident memory over 100 games
"""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic, process_time, sleep

import psutil

from broodmind import run_experiment

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
AGENT = """
from broodmind.managers import Commander

class Dicey(Commander):
    def setup(self):
        super().setup()
        self.least_supply = self.random.randint(1, 4)
"""


def write(folder: Path, games: int, frames: int) -> Path:
    (folder / "dicey.py").write_text(AGENT)
    (path := folder / "study.toml").write_text(
        f'seeds = {games // 4}\nframes = {frames}\nopponents = ["rush"]\n[variants.default]\n'
        '[variants.dicey]\nmanagers.commander.class = "dicey.py:Dicey"\n'
    )
    return path


def outcomes(report) -> dict:  # noqa: ANN001
    keys = "status", "result", "frames", "digest", "beliefs", "messages"
    return {game.id: [outcome[key] for key in keys] for game, outcome in report.records}


def same(folder: Path) -> None:
    study = write(folder, 12, 4000)
    one, two = (outcomes(run_experiment(study, out=folder / f"{n}", workers=n)) for n in (1, 2))
    with ExitStack() as stack:

        def dask(*words: object) -> subprocess.Popen:
            command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
            process = subprocess.Popen(command, cwd=sys.prefix, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.terminate)
            return process

        dask("scheduler", "--port", 0, "--scheduler-file", file := folder / "scheduler.json")
        while not (file.exists() and file.read_text().strip().endswith("}")):
            sleep(0.2)
        address = json.loads(file.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", 1, "--no-nanny") for _ in range(2)]

        def kill_one_midway(now) -> None:  # noqa: ANN001
            if now.done >= now.total // 2 and now.workers == 2 and workers[0].poll() is None:
                workers[0].kill()

        report = run_experiment(
            study, out=folder / "cluster", scheduler=address, progress=kill_one_midway
        )
        print(f"the killed worker's exit code: {workers[0].poll()}")
    print(f"{len(one)} games, {len({game[3] for game in one.values()})} different digests")
    print(f"two the same as one: {two == one}; the cluster the same: {outcomes(report) == one}")


def speed(folder: Path) -> None:
    study, rates = write(folder, 16, 12_000), []
    for workers in (1, 2):
        started, cpu = monotonic(), process_time()
        report = run_experiment(study, out=folder / f"{workers}", workers=workers)
        rates.append(3600 * len(report.records) / (monotonic() - started))
        games = sum(outcome["cpu_seconds"] for _, outcome in report.records)
        print(
            f"{workers}: {rates[-1]:.0f} games an hour; seconds of CPU: {games:.1f} in games,"
            f" {process_time() - cpu:.1f} in the main process"
        )
    print(f"ratio {rates[1] / rates[0]:.2f}, load average {psutil.getloadavg()[0]:.1f}")


def memory(folder: Path) -> None:
    me, samples = psutil.Process(), {}

    def sample(now) -> None:  # noqa: ANN001
        if now.done and now.done not in samples:
            samples[now.done] = [p.memory_info().rss / 1e6 for p in (me, *me.children())]

    run_experiment(write(folder, 100, 1500), workers=1, progress=sample)
    for first in range(0, 100, 20):
        window = [sizes for done, sizes in samples.items() if first < done <= first + 20]
        main, player = (max(column) for column in zip(*window, strict=True))
        print(f"games {first + 1} to {first + 20}: main {main:.0f} MB, player {player:.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        {"same": same, "speed": speed, "memory": memory}[sys.argv[1]](Path(scratch))
