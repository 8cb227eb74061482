"""Real git repositories for tests."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "maintainer"), ("EMAIL", "maintainer@example.com"))
}


@dataclass(frozen=True)
class Repo:
    path: Path

    def git(self, *args):
        """Git's output as text, stripped."""
        return self.output(*args).decode(errors="replace").strip()

    def output(self, *args):
        """Git's output as it is."""
        done = subprocess.run(["git", *map(str, args)], cwd=self.path, env=os.environ | _IDENTITY, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout

    def write(self, files):
        """`files` maps a path to text, to bytes, or to None to delete it."""
        for name, content in files.items():
            file = self.path / name
            if content is None:
                file.unlink()
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content.encode() if isinstance(content, str) else content)

    def commit(self, files=None, message="Change"):
        """Writes `files`, commits everything and returns the commit's id."""
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def branch(self, name):
        """Starts a branch at the current commit."""
        self.git("switch", "--quiet", "--create", name)


def make_repo(path, files=None, branch="main"):
    """A new repository; with `files`, they are its first commit."""
    repo = Repo(Path(path))
    repo.path.mkdir(parents=True, exist_ok=True)
    repo.git("init", "--quiet", "--initial-branch", branch)
    if files is not None:
        repo.commit(files, "Start")
    return repo
