"""Which of a project's files hold a word or import a file, told from their text alone."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from loose_ends.core.repository import Answers, Repository, Survey
from loose_ends.inputs.code.languages import language_of
from loose_ends.inputs.code.modules import Modules, closeness
from loose_ends.inputs.code.syntax.language import Language
from loose_ends.inputs.files.roles import Roles

_SOUGHT_APART = 3


class Search:
    def __init__(
        self,
        repository: Repository,
        modules: Modules,
        texts: Callable[[Iterable[str]], Mapping[str, str]],
        roles: Roles,
    ) -> None:
        self._roles = roles
        self._repository = repository
        self._modules = modules
        self._texts = texts
        self._named: dict[str, list[str]] = {}
        self._named_modules: dict[str, list[str]] = {}
        self._is_code: dict[Language, Callable[[str], bool]] = {}
        self._suspects: dict[str, list[tuple[str, str]]] = defaultdict(list)  # by tail: a file, and its import
        self._named_in: dict[str, list[str]] = defaultdict(list)
        self._sought: dict[Language, set[str]] = defaultdict(set)
        self._holding: dict[tuple[str, Language], list[str]] = {}
        self._importers: dict[str, list[str]] = {}

    def importers(self, path: str) -> list[str]:
        """The files that seem to import this one, nearest first, or share its package."""
        self.expect([path], self._modules.language(path))
        return self._importers[path]

    def named_by(self, path: str) -> list[str]:
        """The files that it seems to import."""
        if path not in self._named:
            self._named[path] = self._link(path, self._modules_named_by(path))
        return self._named[path]

    def holding(self, words: Iterable[str], language: Language) -> list[str]:
        """The files of a language that hold one of the words, tests aside."""
        wanted = sorted(set(words))
        fresh = frozenset(word for word in wanted if (word, language) not in self._holding)
        held = self._survey("words", fresh, language, lambda _, text: (word for word in fresh if word in text))
        self._holding |= {(word, language): [] for word in fresh}
        for path, its_words in held.items():
            for word in its_words:
                self._holding[word, language].append(path)
        return list(dict.fromkeys(path for word in wanted for path in self._holding[word, language]))

    def expect(self, paths: Iterable[str], language: Language) -> None:
        """Looks for the importers of several files at once."""
        fresh = [path for path in paths if path not in self._importers and self._modules.language(path) is language]
        names = frozenset(filter(None, map(language.module_name, fresh))) - self._sought[language]
        self._sought[language] |= names
        # The search for one name is remembered at the next push, whatever other names that brings.
        for some in [frozenset([name]) for name in sorted(names)] if len(names) <= _SOUGHT_APART else [names]:
            self._suspect(some, language)
        for path in fresh:
            # Thousands of files may import some `routes`, so only the imports that fit this path are resolved.
            for suspect, module in (each for tail in _tails(path, language) for each in self._suspects.pop(tail, ())):
                self._link(suspect, [module])
            package = self._modules.beside(path) if language.shares_folder else []
            found = (
                other
                for other in dict.fromkeys([*package, *self._named_in[path]])
                if other != path and not self._roles.is_test(other)
            )
            self._importers[path] = sorted(found, key=lambda other: (-closeness(path, other), other))

    def _suspect(self, names: frozenset[str], language: Language) -> None:
        endings = names.union(language.folders_own, [""])

        def suspect_imports(path: str, text: str) -> Iterable[str]:
            modules = self._modules_named_by(path) if any(name in text for name in names) else ()
            return (module for module in modules if language.tail_of(module).rpartition("/")[2] in endings)

        for suspect, modules in self._survey("imports", names, language, suspect_imports).items():
            for module in modules:
                self._suspects[language.tail_of(module)].append((suspect, module))

    def _survey(
        self, topic: str, words: frozenset[str], language: Language, answer: Callable[[str, str], Iterable[str]]
    ) -> Answers:
        def ask(paths: Sequence[str]) -> Answers:
            return {path: said for path, text in self._texts(paths).items() if (said := tuple(answer(path, text)))}

        if not words or not language.is_program:
            return {}
        if language not in self._is_code:
            self._is_code[language] = cache(
                lambda path: language_of(path) is language and not self._roles.is_test(path)
            )
        question = (topic, words, language.name, self._roles.misnamed)  # earlier answers are for the same files
        return self._repository.survey(Survey(question, self._is_code[language], words, ask))

    def _modules_named_by(self, path: str) -> list[str]:
        if path not in self._named_modules:
            text = self._texts([path]).get(path, "")
            self._named_modules[path] = sorted(self._modules.language(path).named_modules(text))
        return self._named_modules[path]

    def _link(self, path: str, modules: Iterable[str]) -> list[str]:
        files = list(dict.fromkeys(file for module in modules for file in self._modules.resolve(path, module)))
        for file in files:
            self._named_in[file].append(path)
        return files


def _tails(path: str, language: Language) -> list[str]:
    """For `a/b/index.js`: `a/b/index`, `b/index`, `index`, `a/b`, `b` and nothing."""
    parts = posixpath.splitext(path)[0].split("/")
    wholes = [parts, parts[:-1]] if parts[-1] in language.folders_own else [parts]
    return [*("/".join(whole[start:]) for whole in wholes for start in range(len(whole))), ""]
