"""A pull request: what people do to it, and what they then see on it."""

import time
from dataclasses import dataclass, field

from tests.support.github.events import now, user


@dataclass
class FakePull:
    repo: object
    number: int
    branch: str = "feature"
    author: str = "developer"
    title: str = "Change things"
    body: str = ""
    base: str = "main"
    fork: bool = False
    draft: bool = False
    state: str = "open"
    head: str | None = None
    base_sha: str | None = None
    merge_commit: str | None = None
    merged_at: str | None = None
    comments: list = field(default_factory=list)
    review_comments: list = field(default_factory=list)
    reviews: list = field(default_factory=list)

    def push(self, files, message="Change things", force=False, **details):
        """With `force`, the branch is one new commit on the tip of its base."""
        self.base_sha = self.repo.tip(self.base)
        parent = self.base_sha if force else self.head
        self.head = self.repo.commit(f"refs/pull/{self.number}/head", files, message, [parent], **details)
        if not self.fork:
            self.repo.git("update-ref", f"refs/heads/{self.branch}", self.head)
        return self.head

    def retarget(self, base):
        changes = {"base": {"ref": {"from": self.base}, "sha": {"from": self.base_sha}}}
        self.base, self.base_sha = base, self.repo.tip(base)
        return self.event("edited", changes=changes)

    def twin(self, base):
        """A second pull request from the same branch."""
        twin = FakePull(self.repo, len(self.repo.pulls) + 1, self.branch, self.author, base=base, head=self.head)
        twin.base_sha = self.repo.tip(base)
        self.repo.git("update-ref", f"refs/pull/{twin.number}/head", self.head)
        self.repo.pulls[twin.number] = twin
        return twin

    def set_state(self, state):
        self.state = state
        return self.event("reopened" if state == "open" else "closed")

    def enqueue(self):
        """Returns the `merge_group` event, whose `head_sha` is the queue's commit."""
        base = self.repo.tip(self.base)
        ref = f"refs/heads/gh-readonly-queue/{self.base}/pr-{self.number}-{base}"
        group = {"head_sha": self._merge_into(ref), "head_ref": ref, "base_sha": base}
        group["base_ref"] = f"refs/heads/{self.base}"
        return self.repo.event("merge_group", "checks_requested", "maintainer", merge_group=group)

    def merge(self, at=None):
        self.merged_at = at or now()
        self.merge_commit, self.state = self._merge_into(f"refs/heads/{self.base}"), "closed"
        return self.event("closed", sender="maintainer")

    def comment(self, login, text):
        comment = self.add_comment(self.comments, login, text)
        issue = {"number": self.number, "user": user(self.author), "pull_request": {"url": self.payload()["url"]}}
        return self.repo.event("issue_comment", "created", login, issue=issue, comment=dict(comment))

    def reply(self, thread, login, text):
        """Answers the inline comment `thread`."""
        comment = self.add_comment(self.review_comments, login, text, in_reply_to_id=thread["id"], path=thread["path"])
        fields = {"pull_request": self.payload(), "comment": dict(comment)}
        return self.repo.event("pull_request_review_comment", "created", login, **fields)

    def click(self, run, label, login):
        (button,) = (action for action in run["actions"] if action["label"] == label)
        fields = {"check_run": self._named(run), "requested_action": {"identifier": button["identifier"]}}
        return self.repo.event("check_run", "requested_action", login, **fields)

    def rerun(self, run, login="maintainer"):
        return self.repo.event("check_run", "rerequested", login, check_run=self._named(run))

    def rerun_suite(self, login="maintainer"):
        suite = self._named({"id": self.number, "head_sha": self.head, "app": self.repo.github.app})
        return self.repo.event("check_suite", "rerequested", login, check_suite=suite)

    def event(self, action, sender=None, **fields):
        fields |= {"number": self.number, "pull_request": self.payload()}
        return self.repo.event("pull_request", action, sender or self.author, **fields)

    def check_runs(self, sha=None):
        with self.repo.github.lock:
            runs = (run for run in self.repo.check_runs.values() if run["name"] == "Loose Ends")
            return [dict(run) for run in runs if run["head_sha"] == (sha or self.head)]

    def wait_for_check(self, sha=None, count=1, timeout=300):
        """The newest check run, once there are `count` and all have completed."""
        deadline = time.monotonic() + timeout
        while len(runs := self.check_runs(sha)) < count or any(run["status"] != "completed" for run in runs):
            if time.monotonic() > deadline:
                raise TimeoutError(f"check runs: {runs}; rejected: {self.repo.github.rejected}")
            time.sleep(0.02)
        return runs[-1]

    def add_comment(self, thread, login, text, **fields):
        comment = {"id": self.repo.github.next_id(), "user": user(login), "body": text, **fields}
        thread.append(comment | {"created_at": now(), "updated_at": now()})
        return thread[-1]

    def payload(self):
        home = self.repo.payload()
        name = f"{self.author.removesuffix('[bot]')}/{home['name']}"
        fork = {**home, "id": -home["id"], "full_name": name, "clone_url": f"{self.repo.github.web_url}/{name}.git"}
        return {
            "number": self.number,
            "url": f"{self.repo.github.url}/repos/{self.repo.full_name}/pulls/{self.number}",
            "html_url": f"{home['html_url']}/pull/{self.number}",
            "state": self.state,
            "updated_at": now(),
            "title": self.title,
            "body": self.body or None,
            "draft": self.draft,
            "user": user(self.author),
            "merged": self.merge_commit is not None,
            "merged_at": self.merged_at,
            "merged_by": user("maintainer") if self.merge_commit else None,
            "merge_commit_sha": self.merge_commit,
            "head": {"sha": self.head, "ref": self.branch, "repo": fork if self.fork else home},
            "base": {"sha": self.base_sha, "ref": self.base, "repo": home},
        }

    def _named(self, check):
        return {**check, "pull_requests": [] if self.fork else [{"number": self.number}]}

    def _merge_into(self, ref):
        base = self.repo.tip(self.base)
        tree = self.repo.git("merge-tree", "--write-tree", base, self.head)
        identity = ("-c", "user.name=GitHub", "-c", "user.email=noreply@example.com")
        commit = self.repo.git(
            *identity, "commit-tree", tree, "-p", base, "-p", self.head, "-m", f"Merge #{self.number}"
        )
        self.repo.git("update-ref", ref, commit)
        return commit
