"""Finds the JSON objects in a log: one a line, in an array, or spread over lines."""

import json
import re
from collections.abc import Iterator

from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_JSON_VALUE_BYTES
from loose_ends.inputs.logs.fields import Record
from loose_ends.inputs.logs.lines import VALUE_TOO_LARGE

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]]|\[(?=\s*[{\]]))*+")  # an array's items count as records
_STARTS_JSON = re.compile(r'\s*(?:\{\s*(?:"|$)|\[\s*(?:[{\[\]]|$))')
_OPEN_ENDED = re.compile(r"[\[{,]\s*$")
_STAMPS = frozenset({"uuid", "id", "timestamp", "message_id"})


class Records:
    """Iterates once. Banners and broken lines are skipped, and so is a second copy of a stamped record."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._seen: set[int] = set()
        self.count = 0
        self.broken = 0  # JSON that could not be read
        self.lost = False  # some of it was not merely the end of a file that is still being written

    def __iter__(self) -> Iterator[Record]:
        for line in self._lines:
            if not _STARTS_JSON.match(line):
                continue
            self.lost = self.broken > 0
            if self.count == 0 and _opens_document(line):
                yield from self._values(self._rest(line))
                self.lost = self.broken > 0
            else:
                yield from self._values(line)

    def _rest(self, first: str) -> str:
        lines, size = [first], len(first)
        for line in self._lines:
            lines.append(line)
            size += len(line) + 1
            if size > LOG_JSON_VALUE_BYTES:
                raise InputError(VALUE_TOO_LARGE)
        return "\n".join(lines)

    def _values(self, text: str) -> Iterator[Record]:
        end = 0
        while (start := _next_value(text, end)) is not None:
            try:
                value, end = _DECODER.raw_decode(text, start)
            except ValueError:
                self.broken += 1
                return
            if isinstance(value, dict) and self._is_new(value, text[start:end]):
                self.count += 1
                yield value

    def _is_new(self, record: Record, source: str) -> bool:
        if _STAMPS.isdisjoint(record):
            return True  # with no id or time, the same words may well have been said twice
        known = len(self._seen)
        self._seen.add(hash(source))
        return len(self._seen) > known


def _next_value(text: str, position: int) -> int | None:
    gap = _BETWEEN_VALUES.match(text, position)
    return gap.end() if gap and text.startswith(("{", "["), gap.end()) else None


def _opens_document(line: str) -> bool:
    return bool(_OPEN_ENDED.search(line[-80:]))
