"""Our GitHub layer set up against the loopback GitHub, without the service."""

from dataclasses import replace

from loose_ends.core.coverage import Coverage
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config, Settings
from loose_ends.core.settle import settle
from loose_ends.github.api.app import App
from loose_ends.github.api.replies import Repo, get_pull
from loose_ends.github.read.clones import Clones
from loose_ends.github.read.pull import read_pull


class Scene:
    def __init__(self, github, folder):
        self.github = github
        self.client = App(github.url, github.app_id, github.private_key).installation(github.installation_id)
        self.clones = Clones(folder / "clones")

    def pull(self, fake_pull):
        return get_pull(self.client, Repo(**fake_pull.repo.payload()), fake_pull.number)

    def read(self, fake_pull, **options):
        return read_pull(self.client, self.clones, self.pull(fake_pull), **options)

    def writes(self):
        return [line for line in self.github.requests if not line.startswith("GET") and "access_tokens" not in line]


def finding(line=1, path="app.py", side="new", **changes):
    made = Finding(
        kind="obligation",
        state="open",
        severity="high",
        rule="auth/session-expiry",
        found_by=("rule",),
        subject=f"token {line}",
        action="Expire the token on the server.",
        risk="A stolen token works for ever.",
        created_by=Evidence("issue_token()", path, line, side),
        anchor=f"token {line}",
        fingerprint=f"code {line}",
    )
    made = replace(made, **changes)
    return replace(made, id=made.id or made.identity)


def report(pull, *findings, decisions=(), gaps=(), required=(), **settings):
    ledger = Ledger(findings, Coverage(files=1, repository=True, gaps=gaps), pull.base, pull.head)
    return settle(ledger, Config(Settings(**settings), required=frozenset(required)), decisions)
