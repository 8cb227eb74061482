"""`loose-ends hook`. An agent's own call is answered before Typer is imported: see `cli.main`."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from loose_ends.core.errors import InputError
from loose_ends.local.checkout import require_checkout
from loose_ends.local.hooks.agents import AGENTS
from loose_ends.local.hooks.installing import install_hooks, uninstall_hooks

_NAMES = ", ".join(AGENTS)

app = typer.Typer(
    no_args_is_help=True,
    subcommand_metavar="AGENT | install AGENT | uninstall AGENT",
    help=(
        "Send a coding agent back to close its own loose ends.\n\n"
        "Once installed, the agent runs `loose-ends hook AGENT` with its event on standard input. "
        f"AGENT is one of {_NAMES}."
    ),
)

AgentName = Annotated[str, typer.Argument(metavar="AGENT", help=f"One of {_NAMES}.")]


@app.command()
def install(agent: AgentName) -> None:
    """Add the hooks to the agent's settings in this repository."""
    from loose_ends.local.hooks.workplace import workplace_at

    with _repository(agent) as top:
        changed = install_hooks(top, agent, _program())
    with suppress(InputError):  # bad settings are for the hook to report
        workplace_at(top)  # so that the agent's first command does not wait for the rules to load
    settings, then = AGENTS[agent].settings, AGENTS[agent].then
    print(f"Added the hooks to {settings}. {then}".strip() if changed else f"{settings} already has the hooks.")


@app.command()
def uninstall(agent: AgentName) -> None:
    """Take the hooks out again, and leave the other settings as they were."""
    with _repository(agent) as top:
        changed = uninstall_hooks(top, agent)
    settings = AGENTS[agent].settings
    print(f"Removed the hooks from {settings}." if changed else f"{settings} has no hooks of ours.")


@contextmanager
def _repository(agent: str) -> Iterator[Path]:
    if agent not in AGENTS:
        raise typer.BadParameter(f"'{agent}' is not one of {_NAMES}.", param_hint="AGENT")
    try:
        yield require_checkout(Path()).top
    except OSError as error:
        raise InputError(f"Cannot change {error.filename}: {error.strerror}.") from error


def _program() -> str:
    """The bare name where it works, as the settings may be shared."""
    if shutil.which("loose-ends"):
        return "loose-ends"
    script = shutil.which("loose-ends", path=Path(sys.executable).parent)
    print("loose-ends is not on the PATH, so the hooks name it by its path on this machine.", file=sys.stderr)
    return shlex.join([script] if script else [sys.executable, "-P", "-m", "loose_ends"])
