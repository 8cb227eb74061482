"""`loose-ends token`."""

import re
from typing import Annotated

import typer

app = typer.Typer(help="Manage the tokens that may upload logs. Run it with the service's environment.")


@app.command()
def create(
    repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")],
    label: Annotated[str, typer.Option(help="Who or what it is for.")] = "",
) -> None:
    """Print a new token for one repository. Only its hash is stored, so it cannot be shown again."""
    from loose_ends.service.context import load_service
    from loose_ends.service.installations import installed_repository
    from loose_ends.service.store.tokens import create_token

    if not re.fullmatch(r"[\w-]+/[\w.-]+", repository):
        raise typer.BadParameter("Name the repository with its owner, as in acme/shop.")
    service = load_service(create=False)
    row = installed_repository(service, repository)
    with service.database.writing.begin() as session:
        token_id, token = create_token(session, row.id, label)
    typer.echo(f"Token {token_id} can upload logs to {row.repo.full_name}. Set it as LOOSE_ENDS_TOKEN.", err=True)
    typer.echo(token)


@app.command("list")
def list_tokens() -> None:
    """List the tokens, without their secrets."""
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.tokens import all_tokens
    from loose_ends.service.tabulating import table

    with existing_database().reading() as session:
        tokens = all_tokens(session)
    rows = [
        (str(it.id), it.repository.repo.full_name, str(it.created_at)[:10], str(it.used_at or "never")[:10], it.label)
        for it in tokens
    ]
    typer.echo(table(("Id", "Repository", "Created", "Last used", "Label"), rows) if rows else "There are no tokens.")


@app.command()
def revoke(token_id: Annotated[int, typer.Argument(metavar="ID", min=1, max=2**63 - 1)]) -> None:
    """Stop a token from working, at once. The logs that it uploaded stay."""
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.tokens import revoke_token

    with existing_database().writing.begin() as session:
        revoke_token(session, token_id)
    typer.echo(f"Token {token_id} is revoked.", err=True)
