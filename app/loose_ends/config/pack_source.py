"""From a pack's name in the settings to its files."""

import posixpath
import re
from dataclasses import dataclass

from loose_ends.config.built_in import built_in_names, built_in_pack
from loose_ends.config.errors import BadValue, Keys, suggestion
from loose_ends.config.pack import Pack, read_pack
from loose_ends.config.reading import Read
from loose_ends.core.limits import MB
from loose_ends.core.settings import SETTINGS_PATH

_MOST_CHARACTERS = 8 * MB
_ELSEWHERE = re.compile(
    r"(?P<repo>[A-Za-z0-9][\w-]*/(?!\.+(?:[/@]|$))[\w.-]+)(?P<path>/[^@]*)?(?:@(?P<ref>\w[\w./+-]*))?", re.A
)
_FORMS = "A folder starts with `./`, and another repository is `owner/name@ref`."


@dataclass(frozen=True, slots=True)
class PackSource:
    repo: str | None
    ref: str | None
    path: str

    def label(self, path: str) -> str:
        if self.repo is None:
            return path
        return posixpath.join(self.repo, path).rstrip("/") + (f"@{self.ref}" if self.ref else "")


class Packs:
    """Reads each pack once."""

    def __init__(self, read: Read, ref: str | None) -> None:
        self._read = read
        self._ref = ref
        self._found: dict[PackSource, Pack] = {}

    def named(self, name: str, home: str | None, keys: Keys) -> Pack:
        """`home` is the repository whose settings name the pack at `keys`."""
        if name in built_in_names():
            return built_in_pack(name)
        source = _source(name, home, keys)
        if source not in self._found:
            self._found[source] = read_pack(
                source.label(source.path) if source.repo else name, self._texts(source, keys)
            )
        return self._found[source]

    def _texts(self, source: PackSource, keys: Keys) -> dict[str, str]:
        files = self._read(source.repo, source.ref if source.repo else self._ref, source.path)
        texts = {source.label(path): text for path, text in files.items() if is_pack_file(path, source.path)}
        if not texts:
            where = (
                "Check the repository, its ref and our access to it."
                if source.repo
                else "A review looks for it on the base branch."
            )
            raise BadValue(keys, f"no .yml file was found in the pack `{source.label(source.path) or '.'}`. {where}")
        if sum(map(len, texts.values())) > _MOST_CHARACTERS:
            raise BadValue(keys, f"the pack is larger than the limit of {_MOST_CHARACTERS // MB} MB.")
        return texts


def is_pack_file(path: str, folder: str) -> bool:
    """A pack that is a whole repository has workflows and tools' settings too, under hidden names."""
    return path != SETTINGS_PATH and not any(part.startswith(".") for part in path.removeprefix(folder).split("/"))


def _source(name: str, home: str | None, keys: Keys) -> PackSource:
    if name.startswith(("./", "../")):
        repo, ref, path = home, None, name
    elif elsewhere := _ELSEWHERE.fullmatch(name):
        repo, ref, path = elsewhere["repo"], elsewhere["ref"], f".{elsewhere['path'] or ''}"
    else:
        hint = f"Did you mean `./{name}`?" if "/" in name.strip("/") else suggestion(name, built_in_names())
        raise BadValue(keys, f"unknown pack `{name[:100]}`. {hint} {_FORMS}")
    if ".." in path.split("/") or ".." in (ref or ""):
        raise BadValue(keys, f"`{name}` must not hold `..`.")
    folder = posixpath.normpath(path)
    return PackSource(repo, ref, "" if folder == "." else folder)
