"""One player's trace, packed for the page. assets/data.js unpacks it."""

from __future__ import annotations

import json
import zlib
from typing import TYPE_CHECKING, Any

import numpy as np

from ...game.types import UNIT_TYPES
from ..journal import FIRED, STORE, Kind
from ..minds import held_until
from ..notes import FOREVER
from ..packing import planes_of
from ..schema import BELIEF_PERIOD, KINDS, POSITION_PERIOD, STATUSES, Layout
from ..stored import Table
from ..summary import battles
from ..true_figures import true_figure
from ..why import WORDING

if TYPE_CHECKING:
    from ..trace import Trace

_PLAIN = ("kind", "agent", "subject", "claim", "rule", "causes", "distance", "lasts")


def bundle(trace: Trace) -> bytes:
    """Deflated: the length of a JSON document, the document, and the tables that it lists."""
    tables = _note_tables(trace) | {name: trace.table(name) for name in ("tiles", "terrain")}
    for name in ("own", "seen", "believed", "truth"):
        table = trace.table(name)
        by_unit = table["unit"].argsort(kind="stable")
        tables[name] = {column: values[by_unit] for column, values in table.items()}
    parts, listed = [], {}
    for name, table in tables.items():
        columns = np.array(list(table.values()), np.int32)
        parts.append(planes_of(columns, Layout(tuple(table), _PLAIN)))
        listed[name] = {"columns": list(table), "rows": columns.shape[1]}
    document = _facts(trace) | {"tables": listed, "plain": _PLAIN}
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    return zlib.compress(b"".join([len(text).to_bytes(4, "little"), text, *parts]), 4)


def _note_tables(trace: Trace) -> dict[str, Table]:
    notes = trace.journal
    effects, causes = notes.links
    lasts = np.zeros(len(notes), np.int32)
    lasting = np.union1d(notes.where(Kind.BIRTH, Kind.DEATH, Kind.GOAL), notes.shared())
    for place, end in held_until(notes, lasting).items():
        lasts[place] = -1 if end == FOREVER else end - notes.frame[place]
    names = "id", "frame", "kind", "agent", "subject", "claim", "rule", "unit"
    table = {name: getattr(notes, name) for name in names}
    table |= {"causes": np.bincount(effects, minlength=len(notes)), "lasts": lasts}
    return {"notes": table, "causes": {"distance": (effects - causes).astype(np.int32)}}


def _facts(trace: Trace) -> dict[str, Any]:
    header = {
        k: v if isinstance(v, int) else str(v) for k, v in trace.header.items() if v is not None
    }
    rows = trace.rows("notes")
    return {
        "header": header,
        "words": trace.journal.words,
        "wording": WORDING,
        "kinds": KINDS,
        "statuses": STATUSES,
        "store": STORE,
        "fired": FIRED,
        "periods": {"positions": POSITION_PERIOD, "beliefs": BELIEF_PERIOD},
        "types": [(str(k), k.left + k.right, k.up + k.down, k.is_building) for k in UNIT_TYPES],
        "programs": {role: list(rules) for role, rules in trace.roles.programs.items()},
        "channels": trace.roles.channels,
        "landmarks": trace.rows("landmarks"),
        "events": _events(trace),
        "inferred": [row[0] for row in rows if row[10] in ("inferred", "suspected")],
        "dead": [row[0] for row in rows if row[10] == "dead"],
        "battles": [(each.frame, each.end) for each in battles(trace)],
        "economy": _finite(np.array(trace.rows("economy"), float).reshape(-1, 6).T),
        "trueFrames": trace.table("true_economy")["frame"].tolist(),
        "estimates": {
            name: {"believed": _finite(series), "truth": _finite(true_figure(trace, name))}
            for name, series in trace.estimate_series.items()
        },
    }


def _events(trace: Trace) -> list[int]:
    """The ids of the notes that the timeline shows unasked: all but units coming and going."""
    notes = trace.journal
    ids = [note.id for note in notes.shared_entries if not note.subject.startswith("#")]
    return sorted(ids + notes.id[notes.where(Kind.DECISION, Kind.ERROR)].tolist())


def _finite(values: np.ndarray | None) -> Any:
    if values is None:
        return None
    return np.where(np.isfinite(values), values.round(2), np.array(None)).tolist()
