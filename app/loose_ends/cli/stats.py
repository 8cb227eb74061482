"""`loose-ends stats`."""

from datetime import UTC, datetime, time, timedelta

import click

from loose_ends.cli.options import choice_option


@click.command()
@click.option(
    "--since",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The first day, in UTC. Default: 30 days ago.",
)
@choice_option("--format", "text", "json", help="Tables or JSON.")
def stats(since: datetime | None, format: str) -> None:
    """Show what was found, fixed, deferred and waived, by rule and by repository, and what the guard cost.

    It reads the service's database, which LOOSE_ENDS_DATABASE_URL names.
    """
    from loose_ends.service.stats import as_json, as_table, stats_since
    from loose_ends.service.store.database import existing_database

    day = since or datetime.now(UTC) - timedelta(days=30)
    with existing_database().reading() as session:
        figures = stats_since(session, datetime.combine(day, time.min, UTC))
    click.echo(as_json(figures) if format == "json" else as_table(figures))
