"""`loose-ends token`."""

import re

import click

from loose_ends.cli.options import OrderedGroup


@click.group(cls=OrderedGroup, no_args_is_help=True)
def token() -> None:
    """Manage the tokens that may upload logs. Run it with the service's environment."""


@token.command()
@click.argument("repository", metavar="OWNER/NAME")
@click.option("--label", default="", show_default=False, metavar="TEXT", help="Who or what it is for.")
def create(repository: str, label: str) -> None:
    """Print a new token for one repository. Only its hash is stored, so it cannot be shown again."""
    from loose_ends.service.context import load_service
    from loose_ends.service.installations import installed_repository
    from loose_ends.service.store.tokens import create_token

    if not re.fullmatch(r"[\w-]+/[\w.-]+", repository):
        raise click.BadParameter("Name the repository with its owner, as in acme/shop.", param_hint="OWNER/NAME")
    service = load_service(create=False)
    row = installed_repository(service, repository)
    with service.database.writing.begin() as session:
        token_id, secret = create_token(session, row.id, label)
    click.echo(f"Token {token_id} can upload logs to {row.repo.full_name}. Set it as LOOSE_ENDS_TOKEN.", err=True)
    click.echo(secret)


@token.command("list")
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
    click.echo(table(("Id", "Repository", "Created", "Last used", "Label"), rows) if rows else "There are no tokens.")


@token.command()
@click.argument("token_id", type=click.IntRange(1, 2**63 - 1), metavar="ID")
def revoke(token_id: int) -> None:
    """Stop a token from working, at once. The logs that it uploaded stay."""
    from loose_ends.service.store.database import existing_database
    from loose_ends.service.store.tokens import revoke_token

    with existing_database().writing.begin() as session:
        revoke_token(session, token_id)
    click.echo(f"Token {token_id} is revoked.", err=True)
