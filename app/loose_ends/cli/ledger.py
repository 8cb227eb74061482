"""`loose-ends ledger`."""

from enum import StrEnum
from typing import Annotated

import typer

app = typer.Typer()


class Format(StrEnum):
    text = "text"
    json = "json"
    csv = "csv"


@app.command()
def ledger(
    repo: Annotated[str | None, typer.Option(metavar="OWNER[/NAME]", help="Only this owner or repository.")] = None,
    settled_too: Annotated[bool, typer.Option("--all", help="Also what was waived, confirmed or fixed later.")] = False,
    format: Annotated[Format, typer.Option(help="A table, JSON or CSV.")] = Format.text,
) -> None:
    """List what is still owed: findings that were deferred, or merged while open, with every decision on them.

    It reads the service's database, which LOOSE_ENDS_DATABASE_URL names.
    """
    from loose_ends.service import ledger_listing as listing
    from loose_ends.service.store.database import existing_database

    with existing_database().reading() as session:
        items = listing.ledger_items(session, repo, settled_too=settled_too)
    render = {Format.text: listing.as_table, Format.json: listing.as_json, Format.csv: listing.as_csv}[format]
    typer.echo(render(items))
