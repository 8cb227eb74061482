"""Adding our hooks to an agent's settings, a repository's or the user's, and taking them out again."""

import json
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from itertools import takewhile
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.git.run import ask_git
from loose_ends.local.agent_folders import home_of
from loose_ends.local.hooks.agents import AGENTS, Json
from loose_ends.local.upload_list import write_privately

_OUR_COMMAND = re.compile(rf"loose[-_]ends(\.exe)?['\"]? hook ({'|'.join(AGENTS)})\b")
_GUARD = r"(?: --guard[ =](?P<model>'[^']*'|[^\s;]+))?"
_WITH_GUARD = re.compile(rf"(?P<ours>{_OUR_COMMAND.pattern}(?: --user)?){_GUARD}")
_GOES_ON = re.compile(r"(?:\|\||;) *(?:exit 0|true)\s*$")
# As we write it, and not inside a script of the user's.
_UNEDITED = re.compile(rf"(?:'[^']*'|[^\s=]+)(?: -P -m \w+)? hook \w+(?: --user)?{_GUARD} *(?:{_GOES_ON.pattern})?")
_INDENT = re.compile(r"^[ \t]+(?=\")", re.M)


@frozen
class SettingsFile:
    agent: str
    file: Path
    backup: Path
    top: Path  # folders below it are removed when they are left empty
    is_users: bool = False


def repository_settings(top: Path, name: str) -> SettingsFile:
    file = top / AGENTS[name].settings
    if not file.resolve().is_relative_to(top.resolve()):
        raise InputError(f"{file} is a link to a file outside this repository, so it was left alone.")
    backup = top / ask_git(top, "rev-parse", "--git-path", f"loose-ends/{name}-settings.json")
    return SettingsFile(name, file, backup, top)


def user_settings(name: str) -> SettingsFile:
    home, backup = home_of(name), user_state_path("loose-ends") / f"{name}-settings.json"
    return SettingsFile(name, home / AGENTS[name].user_settings, backup, home.parent, is_users=True)


def installed_commands(place: SettingsFile) -> list[str]:
    settings = _parse(place.file.read_bytes() if place.file.exists() else b"", place.file)
    return [str(entry.get("command") or entry.get("bash")) for entry in _ours_in(settings.get("hooks"))]


def can_block(command: str) -> bool:
    return not _GOES_ON.search(command)


def install_hooks(place: SettingsFile, program: str, model: str | None = None) -> bool:
    """Whether anything changed. A hook of ours that the user has edited is left as it is, but for `model`."""
    agent, file, backup = AGENTS[place.agent], place.file, place.backup
    original = file.read_bytes() if file.exists() else b""
    settings = _parse(original, file)
    hooks = settings.get("hooks", {})
    wanted = agent.hooks(f"{program} hook {place.agent}{' --user' if place.is_users else ''}")
    missing = {event: entry for event, entry in wanted.items() if not _has_ours(hooks.get(event, []))}
    merged = deepcopy(hooks) | {event: [*hooks.get(event, []), entry] for event, entry in missing.items()}
    for event in wanted.keys() - missing.keys():
        _renew(merged[event], wanted[event], program_too=place.is_users)
    merged = _with_guard(merged, model) if model else merged
    if merged == hooks:
        return False
    if missing:
        backup.unlink(missing_ok=True)
    if file.exists() and not _has_ours(hooks):
        write_privately(backup, original)  # settings can hold keys
    _write(file, _dump({**({"version": 1} if agent.versioned else {}), **settings, "hooks": merged}, like=original))
    return True


def uninstall_hooks(place: SettingsFile) -> bool:
    """Whether anything changed. The file gets its old bytes back, unless it has been edited since."""
    file, backup = place.file, place.backup
    current = file.read_bytes() if file.exists() else b""
    settings = _parse(current, file)
    if not _has_ours(settings.get("hooks")):
        return False
    rest = _without_ours(settings)
    if backup.exists() and _gist(_without_ours(_parse(backup.read_bytes(), backup))) == _gist(rest):
        _write(file, backup.read_bytes())
    elif _gist(rest) or file.is_symlink():
        _write(file, _dump(rest, like=current))
    else:
        file.unlink()
        with suppress(OSError):  # at the first that is not empty
            for folder in takewhile(lambda folder: folder != place.top, file.parents):
                folder.rmdir()
    backup.unlink(missing_ok=True)
    return True


def _parse(data: bytes, file: Path) -> Json:
    try:
        settings = json.loads(data) if data.strip() else {}
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} was left alone, as it is not plain JSON: {error}.") from error
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict):
        raise InputError(f"{file} was left alone: it must be a JSON object, and so must its `hooks`.")
    ours = {event for agent in AGENTS.values() for event in agent.hooks("")}
    if odd := [event for event in ours & hooks.keys() if not isinstance(hooks[event], list)]:
        raise InputError(f"{file} was left alone: its `hooks.{odd[0]}` is not a list.")
    return dict(settings)


def _is_ours(entry: object) -> bool:
    return isinstance(entry, dict) and bool(_OUR_COMMAND.search(str(entry.get("command") or entry.get("bash"))))


def _ours_in(value: object) -> Iterator[Json]:
    if isinstance(value, dict) and _is_ours(value):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _ours_in(inner)


def _has_ours(value: object) -> bool:
    return any(_ours_in(value))


def _renew(entries: object, wanted: Json, *, program_too: bool) -> None:
    """The program may have moved, and a command that could block the agent gets the ending that lets it go on."""
    fresh = next(_ours_in(wanted))
    for entry in _ours_in(entries):
        for key in entry.keys() & fresh.keys() & {"command", "bash", "powershell"}:
            if (old := _UNEDITED.fullmatch(str(entry[key]))) and (program_too or can_block(old[0])):
                entry[key] = _with_guard(fresh[key], old["model"].strip("'")) if old["model"] else fresh[key]


def _with_guard(value: Any, model: str) -> Any:
    if isinstance(value, str):
        return _WITH_GUARD.sub(lambda found: f"{found['ours']} --guard {shlex.quote(model)}", value)
    if isinstance(value, dict):
        return {key: _with_guard(inner, model) for key, inner in value.items()}
    return [_with_guard(inner, model) for inner in value] if isinstance(value, list) else value


def _without_ours(settings: Json) -> Json:
    events = settings.get("hooks", {}).items()
    hooks = {event: _others(entries) if isinstance(entries, list) else entries for event, entries in events}
    rest = settings | {"hooks": {event: entries for event, entries in hooks.items() if entries != []}}
    return {key: value for key, value in rest.items() if (key, value) != ("hooks", {})}


def _others(entries: list[Any]) -> list[Any]:
    """Some agents put hooks in groups, and the user may have added to ours."""
    kept = []
    for entry in entries:
        if not _has_ours(entry):
            kept.append(entry)
        elif isinstance(entry, dict) and (others := _others(entry.get("hooks", []))):
            kept.append(entry | {"hooks": others})
    return kept


def _gist(settings: Json) -> Json:
    return {key: value for key, value in settings.items() if (key, value) != ("version", 1)}


def _dump(settings: Json, *, like: bytes) -> bytes:
    """With the indent and line ends that the file had."""
    text = decode(like)
    indent = _INDENT.search(text)
    dumped = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    return dumped.replace("\n", "\r\n" if "\r\n" in text else "\n").encode(errors="backslashreplace")


def _write(file: Path, data: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
