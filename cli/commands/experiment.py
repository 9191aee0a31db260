"""`broodmind experiment`."""

import sys
from contextlib import ExitStack
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..output import JsonFlag, print_json, print_table, progress
from ..trace_options import printable

if TYPE_CHECKING:
    from ...lab.experiments.report import Report
    from ...lab.experiments.running import Progress

INTERRUPTED = 130


def command(
    file: Annotated[
        str,
        Argument(help="An experiment file, a shipped study, or a results folder to report on."),
    ],
    workers: Annotated[
        int | None, Option(min=1, max=4096, help="Games at once. The default is every core.")
    ] = None,
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    out: Annotated[
        Path | None, Option(help="The results folder. The default is NAME-results.")
    ] = None,
    retry: Annotated[bool, Option("--retry", help="Play the failed games again.")] = False,
    check: Annotated[bool, Option("--check", help="Only check it, and count its games.")] = False,
    replay: Annotated[
        str | None, Option(metavar="GAME", help="Get the trace of one game, by its id.")
    ] = None,
    trace: Annotated[Path | None, Option(help="A new file for that trace.")] = None,
    json: JsonFlag = False,
) -> None:
    """Compare hierarchies over many games. Run it again to resume."""
    from ...game.errors import InputError
    from ...lab.experiments import report_results, run_experiment
    from ...lab.experiments.results import MANIFEST
    from ...lab.experiments.running import results_folder

    if trace and not replay:
        raise InputError("--trace goes with --replay")
    if check:
        return _check(file, json)
    own_folder = results_folder(file)
    if replay:
        return _replay(out or own_folder, replay, trace, json)
    if own_folder == Path(file):
        if retry or out:
            raise InputError(f"{file}: is a results folder; name its experiment file to play")
        return _show(report_results(own_folder), json)
    try:
        with ExitStack() as stack:
            report = run_experiment(
                file,
                out=out,
                workers=workers,
                scheduler=scheduler,
                retry=retry,
                progress=_Bar(stack),
            )
    except KeyboardInterrupt:
        print("Stopped. The same command resumes it.", file=sys.stderr)
        if ((out or own_folder) / MANIFEST).exists():
            print(f"For a report so far: broodmind experiment {out or own_folder}", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    _show(report, json)


class _Bar:
    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._update = stack, None
        self._started, self._done_before = 0.0, 0

    def __call__(self, now: "Progress") -> None:
        if not self._update:
            self._update = self._stack.enter_context(progress("Games:", now.total))
            self._started, self._done_before = monotonic(), now.done
        words = [f"{now.done} of {now.total}"]
        if now.failed:
            words.append(f"{now.failed} failed")
        if not now.workers:
            words.append("waiting for workers")
        elif fresh := now.done - self._done_before:
            left = (monotonic() - self._started) / fresh * (now.total - now.done)
            words.append(f"about {left:.0f} s left" if left < 90 else f"{left / 60:.0f} min left")
        self._update(now.done, ", ".join(words))


def _check(file: str, as_json: bool) -> None:
    from ...lab.experiments.design import Design
    from ...lab.experiments.files import find_experiment

    design = Design(find_experiment(file))
    settings = [game.setting for game in design.games if game.variant == design.baseline]
    if as_json:
        found = {"engine": design.engine, "variants": design.variants, "baseline": design.baseline}
        print_json(found | {"settings": [setting._asdict() for setting in settings]})
    else:
        variants = printable("; ".join(design.variants))
        print(f"{len(design.games)} games: {len(settings)} for each of {variants}")


def _replay(folder: Path, id: str, trace: Path | None, as_json: bool) -> None:
    from ...lab.experiments import replay_game

    with progress("Replaying"):
        (game, outcome), trace, same = replay_game(folder, id, trace)
    if as_json:
        print_json({"game": game.id, "trace": str(trace), "same": same})
        return
    print(printable(f"{game}: {outcome.get('result') or outcome['status']}\nTrace: {trace}"))
    if not same:
        print(
            "It went differently this time: Broodmind has changed, or an agent is not repeatable."
        )


def _show(report: "Report", as_json: bool) -> None:
    from ...lab.experiments import wording
    from ...lab.experiments.report_files import CSV, PAGE

    if as_json:
        print_json(report.to_json())
    else:
        print(printable(f"{wording.heading(report)}\n{report.manifest['description']}".strip()))
        for title, headers, rows, note in wording.sections(report):
            print_table(headers, [[*map(printable, row)] for row in rows], printable(title))
            print(note, end="\n" * bool(note))
        print("", *map(printable, wording.verdicts(report)), sep="\n")
        print(f"\nReport: {report.folder / PAGE}\nGames and their ids: {report.folder / CSV}")
        if report.records:
            print(f"A game's trace: {wording.replay_command(report, report.records[0].game.id)}")
    for failure in wording.failures(report):
        print(f"\n{printable(failure)}", file=sys.stderr)
    if any(record.outcome["status"] != "opponent fault" for record in report.failures):
        raise Exit(1)
