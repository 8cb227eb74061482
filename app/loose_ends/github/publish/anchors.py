"""The lines on which GitHub takes a comment. One comment on any other line fails a whole review."""

from collections.abc import Collection, Iterator

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchSet

from loose_ends.core.finding import Evidence
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull


class Anchor(Reply):
    path: str
    line: int
    side: str


class _File(Reply):
    filename: str
    previous_filename: str | None = None
    patch: str | None = None  # absent for a binary or very large file


def anchors_for(client: Client, pull: Pull, origins: Collection[Evidence]) -> dict[Evidence, Anchor]:
    """Checked against GitHub's own hunks, which need not be those that git gave us."""
    anchors, unseen = {}, {origin.path for origin in origins}
    for file in client.pages(f"{pull.repo.api}/pulls/{pull.number}/files", _File):
        names = {file.filename, file.previous_filename} & unseen
        shown = set(_lines(file)) if names else set()
        for origin in origins if names else ():
            anchor = Anchor(path=file.filename, line=origin.line or 0, side="LEFT" if origin.side == "old" else "RIGHT")
            if origin.path in names and anchor in shown:
                anchors[origin] = anchor
        unseen -= names
        if not unseen:
            break
    return anchors


def _lines(file: _File) -> Iterator[Anchor]:
    try:
        hunks = PatchSet(f"--- a/file\n+++ b/file\n{file.patch or ''}\n")[0]
    except UnidiffParseError:
        return
    for line in (line for hunk in hunks for line in hunk):
        side, number = ("LEFT", line.source_line_no) if line.is_removed else ("RIGHT", line.target_line_no)
        if number:
            yield Anchor(path=file.filename, line=number, side=side)
