"""Secrets that a change commits, in a file or in an agent's log."""

import re
from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change, FileChange
from loose_ends.core.finding import Evidence, Finding, digest
from loose_ends.core.frozen import frozen
from loose_ends.core.globs import path_matches
from loose_ends.core.ledger import Findings
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.redaction.documents import texts_of
from loose_ends.inputs.redaction.patterns import secret_spans, vendor_spans
from loose_ends.inputs.redaction.randomness import is_unguessable
from loose_ends.inputs.redaction.scanner import scanned_tokens
from loose_ends.inputs.redaction.values import is_distinctive, looks_random

_FACT = "secret.in-change"
_SETTINGS = ("**/.env", "**/.env.*", "**/*.env", "**/.envrc", "**/.npmrc", "**/.pypirc", "**/.netrc", "**/credentials")
_MADE_UP_PLACE = re.compile(
    r"(?i)(?:^|[/._-])(?:examples?|samples?|templates?|dist|fixtures?|mocks?|tests?|testdata)\b"
)
_MADE_UP = re.compile(
    r"(?i)example|sample|dummy|fake|change[_-]?(?:me|this)|placeholder|your[_-]|insecure|_test_|^test|"
    r"xxxx|(.)\1{5}|abcdef|123456|a1b2c3"
)
_EXAMPLE_KEY = re.compile(r"A[KS]IA[A-Z0-9]{0,9}EXAMPLE[\s\S]{0,170}")  # with the secret that follows its id
_GUESSED_FIRST = re.compile(r"(?i)pass|secret|admin|local|dev|test|postgres|root|demo")
# Keys that are made to be handed to a browser.
_PUBLISHED = re.compile(r"(?i)public|publishable|anon|site_?key|AIza|\bphc_|\bpk[_.]|sentry")
_LOCAL = re.compile(r"@(?:localhost|127\.0\.0\.1|[\w-]+)[:/]")
# `hashed_secret` and `secret_sha256` hold what was made from a secret. `HASH_SECRET` holds one.
_NAMES_DIGEST = re.compile(
    r"(?i)(?:(?:hashed|digested)[\w-]*|(?:hash(?:ed)?|digest|sha-?\d+|md5|checksum|fingerprint))\W{1,8}.{4}$"
)
_DIGEST = re.compile(r"(?:[0-9a-fA-F]{8}){4,16}|[\w+/-]{43}=?|\$\w+\$.+")
_MOST_RELATED = 5


@frozen
class Secret:
    value: str
    evidence: Evidence
    sure: bool  # its form, or a random value in a file of secrets, leaves no doubt


def find(change: Change, rules: Sequence[Rule], vocabulary: Sequence[Vocabulary]) -> Findings:
    ours = [rule for rule in rules if _FACT in rule.opens]
    if not ours:
        return Findings()
    by_file = {file.path: list(secrets_in_file(file)) for file in change.files}
    by_file |= {it.name: list(_in_log(it, change, vocabulary)) for it in change.logs if it.source == "committed"}
    known = _already_there({secret.value for secrets in by_file.values() for secret in secrets}, change)
    new = {path: [secret for secret in secrets if secret.value not in known] for path, secrets in by_file.items()}
    return Findings(
        tuple(
            _finding(rule, path, secrets)
            for rule in ours
            for path, secrets in new.items()
            if secrets and (not rule.paths or path_matches(path, rule.paths))
        )
    )


def _may_hold_one(file: FileChange) -> bool:
    if path_matches(file.path, _SETTINGS):
        return not _MADE_UP_PLACE.search(file.path)
    return file.role in ("source", "docs") and not _MADE_UP_PLACE.search(file.path.rpartition("/")[0])


def secrets_in_file(file: FileChange) -> Iterator[Secret]:
    if not _may_hold_one(file):
        return
    added = file.added()
    text, numbers = "\n".join(added.values()), list(added)
    settings = path_matches(file.path, _SETTINGS)
    only_sure = file.role == "docs" or bool(_MADE_UP_PLACE.search(file.path))
    for value, sure in _real_secrets(text, chosen=settings).items():
        if sure or not only_sure:
            number = numbers[text.count("\n", 0, text.index(value))]
            evidence = Evidence(added[number], file.path, number, "new")
            yield Secret(value, evidence, sure or (settings and is_unguessable(value)))


def _in_log(log: AgentLog, change: Change, vocabulary: Sequence[Vocabulary]) -> Iterator[Secret]:
    from loose_ends.rules.secrets.commands import secrets_of_commands

    log = _as_committed(log, change)
    handled = {it for it in secrets_of_commands([log], vocabulary) if _is_real(it, "", chosen=True)}
    parts = [(Evidence("", log=log.name), f"{log.task or ''}\n{log.final_message or ''}")]
    parts += (
        (Evidence(it.command or it.tool, log=log.name, step=it.index), "\n".join(texts_of(it))) for it in log.steps
    )
    written = "\n".join(line.text for file in change.files for line in file.lines())
    for evidence, text in parts:
        found = {value: is_unguessable(value) for value in sorted(handled) if value in text}
        found |= {value: sure or found.get(value, False) for value, sure in _real_secrets(text, chosen=False).items()}
        # What the agent wrote into the change is judged there, where a fixture can be told from the real thing.
        yield from (Secret(value, evidence, sure) for value, sure in found.items() if value not in written)


def _as_committed(log: AgentLog, change: Change) -> AgentLog:
    """The service reviews its own redacted copy of a log, but the file is what everyone can read."""
    from loose_ends.inputs.logs.committed import read_committed_logs

    redacted = change.repository and any(map(PLACEHOLDER.search, texts_of(log)))
    text = change.repository.read(log.name) if change.repository and redacted else None
    return next(iter(read_committed_logs([(log.name, text.encode())]).logs), log) if isinstance(text, str) else log


def _real_secrets(text: str, *, chosen: bool) -> dict[str, bool]:
    """Each value, and whether its form alone shows it to be a credential. `chosen` admits what a person made up."""
    found = {text[start:end]: False for start, end in secret_spans(text)}
    found |= {text[start:end]: True for start, end in vendor_spans(text)}
    found |= dict.fromkeys(scanned_tokens(text, found), True)
    examples = "".join(_EXAMPLE_KEY.findall(text))
    real = (it for it in found if it not in examples and _is_real(it, _line_of(it, text), chosen=chosen))
    return {value: found[value] for value in real}


def _line_of(value: str, text: str) -> str:
    start = text.index(value)
    before = text[max(start - 80, 0) : start].rpartition("\n")[2]
    return before + value[:4] + text[start + len(value) : start + len(value) + 80].partition("\n")[0]


def _is_real(value: str, line: str, *, chosen: bool) -> bool:
    if _MADE_UP.search(value) or PLACEHOLDER.search(value) or _PUBLISHED.search(line) or _LOCAL.search(line):
        return False
    if _DIGEST.fullmatch(value) and _NAMES_DIGEST.search(line[: line.rfind(value[:4]) + 4]):
        return False
    if is_unguessable(value) or (len(value) >= 16 and looks_random(value)):
        return True
    is_password = is_distinctive(value) and len(value) >= 8 and bool(re.search(r"\d", value))
    return is_password and (chosen or "://" in line) and not _GUESSED_FIRST.search(value)


def _already_there(values: set[str], change: Change) -> set[str]:
    """A secret that is only moved or read is not this change's doing."""
    if not values:
        return set()
    old = [text for file in change.files for text in file.removed().values()]
    if change.before:
        old += (hit.text for hit in change.before.search(sorted(values), limit=10 * len(values)))
    return {value for value in values if any(value in text for text in old)}


def _finding(rule: Rule, path: str, secrets: Sequence[Secret]) -> Finding:
    first, *others = dict.fromkeys(secret.evidence for secret in sorted(secrets, key=lambda secret: not secret.sure))
    sure = any(secret.sure for secret in secrets)
    return Finding(
        kind=rule.kind,
        state="open",
        severity="medium" if rule.severity == "high" and not sure else rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=rule.subject.replace("$FILE", path),
        action=rule.action.replace("$FILE", path),
        risk=rule.risk,
        created_by=first,
        anchor=path,
        # A waiver must not cover the next secret, and a guessable one must not be hashed.
        fingerprint=digest(
            *sorted({it.value if is_unguessable(it.value) else "" for it in secrets}), str(len(secrets))
        ),
        cwe=rule.cwe,
        related=tuple(others[:_MOST_RELATED]),
    )
