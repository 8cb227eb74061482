"""How the caller lets us read settings and packs."""

from collections.abc import Callable, Mapping

from loose_ends.config.errors import SettingsError
from loose_ends.config.pack import YAML_SUFFIXES
from loose_ends.core.errors import InputError
from loose_ends.core.repository import Repository, Unreadable

# read(repo, ref, path) gives path -> text for that file, or for the YAML files below that folder ("" is the root).
# It gives nothing where they are absent, and raises InputError where they cannot be read.
# repo None is the repository under review, at its base; ref None is the default branch.
Read = Callable[[str | None, str | None, str], Mapping[str, str]]


def read_from(repository: Repository) -> Read:
    """A `Read` for one repository at one commit."""

    def read(repo: str | None, ref: str | None, path: str) -> Mapping[str, str]:
        if repo is not None:
            raise InputError(f"{repo} is another repository, which cannot be read from here.")
        return files_at(repository, path)

    return read


def files_at(repository: Repository, path: str) -> dict[str, str]:
    """One answer of a `Read`."""
    folder = f"{path}/" if path else ""
    wanted = [p for p in repository.paths() if p == path or (p.startswith(folder) and p.endswith(YAML_SUFFIXES))]
    texts = {}
    for name, content in (repository.read_many(wanted) if wanted else {}).items():
        if isinstance(content, Unreadable):
            raise SettingsError(name, None, f"cannot be read: {content.reason}")
        if content is not None:
            texts[name] = content
    return texts
