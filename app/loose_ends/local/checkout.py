"""A developer's checkout, and the commit that its work is measured from."""

import os
from contextlib import suppress
from pathlib import Path

from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.inputs.git.run import GitError, ask_git, commit_named, run_git

REMOTES = ("upstream", "origin")  # in a fork, pull requests go to `upstream`
_USUAL_BRANCHES = ("main", "master", "trunk", "develop")


class NoBaseError(InputError):
    """The checkout does not show where its work began."""


@frozen
class Checkout:
    top: Path
    head: str | None  # None before the first commit
    branch: str | None


@frozen
class Base:
    tip: str  # settings are read here, as the service reads them
    start: str  # where the work left it


def find_checkout(path: Path) -> Checkout | None:
    """The checkout that `path` lies in."""
    try:
        is_folder = path.is_dir()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if not is_folder:
        hint = "A diff goes after --diff, and a log after --log." if path.exists() else "It does not exist."
        raise InputError(f"{path} is not a folder. {hint}")
    # One call serves wherever there is a commit and a work tree.
    asked = ("rev-parse", "HEAD^{commit}", "--symbolic-full-name", "HEAD", "--show-toplevel")
    with suppress(GitError, ValueError):
        head, ref, folder = os.fsdecode(run_git(path, *asked)).removesuffix("\n").split("\n")
        return Checkout(Path(folder), head, None if ref == "HEAD" else ref.removeprefix("refs/heads/"))
    try:
        top = Path(os.fsdecode(run_git(path, "rev-parse", "--show-toplevel")).removesuffix("\n"))
    except GitError as error:
        if "not a git repository" in str(error) or "work tree" in str(error):
            return None
        raise
    return _checkout_at(top)


def _checkout_at(top: Path) -> Checkout:
    branch = ask_git(top, "symbolic-ref", "--quiet", "HEAD").removeprefix("refs/heads/")
    return Checkout(top, commit_named(top, "HEAD"), branch or None)


def require_checkout(path: Path) -> Checkout:
    checkout = find_checkout(path)
    if checkout is None:
        raise InputError(f"{path.resolve()} is not in a git checkout.")
    return checkout


def require_history(path: Path) -> Checkout:
    """A checkout, or a bare repository."""
    checkout = find_checkout(path)
    if checkout is None and run_git(path, "rev-parse", "--is-bare-repository", ok=(0, 128)) == b"true\n":
        return _checkout_at(Path(ask_git(path, "rev-parse", "--absolute-git-dir")))
    return checkout or require_checkout(path)


def find_base(checkout: Checkout, name: str | None) -> Base | None:
    """`name` is the user's choice; without one, the default branch. None before the first commit."""
    if name is None and checkout.head is None:
        return None
    branch = name or default_branch(checkout)
    tip = commit_named(checkout.top, branch) or commit_named(checkout.top, f"refs/remotes/origin/{branch}")
    if tip is None:
        raise InputError(f"The base '{branch}' is not a branch, tag or commit of this checkout.{_deepen(checkout)}")
    start = checkout.head and ask_git(checkout.top, "merge-base", tip, checkout.head)
    if not start and name is None:
        short = branch.removeprefix("refs/heads/").removeprefix("refs/remotes/")
        raise NoBaseError(f"This branch shares no history with {short}. Name a base with --base.{_deepen(checkout)}")
    return Base(tip, start or tip)


def default_branch(checkout: Checkout) -> str:
    refs = ask_git(checkout.top, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes").split("\n")
    configured = ask_git(checkout.top, "config", "init.defaultBranch")
    remotes = [*REMOTES, *ask_git(checkout.top, "remote").split()]
    candidates = [
        *(f"refs/remotes/{remote}/{name}" for remote in remotes for name in ("HEAD", *_USUAL_BRANCHES, configured)),
        *(f"refs/heads/{name}" for name in (*_USUAL_BRANCHES, configured)),
    ]
    if refs == [f"refs/heads/{checkout.branch}"]:
        candidates += refs  # the only branch that there is
    if default := next((ref for ref in candidates if ref in refs), None):
        return default
    raise NoBaseError(
        "This checkout has no default branch to compare with. "
        "Name a base with --base; `--base HEAD` reviews only what is uncommitted."
    )


def _deepen(checkout: Checkout) -> str:
    shallow = ask_git(checkout.top, "rev-parse", "--is-shallow-repository") == "true"
    return " The clone is shallow: `git fetch --unshallow` gets the rest." if shallow else ""
