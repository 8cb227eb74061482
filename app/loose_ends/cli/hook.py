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
from loose_ends.local.hooks.installing import (
    SettingsFile,
    install_hooks,
    repository_settings,
    uninstall_hooks,
    user_settings,
)

_NAMES = ", ".join(AGENTS)

agent_argument = click.argument("agent", type=click.Choice(AGENTS), metavar="AGENT")
user_option = click.option("--user", is_flag=True, help="Your own settings, which hold in every repository.")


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


@hook.command(short_help="Add the hooks to an agent's settings.", epilog=f"AGENT is one of {_NAMES}.")
@agent_argument
@user_option
@click.option(
    "--upload",
    metavar="OWNER/NAME",
    help="With --user: also upload this repository's logs. It saves LOOSE_ENDS_SERVICE_URL and LOOSE_ENDS_TOKEN.",
)
@guard_option
def install(agent: str, user: bool, upload: str | None, guard: str | None) -> None:
    """Add the hooks to the agent's settings in this repository, or with --user to your own."""
    from loose_ends.guard import guard_from_environment
    from loose_ends.local.hooks.workplace import workplace_at

    if upload is not None and not user:
        raise click.UsageError("--upload goes with --user. A repository's own hooks upload whenever a service is set.")
    if guard is not None:
        guard_from_environment(guard)  # a mistake is told now, and not at every stop
    with _settings(agent, user) as (place, shown):
        listed = _list_for_upload(upload) if upload is not None else ""
        changed = install_hooks(place, _own_path() if user else _program(), guard)
    with suppress(InputError):  # bad settings are for the hook to report
        workplace_at(Path().absolute())  # so that the agent's first command does not wait for the rules to load
    then = AGENTS[agent].then
    click.echo(f"Added the hooks to {shown}. {then}".strip() if changed else f"{shown} already has the hooks.")
    if user:
        click.echo(listed or "They upload only for repositories that you list, with --upload OWNER/NAME.")


@hook.command(short_help="Take the hooks out again.", epilog=f"AGENT is one of {_NAMES}.")
@agent_argument
@user_option
def uninstall(agent: str, user: bool) -> None:
    """Take the hooks out again, and leave the other settings as they were."""
    with _settings(agent, user) as (place, shown):
        changed = uninstall_hooks(place)
    click.echo(f"Removed the hooks from {shown}." if changed else f"{shown} has no hooks of ours.")


@contextmanager
def _settings(agent: str, user: bool) -> Iterator[tuple[SettingsFile, str]]:
    """The file, and its name for messages."""
    try:
        place = user_settings(agent) if user else repository_settings(require_checkout(Path()).top, agent)
        yield place, str(place.file) if user else AGENTS[agent].settings
    except OSError as error:
        raise InputError(f"Cannot change {error.filename}: {error.strerror}.") from error


def _list_for_upload(repo: str) -> str:
    from loose_ends.local.upload_list import add_to_list, list_file
    from loose_ends.local.uploading import in_environment

    destination = in_environment(repo)
    add_to_list(destination)
    if destination.service and destination.token:
        return f"Listed {repo} for upload in {list_file()}, with the service and its token."
    return f"Listed {repo} for upload in {list_file()}. `loose-ends doctor --agents` says what it still needs."


def _program() -> str:
    """The bare name where it works, as the settings may be shared."""
    if shutil.which("loose-ends"):
        return "loose-ends"
    print("loose-ends is not on the PATH, so the hooks name it by its path on this machine.", file=sys.stderr)
    return _own_path()


def _own_path() -> str:
    """An agent in another repository, or started from the desktop, has another PATH."""
    if sys.platform == "win32" and shutil.which("loose-ends"):  # its shells do not agree on how to quote a path
        return "loose-ends"
    script = shutil.which("loose-ends", path=Path(sys.executable).parent)
    return shlex.join([script] if script else [sys.executable, "-P", "-m", "loose_ends"])
