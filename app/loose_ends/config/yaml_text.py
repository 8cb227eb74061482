"""Reading YAML from someone we do not trust, and writing a value back.

Data is built from the parser's events, because PyYAML's own composer recurses in C until the process dies, expands
aliases without limit, and lets the later of two equal keys win in silence.
"""

import sys
from typing import Any

import yaml

from loose_ends.config.document import Data, Document
from loose_ends.config.errors import Keys, SettingsError
from loose_ends.core.limits import FILE_BYTES, MB

_DEEPEST = 40
_MOST_VALUES = 100_000
_MOST_CHARACTERS = 4 * FILE_BYTES
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_MERGE = "<<"


def read_documents(text: str, file: str) -> list[Document]:
    """The documents of a file that are not empty."""
    encoded = text.encode(errors="replace")
    if len(encoded) > FILE_BYTES:
        raise SettingsError(file, None, f"the file is larger than the limit of {FILE_BYTES // MB} MB.")
    try:
        return _Reader(encoded, file).documents()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, file, text) from None
    except yaml.reader.ReaderError as error:
        line = encoded.count(b"\n", 0, error.position) + 1
        raise SettingsError(file, line, f"this is not text that YAML allows: {error.reason}.") from None


def _syntax_error(error: yaml.MarkedYAMLError, file: str, text: str) -> SettingsError:
    line = error.problem_mark.line + 1 if error.problem_mark else None
    context = f" ({error.context} from line {error.context_mark.line + 1})" if error.context_mark else ""
    tabbed = line and "".join(text.split("\n")[line - 1 : line]).lstrip(" ").startswith("\t")
    advice = (
        "Indent with spaces, not tabs." if tabbed else "Check the indentation, and quote text that holds `: ` or `*`."
    )
    return SettingsError(file, line, f"not valid YAML: {error.problem}{context}. {advice}")


class _Reader:
    def __init__(self, encoded: bytes, file: str) -> None:
        self._events = yaml.parse(encoded, yaml.CSafeLoader)
        self._file = file
        self._anchors: dict[str, Data] = {}
        self._lines: dict[Keys, int] = {}
        self._line = 1
        self._values = 0
        self._characters = 0

    def documents(self) -> list[Document]:
        documents = []
        for event in self._events:
            if isinstance(event, yaml.DocumentStartEvent):
                self._lines = {}
                if (data := self._value(self._next(), ())) is not None:
                    documents.append(Document(self._file, data, self._lines))
        return documents

    def _next(self) -> yaml.Event:
        event: yaml.Event = next(self._events)
        if event.start_mark:
            self._line = event.start_mark.line + 1
        return event

    def _value(self, event: yaml.Event, keys: Keys) -> Data:
        self._lines.setdefault(keys, self._line)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", len(keys))
        assert isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent)
        if event.tag:
            raise self._error(f"YAML reads `{event.tag}` as a tag, and tags are not allowed. Put text in quotes.")
        self._count(len(keys))
        value: Data
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        else:
            value = self._list(keys) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(keys)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _list(self, keys: Keys) -> list[Data]:
        items: list[Data] = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            items.append(self._value(event, (*keys, len(items))))
        return items

    def _mapping(self, keys: Keys) -> dict[str, Data]:
        entries: dict[str, Data] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error("a key must be text. Put it in quotes.")
            here = (*keys, event.value)
            if event.value in entries:
                raise self._error(f"`{event.value[:100]}` is set twice; the first is on line {self._lines[here]}.")
            self._lines[here] = self._line
            self._characters += len(event.value)
            entries[event.value] = self._value(self._next(), here)
        merged = entries.get(_MERGE)
        if not isinstance(merged, dict):
            return entries
        return merged | {key: value for key, value in entries.items() if key != _MERGE}

    def _alias(self, anchor: str, depth: int) -> Data:
        if anchor not in self._anchors:
            raise self._error(f"YAML reads `*{anchor}` as an alias, and none is defined. Put text in quotes.")
        self._count_copy(self._anchors[anchor], depth)
        return self._anchors[anchor]

    def _count_copy(self, value: Data, depth: int) -> None:
        self._characters += sum(map(len, value)) if isinstance(value, dict) else len(value or "")
        self._count(depth)
        for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
            self._count_copy(inner, depth + 1)

    def _count(self, depth: int) -> None:
        self._values += 1
        if depth > _DEEPEST:
            raise self._error(f"values are nested deeper than the limit of {_DEEPEST} levels.")
        if self._values > _MOST_VALUES or self._characters > _MOST_CHARACTERS:
            limit = f"{_MOST_VALUES:,} values or {_MOST_CHARACTERS // MB} MB"
            raise self._error(f"with its aliases expanded, the file is larger than the limit of {limit}.")

    def _error(self, problem: str) -> SettingsError:
        return SettingsError(self._file, self._line, problem)


def one_line(value: Any) -> str:
    if isinstance(value, str):
        return value
    return yaml.safe_dump([value], default_flow_style=True, sort_keys=False, width=sys.maxsize, allow_unicode=True)[
        1:-2
    ]
