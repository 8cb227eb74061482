"""`loose-ends attach`."""

from pathlib import Path

import click


@click.command()
@click.argument("file")
@click.option("--repo", metavar="OWNER/NAME", help="The pull request's repository.  [default: this one]")
@click.option("--branch", metavar="NAME", help="The pull request's branch.  [default: the current one]")
def attach(file: str, repo: str | None, branch: str | None) -> None:
    """Send an agent's log to the service, without its secrets. The pull request need not exist yet.

    FILE is the log; - is standard input.

    Set LOOSE_ENDS_SERVICE_URL and LOOSE_ENDS_TOKEN. An Actions job with `id-token: write` needs no token.
    """
    from loose_ends.local.checkout import find_checkout
    from loose_ends.local.named_inputs import named_log
    from loose_ends.local.upload_list import Destination, listed_destination
    from loose_ends.local.uploading import service_is_set, upload_log

    log = named_log(file)
    to = Destination(repo) if repo else None if service_is_set() else listed_destination(find_checkout(Path()))
    receipt = upload_log(log, Path(), to=to, branch=branch)
    what = f"the log ({len(log.steps):,} step{'' if len(log.steps) == 1 else 's'})"
    where = f"{receipt.repo}, branch {receipt.branch}"
    click.echo(f"Attached {what} to {where}." if receipt.new else f"The service already had {what} for {where}.")
