"""What an experiment's games add up to."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from ...game.clock import MINUTE
from .game import Setting
from .results import FORMAT, Record
from .statistics import (
    ALPHA,
    Interval,
    clustered_share,
    holm,
    paired_difference,
    ratings,
    sign_flip_p,
)

SCORES = {"win": 1.0, "draw": 0.5, "loss": 0.0}


@dataclass
class Tally:
    wins: int
    draws: int
    losses: int
    not_counted: int
    win_rate: Interval | None

    @classmethod
    def of(cls, records: list[Record]) -> "Tally":
        clusters: defaultdict[Setting, list[float]] = defaultdict(list)
        for game, outcome in (record for record in records if record.counts):
            clusters[game.setting._replace(swapped=False)].append(outcome["result"] == "win")
        results = Counter(r.outcome["result"] if r.counts else None for r in records)
        rate = clustered_share(list(clusters.values())) if clusters else None
        return cls(results["win"], results["draw"], results["loss"], results[None], rate)


@dataclass
class Comparison:
    """With the baseline, in score: 1 for a win and a half for a draw."""

    pairs: int
    difference: Interval
    p: float
    """Adjusted for the number of comparisons."""
    significant: bool


@dataclass
class Arm:
    """One variant's figures."""

    tally: Tally
    by_opponent: dict[str, Tally]
    beliefs: dict[str, float]
    """Means over games."""
    figures: dict[str, float]
    roles: dict[str, dict[str, float]]
    """Each for one agent and one game minute."""
    comparison: Comparison | None = None
    rating: Interval | None = None


@dataclass
class Report:
    folder: Path
    manifest: dict[str, Any] = field(repr=False)
    records: list[Record] = field(repr=False)

    def __post_init__(self) -> None:
        self.baseline: str = self.manifest["baseline"]
        self.planned = len(self.manifest["games"])
        self.failures = [record for record in self.records if not record.counts]
        self.opponents = list(dict.fromkeys(r.game.setting.opponent for r in self.records))
        self.opponent_ratings: dict[str, Interval] = {}
        games: dict[str, list[Record]] = {name: [] for name in self.manifest["variants"]}
        for record in self.records:
            games[record.game.variant].append(record)
        self.arms = {name: self._arm(records) for name, records in games.items()}
        self._compare(games)
        self._rate()

    def rows(self) -> list[dict[str, Any]]:
        """One for each game, ready for `pandas.DataFrame`."""
        rows = []
        for game, outcome in self.records:
            row = {"id": game.id, "variant": game.variant, **game.setting._asdict()}
            for key, value in outcome.items():
                if not isinstance(value, dict):
                    row[key] = value
                elif key != "roles":
                    row |= {f"{key}_{name}": figure for name, figure in value.items()}
            rows.append(row)
        return rows

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "folder": str(self.folder),
            "engine": self.manifest["engine"],
            "planned": self.planned,
            "baseline": self.baseline,
            "variants": {name: _plain(asdict(arm)) for name, arm in self.arms.items()},
            "opponent_ratings": _plain(self.opponent_ratings),
            "games": self.rows(),
        }

    def _arm(self, records: list[Record]) -> Arm:
        by_opponent = {
            name: Tally.of([r for r in records if r.game.setting.opponent == name])
            for name in self.opponents
        }
        outcomes = [record.outcome for record in records if record.counts]
        names = dict.fromkeys(name for outcome in outcomes for name in outcome["beliefs"])
        beliefs = {
            name: fmean(o["beliefs"][name] for o in outcomes if name in o["beliefs"])
            for name in names
        }
        return Arm(Tally.of(records), by_opponent, beliefs, _figures(outcomes), _roles(outcomes))

    def _compare(self, games: dict[str, list[Record]]) -> None:
        """A seed's two starts are one trial, since they share a map."""
        base = {r.game.setting: _score(r) for r in games[self.baseline] if r.counts}
        trials: dict[str, list[list[float]]] = {}
        for name, records in games.items():
            blocks: defaultdict[Setting, list[float]] = defaultdict(list)
            for record in records:
                setting = record.game.setting
                if record.counts and setting in base:
                    blocks[setting._replace(swapped=False)].append(_score(record) - base[setting])
            if blocks and name != self.baseline:
                trials[name] = list(blocks.values())
        means = {name: [fmean(block) for block in blocks] for name, blocks in trials.items()}
        for name, p in holm({name: sign_flip_p(each) for name, each in means.items()}).items():
            pairs, difference = sum(map(len, trials[name])), paired_difference(means[name])
            self.arms[name].comparison = Comparison(pairs, difference, p, p < ALPHA)

    def _rate(self) -> None:
        counted = [record for record in self.records if record.counts]
        if not any(record.game.variant == self.baseline for record in counted):
            return
        ours = {name: at for at, name in enumerate(dict.fromkeys(r.game.variant for r in counted))}
        met = dict.fromkeys(record.game.setting.opponent for record in counted)
        theirs = {name: at for at, name in enumerate(met, len(ours))}
        games = [
            (ours[r.game.variant], theirs[r.game.setting.opponent], _score(r)) for r in counted
        ]
        rated = ratings(games, len(ours) + len(theirs), ours[self.baseline])
        for name, at in ours.items():
            self.arms[name].rating = rated[at]
        self.opponent_ratings = {name: rated[at] for name, at in theirs.items()}


def _score(record: Record) -> float:
    return SCORES[record.outcome["result"]]


def _figures(outcomes: list[dict[str, Any]]) -> dict[str, float]:
    def total(figure: Callable[[dict[str, Any]], float]) -> float:
        return sum(map(figure, outcomes))

    if not outcomes:
        return {}
    frames = total(lambda o: o["frames"] + 1)
    agent_minutes = total(lambda o: sum(r["agent_frames"] for r in o["roles"].values())) / MINUTE
    material = [o["material"] for o in outcomes if o["material"] is not None]
    ratios = {
        "minutes": (frames / MINUTE, len(outcomes)),
        "material": (sum(material), len(material)),
        "report_latency": (total(lambda o: o["report_frames"]), total(lambda o: o["reports"])),
        "messages": (total(lambda o: o["messages"]), agent_minutes),
        "cpu_ms": (total(lambda o: sum(r["cpu_ms"] for r in o["roles"].values())), agent_minutes),
        "frame_mean": (total(lambda o: o["frame_cpu_ms"]["mean"] * (o["frames"] + 1)), frames),
    }
    return {name: part / whole for name, (part, whole) in ratios.items() if whole} | {
        "frame_p99": max(o["frame_cpu_ms"]["p99"] for o in outcomes),
        "frame_max": max(o["frame_cpu_ms"]["max"] for o in outcomes),
        "agent_errors": total(lambda o: o["agent_errors"]),
    }


def _roles(outcomes: Iterable[dict[str, Any]]) -> dict[str, dict[str, float]]:
    totals: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for outcome in outcomes:
        for role, figures in outcome["roles"].items():
            totals[role].update(figures)
    return {
        role: {
            name: MINUTE * total[name] / total["agent_frames"] for name in ("cpu_ms", "messages")
        }
        for role, total in totals.items()
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Interval):
        return value._asdict()
    return {k: _plain(v) for k, v in value.items()} if isinstance(value, dict) else value
