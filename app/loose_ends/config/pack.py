"""A pack: the rules and vocabularies in a folder's documents."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from loose_ends.config.binding import bind, needed_keys, written_fields
from loose_ends.config.document import Data, Document
from loose_ends.config.errors import BadValue, unknown
from loose_ends.core.rule import Rule, Vocabulary

YAML_SUFFIXES = (".yml", ".yaml")

# The loader fills these fields of a rule; its file says `if` and `unless: kept`.
_DERIVED = ("when", "unless_kept", "pack")
_OWN_VOCABULARY_KEYS = tuple(key for key in written_fields(Vocabulary) if key not in {"name", *written_fields(Rule)})
RULE_KEYS = (*(key for key in written_fields(Rule) if key not in _DERIVED), "if", *_OWN_VOCABULARY_KEYS)


@dataclass(frozen=True, slots=True)
class Entry:
    """What one document defines: a rule, a vocabulary, or a rule with facts of its own."""

    document: Document
    rule: Rule | None = None
    vocabulary: Vocabulary | None = None


@dataclass(frozen=True, slots=True)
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
    from loose_ends.config.yaml_reader import read_documents  # a review of built-in rules alone needs no YAML

    return make_pack(
        name, (document for file in sorted(texts) for document in read_documents(texts[file], file)), texts
    )


def make_pack(name: str, documents: Iterable[Document], texts: Mapping[str, str]) -> Pack:
    return Pack(name, tuple(_entry(document, name) for document in documents), texts)


def _entry(document: Document, pack: str) -> Entry:
    with document.locating():
        data = document.data
        if not isinstance(data, dict):
            raise BadValue((), "a rule or a vocabulary is `key: value` pairs. Put a line of `---` between two rules.")
        if not data.keys() & needed_keys(Rule) and data.keys() & written_fields(Vocabulary):
            return Entry(document, vocabulary=bind(Vocabulary, {"name": PurePosixPath(document.file).stem, **data}))
        rule = _rule(data, pack)
        own = {key: data[key] for key in _OWN_VOCABULARY_KEYS if key in data}
        return Entry(document, rule, bind(Vocabulary, {"name": rule.id, **own}) if own else None)


def _rule(data: dict[str, Data], pack: str) -> Rule:
    for key in data:
        if key not in RULE_KEYS:
            raise BadValue((key,), unknown("key", key, RULE_KEYS))
    written = {key: value for key, value in data.items() if key != "if" and key not in _OWN_VOCABULARY_KEYS}
    written["unless"], kept = _split_unless(data.get("unless"))
    when = bind(written_fields(Rule)["when"][1], data.get("if"), ("if",))
    return replace(bind(Rule, written), when=when, unless_kept=kept, pack=pack)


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
