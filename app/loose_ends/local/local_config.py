"""The settings and packs of a review on a developer's machine."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from loose_ends.config import Read, files_at, load_config
from loose_ends.config.cache import keeping_validated
from loose_ends.config.reading import YAML_SUFFIXES
from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Repository
from loose_ends.core.settings import SETTINGS_PATH, Config
from loose_ends.inputs.files.text import decode
from loose_ends.inputs.git.repository import GitRepository
from loose_ends.local.checkout import Base, Checkout, find_checkout
from loose_ends.local.decisions import local_waivers
from loose_ends.local.named_inputs import STANDARD_INPUT, named_bytes
from loose_ends.local.remote import remote_of


def checkout_config(checkout: Checkout, base: Base | None, settings_file: str | None = None) -> Config:
    files = GitRepository(checkout.top, base.tip) if base else None
    config = local_config(files, settings_file, repo=name_on_github(checkout))
    return replace(config, decisions=local_waivers(checkout))


def local_config(files: Repository | None, settings_file: str | None = None, *, repo: str | None = None) -> Config:
    """With `repo`, its owner's settings apply too."""
    name = settings_file or SETTINGS_PATH
    with local_read(files) as read, keeping_validated():
        chosen = read if settings_file in (None, STANDARD_INPUT) else _with_packs_of(Path(name), read)
        return load_config(chosen, repo=repo, settings_text=settings_text(settings_file), settings_name=name)


def _with_packs_of(settings_file: Path, otherwise: Read) -> Read:
    """A file that stands in for the settings brings its own packs: from its checkout, or else from its folder."""

    def read(name: str | None, ref: str | None, path: str) -> Mapping[str, str]:
        return (name is None and _pack_texts(settings_file.parent, path)) or otherwise(name, ref, path)

    return read


def _pack_texts(folder: Path, path: str) -> dict[str, str]:
    checkout = find_checkout(folder)
    root = checkout.top if checkout else folder
    files = (file for file in (root / path, *(root / path).rglob("*")) if file.suffix in YAML_SUFFIXES)
    return {
        file.relative_to(root).as_posix(): decode(named_bytes(str(file), FILE_BYTES))
        for file in sorted(files)
        if file.is_file()
    }


@contextmanager
def local_read(files: Repository | None) -> Iterator[Read]:
    """Reads this repository from `files`, and turns to GitHub only when asked for another."""
    with ExitStack() as held:

        @cache
        def from_github() -> Read:
            from loose_ends.github.read.by_url import other_repositories

            return held.enter_context(other_repositories())

        def read(name: str | None, ref: str | None, path: str) -> Mapping[str, str]:
            if name is not None:
                return from_github()(name, ref, path)
            return files_at(files, path) if files else {}

        yield read


def settings_text(file: str | None) -> str | None:
    return None if file is None else decode(named_bytes(file, FILE_BYTES))


def name_on_github(checkout: Checkout) -> str | None:
    """None without a token, so that a review needs no network unless the user has set it up."""
    if not (os.environ.get("GH_TOKEN") or os.environ.get("GITHUB_TOKEN")):
        return None
    api = urlsplit(os.environ.get("LOOSE_ENDS_GITHUB_API_URL") or "https://api.github.com").hostname
    remote = remote_of(checkout)
    return remote.name if remote and api in (remote.host, f"api.{remote.host}") else None
