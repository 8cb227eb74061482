"""Which files make one application: those that imports and a framework's folder conventions connect.

It answers in paths, and parses nothing.
"""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from loose_ends.core.globs import literals_of, path_matches
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.code.languages import TEXT, language_of
from loose_ends.inputs.code.modules import closeness, folders_above
from loose_ends.inputs.code.project import Project

Sift = Callable[[list[str]], list[str]]

_LEVELS = 4
_FILES = 40
_NEIGHBOURS = 6
_DATA_FILES = 300
_SOUGHT_APART = 4  # changed files; a search for one is remembered at the next push, whatever else that changes
_SOUNDS_LIKE_SETUP = re.compile(r"(conf|setting|ext|middleware|secur|limit|csrf|session|setup|base)[^/]*(/[^/]+)?$")
_DEFINES_SOMETHING = re.compile(r"\b(def|class|function) ")


class Applications:
    def __init__(self, project: Project, vocabulary: Sequence[Vocabulary], changed: Sequence[str]) -> None:
        self._project = project
        self._search = project.search
        self._modules = project.modules
        self._changed = frozenset(changed)
        self._changed_in = {
            each: sorted(it for it in changed if language_of(it) is each) for each in set(map(language_of, changed))
        }
        self._settings: dict[str, list[str]] = {}
        self._setup_globs = tuple(f"/{glob}" for each in vocabulary for glob in each.setup)
        self._entry_globs = tuple(f"/{glob}" for each in vocabulary for glob in each.entries)
        self._above: dict[str, list[str]] = {}
        self._setups: dict[str, list[str]] = {}

    def setup(self, path: str, hints: Iterable[str] = ()) -> list[str]:
        """The files that import it, directly or not; those of a convention; and the settings that they import.

        Where nothing need be imported, those of its package that hold one of the hints.
        """
        if (language := self._modules.language(path)).autoloads:
            return [*self._in_package(path, self._search.holding(hints, language)), *self._conventional(path)]
        if path not in self._setups:
            files = [*self._importers(path), *self._conventional(path)]
            settings = list(dict.fromkeys(other for each in files for other in self._settings_of(each)))
            self._setups[path] = list(dict.fromkeys([*files, *settings[:_FILES]]))
        return self._setups[path]

    def files(self, path: str, hints: set[str], sift: Sift) -> Iterator[list[str]]:
        """Its application as far as it can be read quickly, in batches: itself, changed files, hints, set-up.

        `sift` keeps the files worth reading. To learn where any other belongs would cost a search for nothing.
        """
        yield [path]
        language = self._modules.language(path)
        if not language.is_program:
            yield sorted(self._modules.beside(path), key=lambda other: other not in self._changed)[:_DATA_FILES]
            return
        yield self._connected(path, self._changed_in.get(language, []), sift)
        hinted = self._search.holding((hint for hint in hints if len(hint) > 2), language)
        yield self._connected(path, sorted(hinted), sift)
        yield self.setup(path)

    def neighbours(self, path: str) -> list[str]:
        """The nearest files of the application that may hold things like this file's."""
        root = self._entries.get(path)
        if root is None:
            others = self._connected(path, self._modules.beside(path))
        else:
            others = [it for it in _window(self._entry_paths, path) if self._entries[it] == root and it != path]
            others = [other for other in others if posixpath.basename(other) == posixpath.basename(path)] or others
        return sorted(others, key=lambda other: (other in self._changed, -closeness(other, path)))[:_NEIGHBOURS]

    def is_apart(self, other: str, path: str) -> bool:
        """Whether only the build can say that the two files are in one application."""
        root = self._modules.package_root
        return self._modules.language(path).joins_packages and root(other) != root(path)

    def _in_package(self, path: str, others: Iterable[str]) -> list[str]:
        root = self._modules.package_root
        nearest = sorted(others, key=lambda other: -closeness(other, path))[:_FILES]
        joins = self._modules.language(path).joins_packages
        own = [other for other in nearest if root(other) == root(path)]
        return own or (nearest if joins else [])

    def _settings_of(self, path: str) -> list[str]:
        if path not in self._settings:
            self._settings[path] = list(filter(_SOUNDS_LIKE_SETUP.search, self._search.named_by(path)))[:_FILES]
        return self._settings[path]

    def _connected(self, path: str, others: Sequence[str], sift: Sift = list) -> list[str]:
        """Of the others, which are sorted, the nearest that belong to its application."""
        if self._modules.language(path).autoloads:
            return sift(self._in_package(path, (it for it in others if it != path and not self._project.is_test(it))))
        candidates = (other for other in _window(others, path) if other != path and not self._project.is_test(other))
        nearest = sift(sorted(candidates, key=lambda other: -closeness(other, path))[:_FILES])
        if not nearest:
            return []
        self._climb([path, *nearest])
        mine = self._marks(path)
        # Of a file that nothing is seen to load, only its place says where it belongs.
        is_loose = mine == {path}
        return [it for it in nearest if mine & self._marks(it) or (is_loose and self._lies_with(it, path))]

    def _lies_with(self, other: str, path: str) -> bool:
        """In its folder or, below the top level of its package, in a folder beside that."""
        root = self._modules.package_root
        folder = posixpath.dirname(path)
        outer = posixpath.dirname(folder)
        is_beside = outer not in ("", root(path)) and other.startswith(f"{outer}/") and root(other) == root(path)
        return posixpath.dirname(other) == folder or is_beside

    def _marks(self, path: str) -> set[str]:
        """What two files of one application have in common: an importer, or the root of a convention."""
        above = self._importers(path)
        roots = (each[other] for other in above for each in (self._entries, self._setup_files) if other in each)
        return {*above, *(f"{root}/" for root in roots)}

    def _importers(self, path: str) -> list[str]:
        """The file itself comes first."""
        self._climb([path])
        return self._above[path]

    def _climb(self, paths: Sequence[str]) -> None:
        """All together, since a large repository is searched once for each level."""
        levels = {path: [path] for path in paths if path not in self._above}
        language = self._modules.language(paths[0])
        if not self._above and len(self._changed_in.get(language, ())) > _SOUGHT_APART:
            self._search.expect(self._changed, language)
        self._above |= {path: [path] for path in levels}
        for _ in range(_LEVELS if levels else 0):
            self._search.expect((each for level in levels.values() for each in level), language)
            for path, level in levels.items():
                found = self._above[path]
                importers = dict.fromkeys(other for each in level for other in self._search.importers(each))
                levels[path] = [other for other in importers if other not in found][: _FILES - len(found)]
                found += levels[path]

    def _conventional(self, path: str) -> list[str]:
        """Set-up that no import leads to."""
        candidates = [
            other
            for other, root in self._setup_files.items()
            if language_of(other) in (language_of(path), TEXT)
            and root in folders_above(path)
            and self._modules.package_root(other) == self._modules.package_root(path)
        ]
        if self._modules.language(path).autoloads:
            return candidates[:_FILES]
        linked = {posixpath.dirname(other) for other in self._importers(path) if other in candidates}
        own = [other for other in candidates if posixpath.dirname(other) in linked]
        own = own or [other for other in candidates if not self._sets_up_another(other, path)]
        return sorted(own, key=lambda other: -closeness(other, path))[:_NEIGHBOURS]

    def _sets_up_another(self, setup: str, path: str) -> bool:
        """Whether it lies apart from the file, beside code of its own, and does not name the file's folder."""
        mine = list(folders_above(path))
        apart = [folder for folder in folders_above(setup) if folder not in mine]
        text = self._project.texts([setup]).get(setup, "")
        if not apart or any(re.search(rf"""["'/]{re.escape(posixpath.basename(f))}["'./]""", text) for f in mine if f):
            return False
        inside = (other for other in self._modules.written_in(language_of(path)) if other.startswith(f"{apart[-1]}/"))
        texts = self._project.texts(other for other in inside if other not in self._setup_files)
        return any(_DEFINES_SOMETHING.search(code) for code in texts.values())

    @cached_property
    def _setup_files(self) -> dict[str, str]:
        return {path: roots[-1] for path, roots in self._following(self._setup_globs)}

    @cached_property
    def _entries(self) -> dict[str, str]:
        return {path: roots[-1] for path, roots in self._following(self._entry_globs)}

    @cached_property
    def _entry_paths(self) -> list[str]:
        return sorted(self._entries)

    def _following(self, globs: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
        """The files that follow a convention, each with the folders below which it does, innermost first."""
        roots_of = _convention(globs)
        paths = sorted(filter(roots_of, self._modules.paths))
        return ((path, roots_of(path)) for path in paths if not self._project.is_test(path))


@lru_cache(maxsize=8)
def _convention(globs: tuple[str, ...]) -> Callable[[str], list[str]]:
    literals = literals_of(globs)

    @lru_cache(maxsize=50_000)  # each push to a repository asks this of the same paths
    def roots_of(path: str) -> list[str]:
        folders = folders_above(path) if any(map(path.__contains__, literals)) else ()
        return [it for it in folders if path_matches(path[len(it) :].lstrip("/"), globs)]

    return roots_of


def _window(paths: Sequence[str], path: str) -> Sequence[str]:
    """Of the paths, which are sorted, those next to this one."""
    position = bisect_left(paths, path)
    return paths[max(0, position - _FILES) : position + _FILES]
