"""A repository's source files, read and parsed only when something asks for them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse

from loose_ends.core.coverage import Gap
from loose_ends.core.limits import FILE_BYTES
from loose_ends.core.repository import Repository, Unreadable
from loose_ends.inputs.child import Crashed
from loose_ends.inputs.code.languages import grammar_of, language_of
from loose_ends.inputs.code.modules import Modules
from loose_ends.inputs.code.outline import Import, Outline
from loose_ends.inputs.code.search import Search
from loose_ends.inputs.code.source import Source, as_read
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.code.syntax.parse import Job
from loose_ends.inputs.code.syntax.parser import Parser
from loose_ends.inputs.files.roles import Roles
from loose_ends.inputs.files.text import TOO_LARGE

_USERS = 8


class Project:
    """`patterns_for(language, text)` gives the ast-grep patterns that are worth trying on a file.

    `parsed` holds files by path and text. The two sides of a change share it, and so what is learnt of most files.
    """

    def __init__(
        self,
        repository: Repository,
        parser: Parser,
        patterns_for: Callable[[Language, str], tuple[str, ...]],
        roles: Roles,
        parsed: dict[tuple[str, str], Source],
    ) -> None:
        self.is_test = roles.is_test
        self.modules = Modules(repository.paths())
        self.gaps: dict[str, Gap] = {}  # path -> why it could not be read
        self.search = Search(repository, self.modules, self.texts, roles)
        self._repository = repository
        self._parser = parser
        self._parsed = parsed
        self._patterns_for = patterns_for
        self._texts: dict[str, str | None] = {}
        self._jobs: dict[str, Job] = {}
        self._sources: dict[str, Source | None] = {}
        self._aliases: dict[Source, dict[str, list[str]]] = {}

    def texts(self, paths: Iterable[str]) -> dict[str, str]:
        wanted = list(paths)
        if unread := [path for path in wanted if path not in self._texts]:
            for path, content in self._repository.read_many(unread).items():
                self._texts[path] = content if isinstance(content, str) else None
                if isinstance(content, str) and content.startswith("#!"):
                    self.modules.scripts[path] = language_of(path, content)
                if isinstance(content, Unreadable):
                    self.gaps[path] = Gap("too-large" if content == TOO_LARGE else "unreadable", content.reason, path)
        return {path: text for path in wanted if (text := self._texts[path]) is not None}

    def prepare(self, paths: Iterable[str]) -> None:
        """Lets the child parse these files while this process does other work."""
        for path, text in self.texts(paths).items():
            language = self.modules.language(path)
            if (grammar := grammar_of(path, language)) and len(text) <= FILE_BYTES and path not in self._jobs:
                # The grammars stop at a NUL, and the parser refuses half of a surrogate pair.
                clean = as_read(text, language).encode(errors="replace").decode().replace("\0", " ")
                self._jobs[path] = Job(language.name, grammar, clean, self._patterns_for(language, text))
                self._parser.submit(self._jobs[path])

    def source(self, path: str) -> Source | None:
        if path not in self._sources:
            text = self.texts([path]).get(path)
            self._sources[path] = None if text is None else self._parse(path, text)
        return self._sources[path]

    def sources(self, paths: Iterable[str]) -> Iterator[Source]:
        """Those that can be read, tests aside. They are read together, and parsed one by one as they are needed."""
        wanted = dict.fromkeys(filterfalse(self.is_test, paths))
        if not wanted.keys() <= self._texts.keys():
            self.texts(wanted)
        return filter(None, map(self.source, wanted))

    def files_of(self, importer: Source, found: Import) -> tuple[str, ...]:
        return importer.language.files_of(importer.path, found, self.modules)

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

    def users(self, path: str, words: Sequence[str]) -> Iterator[Source]:
        """The nearest of its importers that hold one of the words."""
        texts = self.texts(self.search.importers(path))
        return self.sources([other for other, text in texts.items() if any(word in text for word in words)][:_USERS])

    def _parse(self, path: str, text: str) -> Source | None:
        if known := self._parsed.get((path, text)):
            return known
        language = self.modules.language(path)
        if not grammar_of(path, language):
            return Source(path, text, Outline(comments=language.comments_in(as_read(text, language))), language)
        if len(text) > FILE_BYTES:
            self.gaps[path] = Gap("too-large", "It is larger than 1 MB, the most whose syntax is read.", path)
            return None
        self.prepare([path])
        outline = self._parser.outline(self._jobs[path])
        if isinstance(outline, Crashed):
            self.gaps[path] = Gap("unreadable", f"Its syntax could not be read: {outline.reason}.", path)
            return None
        return self._parsed.setdefault((path, text), Source(path, text, outline, language))
