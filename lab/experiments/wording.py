"""A report's tables and sentences, which the terminal and the page both show."""

import os
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping
from subprocess import list2cmdline
from typing import NamedTuple

from .report import Report, Tally
from .results import Record
from .statistics import Interval

MOST_FAILURES = 10


class Section(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""


def replay_command(report: Report, id: str) -> str:
    words = ["broodmind", "experiment", str(report.folder), "--replay", id]
    return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def heading(report: Report) -> str:
    done, engine = len(report.records), report.manifest["engine"]
    games = (
        f"{done} games" if done == report.planned else f"{done} of {report.planned} games so far"
    )
    return (
        f"{report.manifest['name']}: {games}, on {'OpenBW' if engine == 'openbw' else 'the arena'}"
    )


def verdicts(report: Report) -> Iterator[str]:
    for name, arm in report.arms.items():
        if name == report.baseline:
            continue
        if not (compared := arm.comparison):
            yield f"{name} has no pair of games with {report.baseline}, so nothing can be said."
            continue
        p = "p < 0.001" if compared.p < 0.001 else f"p = {compared.p:.3f}"
        evidence = f"{compared.pairs} pair{'s' * (compared.pairs != 1)}, {p}"
        if compared.significant:
            side = "better" if compared.difference.value > 0 else "worse"
            yield f"{name} does significantly {side} than {report.baseline} ({evidence})."
        else:
            yield (
                f"The difference between {name} and {report.baseline} is not significant"
                f" ({evidence}): chance could explain it."
            )


def failures(report: Report) -> Iterator[str]:
    """Games that failed in the same way are told of once."""
    kinds: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in report.failures:
        status, failure = record.outcome["status"], record.outcome["failure"]
        cause = failure.partition("\non frame")[0]
        kinds[status, record.game.setting.opponent if "opponent" in status else cause].append(
            record
        )
    for (status, _), records in list(kinds.items())[:MOST_FAILURES]:
        game, outcome = records[0]
        count = f"{len(records)} games" if records[1:] else "1 game"
        yield (
            f"{status.capitalize()} in {count}, counted neither as a win nor as a loss."
            f" First: {game}\n{outcome['failure']}\n{replay_command(report, game.id)}"
        )
    if len(kinds) > MOST_FAILURES:
        yield f"And {len(kinds) - MOST_FAILURES} other failures, in games.csv."


def sections(report: Report) -> list[Section]:
    arms = report.arms
    results = [
        [name, *_counts(arm.tally), _span(arm.tally.win_rate, ".0%")] for name, arm in arms.items()
    ]
    differences = [
        [
            name,
            _span(arm.comparison and arm.comparison.difference, "+.0%"),
            _span(arm.rating, "+.0f"),
        ]
        for name, arm in arms.items()
        if name != report.baseline
    ]
    differences += [
        [f"opponent {name}", "", _span(rating, "+.0f")]
        for name, rating in report.opponent_ratings.items()
    ]
    by_opponent = [
        [name, opponent, *_counts(tally)]
        for name, arm in arms.items()
        for opponent, tally in arm.by_opponent.items()
        if report.opponents[1:]
    ]
    beliefs = {name: arm.beliefs for name, arm in arms.items() if arm.beliefs}
    figures = {name: arm.figures for name, arm in arms.items() if arm.figures}
    tally = ["Won", "Drawn", "Lost", "Not counted"]
    found = [
        Section("Results", ["Variant", *tally, "Win rate"], results, "Intervals are at 95%."),
        Section("By opponent", ["Variant", "Opponent", *tally], by_opponent),
        Section(
            f"Compared with {report.baseline}",
            ["", "Paired difference in score", "Rating (Elo)"],
            differences,
            "A win scores 100% and a draw 50%.",
        ),
        _table("Belief accuracy", beliefs, _BELIEFS, _BELIEFS_NOTE),
        _table("Games and mail", figures, _GAMES, "Messages are for one agent and game minute."),
        _table("Milliseconds of CPU", figures, _CPU, "The p99 and max are the worst game's."),
    ]
    return [section for section in found if section.rows]


def role_section(report: Report) -> Section:
    rows = [
        [name, role, f"{figures['cpu_ms']:.2f}", f"{figures['messages']:.1f}"]
        for name, arm in report.arms.items()
        for role, figures in sorted(arm.roles.items(), key=lambda role: -role[1]["cpu_ms"])
    ]
    headers = ["Variant", "Role", "CPU (ms)", "Messages"]
    return Section("By role", headers, rows, "For one agent and one game minute.")


_BELIEFS = {
    "Store located": ("store_located", ".0%"),
    "Store right": ("store_right", ".0%"),
    "Tech known": ("certain_recall", ".0%"),
    "Count error": ("count_error", ".0%"),
    "Units located": ("pooled_located", ".0%"),
    "Units right": ("pooled_right", ".0%"),
    "One unit": ("unit_located", ".1%"),
}
_BELIEFS_NOTE = (
    "Located: the share of the enemy's units that are believed to be about where they are."
    " Right: the share of believed places that are. Units: their own memories, pooled."
)
_GAMES = {
    "Minutes": ("minutes", ".1f"),
    "Material at end": ("material", ".0%"),
    "Report latency (frames)": ("report_latency", ".1f"),
    "Messages": ("messages", ".1f"),
    "Agent errors": ("agent_errors", ".0f"),
}
_CPU = {
    "An agent a game minute": ("cpu_ms", ".1f"),
    "Frame mean": ("frame_mean", ".2f"),
    "Frame p99": ("frame_p99", ".2f"),
    "Frame max": ("frame_max", ".1f"),
}


def _table(
    title: str,
    figures: Mapping[str, Mapping[str, float]],
    columns: dict[str, tuple[str, str]],
    note: str,
) -> Section:
    rows = [
        [name, *(format(its[key], form) if key in its else "-" for key, form in columns.values())]
        for name, its in figures.items()
    ]
    return Section(title, ["Variant", *columns], rows, note)


def _counts(tally: Tally) -> list[str]:
    return [str(n) for n in (tally.wins, tally.draws, tally.losses, tally.not_counted)]


def _span(interval: Interval | None, form: str) -> str:
    if interval is None:
        return "-"
    return f"{interval.value:{form}} ({interval.low:{form}} to {interval.high:{form}})"
