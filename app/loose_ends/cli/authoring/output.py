"""Lines and tables for a terminal."""

import json
import re
from collections.abc import Sequence
from typing import Any

import click

from loose_ends.core.settings import Config

# Escape sequences in a pack or a commit's subject could rewrite what the terminal shows.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_WIDEST_COLUMN = 52


def say(text: str = "", **style: Any) -> None:
    click.secho(_CONTROL.sub(" ", text), **style)


def say_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def say_table(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    widths = [
        min(max(len(str(cell)) for cell in column), _WIDEST_COLUMN) for column in zip(heading, *rows, strict=True)
    ]
    numeric = [isinstance(cell, int) for cell in (rows[0] if rows else heading)]

    def line(cells: Sequence[object]) -> str:
        columns = zip(map(str, cells), widths, numeric, strict=True)
        return "  ".join(cell.rjust(width) if right else cell.ljust(width) for cell, width, right in columns).rstrip()

    say(line(heading), bold=True)
    for row in rows:
        say(line(row))


def say_notes(config: Config) -> None:
    for gap in config.gaps:
        say(f"Warning: {gap.message}", fg="yellow", err=True)
