"""`loose-ends doctor`."""

import sys

import click


@click.command()
def doctor() -> None:
    """Check the App's key, permissions and events, git, the database and the model, and say how to mend each.

    Run it with the service's environment. It exits with 1 if a check fails.
    """
    from loose_ends.service.doctor.checkup import checkup

    failed = False
    for result in checkup():
        click.echo(result)
        failed |= result.state == "FAIL"
    sys.exit(int(failed))
