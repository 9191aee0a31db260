"""What every command prints with. Names from maps, players and files are never read as markup."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def print_json(document: Any) -> None:
    print(json.dumps(document, indent=1, allow_nan=False))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]], title: str = "") -> None:
    from rich.console import Console
    from rich.table import Table

    table = Table(*headers, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    console = Console(markup=False, emoji=False, highlight=False)
    if title:
        console.print(f"\n{title}")
    console.print(table)


@contextmanager
def progress(what: str, total: int | None = None) -> Iterator[Callable[[int, str], None]]:
    """Shows progress on standard error, and yields a function of (steps done, status)."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True, markup=False)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=total)
        logged_at = bar.get_time()

        def update(done: int, status: str) -> None:
            nonlocal logged_at
            bar.update(task, completed=done, description=f"{what} {status}")
            if not console.is_terminal and bar.get_time() - logged_at > 5:
                logged_at = bar.get_time()
                console.print(f"{what} {status}")

        yield update
