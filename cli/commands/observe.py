"""`broodmind observe`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..output import JsonFlag


def command(
    recording: Path,
    hierarchy: Annotated[str, Option(help="A shipped name or a file.")] = "default",
    beliefs: Annotated[
        Path | None, Option(help="Write the beliefs each second, as JSON lines.")
    ] = None,
    trace: Annotated[Path | None, Option(help="A new file for a trace.")] = None,
    json: JsonFlag = False,
) -> None:
    """Run the whole bot over a recorded view."""
    from contextlib import ExitStack

    from ...agents.hierarchy_files import load_hierarchy
    from ...engines.recording import RecordingEngine
    from ...lab.belief_files import BeliefFile
    from ...lab.match import Match, Seat
    from ..games import refuse_to_overwrite, report, run_with_progress

    refuse_to_overwrite(trace)
    seats = [Seat(load_hierarchy(hierarchy))]
    header = {"engine": "recording"}
    with ExitStack() as stack:
        engine = stack.enter_context(RecordingEngine(recording))
        lines = stack.enter_context(BeliefFile(beliefs)) if beliefs else None
        match = Match(engine, seats, frames=engine.length, trace=trace, header=header, score=True)
        stack.enter_context(match)
        if lines:
            match.after_each_frame.append(lambda: lines.follow(match.player))
        result = run_with_progress(match, "Observing", engine.length)
    report(match, result, json, {"trace": trace, "beliefs": beliefs})
