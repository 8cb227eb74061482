"""The settings and rules that apply to a pull request. None of them comes from the pull request itself."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache

from loose_ends.config import Read, files_at, load_despite_errors
from loose_ends.core.coverage import Gap
from loose_ends.core.settings import Config
from loose_ends.github.api.client import Client
from loose_ends.github.api.replies import Pull, Repo
from loose_ends.github.read.clones import Clone, Clones
from loose_ends.inputs.git.repository import GitRepository

_HOW_TO_SEE = "`loose-ends config check` names it."


def read_config(client: Client, clones: Clones, pull: Pull, tip: str | None = None) -> Config:
    """Unusable settings make the review incomplete, and do not stop it. `tip` is the base branch's, if just fetched."""
    private: set[str] = set()
    with reader(client, clones, pull, tip, private.add) as read:
        config = load_despite_errors(read, repo=pull.repo.full_name)

    def is_private(label: str) -> bool:
        return any(re.match(rf"{re.escape(name)}(?:[/@:]|$)", label) for name in private)

    def unquoted(gap: Gap) -> Gap:
        if pull.repo.private or gap.kind != "settings-invalid" or not is_private(gap.message):
            return gap
        return replace(gap, message=f"{gap.message.partition(': ')[0]}: this private file has a fault. {_HOW_TO_SEE}")

    private_rules = frozenset(rule.id for rule in config.rules if is_private(rule.pack))
    return replace(config, private_rules=private_rules, gaps=tuple(map(unquoted, config.gaps)))


@contextmanager
def reader(
    client: Client,
    clones: Clones,
    pull: Pull | None,
    tip: str | None = None,
    met_private: Callable[[str], None] | None = None,
) -> Iterator[Read]:
    """Reads the tip of the base branch, so that mending the settings there mends every open pull request.

    Without a pull request, only other repositories can be read.
    """
    with ExitStack() as held:

        @cache
        def files_of(name: str | None, ref: str | None) -> GitRepository | None:
            repo = client.find(f"/repos/{name}", Repo) if name else pull.repo if pull else None
            if repo is None:
                return None
            if name and repo.private and met_private:
                met_private(name)
            clone = held.enter_context(clones.open(client, repo))
            commit = (tip or _base_tip(clone, pull)) if pull and not name else clone.fetch_ref(ref or "HEAD")
            return GitRepository(clone.directory, commit) if commit else None

        def read(name: str | None, ref: str | None, path: str) -> Mapping[str, str]:
            repository = files_of(name, ref)
            return files_at(repository, path) if repository else {}

        yield read


def _base_tip(clone: Clone, pull: Pull) -> str:
    if tip := clone.fetch_ref(f"refs/heads/{pull.base_ref}"):
        return tip
    clone.fetch_commits(pull.base)  # the branch has been deleted
    return pull.base
