"""`loose-ends explain`."""

import click


@click.command()
@click.argument("id", metavar="ID")
def explain(id: str) -> None:
    """Show why a finding arose, where Loose Ends looked for what would close it, its severity, and what to do.

    It speaks of the finding as it stood when a review last listed it, and asks no model.
    """
    from loose_ends.local.explaining import shown_finding
    from loose_ends.reports.explanation import explanation
    from loose_ends.reports.text import terminal_width

    click.echo(explanation(*shown_finding(id.lower()), terminal_width()))
