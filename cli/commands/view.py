"""`broodmind view`."""

from pathlib import Path
from typing import Annotated

import typer

from ..folders import data_folder
from ..output import JsonFlag, print_json
from ..trace_options import OtherSide, TraceName, open_trace


def command(
    name: TraceName,
    out: Annotated[
        Path | None, typer.Option(help="Write the page to this new file, and do not open it.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Let --out replace a file.")
    ] = False,
    other_side: OtherSide = False,
    as_json: JsonFlag = False,
) -> None:
    """Open a trace in the viewer, a page that works offline and can be sent to a friend."""
    import webbrowser

    from ...game.errors import InputError

    trace = open_trace(name, other_side)
    if out and out.exists() and out.samefile(trace.path):
        raise InputError(f"{out}: that is the trace itself; choose another name")
    if out:
        path = trace.view().save(out, overwrite=overwrite)
    else:
        # These pages are ours, and can be made again from their traces.
        (folder := data_folder() / "pages").mkdir(parents=True, exist_ok=True)
        path = trace.view().save(folder / f"{trace.path.stem}.html", overwrite=True)
        webbrowser.open(path.resolve().as_uri())
    if as_json:
        print_json({"page": str(path), "bytes": path.stat().st_size})
    else:
        print(path)
