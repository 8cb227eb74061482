"""Running git so that a repository's own settings cannot make it run anything else."""

import os
import subprocess
from collections.abc import Collection, Mapping
from pathlib import Path

from loose_ends.core.errors import InputError

_SETTINGS = (
    "core.fsmonitor=false",
    f"core.hooksPath={os.devnull}",
    "protocol.ext.allow=never",
    "log.showSignature=false",
    "gc.auto=0",
    "maintenance.auto=false",
)
_VARIABLES = {
    "GIT_NO_LAZY_FETCH": "1",
    "GIT_NO_REPLACE_OBJECTS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_TERMINAL_PROMPT": "0",
    "LC_ALL": "C",
}
# Git sets these for its own hooks, where they would point us at another repository or index, or at no file.
_INHERITED = frozenset(
    {
        "GIT_ALTERNATE_OBJECT_DIRECTORIES",
        "GIT_COMMON_DIR",
        "GIT_DIFF_OPTS",
        "GIT_DIR",
        "GIT_INDEX_FILE",
        "GIT_LITERAL_PATHSPECS",
        "GIT_NOGLOB_PATHSPECS",
        "GIT_OBJECT_DIRECTORY",
        "GIT_WORK_TREE",
    }
)


class GitError(InputError):
    """Git refused, or could not be run."""


def run_git(
    directory: Path | str,
    *args: str,
    input: bytes | None = None,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
    ok: Collection[int] = (0,),
) -> bytes:
    """Git's standard output. `ok` lists the exit statuses that are answers and not failures."""
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    inherited = {name: value for name, value in os.environ.items() if name not in _INHERITED}
    try:
        done = subprocess.run(
            ["git", "-C", str(directory), *settings, *args],
            input=input or b"",
            env={**inherited, **_VARIABLES, **(env or {})},
            capture_output=True,
            timeout=timeout,
        )
    except FileNotFoundError as error:
        raise GitError("git is not installed, or not on the PATH.") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git did not finish within {timeout:g} seconds.") from error
    if done.returncode not in ok:
        said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
        raise GitError(f"git: {said[:1000] or f'exit status {done.returncode}'}")
    return done.stdout


def ask_git(directory: Path | str, *args: str) -> str:
    """The answer to a question such as `merge-base` or `config`; empty where git's answer is "none"."""
    return os.fsdecode(run_git(directory, *args, ok=(0, 1))).removesuffix("\n")


def commit_named(directory: Path | str, name: str) -> str | None:
    return ask_git(directory, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}") or None


def empty_tree(directory: Path | str) -> str:
    """What a first commit is compared with. Git knows it without having it."""
    return ask_git(directory, "hash-object", "-t", "tree", "--stdin")


def fields(output: bytes) -> list[str]:
    """What git printed under `-z`."""
    return output.decode(errors="replace").split("\0")[:-1]
