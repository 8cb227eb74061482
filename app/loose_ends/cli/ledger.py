"""`loose-ends ledger`."""

import click

from loose_ends.cli.options import choice_option


@click.command()
@click.option("--repo", metavar="OWNER[/NAME]", help="Only this owner or repository.")
@click.option("--all", "settled_too", is_flag=True, help="Also what was waived, confirmed or fixed later.")
@click.option("--late", is_flag=True, help="Only what is past its date.")
@choice_option("--format", "text", "json", "csv", help="A table, JSON or CSV.")
def ledger(repo: str | None, settled_too: bool, late: bool, format: str) -> None:
    """List what is still owed: findings that were deferred, or merged while open, with every decision on them.

    It reads the service's database, which LOOSE_ENDS_DATABASE_URL names.
    """
    from loose_ends.service import ledger_listing as listing
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.entries import is_late

    with existing_database().reading() as session:
        if repo and not listing.repositories_named(session, repo):
            click.echo(f"The service has no record of {repo}.", err=True)
        items = listing.ledger_items(session, repo, settled_too=settled_too)
    items = [item for item in items if is_late(item.entry) or not late]
    if late and not items and format == "text":
        click.echo("Nothing is late.")
        return
    render = {"text": listing.as_table, "json": listing.as_json, "csv": listing.as_csv}[format]
    click.echo(render(items))
