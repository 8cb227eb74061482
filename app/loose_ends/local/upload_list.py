"""The repositories whose logs a user's own hooks may upload. The list lies outside every repository."""

import json
import os
import re
from dataclasses import asdict, field
from pathlib import Path

from platformdirs import user_config_path

from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.local.checkout import Checkout
from loose_ends.local.remote import Remote, remote_of

_NAME = re.compile(r"(?:[\w.-]+/)?[\w-]+/[\w.-]+", re.ASCII)
_GITHUB = "github.com/"


@frozen
class Destination:
    repo: str  # owner/name
    service: str = ""  # where this or the token is empty, the environment gives it
    token: str = field(default="", repr=False)


def list_file() -> Path:
    return user_config_path("loose-ends") / "uploads.json"


def name_in_list(remote: Remote) -> str:
    return _plain(f"{remote.host}/{remote.name}")


def listed_destination(checkout: Checkout | None) -> Destination | None:
    if checkout is None or not list_file().exists() or (remote := remote_of(checkout)) is None:
        return None
    file, top = list_file().resolve(), checkout.top.resolve()
    if file.is_relative_to(top) and top != Path.home().resolve():
        raise InputError(f"{file} lies inside this repository, so it has no say in what is uploaded.")
    entry = _entries().get(name_in_list(remote))
    return None if entry is None else Destination(remote.name, entry.get("service", ""), entry.get("token", ""))


def add_to_list(destination: Destination) -> None:
    """Only its owner can read the file, as it holds tokens."""
    if not _NAME.fullmatch(destination.repo):
        raise InputError(f"'{destination.repo}' is not a repository's name: OWNER/NAME, or HOST/OWNER/NAME.")
    entries, file = _entries(), list_file()
    given = {key: value for key, value in asdict(destination).items() if value and key != "repo"}
    entries[_plain(destination.repo)] = entries.get(_plain(destination.repo), {}) | given
    write_privately(file, json.dumps(entries, indent=2).encode() + b"\n")


def write_privately(file: Path, data: bytes) -> None:
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f"{file.name}.{os.getpid()}")
    draft.touch(mode=0o600)
    draft.write_bytes(data)
    draft.replace(file)


def _entries() -> dict[str, dict[str, str]]:
    file = list_file()
    try:
        entries = json.loads(file.read_bytes() or "{}")
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"Cannot read {file}: {error}.") from error
    if not isinstance(entries, dict) or not all(map(_is_entry, entries.values())):
        raise InputError(f'{file} must have the form {{"OWNER/NAME": {{"service": "URL", "token": "TOKEN"}}}}.')
    return {_plain(name): entry for name, entry in entries.items()}


def _is_entry(entry: object) -> bool:
    return isinstance(entry, dict) and all(k in ("service", "token") and isinstance(v, str) for k, v in entry.items())


def _plain(name: str) -> str:
    return name.strip().lower().removeprefix(_GITHUB)
