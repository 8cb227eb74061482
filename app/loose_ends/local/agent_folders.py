"""Where agents keep their logs on a developer's machine, and the folder that each run started in."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from loose_ends.inputs.logs.lines import unpacked

_HEAD_BYTES = 256 * 1024  # a log names its folder near the top
_FOLDER = re.compile(rb'"(?:cwd|workspace_root)":\s*("(?:[^"\\]|\\.)+")')
# Each agent's folder in the user's home, and the variable that moves it.
HOMES = {
    "claude": (".claude", "CLAUDE_CONFIG_DIR"),
    "codex": (".codex", "CODEX_HOME"),
    "gemini": (".gemini", ""),
    "copilot": (".copilot", "COPILOT_HOME"),
    "cursor": (".cursor", ""),
    "cline": (".cline", ""),
    "qwen": (".qwen", ""),
    "droid": (".factory", ""),
    "pi": (".pi/agent", "PI_CODING_AGENT_DIR"),
    "aider": (".aider", ""),
    "opencode": (".local/share/opencode", ""),
}
_FILED_BY_CHECKOUT = ("gemini", "cursor")  # the others name their folder in a header


def home_of(agent: str) -> Path:
    usual, variable = HOMES[agent]
    return Path(os.environ.get(variable) or Path.home() / usual).expanduser().absolute()


def log_files(top: Path, since: float, *, filed_under: Path | None = None) -> list[Path]:
    """The logs, oldest first, of runs that started in this checkout and were still going at that time.

    An agent that moves to another checkout may take its log along, and `filed_under` is that one.
    """
    files = {file for agent in _LOGS for file in _logs_of(agent, top, since)}
    taken_along = _LOGS["claude"](filed_under) if filed_under else ()
    files |= {file for file in taken_along if _changed(file) >= since and _started_in(file, top)}
    return sorted(files, key=lambda file: (_changed(file), file))


def newest_log(agent: str, top: Path) -> Path | None:
    return next(_logs_of(agent, top, 0), None) if agent in _LOGS else None


def checkout_of(folder: Path) -> Path | None:
    """A worktree or another repository below a checkout is a checkout of its own."""
    return next((it for it in (folder, *folder.parents) if (it / ".git").exists()), None)


def _logs_of(agent: str, top: Path, since: float) -> Iterator[Path]:
    """Newest first."""
    recent = {file: changed for file in _LOGS[agent](top) if (changed := _changed(file)) >= since}
    files = sorted(recent, key=recent.__getitem__, reverse=True)
    return (file for file in files if agent in _FILED_BY_CHECKOUT or _started_in(file, top))


def _gemini(top: Path) -> Iterator[Path]:
    """Older versions name a project's folder by a hash of its path; newer ones leave the path in it."""
    hashed = hashlib.sha256(os.fsencode(top)).hexdigest()
    for project in (home_of("gemini") / "tmp").glob("*/"):
        if project.name == hashed or _head(project / ".project_root").strip() == os.fsencode(top):
            yield from project.glob("chats/**/*.json*")


def _cursor(top: Path) -> Iterator[Path]:
    transcripts = home_of("cursor") / "projects" / re.sub("-+", "-", _slug(top)).strip("-") / "agent-transcripts"
    yield from transcripts.glob("*.jsonl")
    yield from transcripts.glob("*/*.jsonl")


_LOGS: dict[str, Callable[[Path], Iterator[Path]]] = {
    # It cuts long names, and files subfolders apart.
    "claude": lambda top: home_of("claude").glob(f"projects/{_slug(top)[:200]}*/*.jsonl"),
    "codex": lambda _: home_of("codex").glob("*sessions/**/rollout-*.jsonl*"),  # archived and compressed ones too
    "gemini": _gemini,
    "copilot": lambda _: home_of("copilot").glob("session-state/*/events.jsonl"),
    "cursor": _cursor,
    "cline": lambda _: home_of("cline").glob("data/sessions/*/*.messages.json"),
    "qwen": lambda _: home_of("qwen").glob("*/*/chats/*.jsonl"),  # under `projects`, and earlier under `tmp`
    "droid": lambda _: home_of("droid").glob("sessions/**/*.jsonl"),
    "pi": lambda _: home_of("pi").glob("sessions/*/*.jsonl"),
}


def _started_in(file: Path, top: Path) -> bool:
    header = file.with_name(file.name.replace(".messages.json", ".json"))  # Cline keeps it in a file beside
    try:
        named = _FOLDER.search(_head(header))
        folder = Path(json.loads(named[1])).resolve(strict=True) if named else None
    except (ValueError, OSError):
        return False
    return folder is not None and checkout_of(folder) == top


def _slug(top: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", str(top))


def _changed(file: Path) -> float:
    """Before all time for a file that is empty, or gone since it was listed."""
    try:
        about = file.stat()
    except OSError:
        return -1
    return about.st_mtime if about.st_size else -1


def _head(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            return unpacked(stream, _HEAD_BYTES)
    except OSError:
        return b""
