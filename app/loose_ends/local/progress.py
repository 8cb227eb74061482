"""A line that shows, on a terminal, what the guard is doing while a review waits for it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from loose_ends.core.coverage import GuardUse
from loose_ends.core.money import dollars
from loose_ends.guard import Guard


@contextmanager
def showing_progress(guard: Guard | None) -> Iterator[Guard | None]:
    """The guard, reporting to a line on standard error. The line is wiped when the review ends."""
    if guard is None or not sys.stderr.isatty():
        yield guard
        return
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
    from rich.table import Column

    words = TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, ratio=1))
    console = Console(stderr=True)
    with Progress(
        SpinnerColumn("line"),
        TimeElapsedColumn(),
        words,
        console=console,
        expand=True,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_interactive,
    ) as line:
        task = line.add_task("Reading the change", total=None)
        yield replace(guard, progress=lambda use, awaited: line.update(task, description=_status(use, awaited)))


def _status(use: GuardUse, awaited: int) -> str:
    status = f"Asking {use.model}: {use.calls - awaited} of {use.calls} answered"
    if tokens := use.input_tokens + use.output_tokens:
        status += f", {tokens:,} tokens" + ("" if use.cost_usd is None else f", {dollars(use.cost_usd)}")
    return status
