"""Finds the JSON objects in a log: one a line, in an array, or spread over lines."""

import json
import re
from collections.abc import Generator, Iterable, Iterator

from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_JSON_VALUE_BYTES
from loose_ends.inputs.logs.fields import Record
from loose_ends.inputs.logs.lines import VALUE_TOO_LARGE

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\]]|\[(?=\s*[{\]]))*+")  # an array's items count as records
_STARTS_JSON = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[{\[\]]|$))')
_STARTS_VALUE = re.compile(r"\{|\[\s*\[")
_NEXT_UNINDENTED = re.compile(r"\n(?=[{\[])")
_MENTIONS_CALL = re.compile(r'"(?:tool_?(?:use|calls?)|function_?call|command|cmd)"', re.IGNORECASE)
_STAMPS = frozenset({"uuid", "id", "timestamp", "message_id"})
_MOST_BREAKS = 100  # in one document, where each takes time in proportion to the whole


class Records:
    """Iterates once. Banners and broken lines are skipped, and so is a second copy of a stamped record."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self._seen: set[int] = set()
        self._damaged = False  # the latest line is whole, and still not JSON
        self.count = 0
        self.prose = 0  # lines that are not JSON
        self.broken = 0  # JSON that could not be read
        self.lost = False  # some of it was not merely the last line of a file that is still being written
        self.lost_calls = 0  # such lines that speak of a call

    def __iter__(self) -> Iterator[Record]:
        broken_call = False
        for line in self._lines:
            if not _STARTS_JSON.match(line):
                self.prose += bool(line.strip())
            elif line in ("{", "[") or (self.count == 0 and line.rstrip().endswith(("{", "[", ","))):
                yield from self._document(self._rest(line))
            else:
                self.lost, before, self._damaged = self.broken > 0, self.broken, False
                self.lost_calls += broken_call
                yield from self._values(line, 0)
                broken_call = self.broken > before and bool(_MENTIONS_CALL.search(line))
                self.lost |= self.broken > 0 and (line.startswith("[") or self._damaged)
        self.lost_calls += broken_call and self._damaged

    def _rest(self, first: str) -> str:
        lines, size = [first], len(first)
        for line in self._lines:
            lines.append(line)
            size += len(line) + 1
            if size > LOG_JSON_VALUE_BYTES:
                raise InputError(VALUE_TOO_LARGE)
        return "\n".join(lines)

    def _document(self, text: str) -> Iterator[Record]:
        position = 0
        while self.broken < _MOST_BREAKS:
            position = yield from self._values(text, position)
            resume = _NEXT_UNINDENTED.search(text, position)
            if resume is None:
                break
            position = resume.end()
        self.lost = self.broken > (text == "{")  # that is a last line, cut off after its first character

    def _values(self, text: str, position: int) -> Generator[Record, None, int]:
        """The values that follow one another from there. Returns where they stop."""
        while (gap := _BETWEEN_VALUES.match(text, position)) and _STARTS_VALUE.match(text, gap.end()):
            try:
                value, position = _DECODER.raw_decode(text, gap.end())
            except ValueError as error:
                self.broken += 1
                self._damaged = not _is_cut_off(text, error)
                return gap.end()
            if isinstance(value, dict) and self._is_new(value, text[gap.end() : position]):
                self.count += 1
                yield value
        return position

    def _is_new(self, record: Record, source: str) -> bool:
        if _STAMPS.isdisjoint(record):
            return True  # with no id or time, the same words may well have been said twice
        known = len(self._seen)
        self._seen.add(hash(source))
        return len(self._seen) > known


def _is_cut_off(text: str, error: ValueError) -> bool:
    if not isinstance(error, json.JSONDecodeError):
        return False
    return error.pos >= len(text) or error.msg.startswith("Unterminated") or not text.rstrip().endswith("}")


def without_repeats(records: Iterable[Record]) -> list[Record]:
    """For formats with no ids: undoes a file that was written twice over, as a whole or line by line."""
    found = list(records)
    half = len(found) // 2
    if found[:half] == found[half:]:
        found = found[:half]
    return found[::2] if found[::2] == found[1::2] else found
