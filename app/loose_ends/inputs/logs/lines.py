"""Turns a log's bytes into lines, a piece at a time and within the limits."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import BinaryIO

import webencodings

from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, LOG_JSON_VALUE_BYTES, MB

_GZIP = b"\x1f\x8b"
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_BINARY = re.compile(r"[\x00-\x06\x0e-\x1a\ufffd]")
_SAMPLE = 4096

VALUE_TOO_LARGE = f"it holds a line or JSON value over the limit of {LOG_JSON_VALUE_BYTES // MB} MB"


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines without their ends and without colour codes."""
    pieces, _ = webencodings.iter_decode(_chunks(stream), "utf-8")
    unfinished: list[str] = []
    for number, piece in enumerate(pieces):
        if number == 0:
            _refuse_binary(piece[:_SAMPLE])
        first, *others = piece.split("\n")
        unfinished.append(first)
        if sum(map(len, unfinished)) > LOG_JSON_VALUE_BYTES:
            raise InputError(VALUE_TOO_LARGE)
        if others:
            yield from map(_plain, ["".join(unfinished), *others[:-1]])
            unfinished = others[-1:]
    yield _plain("".join(unfinished))


def without_colour(text: str) -> str:
    return _COLOUR.sub("", text) if "\x1b" in text else text


def _plain(line: str) -> str:
    return without_colour(line).rstrip("\r").lstrip("\ufeff")  # files joined with `cat` keep their marks


def _chunks(stream: BinaryIO) -> Iterator[bytes]:
    if not stream.seekable():
        stream = io.BytesIO(stream.read(LOG_BYTES + 1))
    start = stream.tell()
    packed = stream.read(len(_GZIP)) == _GZIP
    # The size is settled first, so that refusing a log never waits on parsing it.
    _refuse_over_limit(stream.seek(0, io.SEEK_END) - start)
    stream.seek(start)
    if not packed:
        return iter(lambda: stream.read(MB), b"")
    size = 0
    for chunk in _unpacked(stream):
        size += len(chunk)
        _refuse_over_limit(size)
    stream.seek(start)
    return _unpacked(stream)


def _unpacked(stream: BinaryIO) -> Iterator[bytes]:
    try:
        with gzip.GzipFile(fileobj=stream, mode="rb") as file:
            yield from iter(lambda: file.read(MB), b"")
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError("its gzip data is damaged or cut off") from error


def _refuse_over_limit(size: int) -> None:
    if size > LOG_BYTES:
        raise InputError(f"it is larger than the limit of {LOG_BYTES // MB} MB unpacked")


def _refuse_binary(sample: str) -> None:
    if len(_BINARY.findall(sample)) * 20 > len(sample):
        raise InputError("it is binary data, such as a picture or an archive, and not text")
