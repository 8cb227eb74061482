"""Splitting a diff into its files. unidiff reads the hunks; git's headers are read here, as it misreads some paths."""

import re
from collections.abc import Iterator, Mapping

from unidiff.errors import UnidiffParseError
from unidiff.patch import PatchedFile, PatchSet

from loose_ends.core.change import FileChange, Role
from loose_ends.core.coverage import Status
from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import DIFF_LINES
from loose_ends.inputs.diff.hunks import hunks_of
from loose_ends.inputs.diff.paths import NO_FILE, changed_path, git_header_path, unquote
from loose_ends.inputs.files.types import mode_of

_COMMIT = r"(?:From|commit) [0-9a-f]{7,64}\b"
_START = re.compile(rf"^(?=diff --git |diff --cc |diff --combined |{_COMMIT})", re.M)
_HEADER_LINE = re.compile(
    r"(diff --git|(?:old|new|new file|deleted file) mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index"
    r"|---|\+\+\+|Binary files|GIT binary) (.*)\n"
)
_PLAIN_HEADER = re.compile(r"^--- .*\n\+\+\+ ", re.M)
_STAND_IN = "--- a/file\n+++ b/file\n"
_STRAY = re.compile(r"@@|\+(?!\+\+ )|-(?!--|- ?$)")  # `-- ` begins a mail's signature
_OVERLONG = re.compile(r"^Binary file.{1000,}", re.M)  # unidiff would take quadratic time over it
_NO_WORD_DIFF = "Make it without --word-diff or --color-words."
_EMPTY_BLOBS = ("e69de29", "473a0f4")  # under SHA-1 and SHA-256


@frozen
class Section:
    """One patch to one file."""

    file: FileChange
    blobs: tuple[str, str] = ("", "")  # abbreviated ids, before and after
    left_out: bool = False  # its hunks were not read


def split_sections(text: str) -> list[str]:
    """Commit messages are dropped, as they may quote a diff."""
    pieces = _START.split(text)
    from_git = any(piece.startswith("diff --git ") for piece in pieces)
    return [piece for piece in pieces if not (from_git and re.match(_COMMIT, piece))]


def read_sections(piece: str, *, with_hunks: bool) -> Iterator[Section]:
    if piece.startswith(("diff --cc ", "diff --combined ")):
        raise InputError("This is a merge's combined diff. Make a plain one with `git show --first-parent`.")
    if piece.startswith("diff --git "):
        yield from _git_sections(piece, with_hunks)
    elif _PLAIN_HEADER.search(piece):
        if not with_hunks:
            raise InputError(f"The diff is over the limit of {DIFF_LINES:,} lines.")
        yield from map(_plain_section, _patches(piece, None))


def _git_sections(piece: str, with_hunks: bool) -> Iterator[Section]:
    header: dict[str, str] = {}
    end = 0
    while (line := _HEADER_LINE.match(piece, end)) and line[1] not in header:
        header[line[1]], end = line[2].rstrip(), line.end()
    path = _git_path(header)
    binary = "Binary files" in header or "GIT binary" in header
    patches = _patches(_STAND_IN + piece[end:], path) if with_hunks and not binary else []
    hunks = hunks_of(patches[0]) if patches else ()
    if with_hunks and not binary and not hunks and _needs_hunks(header):
        raise InputError(f"The diff is cut off: it has a header for {path} and no changes under it.")
    old_path = unquote(header["rename from"]) if "rename from" in header else None
    modes = (header.get(name, "") for name in ("new mode", "new file mode", "deleted file mode"))
    mode = next(filter(None, modes), header.get("index", "").partition(" ")[2])
    role: Role = "binary" if binary else "submodule" if mode == "160000" else "link" if mode == "120000" else "source"
    file = FileChange(
        path,
        _git_status(header),
        role,
        hunks,
        old_path,
        mode=mode_of(mode) or "file",
        old_mode=mode_of(header.get("old mode", "")),
        copied="copy to" in header,
    )
    yield Section(file, _blobs(header), left_out=not with_hunks and not binary)
    yield from map(_plain_section, patches[1:])


def _git_path(header: Mapping[str, str]) -> str:
    if moved := header.get("rename to") or header.get("copy to"):
        return unquote(moved)
    if path := git_header_path(header["diff --git"]):
        return path
    if "---" in header and "+++" in header:
        return changed_path(unquote(header["---"]), unquote(header["+++"]))
    if "Binary files" in header or "GIT binary" in header:
        return changed_path(NO_FILE, unquote(header["diff --git"].rpartition(" ")[2]))
    raise InputError(f"The diff is cut off or damaged at `diff --git {header['diff --git'][:200]}`.")


def _git_status(header: Mapping[str, str]) -> Status:
    if "new file mode" in header or "copy to" in header or header.get("---") == NO_FILE:
        return "added"
    if "deleted file mode" in header or header.get("+++") == NO_FILE:
        return "deleted"
    return "renamed" if "rename from" in header else "modified"


def _blobs(header: Mapping[str, str]) -> tuple[str, str]:
    old, _, new = header.get("index", "").partition(" ")[0].partition("..")
    return old[:7], new[:7]


def _needs_hunks(header: Mapping[str, str]) -> bool:
    """All do but a pure rename, a change of mode and an empty file."""
    if "---" in header:
        return True
    if "index" in header:
        return not all(blob in _EMPTY_BLOBS or blob == "0000000" for blob in _blobs(header))
    moved = "rename to" in header or "copy to" in header
    return not (moved and header.get("similarity index", "100%") == "100%") and "new mode" not in header


def _plain_section(patch: PatchedFile) -> Section:
    path = _plain_path(patch)
    if not patch and not patch.is_binary_file:
        raise InputError(f"The diff is cut off: it has a header for {path} and no changes under it.")
    status: Status = "added" if patch.is_added_file else "deleted" if patch.is_removed_file else "modified"
    return Section(FileChange(path, status, "binary" if patch.is_binary_file else "source", hunks_of(patch)))


def _plain_path(patch: PatchedFile) -> str:
    return changed_path(unquote(patch.source_file), unquote(patch.target_file))


def _patches(text: str, path: str | None) -> list[PatchedFile]:
    where = f" in {path}" if path else ""
    try:
        patches = list(PatchSet(_OVERLONG.sub("", text)))
    except (UnidiffParseError, ValueError) as error:
        cause = str(error).partition("\n")[0].partition(":")[0].lower()
        raise InputError(f"The diff is cut off or damaged{where}: {cause}.") from error
    # unidiff takes whatever follows a complete hunk for a remark, and would drop changed lines without a word.
    lines = text.split("\n")
    starts = {hunk[0].diff_line_no for patch in patches for hunk in patch if hunk}
    for hunk in (hunk for patch in patches for hunk in patch):
        if not (hunk.added or hunk.removed):  # in a word diff, every indented line looks like context
            raise InputError(f"The diff has a hunk{where} that changes no line. {_NO_WORD_DIFF}")
        end = max((line.diff_line_no or 0 for line in hunk), default=0)
        while lines[end].startswith((" ", "\\")):
            end += 1
        if end + 2 not in starts and _STRAY.match(lines[end]):
            raise InputError(f"The diff is cut off or damaged{where}: a hunk does not have the length that it states.")
    return patches
