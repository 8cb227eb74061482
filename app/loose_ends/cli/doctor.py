"""`loose-ends doctor`."""

import sys
from pathlib import Path

import click


@click.command()
@click.option("--guard", metavar="PROVIDER[:MODEL]", help="Only try this model, which needs no service.")
@click.option("--agents", is_flag=True, help="Only check the coding agents on this machine, which needs no App.")
def doctor(guard: str | None, agents: bool) -> None:
    """Check the App's key, permissions and events, git, the database and the model, and say how to mend each.

    Run it with the service's environment. It exits with 1 if a check fails.

    It also says, for each coding agent on this machine, whether its log would arrive from this repository.
    """
    if agents:
        click.echo("\n".join(_agent_lines()) or "No coding agent was found on this machine.")
        return
    from loose_ends.service.doctor.checkup import checkup
    from loose_ends.service.doctor.model_check import check_model

    failed = False
    for result in checkup() if guard is None else [check_model(guard)]:
        click.echo(result)
        failed |= result.state == "FAIL"
    for line in _agent_lines() if guard is None else []:
        click.echo(line)
    sys.exit(int(failed))


def _agent_lines() -> list[str]:
    """Never a failure: the service runs as well without them."""
    from loose_ends.local.hooks.checking import arrivals
    from loose_ends.service.doctor.results import Result

    return [
        str(Result("note" if each.mend else "ok", "agent", f"{each.agent}: {each.found}".strip(), each.mend))
        for each in arrivals(Path().absolute())
    ]
