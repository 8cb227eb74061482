"""`loose-ends ledger`."""

from typing import Any

import click

from loose_ends.cli.options import choice_option


@click.command()
@click.option("--repo", metavar="OWNER[/NAME]", help="Only this owner or repository.")
@click.option("--all", "settled_too", is_flag=True, help="Also what was waived, confirmed or fixed later.")
@click.option("--late", is_flag=True, help="Only what is past its date.")
@click.option("--severity", type=click.Choice(["high", "medium", "low"]), help="Only this severity.")
@click.option("--rule", metavar="ID", help="Only this rule's findings.")
@click.option("--owner", metavar="LOGIN", help="Only what this person owes.")
@click.option("--older-than", type=click.IntRange(0, 9999), default=0, metavar="DAYS", help="Only what is this old.")
@click.option("--search", metavar="WORDS", help="Only findings with all these words, or words that start so.")
@click.option("--limit", type=click.IntRange(1, 10**6), metavar="N", help="At most this many findings.")
@click.option("--page", type=click.IntRange(1, 10**6), default=1, metavar="N", help="Which page of --limit findings.")
@choice_option("--format", "text", "json", "csv", help="A table, JSON or CSV.")
def ledger(repo: str | None, settled_too: bool, limit: int | None, page: int, format: str, **only: Any) -> None:
    """List what is still owed: findings that were deferred, or merged while open, with every decision on them.

    It reads the service's database, which LOOSE_ENDS_DATABASE_URL names.
    """
    from loose_ends.service import ledger_listing as listing
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.ledger import Filters

    if page > 1 and limit is None:
        raise click.BadParameter("Give --limit too, as the size of a page.", param_hint="--page")
    filters = Filters(**{name: value for name, value in only.items() if value})
    with existing_database().reading() as session:
        repositories = listing.repositories_named(session, repo)
        if repo and not repositories:
            click.echo(f"The service has no record of {repo}.", err=True)
        items = listing.ledger_items(session, repositories, filters, settled_too=settled_too, limit=limit, page=page)
    if not items and format == "text" and (filters != Filters() or page > 1):
        click.echo("Nothing is late." if (filters, page) == (Filters(late=True), 1) else "Nothing matches.")
        return
    render = {"text": listing.as_table, "json": listing.as_json, "csv": listing.as_csv}[format]
    click.echo(render(items))
