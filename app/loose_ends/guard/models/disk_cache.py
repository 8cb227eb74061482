"""Replies kept in the user's cache folder, so that reviewing the same change again costs nothing."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

_KEPT_SECONDS = 30 * 24 * 3600


@dataclass(frozen=True, slots=True)
class DiskCache:
    """A folder that cannot be used only costs calls. A half-written reply fails validation, and is asked for again."""

    folder: Path

    def get(self, key: str) -> str | None:
        try:
            return (self.folder / key).read_text("utf-8", "replace")
        except OSError:
            return None

    def put(self, key: str, reply: str) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / key).write_text(reply, "utf-8")
            for file in self.folder.iterdir():
                if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    file.unlink()
