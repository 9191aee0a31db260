"""A report as files: a page that stands alone, its figure, and the games as CSV."""

import csv
import warnings
from base64 import b64encode
from html import escape
from io import BytesIO, StringIO
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from . import wording
from .report import Report
from .results import Results
from .statistics import Interval

PAGE, FIGURE, CSV = "report.html", "figure.png", "games.csv"

_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse } img { max-width: 100% } summary { cursor: pointer }
th, td { padding: .2rem .9rem .2rem 0; text-align: left; border-bottom: 1px solid #ddd }
pre { background: #fdf0ee; padding: .7rem; overflow-x: auto } small { color: #555 }
"""


def write_report_files(report: Report, results: Results) -> None:
    picture = _figure(report)
    results.write(CSV, _csv(report.rows()).encode("utf-8-sig", "replace"))
    results.write(FIGURE, picture)
    results.write(PAGE, _page(report, picture).encode("utf-8", "replace"))


def _csv(rows: list[dict[str, Any]]) -> str:
    def as_text(value: Any) -> Any:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    text = StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows({key: as_text(value) for key, value in row.items()} for row in rows)
    return text.getvalue()


def _page(report: Report, picture: bytes) -> str:
    title = escape(wording.heading(report))
    games = wording.Section(
        "Every game",
        ["Game", "Result", "Frames", "Mean ms", "p99 ms", "Its trace"],
        [
            [
                str(game),
                outcome.get("result") or outcome["status"],
                str(outcome.get("frames", "")),
                *(str(outcome.get("frame_cpu_ms", {}).get(key, "")) for key in ("mean", "p99")),
                wording.replay_command(report, game.id),
            ]
            for game, outcome in report.records
        ],
    )
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
        f"<p>{escape(report.manifest['description'])}</p>",
        *(f"<p><strong>{escape(line)}</strong></p>" for line in wording.verdicts(report)),
        *(f"<pre>{escape(text)}</pre>" for text in wording.failures(report)),
        f'<img alt="Plots" src="data:image/png;base64,{b64encode(picture).decode()}">',
        *(f"<h2>{escape(s.title)}</h2>{_table(s)}" for s in wording.sections(report)),
        *(
            f"<p><details><summary>{s.title}</summary>{_table(s)}</details>"
            for s in (wording.role_section(report), games)
        ),
    ]
    return "\n".join(parts)


def _table(section: wording.Section) -> str:
    def row(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = "\n".join([row("th", section.headers), *(row("td", cells) for cells in section.rows)])
    return f"<table>{rows}</table><small>{escape(section.note)}</small>"


def _figure(report: Report) -> bytes:
    arms = list(report.arms.values())
    figure = Figure((12, 1.3 + 0.36 * len(arms)), dpi=100)
    figure.set_layout_engine("constrained")
    rates, differences, beliefs, cpu = figure.subplots(1, 4, sharey=True)
    rates.set_yticks(range(len(arms)), [name[:40] for name in report.arms], parse_math=False)
    rates.set_ylim(len(arms) - 0.5, -0.5)
    _intervals(rates, [arm.tally.win_rate for arm in arms], "Win rate", 0)
    title = f"Score over {report.baseline[:20]}"
    _intervals(differences, [a.comparison and a.comparison.difference for a in arms], title, -1)
    differences.axvline(0, color="grey", linewidth=1)
    for holder, label, shift in (("store", "the store", -0.18), ("pooled", "the units", 0.18)):
        located = [arm.beliefs.get(f"{holder}_located", 0) for arm in arms]
        beliefs.barh([at + shift for at in range(len(arms))], located, 0.36, label=label)
    beliefs.set(title="Enemy units located by", xlim=(0, 1))
    beliefs.xaxis.set_major_formatter(PercentFormatter(1))
    beliefs.legend(frameon=False, fontsize="small", loc="lower right")
    cpu.barh(range(len(arms)), [arm.figures.get("frame_mean", 0) for arm in arms], 0.5)
    cpu.set(title="CPU a frame (ms)", xlim=(0, None))
    picture = BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure.savefig(picture, format="png")
    return picture.getvalue()


def _intervals(axes: Axes, intervals: list[Interval | None], title: str, lowest: int) -> None:
    for at, interval in enumerate(intervals):
        if interval:
            axes.plot([interval.low, interval.high], [at, at], color="C0", linewidth=2)
            axes.plot(interval.value, at, "o", color="C0")
    axes.set_title(title, parse_math=False)
    axes.set_xlim(lowest - 0.04, 1.04)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
