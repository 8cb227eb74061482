"""Which files make one application: those that imports and a framework's folder conventions connect."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from loose_ends.core.globs import path_matches
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.code.languages import PROGRAMMING, language_of
from loose_ends.inputs.code.modules import closeness, folders_above
from loose_ends.inputs.code.project import Project, is_test
from loose_ends.inputs.code.source import Source

_LEVELS = 4
_FILES = 24
_NEIGHBOURS = 6
_DATA_FILES = 300
_SOUNDS_LIKE_SETUP = re.compile(
    r"(conf|setting|ext|middleware|secur|limit|csrf|session|setup|base|common)[^/]*(/[^/]+)?$"
)


class Applications:
    def __init__(self, project: Project, vocabulary: Sequence[Vocabulary], changed: Sequence[str]) -> None:
        self._project = project
        self._changed = changed
        self._setup_globs = tuple(f"/{glob}" for each in vocabulary for glob in each.setup)
        self._entry_globs = tuple(f"/{glob}" for each in vocabulary for glob in each.entries)
        self._above: dict[Source, list[Source]] = {}
        self._setups: dict[Source, list[Source]] = {}

    def setup(self, source: Source) -> list[Source]:
        """The files that import it, directly or not; the settings that they import; and those of a convention."""
        if source not in self._setups:
            above = self._importers(source)
            files = [*above, *self._conventional(source, above)]
            imported = (path for each in files for path in self._project.imported_by(each))
            settings = [path for path in dict.fromkeys(imported) if _SOUNDS_LIKE_SETUP.search(path)]
            self._setups[source] = list(dict.fromkeys([*files, *self._project.sources(settings[:_FILES])]))
        return self._setups[source]

    def files(self, source: Source, hints: set[str]) -> Iterator[Source]:
        """Its application, as far as it can be read quickly: changed files, set-up, and files that hold a hint."""
        yield source
        if source.language not in PROGRAMMING:
            beside = self._project.modules.beside(source.path)
            yield from self._project.sources(sorted(beside, key=lambda path: path not in self._changed)[:_DATA_FILES])
            return
        hinted = [path for path, _ in self._project.search(hint for hint in hints if len(hint) > 2)]
        paths = [path for path in dict.fromkeys([*self._changed, *hinted]) if language_of(path) == source.language]
        nearest = sorted(paths, key=lambda path: -closeness(path, source.path))[:_FILES]
        yield from (other for other in self._project.sources(nearest) if self._connected(source, other))
        yield from self.setup(source)

    def neighbours(self, source: Source) -> Iterator[Source]:
        """The nearest files of the application that may hold things like this file's."""
        root = _root(source.path, self._entry_globs)
        paths = self._project.modules.beside(source.path) if root is None else self._entries_below(root)
        others = [path for path in paths if path != source.path and not is_test(path)]
        nearest = sorted(others, key=lambda path: (-closeness(path, source.path), path in self._changed))[:_NEIGHBOURS]
        return (other for other in self._project.sources(nearest) if root is not None or self._connected(source, other))

    def _connected(self, source: Source, other: Source) -> bool:
        if other.path in self._project.imported_by(source) or source.path in self._project.imported_by(other):
            return True
        if source.language == "go" and posixpath.dirname(source.path) == posixpath.dirname(other.path):
            return True
        mine, theirs = self._importers(source), self._importers(other)
        return bool(set(mine) & set(theirs) or self._roots(mine) & self._roots(theirs))

    def _roots(self, sources: list[Source]) -> set[str]:
        globs = self._entry_globs + self._setup_globs
        return {root for source in sources if (root := _root(source.path, globs)) is not None}

    def _importers(self, source: Source) -> list[Source]:
        """The file itself comes first."""
        if source not in self._above:
            found = level = [source]
            for _ in range(_LEVELS if source.language in PROGRAMMING else 0):
                self._project.expect([*self._changed, *(each.path for each in level)])
                importers = (other for each in level for other in self._project.importers(each.path))
                level = [other for other in dict.fromkeys(importers) if other not in found][: _FILES - len(found)]
                found = found + level
            self._above[source] = found
        return self._above[source]

    def _conventional(self, source: Source, above: list[Source]) -> Iterator[Source]:
        """Set-up that no import leads to. Of several applications' files, those nearest to it are its own."""
        modules = self._project.modules
        candidates = [
            path
            for path, root in self._setup_files.items()
            if language_of(path) == source.language
            and root in folders_above(source.path)
            and modules.package_root(path) == modules.package_root(source.path)
        ]
        linked = {posixpath.dirname(each.path) for each in above if each.path in candidates}
        own = [path for path in candidates if posixpath.dirname(path) in linked]
        own = own or [path for path in candidates if not self._sets_up_another(path, source)]
        return self._project.sources(sorted(own, key=lambda path: -closeness(path, source.path))[:_NEIGHBOURS])

    def _sets_up_another(self, path: str, source: Source) -> bool:
        """Whether it lies in a folder of its own, and names neither this file's folder nor anything outside its own."""
        folder = next((f for f in reversed(list(folders_above(path))) if f not in folders_above(source.path)), None)
        setup = self._project.source(path)
        if folder is None or setup is None:
            return False
        if any(posixpath.basename(f).encode() in setup.code for f in folders_above(source.path) if f):
            return False
        inside = (other for other in self._project.modules.paths if other.startswith(f"{folder}/"))
        return any(
            language_of(other) == source.language and other not in self._setup_files and "__init__" not in other
            for other in inside
        )

    def _entries_below(self, root: str) -> list[str]:
        return [path for path in self._candidates(self._entry_globs) if _root(path, self._entry_globs) == root]

    @cached_property
    def _setup_files(self) -> dict[str, str]:
        roots = {path: _root(path, self._setup_globs, outermost=True) for path in self._candidates(self._setup_globs)}
        return {path: root for path, root in roots.items() if root is not None and not is_test(path)}

    def _candidates(self, globs: tuple[str, ...]) -> list[str]:
        """A quick cut by the last word of each glob, since matching every path against every glob is slow."""
        words = {re.findall(r"\w{3,}", glob)[-1] for glob in globs if re.search(r"\w{3}", glob)}
        quick = re.compile("|".join(words))
        return [path for path in self._project.modules.paths if quick.search(path)]


def _root(path: str, globs: tuple[str, ...], *, outermost: bool = False) -> str | None:
    """The folder below which the path follows a convention."""
    roots = [folder for folder in folders_above(path) if path_matches(path[len(folder) :].lstrip("/"), globs)]
    return roots[-1 if outermost else 0] if roots else None
