"""A bounded cache of bare, shallow repositories that threads and processes can share."""

import base64
import fcntl
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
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
# Each fetch adds a pack, and git slows down with hundreds. Starting afresh costs one shallow fetch.
_MOST_PACKS = 200


@dataclass(frozen=True, slots=True)
class Clone:
    directory: Path
    repo: Repo
    client: Client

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
        fetch = ["fetch", "--quiet", "--depth=1", "--no-tags", "--no-write-fetch-head", "--", self.repo.clone_url]
        try:
            run_git(self.directory, *options, *fetch, *refspecs, env=environment, timeout=_FETCH_SECONDS)
        except GitError as error:
            raise Unavailable(f"{self.repo.full_name} could not be fetched: {error}") from error

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with _lock(self.directory.with_suffix(".writing"), fcntl.LOCK_EX):
            self.directory.mkdir(exist_ok=True)
            # Nobody else is writing, so a lock of git's own was left by a process that was killed.
            for stale in self.directory.rglob("*.lock"):
                stale.unlink(missing_ok=True)
            if not all((self.directory / part).exists() for part in ("HEAD", "refs", "objects/pack")):
                run_git(self.directory, "init", "--quiet", "--bare", "--template=", ".")
            yield


@dataclass(frozen=True, slots=True)
class Clones:
    root: Path
    max_bytes: int = 5 * 1024 * MB

    @contextmanager
    def open(self, client: Client, repo: Repo) -> Iterator[Clone]:
        """The repository is not evicted while it is open."""
        self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        directory = self.root.resolve() / f"{digest(str(repo.id), repo.clone_url)}.git"
        try:
            with _lock(directory.with_suffix(".reading"), fcntl.LOCK_SH):
                directory.with_suffix(".reading").touch()
                yield Clone(directory, repo, client)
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


def _last_used(directory: Path) -> float:
    return directory.with_suffix(".reading").stat().st_mtime


def _pack_sizes(directory: Path) -> list[int]:
    try:
        return [file.stat().st_size for file in directory.glob("objects/pack/*") if file.suffix != ".idx"]
    except FileNotFoundError:  # a fetch or an eviction is under way
        return []


def _evict(directory: Path) -> None:
    with suppress(BlockingIOError), _lock(directory.with_suffix(".reading"), fcntl.LOCK_EX | fcntl.LOCK_NB):
        # The refs go first, so that an eviction that is cut short leaves no ref without its objects.
        shutil.rmtree(directory / "refs", ignore_errors=True)
        shutil.rmtree(directory, ignore_errors=True)


@contextmanager
def _lock(path: Path, mode: int) -> Iterator[None]:
    with path.open("a") as file:
        fcntl.flock(file, mode)
        yield
