"""From the owner's and the repository's settings files to the `Config` of a review."""

from dataclasses import replace
from typing import Any

from loose_ends.config.errors import SettingsError
from loose_ends.config.packs import Pack, Packs, built_in_pack
from loose_ends.config.reading import Read, near_misses, read_context
from loose_ends.config.selection import (
    Definitions,
    Mandate,
    built_in_rules,
    check_packs,
    check_rule_names,
    definitions,
    distinct,
    mandate_of,
    packs_of,
    redefinitions,
    vocabulary_of,
)
from loose_ends.config.settings_file import (
    Layers,
    SettingsFile,
    as_owners,
    merged,
    read_settings,
    setters,
    sound_keys,
    under_owner,
)
from loose_ends.core.coverage import Gap
from loose_ends.core.frozen import frozen
from loose_ends.core.settings import SETTINGS_PATH, Config

# A slip elsewhere in the file must not start to block merges, post comments, quote logs or send code to a model.
_KEPT_DESPITE_ERRORS = ("mode", "on_incomplete", "guard", "comments", "quote_logs")


@frozen
class Loaded:
    """A config, with where each part of it came from."""

    config: Config
    layers: Layers
    packs: tuple[Pack, ...]
    definitions: Definitions


def default_config() -> Config:
    """The built-in rules under the default settings."""
    pack = built_in_pack("default")
    return Config(rules=pack.rules, vocabulary=vocabulary_of([pack]), packs=(pack.name,))


def load_config(
    read: Read,
    *,
    repo: str | None = None,
    ref: str | None = None,
    settings_text: str | None = None,
    settings_name: str = SETTINGS_PATH,
) -> Config:
    """`repo` is the repository under review, as owner/name; without it the owner's settings are not read.

    `settings_text` stands in for the repository's settings file.
    """
    stand_in = None if settings_text is None else read_settings(settings_text, settings_name)
    return load(read, repo, ref, stand_in).config


def load_despite_errors(read: Read, *, repo: str | None = None) -> Config:
    """For a check run, which says what is wrong. A repository that breaks its file still gets its owner's rules."""
    try:
        return load_config(read, repo=repo)
    except SettingsError as error:
        gaps: tuple[Gap, ...] = (Gap("settings-invalid", str(error)),)
    try:
        config = _assemble(Layers(_owners_file(read, repo)), Packs(read, None)).config
    except SettingsError:
        config = default_config()
    owners = _sound_keys_in(read, _owners_repo(repo)) if repo else {}
    own = {key: value for key, value in _sound_keys_in(read, None).items() if key not in owners.get("locked", ())}
    if "required" in owners and not config.required:
        gaps += (Gap("required-rule", "The owner's required rules could not be loaded."),)
    kept = {key: value for key, value in (owners | own).items() if key in _KEPT_DESPITE_ERRORS}
    # Whatever the owner's file says, the error must be seen.
    return replace(config, gaps=gaps, settings=replace(config.settings, **kept, review="all"))


def _sound_keys_in(read: Read, repo: str | None) -> dict[str, Any]:
    try:
        return sound_keys(read(repo, None, SETTINGS_PATH).get(SETTINGS_PATH, ""))
    except SettingsError:  # the file itself cannot be had
        return {}


def load(read: Read, repo: str | None, ref: str | None = None, stand_in: SettingsFile | None = None) -> Loaded:
    loaded = _assemble(read_layers(read, repo, ref, stand_in), Packs(read, ref))
    return replace(loaded, config=with_context(loaded.config, read, ref))


def with_context(config: Config, read: Read, ref: str | None = None) -> Config:
    texts, notes = read_context(read, ref, config.settings)
    return replace(config, context=texts, gaps=(*config.gaps, *notes))


def read_layers(read: Read, repo: str | None, ref: str | None = None, stand_in: SettingsFile | None = None) -> Layers:
    own = stand_in or _file_in(read, None, ref)
    notes = [] if stand_in else list(near_misses(read, None, ref))
    home = _owners_repo(repo)
    # An owner's file is also the `.github` repository's own, and can be tried out with --config.
    tried_out = stand_in and repo is None and (stand_in.settings.required or stand_in.settings.locked)
    if own and (tried_out or (repo and repo == home)):
        return Layers(as_owners(own), None, tuple(notes))
    owner = _owners_file(read, repo) if repo != home else None
    if repo != home and owner is None:
        notes += near_misses(read, home, None)
    allowed, refusals = under_owner(own, owner) if own else (None, [])
    return Layers(owner, allowed, (*notes, *refusals))


def _owners_repo(repo: str | None) -> str | None:
    return repo and f"{repo.partition('/')[0]}/.github"


def _owners_file(read: Read, repo: str | None) -> SettingsFile | None:
    file = _file_in(read, _owners_repo(repo), None) if repo else None
    return file and as_owners(file)


def _file_in(read: Read, repo: str | None, ref: str | None) -> SettingsFile | None:
    text = read(repo, ref, SETTINGS_PATH).get(SETTINGS_PATH)
    return None if text is None else read_settings(text, f"{repo}/{SETTINGS_PATH}" if repo else SETTINGS_PATH, repo)


def _assemble(layers: Layers, packs: Packs) -> Loaded:
    mandate = mandate_of(layers.owner, packs) if layers.owner else Mandate()
    chooser = setters(layers.files).get("packs")
    chosen = packs_of(chooser, packs) if chooser else [built_in_pack("default")]
    homes = {entry.rule.pack for entry in mandate.rules.values() if entry.rule}
    in_use = distinct([*chosen, *(pack for pack in mandate.packs if pack.name in homes)])
    check_packs(distinct([*in_use, *mandate.packs]) if mandate.rules else in_use)
    rules = definitions(chosen, settled=mandate.rules) | mandate.rules
    known = built_in_rules() | definitions(mandate.packs) | rules
    notes = [note for file in layers.files for note in check_rule_names(file, known, mandate.rules)]
    settings = merged(layers.files)
    vocabulary = vocabulary_of([*in_use, *mandate.packs] if mandate.rules else in_use)
    trusted = vocabulary_of(mandate.packs)
    config = Config(
        settings=settings,
        rules=tuple(entry.rule for entry in rules.values() if entry.rule),
        vocabulary=vocabulary,
        required=frozenset(mandate.rules),
        required_vocabulary=trusted if mandate.rules and len(trusted) != len(vocabulary) else None,
        packs=tuple(pack.name for pack in in_use),
        sources=tuple(file.document.file for file in layers.files),
        gaps=(*layers.notes, *notes, *redefinitions(mandate, chosen)),
    )
    return Loaded(config, layers, tuple(in_use), rules)
