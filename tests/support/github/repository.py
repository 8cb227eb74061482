"""A hosted repository, as a test arranges it."""

import io
import itertools
import os
import subprocess
import time
import zipfile

from tests.support.github.events import Event, now, user
from tests.support.github.pull import FakePull

GIT_ENVIRONMENT = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull}


class FakeRepo:
    def __init__(self, github, full_name, private, installation_id):
        self.github, self.full_name, self.private, self.installation_id = github, full_name, private, installation_id
        self.id = github.next_id()
        self.directory = github.folder / f"{full_name}.git"
        self.roles = {"maintainer": "maintain", "developer": "write", "admin": "admin"}  # anyone else may only read
        self.pulls, self.check_runs, self.workflow_runs, self.artifacts = {}, {}, {}, {}
        self.job_logs = {}
        # A second for each commit. Two of the same files in one second would be one commit, and share check runs.
        self._clock = itertools.count(int(time.time()))
        self.directory.mkdir(parents=True)
        self.git("init", "--quiet", "--bare", "--template=", "--initial-branch=main")

    def git(self, *arguments, input=None):
        done = subprocess.run(
            ["git", *arguments], cwd=self.directory, env=GIT_ENVIRONMENT, input=input, capture_output=True, check=True
        )
        return done.stdout.decode(errors="replace").rstrip("\n")

    def tip(self, ref):
        return self.git("for-each-ref", "--format=%(objectname)", _full(ref)) or None

    def commit(self, ref, files, message="Change things", parents=None, author="Developer <developer@example.com>"):
        """Writes `files` (None deletes one) over the first parent, which by default is the ref's tip."""
        parents = [parent for parent in parents or [self.tip(ref)] if parent]
        stream = [f"commit {_full(ref)}\ncommitter {author} {next(self._clock)} +0000\n".encode(), _data(message)]
        stream += [f"{'merge' if place else 'from'} {parent}\n".encode() for place, parent in enumerate(parents)]
        for path, content in files.items():
            stream.append(f"D {path}\n".encode() if content is None else f"M 100644 inline {path}\n".encode())
            stream.append(b"" if content is None else _data(content))
        self.git("fast-import", "--quiet", "--force", input=b"".join(stream))
        return self.tip(ref)

    def open_pull(self, files, message="Change things", **details):
        pull = FakePull(self, len(self.pulls) + 1, **details)
        pull.push(files, message=message, force=True)
        self.pulls[pull.number] = pull
        return pull

    def add_workflow_run(self, pull, **fields):
        """A finished run on the pull request's head."""
        run = {
            "id": self.github.next_id(),
            "head_sha": pull.head,
            "head_branch": pull.branch,
            "head_repository": pull.payload()["head"]["repo"],
            "status": "completed",
            "conclusion": "success",
            "event": "pull_request",
            "path": ".github/workflows/ci.yml",
            "run_attempt": 1,
            "created_at": now(),
            "pull_requests": [] if pull.fork else [{"number": pull.number}],
        }
        self.workflow_runs[run["id"]] = run | fields
        return self.workflow_runs[run["id"]]

    def add_copilot_run(self, pull, log, **fields):
        """Returns the event of the end of a run of Copilot's cloud agent. With no `log`, it has expired."""
        run = self.add_workflow_run(pull, **{"event": "dynamic", "path": "dynamic/copilot-swe-agent/copilot", **fields})
        if log:
            self.job_logs[run["id"]] = log
        return self.event("workflow_run", "completed", "Copilot", workflow_run=run)

    def add_artifact(self, pull, name, files, expired=False, **run_fields):
        """Returns the event of the workflow run that uploaded `files`."""
        run = self.add_workflow_run(pull, **run_fields)
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
            for path, content in files.items():
                zipped.writestr(path, content)
        artifact = {"id": self.github.next_id(), "name": name, "size_in_bytes": archive.tell(), "expired": expired}
        origin = {key: run[key] for key in ("id", "head_sha", "head_branch")}
        origin |= {"repository_id": self.id, "head_repository_id": run["head_repository"]["id"]}
        self.artifacts[artifact["id"]] = ({**artifact, "workflow_run": origin}, archive.getvalue())
        return self.event("workflow_run", "completed", "github-actions[bot]", workflow_run=run)

    def event(self, name, action, sender, **fields):
        common = {"repository": self.payload(), "installation": {"id": self.installation_id}, "sender": user(sender)}
        return Event(name, {"action": action, **fields, **common})

    def payload(self):
        owner, name = self.full_name.split("/")
        return {
            "id": self.id,
            "name": name,
            "full_name": self.full_name,
            "owner": {"login": owner, "type": "Organization"},
            "private": self.private,
            "default_branch": "main",
            "html_url": f"{self.github.web_url}/{self.full_name}",
            "clone_url": f"{self.github.web_url}/{self.full_name}.git",
        }


def _full(ref):
    return ref if ref.startswith("refs/") else f"refs/heads/{ref}"


def _data(content):
    data = content.encode() if isinstance(content, str) else content
    return b"data %d\n%s\n" % (len(data), data)
