"""One settings file, a repository's laid over its owner's, and where each value was set."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, get_args

from loose_ends.config.cache import validated
from loose_ends.config.document import Data, Document, as_written, written_fields
from loose_ends.config.errors import BadValue, SettingsError, check_globs, unknown
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Role
from loose_ends.core.frozen import frozen
from loose_ends.core.settings import Settings

OWNER_ONLY = ("locked", "required")


@frozen
class SettingsFile:
    document: Document
    settings: Settings
    keys: tuple[str, ...]  # those that the file sets
    repo: str | None  # where its `./` packs lie; None is the repository under review

    def note(self, message: str, *keys: str | int) -> Gap:
        return Gap("settings-ignored", f"{self.document.place(*keys)}: {message}")


@frozen
class Layers:
    owner: SettingsFile | None = None
    own: SettingsFile | None = None  # with only the keys that it may set
    notes: tuple[Gap, ...] = ()

    @property
    def files(self) -> list[SettingsFile]:
        return [file for file in (self.owner, self.own) if file]


def read_settings(text: str, name: str, repo: str | None = None) -> SettingsFile:
    return validated("settings", repr((name, repo, text)), lambda: _settings_file(text, name, repo))


def _settings_file(text: str, name: str, repo: str | None) -> SettingsFile:
    from loose_ends.config.yaml_text import read_documents  # what is cached needs no YAML

    document, *others = read_documents(text, name) or [Document(name, {})]
    if others:
        raise others[0].error((), "a settings file holds one document. Remove the `---` above this line.")
    settings = document.bound(Settings, document.data)
    with document.locating():
        _check(settings)
    assert isinstance(document.data, dict)
    # `packs:` with its list commented out must not switch every rule off.
    keys = tuple(key for key, value in document.data.items() if value is not None)
    return SettingsFile(document, Settings(**{key: getattr(settings, key) for key in keys}), keys, repo)


def sound_keys(text: str) -> dict[str, Any]:
    """What a faulty file still says plainly. Each top-level entry is also parsed alone, in case the YAML is broken."""
    from loose_ends.config.yaml_text import read_documents

    entries: dict[str, Data] = {}
    for piece in (*re.split(r"(?m)^(?=\w)", text), text):
        with suppress(SettingsError):
            for document in read_documents(piece, "")[:1]:
                entries |= document.data if isinstance(document.data, dict) else {}
    sound = {}
    for key, value in entries.items():
        with suppress(SettingsError):
            if value is not None:
                sound[key] = getattr(Document("", entries).bound(Settings, {key: value}), key)
    return sound


def _check(settings: Settings) -> None:
    check_globs(settings.ignore, ("ignore",))
    for index, given in enumerate(settings.given):
        check_globs(given.paths, ("given", index, "paths"))
        if not given.reason.strip():
            raise BadValue(("given", index, "reason"), "`reason` must say where this is handled.")
    for index, key in enumerate(settings.locked):
        if key not in written_fields(Settings):
            raise BadValue(("locked", index), unknown("key", key, written_fields(Settings)))
    for kind, signs in asdict(settings.agents).items():
        if not all(sign.strip() for sign in signs):
            raise BadValue(("agents", kind), "an empty sign would match every pull request.")


def as_owners(file: SettingsFile) -> SettingsFile:
    given = tuple(replace(given, from_owner=True) for given in file.settings.given)
    return replace(file, settings=replace(file.settings, given=given))


def under_owner(file: SettingsFile, owner: SettingsFile | None) -> tuple[SettingsFile, list[Gap]]:
    """A repository's file without the keys that it may not set, and a note on each.

    They are no error, or an owner who locks a key would break every repository that has it.
    """
    refused = dict(_refused(file, owner))
    keys = tuple(key for key in file.keys if key not in refused)
    allowed = replace(file, keys=keys, settings=Settings(**{key: getattr(file.settings, key) for key in keys}))
    in_force = owner.settings if owner else Settings()
    differing = (key for key in refused if getattr(file.settings, key) != getattr(in_force, key))
    return allowed, [file.note(refused[key], key) for key in differing]


def _refused(file: SettingsFile, owner: SettingsFile | None) -> Iterator[tuple[str, str]]:
    for key in file.keys:
        if key in OWNER_ONLY:
            yield key, f"`{key}` is ignored: it works only in the owner's `.github` repository."
        elif owner and key in owner.settings.locked:
            yield key, f"`{key}` is ignored: it is locked by {owner.document.place('locked')}."
        elif owner and key == "waivers" and owner.settings.required and _rank(file) < _rank(owner):
            yield key, f"`waivers` is ignored: the owner requires rules, and the role {owner.settings.waivers.role}."


def _rank(file: SettingsFile) -> int:
    return get_args(Role).index(file.settings.waivers.role)


def merged(files: Sequence[SettingsFile]) -> Settings:
    """A later file's key replaces an earlier one's, except `rules`, which merges by id."""
    values = {key: getattr(file.settings, key) for key, file in setters(files).items()}
    rules = {pattern: setting for file in files for pattern, setting in file.settings.rules.items()}
    return replace(Settings(**values), rules=rules)


def setters(files: Sequence[SettingsFile]) -> Mapping[str, SettingsFile]:
    """The file that has the last word on each key."""
    return {key: file for file in files for key in file.keys}


@frozen
class Origin:
    key: str  # an entry of `rules` is `rules.ID`, since each can come from another file
    value: Any
    origin: str
    locked: bool


def origins(layers: Layers) -> Iterator[Origin]:
    settings, set_by = merged(layers.files), setters(layers.files)
    for key in written_fields(Settings):
        locked = key in settings.locked
        if key == "rules" and settings.rules:
            places = {name: file.document.place(key, name) for file in layers.files for name in file.settings.rules}
            yield from (Origin(f"rules.{name}", value, places[name], locked) for name, value in settings.rules.items())
        else:
            place = set_by[key].document.place(key) if key in set_by else "default"
            yield Origin(key, as_written(getattr(settings, key)), place, locked)
