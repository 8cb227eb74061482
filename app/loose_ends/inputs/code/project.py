"""A repository's source files, read and parsed only when something asks for them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache

from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Answers, Repository, Survey, Unreadable
from loose_ends.inputs.child import Crashed
from loose_ends.inputs.code.languages import PROGRAMMING, grammar_of, language_of
from loose_ends.inputs.code.modules import Modules, closeness, may_name, module_name, named_modules
from loose_ends.inputs.code.outline import Import, Outline, Span
from loose_ends.inputs.code.parser import Parser
from loose_ends.inputs.code.source import Source
from loose_ends.inputs.file_roles import role_by_name

_USERS = 8
_SQL_COMMENT = re.compile(r"'[^']*'|(--.*|/\*[\s\S]*?(?:\*/|\Z))")
_TEXT_COMMENT = re.compile(r"(<!--[\s\S]*?(?:-->|\Z)|\{#.*|^[ \t]*(?:#|//).*)", re.MULTILINE)


class Project:
    """`patterns_for(path, text)` gives the ast-grep patterns that are worth trying on a file."""

    def __init__(
        self, repository: Repository, parser: Parser, patterns_for: Callable[[str, str], tuple[str, ...]]
    ) -> None:
        self.modules = Modules(repository.paths())
        self.problems: dict[str, str] = {}  # path -> why it could not be read
        self._repository = repository
        self._parser = parser
        self._patterns_for = patterns_for
        self._texts: dict[str, str | None] = {}
        self._outlines: dict[str, Future[Outline | Crashed]] = {}
        self._sources: dict[str, Source | None] = {}
        self._named: dict[str, list[str]] = {}
        self._named_modules: dict[str, list[str]] = {}
        self._code: dict[str, list[str]] = {}
        self._named_in: dict[str, list[str]] = defaultdict(list)
        self._aliases: dict[Source, dict[str, list[str]]] = {}
        self._sought: dict[str, set[str]] = defaultdict(set)
        self._holding: dict[tuple[str, str], list[str]] = {}
        self._importers: dict[str, list[str]] = {}

    def texts(self, paths: Iterable[str]) -> dict[str, str]:
        wanted = list(paths)
        if unread := [path for path in wanted if path not in self._texts]:
            for path, content in self._repository.read_many(unread).items():
                self._texts[path] = content if isinstance(content, str) else None
                if isinstance(content, Unreadable):
                    self.problems[path] = content.reason
        return {path: text for path in wanted if (text := self._texts[path]) is not None}

    def prepare(self, paths: Iterable[str]) -> None:
        """Lets the child parse these files while this process does other work."""
        for path, text in self.texts(paths).items():
            if (grammar := grammar_of(path)) and len(text) <= FILE_BYTES and path not in self._outlines:
                # The grammars stop at a NUL, and the parser refuses half of a surrogate pair.
                clean = text.encode(errors="replace").decode().replace("\0", " ")
                self._outlines[path] = self._parser.submit((grammar, clean, self._patterns_for(path, text)))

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

    def aliases_for(self, source: Source) -> dict[str, list[str]]:
        """For each file that it imports, the names that this brings in."""
        if source not in self._aliases:
            self._aliases[source] = defaultdict(list)
            for alias, found in source.aliases.items():
                for path in self.files_of(source, found):
                    self._aliases[source][path].append(alias)
        return self._aliases[source]

    def importers(self, path: str) -> list[str]:
        """The files that seem to import this one, nearest first, or share its Go package."""
        self.expect([path], language_of(path))
        return self._importers[path]

    def users(self, path: str, words: Sequence[str]) -> Iterator[Source]:
        """The nearest of its importers that hold one of the words."""
        texts = self.texts(self.importers(path))
        return self.sources([other for other, text in texts.items() if any(word in text for word in words)][:_USERS])

    def named_by(self, path: str) -> list[str]:
        """The files that it seems to import."""
        if path not in self._named:
            self._named[path] = self._link(path, self._modules_named_by(path))
        return self._named[path]

    def holding(self, words: Iterable[str], language: str) -> list[str]:
        """The files of a language that hold one of the words, tests aside."""
        wanted = sorted(set(words))
        fresh = frozenset(word for word in wanted if (word, language) not in self._holding)
        held = self._survey("words", fresh, language, lambda _, text: (word for word in fresh if word in text))
        self._holding |= {(word, language): [] for word in fresh}
        for path, its_words in held.items():
            for word in its_words:
                self._holding[word, language].append(path)
        return list(dict.fromkeys(path for word in wanted for path in self._holding[word, language]))

    def expect(self, paths: Iterable[str], language: str) -> None:
        """Looks for the importers of several files at once."""
        fresh = [path for path in paths if path not in self._importers and language_of(path) == language]
        names = frozenset(filter(None, map(module_name, fresh))) - self._sought[language]
        self._sought[language] |= names

        def suspect_imports(path: str, text: str) -> Iterable[str]:
            modules = self._modules_named_by(path) if any(name in text for name in names) else ()
            return (module for module in modules if may_name(module, names, language))

        for suspect, modules in self._survey("imports", names, language, suspect_imports).items():
            self._link(suspect, modules)
        for path in fresh:
            package = self.modules.beside(path) if language == "go" else []
            found = (
                other
                for other in dict.fromkeys([*package, *self._named_in[path]])
                if other != path and not is_test(other)
            )
            self._importers[path] = sorted(found, key=lambda other: (-closeness(path, other), other))

    def _survey(
        self, topic: str, words: frozenset[str], language: str, answer: Callable[[str, str], Iterable[str]]
    ) -> Answers:
        def ask(paths: Sequence[str]) -> Answers:
            return {path: said for path, text in self.texts(paths).items() if (said := tuple(answer(path, text)))}

        if not words or language not in PROGRAMMING:
            return {}
        if language not in self._code:
            self._code[language] = [path for path in self.modules.written_in(language) if not is_test(path)]
        return self._repository.survey(Survey((topic, words, language), self._code[language], words, ask))

    def _modules_named_by(self, path: str) -> list[str]:
        if path not in self._named_modules:
            self._named_modules[path] = sorted(named_modules(self.texts([path]).get(path, ""), language_of(path)))
        return self._named_modules[path]

    def _link(self, path: str, modules: Iterable[str]) -> list[str]:
        files = list(dict.fromkeys(file for module in modules for file in self.modules.resolve(path, module)))
        for file in files:
            self._named_in[file].append(path)
        return files

    def _parse(self, path: str, text: str) -> Source | None:
        if not grammar_of(path):
            comment = _SQL_COMMENT if language_of(path) == "sql" else _TEXT_COMMENT
            comments = tuple(Span(*found.span()) for found in comment.finditer(text) if found[1])
            return Source(path, text, Outline(comments=comments))
        if len(text) > FILE_BYTES:
            self.problems[path] = "It is larger than 1 MB, the most whose syntax is read."
            return None
        self.prepare([path])
        outline = self._outlines[path].result()
        if isinstance(outline, Crashed):
            self.problems[path] = f"Its syntax could not be read: {outline.reason}."
            return None
        return Source(path, text, outline)


@lru_cache(maxsize=20_000)
def is_test(path: str) -> bool:
    return role_by_name(path) == "test"
