"""Telling a harmless command without loading a rule, from the words that the rules were last seen to need."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from loose_ends.core.cues import Cue, Cues
from loose_ends.local.hooks.events import Command
from loose_ends.local.hooks.notes import read_note, write_note


def is_harmless(command: Command) -> bool:
    key, stamp = _identity(command.folder)
    note = read_note(key)
    return note.get("stamp") == stamp and not Cues(note["cues"]).met_by(command.text)


def keep_cues(folder: Path, cues: Sequence[Cue]) -> None:
    """Called whenever a hook has loaded the rules, which catches the changes that the stamp does not show."""
    key, stamp = _identity(folder)
    with suppress(OSError):  # without a cache the hook is slower, and still right
        write_note(key, {"stamp": stamp, "cues": cues})


def _identity(folder: Path) -> tuple[str, list[int]]:
    """Whose cues they are, and the times of this installation and of the checkout's own settings."""
    folder = folder.resolve()
    top = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)
    settings = [*top.glob(".github/loose-ends*"), *top.glob(".github/loose-ends/**/*")] if top else []
    return f"cues of {top}", sorted(file.lstat().st_mtime_ns for file in (Path(__file__), *settings))
