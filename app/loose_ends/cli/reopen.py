"""`loose-ends reopen`."""

from pathlib import Path

import click


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def reopen(ids: tuple[str, ...]) -> None:
    """Take back what `loose-ends waive` set aside in this clone."""
    from loose_ends.local import decisions
    from loose_ends.local.checkout import require_checkout

    wanted = list(dict.fromkeys(map(str.lower, ids)))
    decisions.reopen(require_checkout(Path()), wanted)
    click.echo(f"Reopened {', '.join(wanted)}.")
