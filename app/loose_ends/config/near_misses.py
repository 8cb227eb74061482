"""Files that look as if they were meant to be the settings."""

import re
from collections.abc import Iterator
from contextlib import suppress

from loose_ends.config.errors import SettingsError
from loose_ends.config.pack_source import PackSource
from loose_ends.config.reading import Read
from loose_ends.core.coverage import Gap
from loose_ends.core.settings import SETTINGS_PATH

_IN_GITHUB = re.compile(
    r"\.github/\.?(loose?[-_. ]?ends?(\.config)?|loose-ends/(config|settings))\.ya?ml", re.IGNORECASE
)
_AT_THE_ROOT = tuple(
    f"{dot}{name}.{suffix}" for dot in ("", ".") for name in ("loose-ends", "loose_ends") for suffix in ("yml", "yaml")
)


def near_misses(read: Read, repo: str | None, ref: str | None) -> Iterator[Gap]:
    for place in (".github", *_AT_THE_ROOT):
        with suppress(SettingsError):  # some other file that cannot be read is no concern of ours
            for path in read(repo, ref, place):
                if path != SETTINGS_PATH and (path == place or _IN_GITHUB.fullmatch(path)):
                    name = PackSource(repo, None, path).label(path)
                    yield Gap("settings-ignored", f"{name} is not read: settings belong in {SETTINGS_PATH}.")
