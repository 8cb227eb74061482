"""Which definition a name refers to. There are no types here, so a method is found by its name among nearby files."""

import posixpath
import re
from collections.abc import Iterable
from typing import NamedTuple

from loose_ends.inputs.code.outline import Definition, Import
from loose_ends.inputs.code.project import Project
from loose_ends.inputs.code.source import Reference, Source

_RE_EXPORTS = 3
_NAMESAKES = 3
_SHORT_NAME = 6  # `get`, `save` and `update` could be anyone's


class Symbol(NamedTuple):
    source: Source
    definition: Definition


class Symbols:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolved: dict[tuple[Source, str, Definition | None], list[Symbol]] = {}
        self._defined: dict[str, frozenset[str]] = {}
        self._indexes: dict[tuple[str, ...], dict[str, list[str]]] = {}
        self._lineages: dict[Symbol, list[Symbol]] = {}
        self._classes: dict[Symbol, dict[str, list[Symbol]]] = {}
        self._nearby: dict[Source, tuple[str, ...]] = {}

    def resolve(self, source: Source, reference: Reference) -> list[Symbol]:
        owner = source.class_around(reference.span)
        key = (source, reference.name, owner)
        if key not in self._resolved:
            self._resolved[key] = self._resolve(source, reference.name.split("."), owner)
        return self._resolved[key]

    def origins(self, source: Source, reference: Reference) -> list[tuple[str, str]]:
        """The files that a name may come from, each with a name that it may have there. Seldom parses a file."""
        head, *rest = reference.name.split(".")
        if not (found := source.aliases.get(head)):
            return [(home.path, definition.name) for home, definition in self.resolve(source, reference)]
        names = [*filter(None, [found.member]), *rest] or [source.language.default_export]
        files = self._project.files_of(source, found)
        gathered = any(posixpath.splitext(posixpath.basename(path))[0] in source.language.folders_own for path in files)
        re_exported = self.resolve(source, reference) if gathered else []
        return [*((path, name) for path in files for name in names), *((s.path, d.name) for s, d in re_exported)]

    def named_inline(self, source: Source, found: Import) -> list[Symbol]:
        """What a module that is named where it is used, and given no alias, stands for."""
        return self._imported(source, found, [], _RE_EXPORTS)

    def bases(self, symbol: Symbol) -> list[Symbol]:
        """The class itself, then the classes that it inherits from."""
        if symbol not in self._lineages:
            line = self._lineages[symbol] = [symbol]  # stored first, as a class may name itself in its bases
            for source, definition in line:
                for base in definition.bases:
                    found = self._resolve(source, base.split("."), None)
                    line += [parent for parent in found if parent.definition.kind == "class" and parent not in line]
        return self._lineages[symbol]

    def _resolve(self, source: Source, parts: list[str], owner: Definition | None) -> list[Symbol]:
        head, *rest = parts
        language = source.language
        if head in language.selves and owner and len(rest) == 1:
            return self._method(Symbol(source, owner), rest[0])
        if imported := next((found for n in (3, 2, 1) if (found := source.aliases.get(".".join(parts[:n])))), None):
            return self._imported(source, imported, parts[imported.alias.count(".") + 1 :], _RE_EXPORTS)
        if language.implicit_self and owner and not rest and (methods := self._method(Symbol(source, owner), head)):
            return methods
        loaded = self._project.modules.resolve(source.path, head) if language.autoloads else ()
        defined = self._exported(self._package(source), parts, 1) or self._exported(loaded, parts, 1)
        return defined or self._namesakes(source, parts)

    def _imported(self, source: Source, found: Import, rest: list[str], hops: int) -> list[Symbol]:
        files, language = self._project.files_of(source, found), source.language
        member = language.member_of(source.path, found, self._project.modules)
        parts = [member, *rest] if member else rest
        exported = self._exported(files, parts or [language.default_export], hops)
        if not exported and language.default_export and parts:
            return self._exported(files, [language.default_export, *parts], hops)
        return exported

    def _exported(self, files: Iterable[str], parts: list[str], hops: int) -> list[Symbol]:
        head, *rest = parts
        paths = tuple(files)
        for source in self._project.sources(paths if len(paths) < 2 else self._defining(paths, head)):
            own = [Symbol(source, found) for found in source.named.get(head, ()) if _is_top_level(source, found)]
            if own:
                return self._member(own[-1], rest)
            if hops and head in source.aliases:
                return self._imported(source, source.aliases[head], rest, hops - 1)
            for star in (found for found in source.outline.imports if hops and found.alias == "*"):
                holding = [
                    p for p, text in self._project.texts(self._project.files_of(source, star)).items() if head in text
                ]
                if inherited := self._exported(holding, parts, hops - 1):
                    return inherited
        return []

    def _member(self, symbol: Symbol, rest: list[str]) -> list[Symbol]:
        source, definition = symbol
        if not rest or definition.kind == "function":
            return [symbol]
        if definition.kind == "class":
            return self._method(symbol, rest[0]) or [symbol]
        own = [Symbol(source, found) for found in source.named.get(rest[0], ()) if found.kind == "function"]
        return own[:_NAMESAKES] or self._namesakes(source, [definition.name, *rest]) or [symbol]

    def _method(self, owner: Symbol, name: str) -> list[Symbol]:
        for source, definition in self.bases(owner):
            if found := self._members(Symbol(source, definition)).get(name):
                return found
        return []

    def _members(self, owner: Symbol) -> dict[str, list[Symbol]]:
        if owner not in self._classes:
            members = self._classes[owner] = {}
            for found in owner.source.definitions.within(owner.definition.span):
                if found.kind != "statement":
                    members.setdefault(found.name, []).append(Symbol(owner.source, found))
        return self._classes[owner]

    def _namesakes(self, source: Source, parts: list[str]) -> list[Symbol]:
        """Methods called `parts[-1]`, in this file and those it imports; a lone name is a function nested in it."""
        name = parts[-1]
        if len(parts) == 1:
            local = (d for d in source.named.get(name, ()) if d.kind == "function" and not d.receiver)
            return [Symbol(source, found) for found in local if not source.class_around(found.span)][:1]
        paths = self._defining(self._files_near(source), name)
        owner = _letters(parts[-2]).removesuffix("s")
        alike = [path for path in paths if len(owner) > 2 and _resembles(owner, path)]
        is_distinctive = len(paths) <= _NAMESAKES and (len(name) > _SHORT_NAME or source.language.methods_apart)
        own = [path for path in paths if path == source.path and source.language.methods_apart]
        likely = alike or (paths if is_distinctive else own)
        return [
            Symbol(other, definition)
            for other in self._project.sources(likely[:_NAMESAKES])
            for definition in other.named.get(name, ())
            if definition.kind == "function" and (definition.receiver or not other.language.methods_apart)
        ][:_NAMESAKES]

    def _files_near(self, source: Source) -> tuple[str, ...]:
        if source not in self._nearby:
            self._nearby[source] = tuple(dict.fromkeys([*self._package(source), *self._project.imported_by(source)]))
        return self._nearby[source]

    def _package(self, source: Source) -> list[str]:
        """The files whose names it sees without importing them."""
        return self._project.modules.beside(source.path) if source.language.shares_folder else [source.path]

    def _defining(self, paths: tuple[str, ...], name: str) -> list[str]:
        """The files that seem to define a name, judged without parsing them."""
        if paths not in self._indexes:
            index = self._indexes[paths] = {}
            for path, text in self._project.texts(path for path in paths if not self._project.is_test(path)).items():
                if path not in self._defined:
                    found = self._project.modules.language(path).definition.finditer(text)
                    self._defined[path] = frozenset(it[it.lastindex or 0] for it in found)
                for defined in self._defined[path]:
                    index.setdefault(defined, []).append(path)
        return self._indexes[paths].get(name, [])


def _is_top_level(source: Source, definition: Definition) -> bool:
    """A class counts also where it lies in a namespace."""
    around = (it for it in source.definitions.around(definition.span) if it.span != definition.span)
    outer = ("function",) if definition.kind == "class" else ("function", "class")
    return not definition.receiver and not any(it.kind in outer for it in around)


def _resembles(variable: str, path: str) -> bool:
    stem = _letters(path.rpartition("/")[2].rpartition(".")[0]).removesuffix("s")
    return variable in _letters(path) or (len(stem) > 3 and stem in variable)


def _letters(name: str) -> str:
    return re.sub(r"[^a-z]", "", name.lower())
