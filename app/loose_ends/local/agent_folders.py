"""Where agents keep their logs on a developer's machine, and the folder that each run started in."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

_HEAD_BYTES = 256 * 1024  # a log names its folder near the top
_FOLDER = re.compile(rb'"(?:cwd|workspace_root)":\s*("(?:[^"\\]|\\.)+")')


def log_files(top: Path, since: float) -> list[Path]:
    """The logs, oldest first, of runs that started in this checkout and were still going at that time."""
    filed_by_checkout = [*_gemini(top), *_cursor(top)]
    with_a_header = [*_claude(top), *_codex(), *_copilot(), *_cline()]
    recent = {file: changed for file in filed_by_checkout + with_a_header if (changed := _changed(file)) >= since}
    ours = [file for file in recent if file in filed_by_checkout or _started_in(file, top)]
    return sorted(ours, key=recent.__getitem__)


def _claude(top: Path) -> Iterator[Path]:
    projects = _home("CLAUDE_CONFIG_DIR", ".claude") / "projects"
    return projects.glob(f"{_slug(top)[:200]}*/*.jsonl")  # it cuts long names, and files subfolders apart


def _codex() -> Iterator[Path]:
    return (_home("CODEX_HOME", ".codex") / "sessions").glob("**/rollout-*.jsonl")


def _copilot() -> Iterator[Path]:
    return (_home("COPILOT_HOME", ".copilot") / "session-state").glob("*/events.jsonl")


def _cline() -> Iterator[Path]:
    return (Path.home() / ".cline/data/sessions").glob("*/*.messages.json")


def _gemini(top: Path) -> Iterator[Path]:
    """Older versions name a project's folder by a hash of its path; newer ones leave the path in it."""
    hashed = hashlib.sha256(os.fsencode(top)).hexdigest()
    for project in (Path.home() / ".gemini/tmp").glob("*/"):
        if project.name == hashed or _head(project / ".project_root").strip() == os.fsencode(top):
            yield from project.glob("chats/**/*.json*")


def _cursor(top: Path) -> Iterator[Path]:
    transcripts = Path.home() / ".cursor/projects" / re.sub("-+", "-", _slug(top)).strip("-") / "agent-transcripts"
    yield from transcripts.glob("*.jsonl")
    yield from transcripts.glob("*/*.jsonl")


def _started_in(file: Path, top: Path) -> bool:
    """A worktree or another repository below the checkout is a checkout of its own."""
    header = file.with_name(file.name.replace(".messages.json", ".json"))  # Cline keeps it in a file beside
    try:
        named = _FOLDER.search(_head(header))
        folder = Path(json.loads(named[1])).resolve(strict=True) if named else None
    except (ValueError, OSError):
        return False
    return folder is not None and next((it for it in (folder, *folder.parents) if (it / ".git").exists()), None) == top


def _home(variable: str, usual: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / usual)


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
            return stream.read(_HEAD_BYTES)
    except OSError:
        return b""
