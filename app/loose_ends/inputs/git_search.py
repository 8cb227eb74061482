"""Which files of a commit may hold a text.

A push changes a few files of thousands, so a search that was made on an earlier commit is not made again.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from loose_ends.inputs.git import GitError, commit_named, fields, run_git

_FEW_CHANGES = 200  # reading this many takes about as long as a search


@dataclass(slots=True)
class _Memory:
    last: tuple[str, frozenset[str]] | None = None  # a commit's id, and its files that hold one of the texts


def files_to_search(directory: Path, commit: str, texts: frozenset[str]) -> list[str]:
    """Every file that holds one of the texts, and perhaps a few that do not or that are gone."""
    memory, commit = _memory(directory, texts), commit_named(directory, commit) or commit
    if memory.last:
        earlier, holding = memory.last
        with suppress(GitError):  # the earlier commit is no longer there
            changed = fields(run_git(directory, "diff-tree", "-rz", "--name-only", earlier, commit, "--"))
            if len(changed) <= _FEW_CHANGES:
                return sorted(holding.union(changed))
    holding = _grep(directory, commit, texts)
    memory.last = (commit, holding)
    return sorted(holding)


@lru_cache(maxsize=256)
def _memory(_directory: Path, _texts: frozenset[str]) -> _Memory:
    return _Memory()


def _grep(directory: Path, commit: str, texts: frozenset[str]) -> frozenset[str]:
    # Without --text, a `-diff` attribute or a NUL would hide a file.
    options = ("-lzF", "--text", "--no-color", "--no-textconv", "--no-recurse-submodules", "-f", "-")
    patterns = "\n".join(texts).encode(errors="replace")
    found = run_git(directory, "grep", *options, commit, "--", input=patterns, ok=(0, 1))
    return frozenset(name.removeprefix(f"{commit}:") for name in fields(found))
