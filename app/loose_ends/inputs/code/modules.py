"""A project's files by folder and language, and which of them an import names."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice

from loose_ends.inputs.code.languages import LANGUAGES, language_of
from loose_ends.inputs.code.syntax.language import Language

_MANIFESTS = tuple(name for row in LANGUAGES.values() for name in row.manifests)


def folders_above(path: str) -> Iterator[str]:
    """Nearest first; the last is the root, ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def closeness(path: str, other: str) -> int:
    """How many leading folders two files share."""
    return len(_folders_of(path) & _folders_of(other))


@lru_cache(maxsize=20_000)
def _folders_of(path: str) -> frozenset[str]:
    return frozenset(folders_above(path))


@lru_cache(maxsize=50_000)
def _place_of(path: str) -> tuple[str, Language]:
    """Each push to a repository asks this of the same paths."""
    return path.rpartition("/")[0], language_of(path)


class Modules:
    """Search paths and aliases are not read from build settings: the nearest folder in which a name exists wins."""

    folders_above = staticmethod(folders_above)

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = paths
        self.scripts: dict[str, Language] = {}  # the files read so far whose first line gives their language
        self._present = frozenset(paths)
        self._resolved: dict[tuple[str, Language, str], tuple[str, ...]] = {}

    def language(self, path: str) -> Language:
        return self.scripts.get(path) or language_of(path)

    def resolve(self, importer: str, module: str) -> tuple[str, ...]:
        """One file, every file of a package, or none for a library."""
        language = self.language(importer)
        key = (importer.rpartition("/")[0], language, module)
        if key not in self._resolved:
            self._resolved[key] = tuple(language.resolve(importer, module, self))
        return () if self._resolved[key] == (importer,) else self._resolved[key]

    def has(self, path: str) -> bool:
        return path in self._present

    def has_folder_of(self, path: str) -> bool:
        """Whether any file lies beside where this one would be."""
        return path.rpartition("/")[0] in self._filled

    def first(self, candidates: Iterable[str]) -> Sequence[str]:
        """The first that is there, or nothing."""
        return list(islice(filter(self._present.__contains__, candidates), 1))

    def ending_in(self, ending: str, importer: str) -> Sequence[str]:
        """The nearest file whose path ends with these folders and this name, or nothing."""
        alike = (it for it in self._by_name.get(posixpath.basename(ending), ()) if f"/{it}".endswith(f"/{ending}"))
        return sorted(alike, key=lambda path: (-closeness(path, importer), path.count("/")))[:1]

    def beside(self, path: str) -> list[str]:
        """The files of its language in its folder, itself included."""
        return self._folders.get((path.rpartition("/")[0], self.language(path)), [])

    def written_in(self, language: Language) -> list[str]:
        return [path for (_, its), paths in self._folders.items() if its is language for path in paths]

    def package_root(self, path: str) -> str:
        """The nearest folder with a manifest. Folder conventions do not reach beyond it."""
        rooted = (f for f in folders_above(path) if self.first(posixpath.join(f, name) for name in _MANIFESTS))
        return next(rooted, "")

    @cached_property
    def _folders(self) -> dict[tuple[str, Language], list[str]]:
        folders = defaultdict(list)
        for path in self.paths:
            folders[_place_of(path)].append(path)
        return folders

    @cached_property
    def _filled(self) -> frozenset[str]:
        return frozenset(folder for folder, _ in self._folders)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for path in self.paths:
            names[path.rpartition("/")[2]].append(path)
        return names
