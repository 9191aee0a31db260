"""What an opening has to meet, and the times that matter."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...game.clock import LONGEST_GAME, MINUTE, parse_time
from ...game.economy import EconomyState
from ...game.errors import InputError
from ...game.names import UNIT_NAMES
from ...game.text_files import read_toml
from ...game.types import Race, UnitType
from ..fields import expect, known_keys, number
from .judge import Judge
from .matchups import COLUMN, VALUES, counts
from .threats import Threat

SIZE_LIMIT = 100_000
MOST_ATTACKS = 100
_STEP = MINUTE // 2
_LEAST_HORIZON = 7 * MINUTE
_FIRST_SAMPLE = 2 * MINUTE


class Scenario(NamedTuple):
    name: str
    threats: Sequence[Threat]
    moments: Sequence[int] = ()
    """The frames of the attacks, where they are known."""

    @property
    def frames(self) -> list[int]:
        """The attacks, each threat's first arrival, and every half minute."""
        firsts = [threat.waypoints[0][0] for threat in self.threats if threat.waypoints[0][1]]
        end = max([_LEAST_HORIZON, *(frame + MINUTE for frame in self.moments)])
        regular = range(_FIRST_SAMPLE, end + 1, max(_STEP, end // 24))
        return sorted({*self.moments, *(at for at in sorted(firsts)[:3] if at < end), *regular})

    def scaled(self, times: float) -> "Scenario":
        return self._replace(threats=[threat.scaled(times) for threat in self.threats])

    def judge(self, race: Race, tech_weight: float = 0.03) -> Judge:
        start = EconomyState.at_start(race)
        return Judge(start, self.threats, self.frames, 4 * MINUTE, tech_weight)


def load_scenario(path: Path) -> Scenario:
    table = read_toml(path, SIZE_LIMIT)
    try:
        attacks = expect(known_keys(table, ("attack",)).get("attack", []), list, "attack")
        if not 0 < len(attacks) <= MOST_ATTACKS:
            raise InputError(f"it needs from 1 to {MOST_ATTACKS} [[attack]] tables")
        return scenario_of(path.stem, [_attack(each, at) for at, each in enumerate(attacks, 1)])
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def scenario_of(name: str, attacks: Iterable[tuple[int, dict[UnitType, float]]]) -> Scenario:
    waypoints = tuple(sorted(attacks, key=lambda attack: attack[0]))
    frames = [frame for frame, _ in waypoints]
    if len(set(frames)) < len(frames):
        raise InputError("two attacks have the same time")
    worth = [float(counts(army) @ VALUES) for _, army in waypoints]
    growth = (worth[-1] - worth[-2]) / (frames[-1] - frames[-2]) if len(frames) > 1 else 0
    return Scenario(name, [Threat(name, waypoints, growth=max(growth, 0))], frames)


def _attack(table: Any, place: int) -> tuple[int, dict[UnitType, float]]:
    try:
        attack = known_keys(expect(table, dict, "it"), ("at", "units"))
        if len(attack) < 2 or not expect(attack["units"], dict, "units"):
            raise InputError(
                'it needs a time and units, such as at = "2:30" and units = { ling = 6 }'
            )
        army: dict[UnitType, float] = {}
        for name, amount in attack["units"].items():
            if (kind := UNIT_NAMES[name]) not in COLUMN:
                raise InputError(f"{kind} does not fight")
            army[kind] = army.get(kind, 0) + number(amount, name, 1, 400, whole=True)
        return int(number(parse_time(str(attack["at"])), "the frame", 1, LONGEST_GAME)), army
    except InputError as error:
        raise InputError(f"attack {place}: {error}") from None
