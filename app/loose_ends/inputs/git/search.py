"""Asking something of every file of a commit.

A push changes a few files of thousands, so what was asked of an earlier commit is asked again only of those.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from loose_ends.inputs.git.run import GitError, fields, run_git


@dataclass(slots=True)
class Memory:
    last: tuple[str, Mapping[str, tuple[str, ...]]] | None = None  # a tree's id, and its files' answers


@lru_cache(maxsize=1024)
def memory_of(_directory: Path, _question: Hashable) -> Memory:
    return Memory()


def changed_between(directory: Path, earlier: str, tree: str) -> frozenset[str] | None:
    """None where the earlier tree is no longer there."""
    try:
        return frozenset(fields(run_git(directory, "diff-tree", "-r", "-z", "--name-only", earlier, tree, "--")))
    except GitError:
        return None


def files_holding(directory: Path, commit: str, texts: Iterable[str], endings: Iterable[str] = ()) -> frozenset[str]:
    """`endings`, such as `.py`, keep the search to files whose names end so."""
    # Without --text, a `-diff` attribute or a NUL would hide a file.
    options = ("-lzF", "--text", "--no-color", "--no-textconv", "--no-recurse-submodules", "-f", "-")
    patterns = "\n".join(texts).encode(errors="replace")
    names = (f"*{ending}" for ending in endings)
    found = run_git(directory, "grep", *options, commit, "--", *names, input=patterns, ok=(0, 1))
    return frozenset(name.removeprefix(f"{commit}:") for name in fields(found))
