"""Reading many of git's blobs with few processes and bounded memory."""

from collections.abc import Iterable, Iterator, Mapping
from io import BytesIO
from pathlib import Path

from loose_ends.core.limits import MB
from loose_ends.inputs.git.run import run_git

_BATCH_BYTES = 16 * MB


def blob_sizes(directory: Path, ids: Iterable[str]) -> dict[str, int]:
    """Blobs that the repository lacks are left out."""
    asked = _lines(ids)
    if not asked:
        return {}
    rows = (row.split() for row in run_git(directory, "cat-file", "--batch-check", input=asked).decode().splitlines())
    return {row[0]: int(row[2]) for row in rows if row[1] == "blob"}


def read_blobs(directory: Path, ids: Iterable[str], sizes: Mapping[str, int]) -> Iterator[bytes]:
    """The content of each blob, in the order asked for."""
    batch: list[str] = []
    held = 0
    for blob in ids:
        if batch and held + sizes[blob] > _BATCH_BYTES:
            yield from _read_batch(directory, batch)
            batch, held = [], 0
        batch.append(blob)
        held += sizes[blob]
    if batch:
        yield from _read_batch(directory, batch)


def _read_batch(directory: Path, ids: list[str]) -> Iterator[bytes]:
    stream = BytesIO(run_git(directory, "cat-file", "--batch=%(objectsize)", "--buffer", input=_lines(ids)))
    for _ in ids:
        yield stream.read(int(stream.readline()))
        stream.readline()


def _lines(ids: Iterable[str]) -> bytes:
    return "".join(f"{blob}\n" for blob in ids).encode()
