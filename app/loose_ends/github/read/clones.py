"""A bounded cache of bare, shallow repositories that threads and processes can share.

Each has a seal, which lists its files as the last fetch left them. One whose seal no longer fits is checked by git,
and thrown away if it is damaged.
"""

import base64
import fcntl
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path

from loose_ends.core.finding import digest
from loose_ends.core.limits import MB
from loose_ends.github.api.client import Client
from loose_ends.github.api.errors import Unavailable
from loose_ends.github.api.replies import Repo
from loose_ends.inputs.git.run import GitError, ask_git, run_git

_FETCH_SETTINGS = (
    "protocol.version=2",  # the first that serves a commit by its id
    "credential.helper=",
    "http.lowSpeedLimit=1",
    "http.lowSpeedTime=60",
    "fetch.unpackLimit=1",  # always a pack, which is quick to measure
)
_FETCH_SECONDS = 600
_NO_SUCH_REF = ("couldn't find remote ref", "not our ref", "invalid refspec")  # git's status does not tell
_NO_SERVER = "unable to access"
# Each fetch adds a pack, and git slows down with hundreds. Starting afresh costs one shallow fetch.
_MOST_PACKS = 200


@dataclass(frozen=True, slots=True)
class Clone:
    directory: Path
    repo: Repo
    client: Client
    around_fetch: Callable[[], AbstractContextManager[object]]
    with_history: bool = False

    def fetch_commits(self, *commits: str) -> None:
        with self._writing():
            if missing := self._refspecs_of_missing(commits):
                self._fetch(*missing)

    def fetch_ref(self, ref: str, *, along: Sequence[str] = ()) -> str | None:
        """The commit that a branch, a tag or any other ref names now. The commits in `along` share the request.

        None where there is no such ref or commit, and then nothing is fetched.
        """
        local = f"refs/named/{digest(ref)}"
        with self._writing():
            try:
                self._fetch(f"+{ref}:{local}", *self._refspecs_of_missing(along))
            except Unavailable as error:
                if any(words in str(error) for words in _NO_SUCH_REF):
                    return None
                raise
            return run_git(self.directory, "rev-parse", f"{local}^{{commit}}").decode().strip()

    def _refspecs_of_missing(self, commits: Sequence[str]) -> list[str]:
        # Only a ref proves that a commit arrived whole, and it lets the next fetch send just the difference.
        held = ask_git(self.directory, "for-each-ref", "--format=%(objectname)", "refs/held").split()
        return [f"{commit}:refs/held/{commit}" for commit in sorted(set(commits) - set(held))]

    def _fetch(self, *refspecs: str) -> None:
        options = [word for setting in _FETCH_SETTINGS for word in ("-c", setting)]
        environment = {}
        if token := self.client.token():
            # Through the environment, so that neither a process list nor the cache shows it.
            credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
            environment["LOOSE_ENDS_GIT_HEADER"] = f"Authorization: Basic {credentials}"
            options.append("--config-env=http.extraHeader=LOOSE_ENDS_GIT_HEADER")
        depth = [] if self.with_history else ["--depth=1"]
        fetch = ["fetch", "--quiet", *depth, "--no-tags", "--no-write-fetch-head", "--", self.repo.clone_url]
        try:
            run_git(self.directory, *options, *fetch, *refspecs, env=environment, timeout=_FETCH_SECONDS)
        except GitError as error:
            if _NO_SERVER not in str(error):  # the fault may be on this side
                _seal_of(self.directory).unlink(missing_ok=True)
            raise Unavailable(f"{self.repo.full_name} could not be fetched: {error}") from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self.around_fetch(), _lock(self.directory.with_suffix(".writing"), fcntl.LOCK_EX):
            sealed = _is_sealed(self.directory)
            self.directory.mkdir(exist_ok=True)
            # Nobody else is writing, so a lock of git's own was left by a process that was killed.
            for stale in self.directory.rglob("*.lock"):
                stale.unlink(missing_ok=True)
            if not all((self.directory / part).exists() for part in ("HEAD", "refs", "objects/pack")):
                run_git(self.directory, "init", "--quiet", "--bare", "--template=", ".")
            yield
            if sealed:
                _seal(self.directory)


@dataclass(frozen=True, slots=True)
class Clones:
    root: Path
    max_bytes: int = 5 * 1024 * MB
    around_fetch: Callable[[], AbstractContextManager[object]] = nullcontext  # and around the wait for another's
    with_history: bool = False  # a copy of its own, which a shallow fetch would cut short

    @contextmanager
    def open(self, client: Client, repo: Repo) -> Iterator[Clone]:
        """The repository is not evicted while it is open."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory = self.root.resolve() / f"{digest(str(repo.id), repo.clone_url)}{'-history' * self.with_history}.git"
        damaged = Unavailable(f"The cached copy of {repo.full_name} was damaged. The next attempt fetches it afresh.")
        with self.around_fetch(), _lock(directory.with_suffix(".writing"), fcntl.LOCK_EX):
            if not _is_sealed(directory):
                if _is_sound(directory):
                    _seal(directory)
                elif not _evict(directory):
                    raise damaged
        try:
            with _lock(directory.with_suffix(".reading"), fcntl.LOCK_SH):
                directory.with_suffix(".reading").touch()
                yield Clone(directory, repo, client, self.around_fetch, self.with_history)
        except GitError as error:
            if _is_sound(directory):
                raise
            _seal_of(directory).unlink(missing_ok=True)
            raise damaged from error
        finally:
            self._trim()

    def _trim(self) -> None:
        total = 0
        for directory in sorted(self.root.glob("*.git"), key=_last_used, reverse=True):
            packs = _pack_sizes(directory)
            if len(packs) > _MOST_PACKS or total + sum(packs) > self.max_bytes:
                _evict(directory)
            else:
                total += sum(packs)


def _seal_of(directory: Path) -> Path:
    return directory.with_suffix(".seal")


def _seal(directory: Path) -> None:
    _seal_of(directory).write_bytes(_listing(directory))


def _is_sealed(directory: Path) -> bool:
    try:
        return not directory.exists() or _seal_of(directory).read_bytes() == _listing(directory)
    except FileNotFoundError:
        return False


def _listing(directory: Path) -> bytes:
    files = ((path, path.stat()) for path in sorted(directory.rglob("*")))
    return digest(*(f"{path} {about.st_size} {about.st_ctime_ns}" for path, about in files)).encode()


def _is_sound(directory: Path) -> bool:
    try:
        run_git(directory, "--git-dir=.", "fsck", "--no-dangling", "--no-progress")
    except GitError:
        return False
    return True


def _last_used(directory: Path) -> float:
    try:
        return directory.with_suffix(".reading").stat().st_mtime
    except FileNotFoundError:
        return 0


def _pack_sizes(directory: Path) -> list[int]:
    try:
        return [file.stat().st_size for file in directory.glob("objects/pack/*") if file.suffix != ".idx"]
    except FileNotFoundError:  # a fetch or an eviction is under way
        return []


def _evict(directory: Path) -> bool:
    """False while it is being read."""
    with suppress(BlockingIOError), _lock(directory.with_suffix(".reading"), fcntl.LOCK_EX | fcntl.LOCK_NB):
        # The refs go first, so that an eviction that is cut short leaves no ref without its objects.
        shutil.rmtree(directory / "refs", ignore_errors=True)
        shutil.rmtree(directory, ignore_errors=True)
    return not directory.exists()


@contextmanager
def _lock(path: Path, mode: int) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, mode)
        yield
