"""Tables for a terminal."""

import sys
from collections.abc import Sequence

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from loose_ends.reports.text import printable

_PIPED_WIDTH = 10_000  # so that nothing is wrapped, and grep finds it


def table(heading: Sequence[str], rows: Sequence[Sequence[str | int]]) -> str:
    first_row = rows[0] if rows else heading
    columns = (
        Column(name, justify="right" if isinstance(cell, int) else "left", overflow="fold")
        for name, cell in zip(heading, first_row, strict=True)
    )
    grid = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        grid.add_row(*(Text(f"{cell:,}" if isinstance(cell, int) else printable(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _PIPED_WIDTH)
    with console.capture() as captured:
        console.print(grid)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())
