"""Packs: the rules and vocabularies in a folder's documents, shipped with the program or named in the settings."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property
from pathlib import PurePosixPath
from typing import cast

from loose_ends.config.cache import pickled, remembered, stamp_of, unpickled, validated
from loose_ends.config.document import Data, Document, needed_keys, written_fields
from loose_ends.config.errors import BadValue, Keys, suggestion, unknown
from loose_ends.config.reading import Read
from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.command_pattern import CommandPattern
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import MB
from loose_ends.core.rule import Facts, Rule, Vocabulary
from loose_ends.core.settings import SETTINGS_PATH
from loose_ends.core.shipped import shipped_folder

# The loader fills these fields of a rule; its file says `if` and `unless: kept`.
_DERIVED = ("when", "unless_kept", "pack")
_OWN_VOCABULARY_KEYS = tuple(key for key in written_fields(Vocabulary) if key not in {"name", *written_fields(Rule)})
RULE_KEYS = (*(key for key in written_fields(Rule) if key not in _DERIVED), "if", *_OWN_VOCABULARY_KEYS)
_MOST_CHARACTERS = 8 * MB
_ELSEWHERE = re.compile(
    r"(?P<repo>[A-Za-z0-9][\w-]*/(?!\.+(?:[/@]|$))[\w.-]+)(?P<path>/[^@]*)?(?:@(?P<ref>\w[\w./+-]*))?", re.A
)
_FORMS = "A folder starts with `./`, and another repository is `owner/name@ref`."


@frozen
class Entry:
    """What one document defines: a rule, a vocabulary, or a rule with facts of its own."""

    document: Document
    rule: Rule | None = None
    vocabulary: Vocabulary | None = None


@frozen
class Pack:
    name: str
    entries: tuple[Entry, ...]
    texts: Mapping[str, str]  # of its files

    @property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(entry.rule for entry in self.entries if entry.rule)

    @property
    def vocabulary(self) -> tuple[Vocabulary, ...]:
        return tuple(entry.vocabulary for entry in self.entries if entry.vocabulary)


def read_pack(name: str, texts: Mapping[str, str]) -> Pack:
    return Pack(name, validated("pack", repr((name, dict(texts))), lambda: _entries(name, texts)), texts)


def _entries(pack: str, texts: Mapping[str, str]) -> tuple[Entry, ...]:
    from loose_ends.config.yaml_text import read_documents  # what is cached needs no YAML

    return tuple(_entry(document, pack) for file in sorted(texts) for document in read_documents(texts[file], file))


def _entry(document: Document, pack: str) -> Entry:
    with document.locating():
        data = document.data
        if not isinstance(data, dict):
            raise BadValue((), "a rule or a vocabulary is `key: value` pairs. Put a line of `---` between two rules.")
        if not data.keys() & needed_keys(Rule) and data.keys() & written_fields(Vocabulary):
            named = {"name": PurePosixPath(document.file).stem, **data}
            return Entry(document, vocabulary=document.bound(Vocabulary, named))
        rule = _rule(document, data, pack)
        own = {key: data[key] for key in _OWN_VOCABULARY_KEYS if key in data}
        return Entry(document, rule, document.bound(Vocabulary, {"name": rule.id, **own}) if own else None)


def _rule(document: Document, data: dict[str, Data], pack: str) -> Rule:
    for key in data:
        if key not in RULE_KEYS:
            raise BadValue((key,), unknown("key", key, RULE_KEYS))
    written = {key: value for key, value in data.items() if key != "if" and key not in _OWN_VOCABULARY_KEYS}
    written["unless"], kept = _split_unless(data.get("unless"))
    when = document.bound(written_fields(Rule)["when"][1], data.get("if"), ("if",))
    return replace(document.bound(Rule, written), when=when, unless_kept=kept, pack=pack)


def _split_unless(unless: Data) -> tuple[Data, bool]:
    """`unless` holds conditions, the word `kept`, or a list of both."""
    items = unless if isinstance(unless, list) else [unless]
    conditions: dict[str, Data] = {}
    for item in items:
        if isinstance(item, dict):
            conditions |= item
        elif item not in ("kept", None):
            raise BadValue(("unless",), "`unless` takes `kept`, `{fact: scope}`, or a list of both.")
    return conditions, "kept" in items


@cache
def built_in_names() -> tuple[str, ...]:
    return tuple(sorted(path.name for path in (shipped_folder("rules") / "packs").iterdir() if path.is_dir()))


@cache
def built_in_pack(name: str) -> Pack:
    return _shipped_pack(f"packs/{name}")


@cache
def built_in_vocabulary() -> Pack:
    """Every pack may speak of these facts, whether or not a built-in pack is in use."""
    return _shipped_pack("vocabulary")


def precompiled() -> dict[str, bytes]:
    """The files that a wheel holds beside the built-in rules, so that no run of it has to validate them."""
    folders = ("vocabulary", *(f"packs/{name}" for name in built_in_names()))
    return {f"{folder}.pickle": pickled(_compiled(folder)) for folder in folders}


def _shipped_pack(folder: str) -> Pack:
    root = shipped_folder("rules")
    if (ready := root / f"{folder}.pickle").is_file():
        return cast(Pack, unpickled(ready.read_bytes()))
    return remembered(folder, stamp_of(root / folder, ".yml"), lambda: _compiled(folder))


def _compiled(folder: str) -> Pack:
    """Without the documents' data and lines, which only a fault needs."""
    root, name = shipped_folder("rules"), posixpath.basename(folder)
    files = sorted((root / folder).rglob("*.yml"), key=str)
    texts = {f"rules/{file.relative_to(root).as_posix()}": file.read_text("utf-8") for file in files}
    entries = (
        Entry(Document(it.document.file, None), it.rule, it.vocabulary and _packed(it.vocabulary))
        for it in _entries(name, texts)
    )
    return Pack(name, tuple(entries), texts)


def _packed(vocabulary: Vocabulary) -> Vocabulary:
    return replace(vocabulary, facts=_PackedFacts(dict.fromkeys(vocabulary.facts), pickled(vocabulary.facts)))


@frozen
class _PackedFacts(Facts):
    """Unpickled at the first look at a pattern. A review needs a few languages, and no tool without a log."""

    names: Mapping[str, None]
    data: bytes

    def __getitem__(self, fact: str) -> tuple[CodePattern | CommandPattern, ...]:
        if fact not in self.names:
            raise KeyError(fact)
        return self._patterns[fact]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def _patterns(self) -> Facts:
        return cast(Facts, unpickled(self.data))


@frozen
class PackSource:
    repo: str | None
    ref: str | None
    path: str

    def label(self, path: str) -> str:
        if self.repo is None:
            return path
        return posixpath.join(self.repo, path).rstrip("/") + (f"@{self.ref}" if self.ref else "")


class Packs:
    """Reads each pack once."""

    def __init__(self, read: Read, ref: str | None) -> None:
        self._read = read
        self._ref = ref
        self._found: dict[PackSource, Pack] = {}

    def named(self, name: str, home: str | None, keys: Keys) -> Pack:
        """`home` is the repository whose settings name the pack at `keys`."""
        if name in built_in_names():
            return built_in_pack(name)
        source = _source(name, home, keys)
        if source not in self._found:
            self._found[source] = read_pack(
                source.label(source.path) if source.repo else name, self._texts(source, keys)
            )
        return self._found[source]

    def _texts(self, source: PackSource, keys: Keys) -> dict[str, str]:
        files = self._read(source.repo, source.ref if source.repo else self._ref, source.path)
        texts = {source.label(path): text for path, text in files.items() if is_pack_file(path, source.path)}
        if not texts:
            where = (
                "Check the repository, its ref and our access to it."
                if source.repo
                else "A review looks for it on the base branch."
            )
            raise BadValue(keys, f"no .yml file was found in the pack `{source.label(source.path) or '.'}`. {where}")
        if sum(map(len, texts.values())) > _MOST_CHARACTERS:
            raise BadValue(keys, f"the pack is larger than the limit of {_MOST_CHARACTERS // MB} MB.")
        return texts


def is_pack_file(path: str, folder: str) -> bool:
    """A pack that is a whole repository has workflows and tools' settings too, under hidden names."""
    return path != SETTINGS_PATH and not any(part.startswith(".") for part in path.removeprefix(folder).split("/"))


def _source(name: str, home: str | None, keys: Keys) -> PackSource:
    if name.startswith(("./", "../")):
        repo, ref, path = home, None, name
    elif elsewhere := _ELSEWHERE.fullmatch(name):
        repo, ref, path = elsewhere["repo"], elsewhere["ref"], f".{elsewhere['path'] or ''}"
    else:
        hint = f"Did you mean `./{name}`?" if "/" in name.strip("/") else suggestion(name, built_in_names())
        raise BadValue(keys, f"unknown pack `{name[:100]}`. {hint} {_FORMS}")
    if ".." in path.split("/") or ".." in (ref or ""):
        raise BadValue(keys, f"`{name}` must not hold `..`.")
    folder = posixpath.normpath(path)
    return PackSource(repo, ref, "" if folder == "." else folder)
