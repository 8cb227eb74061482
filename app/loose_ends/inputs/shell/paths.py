"""Paths as identities: `host:/path`, `/path`, `~/path`, or relative to wherever the log began."""

import posixpath
import re
from fnmatch import fnmatchcase

from loose_ends.core.frozen import frozen
from loose_ends.inputs.shell.values import STAND_IN, is_new

_ELSEWHERE = re.compile(r"(?:[\w.-]+@)?((?:[\w.-]+/)?[\w.‹›·…-]+):(?!//)(.*)")
_HOME = re.compile(r"^(?:/home/[^/]+|/Users/[^/]+|/root|~[^/]*)(?=/|$)")
_NO_WORKPLACE = re.compile(r"|/tmp|/var/tmp|/dev/shm|(/etc|/usr/local|/usr/share|/var/lib|~/\.\w+)(/.*)?")
_SCRATCH = ("/tmp", "/var/tmp", "/dev/shm", "")


@frozen
class Place:
    host: str = ""  # a machine or container; empty for the agent's own
    cwd: str = ""  # empty where the log does not show it

    def locate(self, path: str) -> str:
        if "://" in path:
            return path.rstrip("/")
        if remote := _ELSEWHERE.fullmatch(path):
            return f"{host_name(remote[1])}:{Place(cwd='~').folder(remote[2])}"
        return f"{self.host}:{self.folder(path)}" if self.host else self.folder(path)

    def folder(self, path: str) -> str:
        rooted = path.startswith(("/", "~", "‹", "⟪"))
        return posixpath.normpath(path if rooted else posixpath.join(self.cwd, path))


def host_name(address: str) -> str:
    """One name for `ops@edge-03.example.com` and `edge-03`, or for `pod/api` and `api`."""
    host = address.rpartition("@")[2].rpartition("/")[2]
    return host if host[:1].isdigit() else host.partition(".")[0]


def is_glob(path: str) -> bool:
    return any(mark in path for mark in "*?[")


def is_rooted(path: str) -> bool:
    return _split(path)[1].startswith(("/", "~"))


def segments(path: str) -> list[str]:
    return _split(path)[1].split("/")


def rest_below(outer: str, path: str) -> str | None:
    """What `path` adds to `outer`, a file, a folder or a glob: empty if it is the same; None if it is not inside."""
    (outer_host, outer), (host, path) = _split(outer), _split(path)
    if outer_host != host:
        return None
    if host and outer == "/":
        return path
    if not is_new(outer) and re.search(r"\w", STAND_IN.sub("", posixpath.basename(outer))):
        outer = outer if outer == path else STAND_IN.sub("*", outer)
    if "**/" in outer:
        return "" if fnmatchcase(path, outer.replace("**/", "*").removeprefix("./")) else None
    outer, path = _HOME.sub("~", outer), _HOME.sub("~", path)
    parts = path.split("/")
    for wanted, start in _alignments(outer.split("/"), parts):
        end = start + len(wanted)
        if len(parts) >= end and all(map(_fits, parts[start:end], wanted)):
            return "".join(f"/{part}" for part in parts[end:])
    return None


def destination(source: str, target: str, *, into: bool) -> str:
    """Where a copy lands. Unless `into` says so, only their names tell whether the target is a folder."""
    name, target_name = segments(source)[-1], segments(target)[-1]
    into |= is_glob(name) or _split(target)[1] in _SCRATCH or ("." in name[1:] and "." not in target_name)
    return f"{target.rstrip('/')}/{name}".removeprefix("./") if into else target


def is_scratch(path: str) -> bool:
    return _split(path)[1].startswith(tuple(f"{folder}/" for folder in _SCRATCH if folder))


def without_host(path: str) -> str:
    return _split(path)[1]


def _split(path: str) -> tuple[str, str]:
    remote = _ELSEWHERE.fullmatch(path)
    return (remote[1], remote[2]) if remote else ("", path)


def _fits(name: str, wanted: str) -> bool:
    if is_new(name) and not is_new(wanted) and fnmatchcase(wanted, STAND_IN.sub("*", name)):
        return True  # a temporary file, called by a name that the log never tied to it
    hidden = name.startswith(".") and wanted.startswith("*")
    return name == wanted or (fnmatchcase(name, wanted) and not hidden)


def _alignments(outer: list[str], path: list[str]) -> list[tuple[list[str], int]]:
    """Where only one of the two is absolute, a folder of it may be where the log began."""
    outer_rooted, path_rooted = outer[0] in ("", "~"), path[0] in ("", "~")
    if outer_rooted == path_rooted:
        return [(outer, 0)]
    absolute, relative = (outer, path) if outer_rooted else (path, outer)
    starts = [n for n in range(1, len(absolute)) if not _NO_WORKPLACE.fullmatch("/".join(absolute[:n]))]
    # A bare wildcard would fit anywhere, so it proves nothing about the folder.
    if outer_rooted:
        return [(outer[n:], 0) for n in starts if outer[n].strip("*")]
    return [(outer, n) for n in starts] if relative[0].strip("*") else []
