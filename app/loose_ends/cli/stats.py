"""`loose-ends stats`."""

from datetime import UTC, datetime, time, timedelta
from enum import StrEnum
from typing import Annotated

import typer

app = typer.Typer()


class Format(StrEnum):
    text = "text"
    json = "json"


@app.command()
def stats(
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day, in UTC. Default: 30 days ago."),
    ] = None,
    format: Annotated[Format, typer.Option(help="Tables or JSON.")] = Format.text,
) -> None:
    """Show what was found, fixed, deferred and waived, by rule and by repository, and the tokens spent.

    It reads the service's database, which LOOSE_ENDS_DATABASE_URL names.
    """
    from loose_ends.service.stats import as_json, as_table, stats_since
    from loose_ends.service.store.database import existing_database

    day = since or datetime.now(UTC) - timedelta(days=30)
    with existing_database().reading() as session:
        figures = stats_since(session, datetime.combine(day, time.min, UTC))
    typer.echo(as_json(figures) if format is Format.json else as_table(figures))
