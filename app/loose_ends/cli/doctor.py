"""`loose-ends doctor`."""

import typer

app = typer.Typer()


@app.command()
def doctor() -> None:
    """Check the App's key, permissions and events, git, the database and the model, and say how to mend each.

    Run it with the service's environment. It exits with 1 if a check fails.
    """
    from loose_ends.service.doctor.checkup import checkup

    failed = False
    for result in checkup():
        typer.echo(result)
        failed |= result.state == "FAIL"
    raise typer.Exit(int(failed))
