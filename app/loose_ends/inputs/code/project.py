"""A repository's source files, read and parsed only when something asks for them."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Repository, Unreadable
from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.code.languages import PROGRAMMING, grammar_of, language_of
from loose_ends.inputs.code.modules import Modules, closeness
from loose_ends.inputs.code.outline import Import, Outline, Span
from loose_ends.inputs.code.parse import parse
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.file_roles import role_by_name

_HITS = 20_000
_IMPORTERS = 12
_QUOTED = re.compile(r"""["']([^"'\s]+)["']""")
_PYTHON_IMPORT = re.compile(r"\s*(?:from\s+([\w.]+)\s+)?import\s+(.*)")
_LISTED_NAME = re.compile(r"\s+\w+(\s+as\s+\w+)?,\s*")
_SQL_COMMENT = re.compile(r"'[^']*'|(--.*|/\*[\s\S]*?(?:\*/|\Z))")
_TEXT_COMMENT = re.compile(r"(<!--[\s\S]*?(?:-->|\Z)|\{#.*|^[ \t]*(?:#|//).*)", re.MULTILINE)


class Project:
    """`patterns_for(path, text)` gives the ast-grep patterns that are worth trying on a file."""

    def __init__(
        self, repository: Repository, child: Child, patterns_for: Callable[[str, str], tuple[str, ...]]
    ) -> None:
        self.modules = Modules(repository.paths())
        self.problems: dict[str, str] = {}  # path -> why it could not be read
        self._repository = repository
        self._child = child
        self._patterns_for = patterns_for
        self._texts: dict[str, str | None] = {}
        self._sources: dict[str, Source | None] = {}
        self._suspects: dict[str, list[str]] = {}

    def texts(self, paths: Iterable[str]) -> dict[str, str]:
        wanted = list(paths)
        if unread := [path for path in wanted if path not in self._texts]:
            for path, content in self._repository.read_many(unread).items():
                self._texts[path] = content if isinstance(content, str) else None
                if isinstance(content, Unreadable):
                    self.problems[path] = content.reason
        return {path: text for path in wanted if (text := self._texts[path]) is not None}

    def source(self, path: str) -> Source | None:
        if path not in self._sources:
            text = self.texts([path]).get(path)
            self._sources[path] = None if text is None else self._parse(path, text)
        return self._sources[path]

    def sources(self, paths: Iterable[str]) -> Iterator[Source]:
        """Those that can be read, tests aside. They are read together, and parsed one by one as they are needed."""
        texts = self.texts(path for path in paths if not is_test(path))
        return (source for path in texts if (source := self.source(path)))

    def files_of(self, importer: Source, found: Import) -> tuple[str, ...]:
        """The files that an import brings in. In Python its last name may be a module or something in one."""
        resolve = self.modules.resolve
        if importer.language != "python":
            return resolve(importer.path, found.module)
        if found.member:
            dot = "" if found.module.endswith(".") else "."
            return resolve(importer.path, found.module + dot + found.member) or resolve(importer.path, found.module)
        parent = "" if found.alias else found.module.rpartition(".")[0]
        return resolve(importer.path, found.module) or (resolve(importer.path, parent) if parent else ())

    def imported_by(self, source: Source) -> list[str]:
        return list(dict.fromkeys(path for found in source.outline.imports for path in self.files_of(source, found)))

    def importers(self, path: str, mentioning: Iterable[str] = ("",)) -> list[Source]:
        """The nearest files that import this one, or share its Go package, and hold one of the given words."""
        self.expect([path])
        words = tuple(mentioning)
        package = self.modules.beside(path) if language_of(path) == "go" else []
        texts = self.texts(other for other in (*package, *self._suspects[path]) if other != path and not is_test(other))
        likely = [other for other, text in texts.items() if any(word in text for word in words)][:_IMPORTERS]
        return [found for found in self.sources(likely) if found.path in package or path in self.imported_by(found)]

    def expect(self, paths: Iterable[str]) -> None:
        """Looks for the importers of several files in one search of the repository."""
        needles = {path: _needles(path) for path in paths if path not in self._suspects}
        hits = self.search(needle for each in needles.values() for needle in each)
        for path, words in needles.items():
            found = {
                other: None
                for other, line in hits
                if any(word in line for word in words) and self._may_import(other, line, path)
            }
            self._suspects[path] = sorted(found, key=lambda other: -closeness(path, other))[: 10 * _IMPORTERS]

    def search(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """The path and the text of each line of a program that holds one of the words."""
        wanted = sorted(set(words))
        hits = self._repository.search(wanted, limit=_HITS) if wanted else ()
        return [(hit.path, hit.text) for hit in hits if language_of(hit.path) in PROGRAMMING]

    def _may_import(self, importer: str, line: str, path: str) -> bool:
        if language_of(importer) != language_of(path):
            return False
        modules = _QUOTED.findall(line)
        if language_of(path) == "python":
            if _LISTED_NAME.fullmatch(line):  # one line of a bracketed import
                return line.split()[0].rstrip(",") == _module_name(path)
            modules += [module.rpartition(".")[0] for module in modules]
            if statement := _PYTHON_IMPORT.match(line):
                origin, names = statement[1] or "", re.findall(r"[\w.]+", statement[2])
                dot = "." if origin.strip(".") else ""
                modules = [origin, *(origin + dot + name for name in names)]
        return any(path in self.modules.resolve(importer, module) for module in modules if module)

    def _parse(self, path: str, text: str) -> Source | None:
        if not (grammar := grammar_of(path)):
            comment = _SQL_COMMENT if language_of(path) == "sql" else _TEXT_COMMENT
            comments = tuple(Span(*found.span()) for found in comment.finditer(text) if found[1])
            return Source(path, text, Outline(comments=comments))
        if len(text) > FILE_BYTES:
            self.problems[path] = "It is larger than 1 MB, the most whose syntax is read."
            return None
        # The grammars stop at a NUL, and the parser refuses half of a surrogate pair.
        clean = text.encode(errors="replace").decode().replace("\0", " ")
        outline = self._child.run(parse, (grammar, clean, self._patterns_for(path, text)))
        if isinstance(outline, Crashed):
            self.problems[path] = f"Its syntax could not be read: {outline.reason}."
            return None
        return Source(path, text, outline)


@lru_cache(maxsize=20_000)
def is_test(path: str) -> bool:
    return role_by_name(path) == "test"


def _module_name(path: str) -> str:
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    return posixpath.basename(folder) if name in ("__init__", "index") or language_of(path) == "go" else name


def _needles(path: str) -> list[str]:
    name = _module_name(path)
    if not name or language_of(path) not in PROGRAMMING:
        return []
    if language_of(path) == "python":
        return [f".{name}", f" {name}", f'"{name}', f"'{name}"]
    return [f"/{name}{ending}" for ending in ('"', "'", ".", "/index")]
