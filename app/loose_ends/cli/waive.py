"""`loose-ends waive`."""

from pathlib import Path

import click


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@click.option("--reason", metavar="TEXT", required=True, help="Why it need not be done.")
def waive(ids: tuple[str, ...], reason: str) -> None:
    """Set findings aside in this clone's reviews and hooks, until their code changes.

    The waiver is kept under .git. It never reaches a pull request: there, comment `/loose-ends waive ID reason`.
    """
    from loose_ends.local import decisions
    from loose_ends.local.checkout import require_checkout
    from loose_ends.local.reviewing import Request, run_review

    checkout, wanted = require_checkout(Path()), list(dict.fromkeys(map(str.lower, ids)))
    if not decisions.knows_all(checkout, wanted):  # the id may come from a pull request's check
        run_review(Request(guard=False))
    decisions.waive(checkout, wanted, reason)
    click.echo(f"Waived {', '.join(wanted)} in this clone only. `loose-ends reopen {' '.join(wanted)}` takes it back.")
