"""What runs in a Dask worker: each of its threads drives one game process."""

from collections import defaultdict
from threading import Condition

from .game_process import GameProcess, Job, Played

_changed = Condition()
_idle: defaultdict[str, list[GameProcess]] = defaultdict(list)
_busy: dict[GameProcess, str] = {}
_stopped: set[str] = set()


def play(job: Job, run: str) -> Played:
    """A crash may be the machine's doing, such as a lack of memory, so it gets a second try."""
    played = _play_once(job, run)
    return _play_once(job, run) if played.outcome["status"] == "crash" else played


def stop(run: str) -> None:
    """End the processes of one run, and no other's."""
    with _changed:
        _stopped.add(run)
        for process in _idle.pop(run, ()):
            process.close()
        for process in [process for process, its_run in _busy.items() if its_run == run]:
            process.kill()
        _changed.wait_for(lambda: run not in _busy.values(), timeout=5)


def _play_once(job: Job, run: str) -> Played:
    with _changed:
        if run in _stopped:
            return Played({"status": "refused", "failure": "the experiment was stopped"}, {})
        while (idle := _idle[run]) and not idle[-1].is_ready:
            idle.pop().close()
        process = idle.pop() if idle else GameProcess()
        _busy[process] = run
    try:
        return process.play(job)
    finally:
        with _changed:
            del _busy[process]
            if run in _stopped:
                process.close()
            else:
                _idle[run].append(process)
            _changed.notify_all()
