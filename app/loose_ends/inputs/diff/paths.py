"""The paths in a diff's headers, without git's quoting and prefixes."""

import codecs
import re

from loose_ends.core.errors import InputError

NO_FILE = "/dev/null"

_USUAL_PREFIX = re.compile(r"^[abciow12]/")
_LONGEST_HEADER = 10_000  # two paths of the greatest length that a system allows


def unquote(name: str) -> str:
    """A name as it stands after `---`, `+++` or `rename to`."""
    name = name.partition("\t")[0].rstrip(" ")
    if len(name) < 2 or name[0] != '"' or name[-1] != '"':
        return name
    try:
        return codecs.escape_decode(name[1:-1].encode())[0].decode(errors="replace")
    except ValueError as error:
        raise InputError(f"The diff has a path that is not quoted as git does it: {name[:200]}") from error


def changed_path(old: str, new: str) -> str:
    """The file that a header's two names stand for. Names that are the same have no prefix."""
    if old == new:
        return new.removeprefix("./")
    if _same_but_for_prefix(old, new):
        return new.partition("/")[2]
    return _USUAL_PREFIX.sub("", old if new == NO_FILE else new).removeprefix("./")


def git_header_path(names: str) -> str | None:
    """The file in `diff --git NAMES`, where either name may hold spaces; None if they name two files."""
    for space in re.finditer(" ", names[:_LONGEST_HEADER]):
        old, new = unquote(names[: space.start()]), unquote(names[space.end() : _LONGEST_HEADER])
        if old == new or _same_but_for_prefix(old, new):
            return changed_path(old, new)
    return None


def _same_but_for_prefix(old: str, new: str) -> bool:
    return "/" in old and old.partition("/")[2] == new.partition("/")[2]
