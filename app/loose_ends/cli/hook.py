"""`loose-ends hook`. An agent's own call is answered before Click is imported: see `cli.main`."""

import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from loose_ends.cli.options import OrderedGroup, guard_option
from loose_ends.core.errors import InputError
from loose_ends.local.checkout import require_checkout
from loose_ends.local.hooks.agents import AGENTS
from loose_ends.local.hooks.installing import install_hooks, uninstall_hooks

_NAMES = ", ".join(AGENTS)

agent_argument = click.argument("agent", type=click.Choice(AGENTS), metavar="AGENT")


@click.group(
    cls=OrderedGroup,
    subcommand_metavar="AGENT | install AGENT | uninstall AGENT",
    help=(
        "Send a coding agent back to close its own loose ends.\n\n"
        "Once installed, the agent runs `loose-ends hook AGENT` with its event on standard input. "
        f"AGENT is one of {_NAMES}."
    ),
)
def hook() -> None:
    pass


@hook.command(epilog=f"AGENT is one of {_NAMES}.")
@agent_argument
@guard_option
def install(agent: str, guard: str | None) -> None:
    """Add the hooks to the agent's settings in this repository."""
    from loose_ends.guard import guard_from_environment
    from loose_ends.local.hooks.workplace import workplace_at

    if guard is not None:
        guard_from_environment(guard)  # a mistake is told now, and not at every stop
    with _repository() as top:
        changed = install_hooks(top, agent, _program(), guard)
    with suppress(InputError):  # bad settings are for the hook to report
        workplace_at(top)  # so that the agent's first command does not wait for the rules to load
    settings, then = AGENTS[agent].settings, AGENTS[agent].then
    click.echo(f"Added the hooks to {settings}. {then}".strip() if changed else f"{settings} already has the hooks.")


@hook.command(epilog=f"AGENT is one of {_NAMES}.")
@agent_argument
def uninstall(agent: str) -> None:
    """Take the hooks out again, and leave the other settings as they were."""
    with _repository() as top:
        changed = uninstall_hooks(top, agent)
    settings = AGENTS[agent].settings
    click.echo(f"Removed the hooks from {settings}." if changed else f"{settings} has no hooks of ours.")


@contextmanager
def _repository() -> Iterator[Path]:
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
