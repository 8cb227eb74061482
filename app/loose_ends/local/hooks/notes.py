"""What one run of a hook leaves for the next, in the user's cache."""

import json
import os
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from platformdirs import user_cache_path

from loose_ends.local.hooks.agents import Json

_VERSION = 1
_KEPT_SECONDS = 30 * 24 * 3600


def read_note(key: str) -> Json:
    """Empty where there is none that can be used."""
    with suppress(OSError, ValueError):
        note = json.loads(_file(key).read_bytes())
        if isinstance(note, dict) and (note.get("version"), note.get("key")) == (_VERSION, key):
            return note
    return {}


def write_note(key: str, note: Json) -> None:
    """A dataclass in it is written as its fields."""
    file = _file(key)
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = file.with_suffix(f".{os.getpid()}")  # hooks run side by side
    draft.write_text(json.dumps({"version": _VERSION, "key": key, **note}, default=vars))
    draft.replace(file)
    for other in file.parent.iterdir():
        with suppress(FileNotFoundError):
            if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                other.unlink()


def _file(key: str) -> Path:
    return user_cache_path("loose-ends") / "hooks" / f"{crc32(key.encode(errors='replace')):08x}.json"
