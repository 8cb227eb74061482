"""How the caller lets us read settings and packs."""

from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import takewhile

from loose_ends.config.errors import SettingsError
from loose_ends.config.pack import YAML_SUFFIXES
from loose_ends.core.repository import Repository, Unreadable

# read(repo, ref, path) gives path -> text for that file, or for the YAML files below that folder ("" is the root).
# It gives nothing where they are absent, and raises InputError where they cannot be read.
# repo None is the repository under review, at its base; ref None is the default branch.
Read = Callable[[str | None, str | None, str], Mapping[str, str]]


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
