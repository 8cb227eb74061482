"""For each agent on this machine: would its log reach the pull request, and if not, what is missing?"""

import shlex
import shutil
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.core.gaps import not_understood
from loose_ends.inputs.logs import read_log
from loose_ends.local.agent_folders import HOMES, home_of, newest_log
from loose_ends.local.checkout import Checkout, find_checkout
from loose_ends.local.hooks.agents import AGENTS
from loose_ends.local.hooks.installing import can_block, installed_commands, repository_settings, user_settings
from loose_ends.local.remote import remote_of
from loose_ends.local.upload_list import Destination, list_file, listed_destination, name_in_list
from loose_ends.local.uploading import try_destination


@frozen
class Arrival:
    agent: str
    found: str
    mend: str = ""  # empty where the log would arrive


def arrivals(folder: Path) -> Iterator[Arrival]:
    """An agent is known by its folder or its program. None is run."""
    refusal = cache(_refusal)
    for agent in HOMES:
        if home_of(agent).is_dir() or shutil.which(agent):
            try:
                checkout = find_checkout(folder)
                yield _unread_format(agent, checkout) or _arrival(agent, checkout, refusal)
            except (InputError, OSError) as error:
                yield Arrival(agent, f"Its log would not arrive. {error}", "Correct that, and check again.")


def _unread_format(agent: str, checkout: Checkout | None) -> Arrival | None:
    file = newest_log(agent, checkout.top) if checkout else None
    if file and (log := read_log(file)).skipped:
        found = f"Its latest log here would leave a review incomplete. {not_understood(log)}"
        return Arrival(agent, found, "Update Loose Ends, or report the format.")
    return None


def _arrival(agent: str, checkout: Checkout | None, refusal: Callable[[Destination], str]) -> Arrival:
    def missing(why: str, mend: str) -> Arrival:
        return Arrival(agent, f"Its log would not arrive: {why}", mend)

    if agent not in AGENTS:
        return missing("Loose Ends has no hook for it.", "Send it with `loose-ends attach FILE`.")
    remote = remote_of(checkout) if checkout else None
    install = f"loose-ends hook install {agent}"
    listing = f"`{install} --user --upload {name_in_list(remote) if remote else 'OWNER/NAME'}`"
    set_up = f"Set LOOSE_ENDS_SERVICE_URL and LOOSE_ENDS_TOKEN, and run {listing}."
    users = installed_commands(user_settings(agent))
    shared = installed_commands(repository_settings(checkout.top, agent)) if checkout else []
    if not (users or shared):
        return missing("no hook is installed.", set_up)
    for command in (*users, *shared):
        again = f"Run `{install}{' --user' if command in users else ''}` again."
        if can_block(command):
            return Arrival(agent, "Its hook can stop the agent when `loose-ends` is missing or broken.", again)
        if not shutil.which(program := _program_of(command)):
            mend = again if command in users else "Put `loose-ends` on the PATH."
            return missing(f"its hook runs {program}, which is not there.", mend)
    if checkout is None:
        return missing("this folder is not in a git checkout.", "Run `loose-ends doctor --agents` in one.")
    if remote is None:
        return missing("this checkout has no git remote.", "Add its GitHub repository with `git remote add`.")
    destination = listed_destination(checkout) if users else None
    if destination is None and not shared:
        return missing(f"{name_in_list(remote)} is not listed in {list_file()}.", set_up)
    if why := refusal(destination or Destination(remote.name)):
        return missing(f"the upload would fail. {why}", set_up)
    return Arrival(agent, f"Its log would arrive: the service accepts uploads for {remote.name}. {AGENTS[agent].then}")


def _program_of(command: str) -> str:
    try:
        return next(word for word in shlex.split(command) if "=" not in word)
    except (ValueError, StopIteration):
        return command


def _refusal(destination: Destination) -> str:
    try:
        try_destination(destination)
    except InputError as error:
        return str(error)
    return ""
