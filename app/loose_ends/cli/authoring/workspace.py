"""The settings and packs as they are on disk. A review reads the base branch; an author wants to see the edit."""

import os
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from loose_ends.config.errors import unknown
from loose_ends.config.loading import Loaded, load
from loose_ends.config.pack_checks import check_pack, fact_kinds
from loose_ends.config.packs import Pack, built_in_names, built_in_pack, is_pack_file, read_pack
from loose_ends.config.reading import YAML_SUFFIXES
from loose_ends.config.selection import definitions
from loose_ends.config.settings_file import read_settings
from loose_ends.core.errors import InputError
from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Repository
from loose_ends.core.settings import Config
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.inputs.git.run import GitError, ask_git, commit_named
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.local.checkout import Checkout, find_checkout
from loose_ends.local.folder_repository import FolderRepository
from loose_ends.local.local_config import local_read, name_on_github
from loose_ends.local.named_inputs import named_bytes
from loose_ends.local.remote import remote_of

_USUAL_PACK = ".github/loose-ends/rules"


def open_settings(folder: Path, settings: str | None = None) -> Loaded:
    """`folder` lies in a checkout, or is a bare repository or a plain folder."""
    checkout = find_checkout(folder)
    stand_in = None if settings is None else read_settings(_text(settings), settings)
    files = FolderRepository(checkout.top, ()) if checkout else _outside_a_checkout(folder)
    with local_read(files) as read:
        return load(read, _name(checkout) if checkout else None, stand_in=stand_in)


def git_directory(folder: Path) -> Path | None:
    if checkout := find_checkout(folder):
        return checkout.top
    try:
        return Path(ask_git(folder, "rev-parse", "--absolute-git-dir"))
    except GitError:
        return None


def project_root() -> Path:
    checkout = find_checkout(Path())
    return checkout.top if checkout else Path.cwd()


def usual_pack() -> Path:
    return Path(os.path.relpath(project_root() / _USUAL_PACK))


def with_drafts(loaded: Loaded) -> Loaded:
    """Adds what `rules new` has written, where the settings do not use it yet."""
    in_use = any(file.startswith(f"{_USUAL_PACK}/") for pack in loaded.packs for file in pack.texts)
    folder = usual_pack()
    return loaded if in_use or not any(folder.rglob("*.yml")) else _only(loaded, [*loaded.packs, _pack_at(folder)])


def with_packs(loaded: Loaded, names: Sequence[str]) -> Loaded:
    """Only these packs' rules, over the settings' vocabulary and their own. A name is a built-in pack or a path."""
    if not names:
        return loaded
    packs = [built_in_pack(name) if name in built_in_names() else _pack_at(Path(name)) for name in dict.fromkeys(names)]
    return _only(loaded, packs)


def _only(loaded: Loaded, packs: Sequence[Pack]) -> Loaded:
    known = loaded.config.vocabulary
    vocabulary = (*known, *(each for pack in packs for each in pack.vocabulary if each not in known))
    for pack in packs:
        if pack.name not in built_in_names():
            check_pack(pack, fact_kinds(vocabulary))
    found = definitions(packs)
    config = replace(
        loaded.config,
        rules=tuple(entry.rule for entry in found.values() if entry.rule),
        vocabulary=vocabulary,
        required_vocabulary=None,
        packs=tuple(pack.name for pack in packs),
    )
    return replace(loaded, config=config, packs=tuple(packs), definitions=found)


def with_rules(config: Config, patterns: Sequence[str]) -> Config:
    """Only the rules that match these ids or wildcards."""
    ids = [rule.id for rule in config.rules]
    for pattern in patterns:
        if not any(fnmatchcase(rule_id, pattern) for rule_id in ids):
            raise InputError(unknown("rule", pattern, ids))
    chosen = (rule for rule in config.rules if not patterns or any(fnmatchcase(rule.id, p) for p in patterns))
    return replace(config, rules=tuple(chosen))


def _name(checkout: Checkout) -> str | None:
    """The owner's `.github` repository is known by its name alone, so its file is checked as the owner's."""
    remote = remote_of(checkout)
    name = remote.name if remote else f"owner/{checkout.top.name}"
    return name if name.endswith("/.github") else name_on_github(checkout)


def _outside_a_checkout(folder: Path) -> Repository:
    bare = git_directory(folder)
    if bare is None:
        return FolderRepository(folder, ())
    head = commit_named(bare, "HEAD")
    return GitRepository(bare, head) if head else MemoryRepository({})


def _pack_at(path: Path) -> Pack:
    if not path.exists():
        raise InputError(
            f"{path} does not exist. A pack is a folder, a file, or one of: {', '.join(built_in_names())}."
        )
    below = (file for file in path.rglob("*") if file.suffix in YAML_SUFFIXES and file.is_file())
    files = [path] if path.is_file() else [f for f in below if is_pack_file(f.relative_to(path).as_posix(), "")]
    if not files:
        raise InputError(f"{path} holds no .yml file.")
    return read_pack(
        f"./{path}" if str(path) in built_in_names() else str(path), {str(f): _text(str(f)) for f in files}
    )


def _text(name: str) -> str:
    return decode(named_bytes(name, FILE_BYTES))
