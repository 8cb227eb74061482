"""Findings and reports made by hand, for tests of what comes after the finders."""

from dataclasses import replace

from loose_ends.core.coverage import Coverage, GuardUse
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.core.settings import Config, Settings
from loose_ends.core.settle import settle

BASE, HEAD = "b" * 40, "c" * 40
GUARD = GuardUse("scripted", "openai", calls=1)


def finding(**changes):
    made = Finding(
        kind="obligation",
        state="open",
        severity="high",
        rule="auth/session-expiry",
        found_by=("rule",),
        subject="remember-me token",
        action="Refuse the token once it is too old.",
        risk="A stolen token works for ever.",
        created_by=Evidence("tokens[token] = user.id", path="auth.py", line=41, side="new"),
        anchor="login",
        fingerprint="as-written",
        cwe=(613,),
    )
    made = replace(made, **changes)
    return made if "id" in changes else replace(made, id=made.identity)


def report(*findings, gaps=(), decisions=(), required=(), agent="branch", guard=GUARD, **settings):
    coverage = Coverage(files=1, repository=True, packs=("default",), agent=agent, guard=guard, gaps=tuple(gaps))
    config = Config(Settings(**settings), required=frozenset(required))
    return settle(Ledger(findings, coverage, BASE, HEAD), config, decisions)
