"""Turns a log's bytes into lines, a piece at a time and within the limits."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, LOG_JSON_VALUE_BYTES, MB
from loose_ends.inputs.logs.fields import clean

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

_PACKINGS = {b"\x1f\x8b": "gzip", b"\x28\xb5\x2f\xfd": "Zstandard"}
_DAMAGED = (EOFError, gzip.BadGzipFile, zlib.error, zstd.ZstdError)
_BINARY = re.compile(r"[\x00-\x06\x0e-\x1a\ufffd]")
_BINARY_START = re.compile(r"\ufffdPNG|GIF8[79]a|\ufffd{3}|%PDF-|PK\x03\x04|SQLite format")
_EMPTY_LINES = re.compile(r"\n\n\n\n+")  # shortened, since millions of them pack into a few bytes
_JOB_LOG_TIME = re.compile(r"\A\d{4}-\d\d-\d\dT[\d:.]+Z ")
_SAMPLE = 4096

VALUE_TOO_LARGE = f"it holds a line or JSON value over the limit of {LOG_JSON_VALUE_BYTES // MB} MB"


class Lines:
    """A log's lines, without their ends and colour codes. Each iteration starts from the top."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream if stream.seekable() else io.BytesIO(stream.read(LOG_BYTES + 1))
        self._start = self._stream.tell()
        self._packed = _packing(self._stream)
        # The size is settled first, so that refusing a log never waits on parsing it.
        _refuse_over_limit(self._stream.seek(0, io.SEEK_END) - self._start)
        if self._packed:
            size = 0
            for chunk in self._chunks():
                size += len(chunk)
                _refuse_over_limit(size)

    def __iter__(self) -> Iterator[str]:
        pieces, _ = webencodings.iter_decode(self._chunks(), "utf-8")
        unfinished: list[str] = []
        for number, piece in enumerate(pieces):
            if number == 0:
                _refuse_binary(piece[:_SAMPLE])
            first, *others = _EMPTY_LINES.sub("\n\n\n", piece).split("\n")
            unfinished.append(first)
            if sum(map(len, unfinished)) > LOG_JSON_VALUE_BYTES:
                raise InputError(VALUE_TOO_LARGE)
            if others:
                yield from map(_plain, ["".join(unfinished), *others[:-1]])
                unfinished = others[-1:]
        yield _plain("".join(unfinished))

    def _chunks(self) -> Iterator[bytes]:
        self._stream.seek(self._start)
        file = _unpacking(self._stream, self._packed)
        try:
            yield from iter(lambda: file.read(MB), b"")
        except _DAMAGED as error:
            raise InputError(f"its {self._packed} data is damaged or cut off") from error


def unpacked(stream: BinaryIO, size: int) -> bytes:
    """The start of a log, packed or not. Empty where it cannot be unpacked."""
    packing = _packing(stream)
    try:
        return _unpacking(stream, packing).read(size)
    except _DAMAGED:
        return b""


def _packing(stream: BinaryIO) -> str | None:
    place, start = stream.tell(), stream.read(4)
    stream.seek(place)
    return next((name for magic, name in _PACKINGS.items() if start.startswith(magic)), None)


def _unpacking(stream: BinaryIO, packing: str | None) -> BinaryIO | io.BufferedIOBase:
    if packing is None:
        return stream
    return gzip.GzipFile(fileobj=stream, mode="rb") if packing == "gzip" else zstd.ZstdFile(stream)


def _plain(line: str) -> str:
    line = clean(line).rstrip("\r").lstrip("\ufeff")  # files joined with `cat` keep their marks
    return _JOB_LOG_TIME.sub("", line) if line[:1].isdigit() else line


def _refuse_over_limit(size: int) -> None:
    if size > LOG_BYTES:
        raise InputError(f"it is larger than the limit of {LOG_BYTES // MB} MB unpacked")


def _refuse_binary(sample: str) -> None:
    if _BINARY_START.match(sample) or len(_BINARY.findall(sample)) * 10 > len(sample):
        raise InputError("it is binary data, such as a picture or an archive, and not text")
