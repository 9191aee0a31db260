"""A game on OpenBW, from starting its processes to clearing them away."""

import shutil
from contextlib import suppress
from pathlib import Path
from time import monotonic

from ...game.errors import EngineError, InputError
from ...game.frame import Frame
from ...game.ids import Race
from ...game.types import MELEE_TYPES
from ..bwapi.client import BwapiEngine
from ..bwapi.connection import connect
from ..bwapi.linux import LinuxServers
from ..bwapi.transport import GameGoneError
from .installation import LAUNCHER, Installation
from .opponents import ClientBot, HostedBot, OpponentFault
from .processes import Workspace
from .rival import Rival
from .seat import LOBBY, Seat

_START_SECONDS = 120
_EXIT_SECONDS = 3
_HUNG_SECONDS = 20
_WATCH_PERIOD = 8
_BOTH_LOADED = 2 * _WATCH_PERIOD  # The other side runs at most 3 frames behind.


class OpenBWEngine(BwapiEngine):
    """Each `start` runs a new game. OpenBW seeds itself from the clock, so none repeats.

    With no `opponent`, the game is single player, against an `idle_race` base that does nothing.
    An opponent that is silent for `stall_seconds` is dropped; OpenBW's own limit is 60.
    `keep` names a new folder for the logs, the replays and what the opponent wrote.
    """

    live = False

    def __init__(
        self,
        map_name_or_file: str | Path,
        race: Race = Race.ZERG,
        opponent: HostedBot | ClientBot | None = None,
        *,
        name: str = "Broodmind",
        idle_race: Race = Race.TERRAN,
        installation: Installation | None = None,
        stall_seconds: float = 55,
        keep: Path | None = None,
    ) -> None:
        super().__init__()
        self._installation = installation or Installation()
        self._installation.check()
        self.map_file = self._installation.map_file(map_name_or_file)
        if isinstance(opponent, HostedBot):
            self._installation.bot_file(opponent.library)
        self._race, self._opponent, self._name, self._idle_race = race, opponent, name, idle_race
        self._stall_seconds, self._keep = stall_seconds, keep
        self._servers = LinuxServers()
        self._workspace: Workspace | None = None
        self._rival: Rival | None = None

    @property
    def opponent_fault(self) -> OpponentFault | None:
        """Set when the match was ours only because the opponent failed."""
        return self._rival.fault if self._rival else None

    def start(self) -> None:
        self.finish()
        self.close()
        self.frames, self._connection, self._rival = (), None, None
        if self._keep:
            _claim(self._keep)
        self._workspace = workspace = Workspace(self._servers)
        self._quiet_since = monotonic()
        try:
            self._launch(workspace)
            super().start()
        except GameGoneError:
            raise self._launcher_failure() from None

    def step(self) -> None:
        self._quiet_since = monotonic()
        try:
            super().step()
        except GameGoneError:
            raise self._launcher_failure() from None
        if self._rival:
            frame = self.frames[0]
            if frame.number == _BOTH_LOADED:
                self._rival.check_loaded()
            if frame.won and _has_no_buildings(frame):
                frame.concede()
            elif frame.won:
                self._rival.judge_win(frame)
            elif frame.number % _WATCH_PERIOD == 0:
                self._rival.watch(frame.number)
                self._rival.observe(frame)

    def finish(self) -> None:
        if not self._playing:
            return
        self._quiet_since = monotonic()
        super().finish()
        with suppress(GameGoneError):
            self._line.answer()
        self._launcher.wait(_EXIT_SECONDS)
        if self._rival:
            self._rival.let_finish()

    def close(self) -> None:
        super().close()
        workspace, self._workspace = self._workspace, None
        if workspace:
            try:
                workspace.stop()
                if self._keep:
                    _copy_results(workspace.folder, self._keep)
            finally:
                workspace.close()

    def _launch(self, workspace: Workspace) -> None:
        def seat(role: str) -> Seat:
            return Seat(workspace, role, self.map_file, self._installation.archives())

        self._launcher = seat("player").launch(
            self._installation.program(LAUNCHER),
            self._name,
            self._race,
            alone_against=None if self._opponent else self._idle_race,
            watched=True,
        )
        self._connection = connect(
            pid=self._launcher.pid, servers=self._servers, watch=self._while_silent
        )
        if self._opponent:
            self._rival = Rival(
                self._opponent, seat("opponent"), workspace, self._installation, self._servers
            )
            # Whoever comes first opens the lobby, and two at once can miss each other.
            while not (lobby := workspace.folder / LOBBY).exists():
                self._launcher.wait(0.05, until=lobby.exists)
                self._while_silent()

    def _while_silent(self) -> None:
        if self._launcher.exit_code is not None:
            raise GameGoneError
        silence = monotonic() - self._quiet_since
        if not self.frames:
            if self._rival:
                self._rival.check_starting()
            if silence > _START_SECONDS:
                raise EngineError(f"the OpenBW game did not begin within {_START_SECONDS} s")
            return
        if silence > self._stall_seconds + _HUNG_SECONDS:
            raise EngineError(f"OpenBW hung at frame {self.frames[0].number}")
        if self._rival:
            self._rival.watch(frame := self.frames[0].number)
            if silence > self._stall_seconds:
                detail = f"silent for {self._stall_seconds:g} s"
                self._rival.drop(OpponentFault("stalled", frame, detail))

    def _launcher_failure(self) -> EngineError:
        self._launcher.wait(_EXIT_SECONDS)
        when = f"at frame {self.frames[0].number}" if self.frames else "before the match"
        return EngineError(
            f"OpenBW ended {when} on {self.map_file.name}: {self._launcher.obituary()}"
        )


def _has_no_buildings(frame: Frame) -> bool:
    """A winner that leaves a moment before the loser's engine ends makes that claim the win too."""
    counts = frame.players["allUnitCount"][frame.self_id]
    return not any(counts[kind] for kind in MELEE_TYPES if kind.is_building)


def _claim(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise InputError(f"{folder}: is not empty; name a new folder for the game's files")
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None


def _copy_results(workspace: Path, keep: Path) -> None:
    for pattern in ("*.log", "*/replay-*.rep", "*/bwapi-data/write/**/*"):
        for path in filter(Path.is_file, workspace.glob(pattern)):
            (copy := keep / path.relative_to(workspace)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
