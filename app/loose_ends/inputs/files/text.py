"""From a file's bytes to the text that the finders read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import webencodings

from loose_ends.core.limits import FILE_BYTES, MB
from loose_ends.core.repository import Content, Hit, Repository, Unreadable
from loose_ends.inputs.files.types import is_binary

TOO_LARGE = Unreadable(f"It is larger than {FILE_BYTES // MB} MB.")
BINARY = Unreadable("It is a binary file.")

_SEARCH_BATCH = 500


def decode(data: bytes) -> str:
    text: str = webencodings.decode(data, "utf-8")[0]
    return text


def plain(text: str) -> str:
    """With `\\n` line ends, and without the NULs at which a parser would stop reading."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\0", " ")


def content_of(path: str, data: bytes) -> str | Unreadable:
    text = decode(data)
    return BINARY if is_binary(path, text) else plain(text)


def split_lines(text: str) -> list[str]:
    """Lines as git counts them: `str.splitlines` would also break at a form feed."""
    return text.removesuffix("\n").split("\n") if text else []


def search_files(repository: Repository, paths: Sequence[str], texts: Sequence[str], limit: int) -> list[Hit]:
    batches = (paths[start : start + _SEARCH_BATCH] for start in range(0, len(paths), _SEARCH_BATCH))
    files = (file for batch in batches for file in sorted(repository.read_many(batch).items()))
    return list(islice(_hits(files, texts), limit))


def _hits(files: Iterable[tuple[str, Content]], texts: Sequence[str]) -> Iterator[Hit]:
    for path, content in files:
        if isinstance(content, str) and (held := [text for text in texts if text in content]):
            for number, line in enumerate(split_lines(content), 1):
                if any(text in line for text in held):
                    yield Hit(path, number, line)
