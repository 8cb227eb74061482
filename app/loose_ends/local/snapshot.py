"""A checkout's files as a git tree, made in a scratch repository that borrows the checkout's objects.

Nothing of the user's is written to, and the filters that their repository names do not exist there.
"""

import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from loose_ends.core.coverage import Gap
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import DIFF_BYTES, FILE_BYTES, LOG_BYTES, MB
from loose_ends.inputs.files.types import has_binary_name
from loose_ends.inputs.git.run import ask_git, run_git
from loose_ends.inputs.logs.committed import may_be_log

# The settings that say how the disk is to be read.
_BORROWED = r"^core\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile)$"
# `ident` alone would let a change hide code between `$Id:` and `$`.
_ATTRIBUTES = "* -filter -ident -working-tree-encoding\n"
_QUICK = ("core.safecrlf=false", "core.looseCompression=0", "core.fsync=none")


@frozen
class Snapshot:
    directory: Path
    tree: str
    gaps: tuple[Gap, ...]  # files that were left out of it

    def empty_tree(self) -> str:
        return ask_git(self.directory, "mktree")


@contextmanager
def snapshot_of(top: Path) -> Iterator[Snapshot]:
    """Committed, staged, unstaged and untracked work, without what git ignores."""
    with TemporaryDirectory(prefix="loose-ends-") as scratch:
        directory = Path(scratch).resolve()
        _borrow(top, directory)
        git = _git_over(top, directory)
        differing = ("diff-files", "-z", "--name-only", "--ignore-submodules=dirty")
        if (touched := git(*differing)) and (deleted := git(*differing, "--diff-filter=D")):
            git("update-index", "--force-remove", "-z", "--stdin", input=deleted)
            touched = git(*differing)
        touched += git("ls-files", "-z", "--others", "--exclude-standard")
        gaps = {name: _left_out(top, name) for name in touched.split(b"\0")[:-1]}
        if added := b"".join(name + b"\0" for name, gap in gaps.items() if gap is None):
            git("update-index", "--add", "--remove", "--replace", "-z", "--stdin", input=added)
        tree = git("write-tree", "--missing-ok").decode().strip()
        yield Snapshot(directory, tree, tuple(filter(None, gaps.values())))


def apply_patch(top: Path, patch: bytes) -> None:
    """Changes the checkout's files, all or none, and not its index. No filter is run here either."""
    with TemporaryDirectory(prefix="loose-ends-") as scratch:
        directory = Path(scratch).resolve()
        _borrow(top, directory)
        _git_over(top, directory)("apply", "--whitespace=nowarn", input=patch)


def _borrow(top: Path, directory: Path) -> None:
    places = [word for name in ("objects", "index", "info/exclude") for word in ("--git-path", name)]
    hashing, *paths = ask_git(top, "rev-parse", "--show-object-format", *places).split("\n")
    objects, index, exclude = (top / path for path in paths)
    run_git(directory, "init", "--quiet", "--bare", "--template=", f"--object-format={hashing}")
    (directory / "objects/info/alternates").write_bytes(os.fsencode(objects) + b"\n")
    (directory / "info").mkdir(exist_ok=True)
    (directory / "info/attributes").write_text(_ATTRIBUTES)
    # The index keeps its time, by which git knows which files may have changed since it was written.
    copies = {file: directory / file.name for file in (index, *index.parent.glob("sharedindex.*"))}
    for original, copy in {**copies, exclude: directory / "info/exclude"}.items():
        if original.is_file():
            shutil.copy2(original, copy)


def _git_over(top: Path, directory: Path) -> Callable[..., bytes]:
    borrowed = ask_git(top, "config", "-z", "--get-regexp", _BORROWED).split("\0")[:-1]
    settings = [*(setting.replace("\n", "=", 1) for setting in borrowed), *_QUICK]
    options = [f"--git-dir={directory}", "--work-tree=.", *(word for setting in settings for word in ("-c", setting))]
    return lambda *args, input=None: run_git(top, *options, *args, input=input)


def _left_out(top: Path, name: bytes) -> Gap | None:
    path, file = name.decode(errors="replace"), top / os.fsdecode(name)
    if path.endswith("/"):
        return Gap("submodule", "It is a repository of its own, which was not read.", path.removesuffix("/"))
    try:
        about = file.lstat()
    except OSError as error:
        return Gap("unreadable", f"It could not be read: {error.strerror}.", path)
    if stat.S_ISLNK(about.st_mode) or stat.S_ISDIR(about.st_mode):
        return None
    if not stat.S_ISREG(about.st_mode) or not os.access(file, os.R_OK):
        return Gap("unreadable", "It is not a file that can be read.", path)
    if has_binary_name(path) and about.st_size > FILE_BYTES:
        return Gap("binary", "Binary files are not reviewed.", path)
    limit = LOG_BYTES if may_be_log(path) else DIFF_BYTES
    return Gap("too-large", f"It is over the limit of {limit // MB} MB.", path) if about.st_size > limit else None
