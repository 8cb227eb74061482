"""`loose-ends doctor`."""

import sys

import click


@click.command()
@click.option("--guard", metavar="PROVIDER[:MODEL]", help="Only try this model, which needs no service.")
def doctor(guard: str | None) -> None:
    """Check the App's key, permissions and events, git, the database and the model, and say how to mend each.

    Run it with the service's environment. It exits with 1 if a check fails.
    """
    from loose_ends.service.doctor.checkup import checkup
    from loose_ends.service.doctor.model_check import check_model

    failed = False
    for result in checkup() if guard is None else [check_model(guard)]:
        click.echo(result)
        failed |= result.state == "FAIL"
    sys.exit(int(failed))
