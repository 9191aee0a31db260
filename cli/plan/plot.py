"""An opening's timeline as a picture."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from ...game.clock import SECOND, clock
from ...game.errors import InputError
from ...game.items import Item
from ...planning.judging.threats import is_army
from ...planning.openings import Opening, simulate

_MINERALS, _GAS, _ARMY, _BUILDING, _RESEARCH = "#2b7bba", "#2e9e5b", "#d1495b", "#8d7b68", "#8a5fbf"


def _colour(bought: Item) -> str:
    if not bought.unit:
        return _RESEARCH
    return _ARMY if is_army(bought.unit) else _MINERALS if bought.unit.is_worker else _BUILDING


def plot_timeline(opening: Opening, path: Path) -> None:
    entries = simulate(opening).entries
    rows = list(dict.fromkeys(entry.item for entry in entries))
    figure = Figure(figsize=(10, 4 + 0.3 * len(rows)), layout="constrained")
    bars, bank, supply = figure.subplots(
        3, sharex=True, height_ratios=(0.3 * len(rows) + 0.5, 1.8, 1.4)
    )
    figure.suptitle(f"{opening.name} ({opening.race})", parse_math=False)
    for entry in entries:
        span, row = (entry.finish - entry.start) / SECOND, rows.index(entry.item)
        bars.barh(
            row, span, 0.7, entry.start / SECOND, color=_colour(entry.item), alpha=0.75, ec="w"
        )
    bars.set_yticks(range(len(rows)), [str(each) for each in rows])
    bars.invert_yaxis()

    seconds = [0, *(entry.start / SECOND for entry in entries for _ in range(2))]
    minerals = [50, *(n for e in entries for n in (e.minerals + e.item.minerals, e.minerals))]
    gas = [0, *(n for e in entries for n in (e.gas + e.item.gas, e.gas))]
    bank.plot(seconds, minerals, color=_MINERALS, label="minerals")
    bank.plot(seconds, gas, color=_GAS, label="gas")
    bank.set_ylabel("in the bank")
    bank.legend(loc="upper left", frameon=False)
    supply.step(seconds[1::2], [entry.supply for entry in entries], color="#444", where="pre")
    supply.set_ylabel("supply used")
    supply.set_xlabel("game time")
    supply.set_xlim(left=0)
    supply.xaxis.set_major_locator(MaxNLocator(12, steps=[1.5, 3, 6]))
    supply.xaxis.set_major_formatter(FuncFormatter(lambda at, _: clock(int(at * SECOND))))
    for axes in (bars, bank, supply):
        axes.grid(axis="x", alpha=0.3)
    try:
        figure.savefig(path, dpi=110, format="png")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
