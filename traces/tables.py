"""A trace as pandas DataFrames."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from .kinds import NAMES
from .notes import Places
from .schema import KINDS, STATUSES, Detail
from .stored import column_names
from .true_figures import true_figure

if TYPE_CHECKING:
    from .trace import Trace


def notes(trace: Trace, places: Places) -> pd.DataFrame:
    journal = trace.journal
    words = np.array(journal.words, object)
    effects, causes = journal.links
    ids = journal.id[causes].tolist()
    spans = zip(*(effects.searchsorted(places + step).tolist() for step in (0, 1)), strict=True)
    columns: dict[str, Any] = {"id": journal.id[places], "frame": journal.frame[places]}
    columns["kind"] = np.array(list(map(str, KINDS)), object)[journal.kind[places]]
    for name in ("agent", "subject", "claim", "rule"):
        columns[name] = words[getattr(journal, name)[places]]
    columns["because"] = [tuple(ids[start:end]) for start, end in spans]
    return pd.DataFrame(columns | {"unit": journal.unit[places]})


def beliefs(trace: Trace, places: Places) -> pd.DataFrame:
    details = rows(trace, "notes")[["id", *Detail._fields]]
    return notes(trace, places).merge(details.astype({"id": "int32"}), "left", "id")


def rows(trace: Trace, table: str) -> pd.DataFrame:
    return records(trace.rows(table), column_names(table))


def records(found: list[Any], columns: Any) -> pd.DataFrame:
    return pd.DataFrame(found, columns=pd.Index(columns))


def units(trace: Trace, block: str) -> pd.DataFrame:
    columns: dict[str, Any] = dict(trace.table(block))
    columns["type"] = NAMES[columns["type"]]
    if "status" in columns:
        columns["status"] = np.array(STATUSES, object)[columns["status"]]
    else:
        columns["completed"] = columns["completed"] > 0
    return pd.DataFrame(columns)


def estimates(trace: Trace) -> pd.DataFrame:
    table = rows(trace, "estimates").astype({"low": float, "high": float}).assign(truth=np.nan)
    for name in trace.estimate_series:
        if (true := true_figure(trace, name)) is not None:
            mine, frames = table["name"] == name, trace.table("true_economy")["frame"]
            table.loc[mine, "truth"] = true[
                (frames.searchsorted(table["frame"][mine], "right") - 1).clip(0)
            ]
    return table


def frame_ms(trace: Trace) -> pd.Series:
    return pd.Series(trace.table("times")["microseconds"] / 1000, name="ms").rename_axis("frame")
