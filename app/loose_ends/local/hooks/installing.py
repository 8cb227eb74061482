"""Adding our hooks to an agent's settings in a repository, and taking them out again."""

import json
import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import Any

from loose_ends.core.errors import InputError
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.git.run import ask_git
from loose_ends.local.hooks.agents import AGENTS, Json

_OUR_COMMAND = re.compile(rf"loose[-_]ends(\.exe)?['\"]? hook ({'|'.join(AGENTS)})\b")
_WITH_GUARD = re.compile(rf"(?P<ours>{_OUR_COMMAND.pattern})( --guard[ =]('[^']*'|\S+))?")
_INDENT = re.compile(r"^[ \t]+(?=\")", re.M)


def install_hooks(top: Path, name: str, program: str, model: str | None = None) -> bool:
    """Whether anything changed. An event that already runs our hook is left as the user has it, but for `model`."""
    agent = AGENTS[name]
    file = _settings_file(top, name)
    original = file.read_bytes() if file.exists() else b""
    settings = _parse(original, file)
    hooks = settings.get("hooks", {})
    wanted = agent.hooks(f"{program} hook {name}")
    missing = {event: entry for event, entry in wanted.items() if not _has_ours(hooks.get(event, []))}
    merged = hooks | {event: [*hooks.get(event, []), entry] for event, entry in missing.items()}
    merged = _with_guard(merged, model) if model else merged
    if merged == hooks:
        return False
    backup = _backup(top, name)
    if missing:
        backup.unlink(missing_ok=True)
    if file.exists() and not _has_ours(hooks):
        _write(backup, original)
    _write(file, _dump({**({"version": 1} if agent.versioned else {}), **settings, "hooks": merged}, like=original))
    return True


def uninstall_hooks(top: Path, name: str) -> bool:
    """Whether anything changed. The file gets its old bytes back, unless it has been edited since."""
    file, backup = _settings_file(top, name), _backup(top, name)
    current = file.read_bytes() if file.exists() else b""
    settings = _parse(current, file)
    if not _has_ours(settings.get("hooks")):
        return False
    rest = _without_ours(settings)
    if backup.exists() and _gist(_without_ours(_parse(backup.read_bytes(), backup))) == _gist(rest):
        _write(file, backup.read_bytes())
    elif _gist(rest):
        _write(file, _dump(rest, like=current))
    else:
        file.unlink()
        with suppress(OSError):  # it removes only empty folders, and the checkout holds `.git`
            os.removedirs(file.parent)
    backup.unlink(missing_ok=True)
    return True


def _settings_file(top: Path, name: str) -> Path:
    file = top / AGENTS[name].settings
    if not file.resolve().is_relative_to(top.resolve()):
        raise InputError(f"{file} is a link to a file outside this repository, so it was left alone.")
    return file


def _backup(top: Path, name: str) -> Path:
    return top / ask_git(top, "rev-parse", "--git-path", f"loose-ends/{name}-settings.json")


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


def _has_ours(value: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return _is_ours(value) or any(map(_has_ours, inner))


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
