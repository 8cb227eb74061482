"""Reading a repository's files through the caller: settings and packs, misnamed settings, and the guard's context."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from loose_ends.config.errors import SettingsError
from loose_ends.core.coverage import Gap
from loose_ends.core.repository import Repository, Unreadable
from loose_ends.core.settings import SETTINGS_PATH, Settings

YAML_SUFFIXES = (".yml", ".yaml")

# read(repo, ref, path) gives path -> text for that file, or for the YAML files below that folder ("" is the root).
# It gives nothing where they are absent, and raises InputError where they cannot be read.
# repo None is the repository under review, at its base; ref None is the default branch.
Read = Callable[[str | None, str | None, str], Mapping[str, str]]
_IN_GITHUB = re.compile(
    r"\.github/\.?(loose?[-_. ]?ends?(\.config)?|loose-ends/(config|settings))\.ya?ml", re.IGNORECASE
)
_AT_THE_ROOT = tuple(
    f"{dot}{name}.{suffix}" for dot in ("", ".") for name in ("loose-ends", "loose_ends") for suffix in ("yml", "yaml")
)
_CONTEXT_CHARACTERS = 12_000  # of all the files together: every call to the model pays for them


def files_at(repository: Repository, path: str) -> dict[str, str]:
    """What a `Read` answers for one repository at one commit."""
    folder = f"{path}/" if path else ""
    paths = repository.paths()
    alike = takewhile(lambda name: name.startswith(path), paths[bisect_left(paths, path) :])
    wanted = [name for name in alike if name == path or (name.startswith(folder) and name.endswith(YAML_SUFFIXES))]
    texts = {}
    for name, content in (repository.read_many(wanted) if wanted else {}).items():
        if isinstance(content, Unreadable):
            raise SettingsError(name, None, f"cannot be read: {content.reason}")
        if content is not None:
            texts[name] = content
    return texts


def near_misses(read: Read, repo: str | None, ref: str | None) -> Iterator[Gap]:
    for place in (".github", *_AT_THE_ROOT):
        with suppress(SettingsError):  # some other file that cannot be read is no concern of ours
            for path in read(repo, ref, place):
                if path != SETTINGS_PATH and (path == place or _IN_GITHUB.fullmatch(path)):
                    name = f"{repo}/{path}" if repo else path
                    yield Gap("settings-ignored", f"{name} is not read: settings belong in {SETTINGS_PATH}.")


def read_context(read: Read, ref: str | None, settings: Settings) -> tuple[Mapping[str, str], list[Gap]]:
    """Their texts by path, and a note on each that the guard gets only in part or not at all."""
    texts: dict[str, str] = {}
    notes = []
    for path in dict.fromkeys(name.removeprefix("./").lstrip("/") for name in settings.context):
        try:
            text = read(None, ref, path).get(path)
        except SettingsError as error:
            notes.append(Gap("settings-ignored", f"The context file {error}"))
            continue
        if text is None:
            if path not in Settings().context:
                notes.append(Gap("settings-ignored", f"The context file {path} is not on the base branch."))
            continue
        room = _CONTEXT_CHARACTERS - sum(map(len, texts.values()))
        if len(text) > room:
            limit = f"the guard is given the first {_CONTEXT_CHARACTERS:,} characters of the context"
            notes.append(Gap("settings-ignored", f"The context file {path} is cut short: {limit}."))
            text = text[:room].rpartition("\n")[0]  # a whole line, so that no secret is cut in half and missed
        if text.strip():
            texts[path] = text
    return texts, notes
