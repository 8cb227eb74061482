"""The settings and rules that apply to a pull request. None of them comes from the pull request itself."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from loose_ends.config import SettingsError, default_config, files_at, load_config
from loose_ends.core.coverage import Gap
from loose_ends.core.settings import Config
from loose_ends.github.client import Client
from loose_ends.github.clones import Clone, Clones
from loose_ends.github.pulls import Pull, Repo
from loose_ends.inputs.git_repository import GitRepository


def read_config(client: Client, clones: Clones, pull: Pull) -> Config:
    """From the tip of the base branch, so that mending the settings there mends every open pull request."""
    with ExitStack() as held:

        @cache
        def files_of(name: str | None, ref: str | None) -> GitRepository | None:
            repo = pull.repo if name is None else client.find(f"/repos/{name}", Repo)
            if repo is None:
                return None
            clone = held.enter_context(clones.open(client, repo))
            commit = _base_tip(clone, pull) if name is None else clone.fetch_ref(ref or "HEAD")
            return GitRepository(clone.directory, commit) if commit else None

        def read(name: str | None, ref: str | None, path: str) -> Mapping[str, str]:
            repository = files_of(name, ref)
            return files_at(repository, path) if repository else {}

        try:
            return load_config(read, repo=pull.repo.full_name)
        except SettingsError as error:
            return replace(default_config(), gaps=(Gap("settings-invalid", str(error)),))


def _base_tip(clone: Clone, pull: Pull) -> str:
    if tip := clone.fetch_ref(f"refs/heads/{pull.base_ref}"):
        return tip
    clone.fetch_commits(pull.base)  # the branch has been deleted
    return pull.base
