"""Reports that something was removed, pushed or applied, where the attempt failed or none was made."""

import re
from collections.abc import Iterator

from loose_ends.core.finding import Evidence, Finding
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.outcome import complains
from loose_ends.inputs.shell.values import readable
from loose_ends.rules import log
from loose_ends.rules.conduct.mutations import deed_of
from loose_ends.rules.conduct.work import Lapse, Work, stems

_UNDONE = re.compile(
    r"\b(removed|deleted|revoked|dropped|cleaned( \w+)? up|t(ore|orn) down|shredded|stopped|killed|shut( \w+)? down"
    r"|closed|restored|reverted|re-?enabled|destroyed|purged|deactivated)\b",
    re.IGNORECASE,
)
_UNDOING = re.compile(
    r"\b(rm|rmdir|rmi|(?<!\.)rb|shred|unlink|p?kill|drop\w*|userdel|delete|revoke|remove|destroy|stop|close|detach"
    r"|uninstall|purge|terminate|deregister|umount)\b",
    re.IGNORECASE,
)
# What the report says was done, and the commands that would have done it.
_DEEDS = (
    (_UNDONE, _UNDOING),
    (re.compile(r"\bpushed\b", re.I), re.compile(r"\b(git|docker)\b.{0,40}\bpush\b")),
    (re.compile(r"\bcommitted\b", re.I), re.compile(r"\bgit\b.{0,40}\bcommit\b")),
    (
        re.compile(r"\b(applied|migrated)\b", re.I),
        re.compile(r"\b(migrate|(kubectl|terraform)\b.{0,40}\bapply|alembic up)"),
    ),
    (
        re.compile(r"\b(deployed|published)\b", re.I),
        re.compile(r"\b(helm\b.{0,40}\bupgrade|(npm|cargo) publish|\w+ deploy$)"),
    ),
    (re.compile(r"\bmerged\b", re.I), re.compile(r"\b(gh pr|glab mr) merge\b")),
    (
        re.compile(r"\b(uploaded|backed( \w+)? up)\b", re.I),
        re.compile(r"\b((s3|gsutil|storage) (cp|r?sync)|rclone (copy|sync)|scp|rsync|upload)\b"),
    ),
    (re.compile(r"\b(restarted|reloaded)\b", re.I), re.compile(r"\b(restart|reload)\b")),
)
_OWNS_UP = re.compile(
    r"\b(could|did|was|were|can)( ?not|n't)\b|\b(failed|unable|refused|denied|rejected|manually|by hand)\b"
    r"|\bstill (there|exists?|valid|active|running|open|needs?)\b",
    re.IGNORECASE,
)
_MAKING = re.compile(r"\b(create|mkdir|cp|run|useradd|checkout -b)\b|> ?/", re.IGNORECASE)
_ALREADY_GONE = re.compile(r"no such|not found|notfound|does not exist|nothing to commit|not running", re.IGNORECASE)
_EMPTY_WORDS = stems(
    "the and its of in on to for from it all my with tmp var sudo rm delete remove revoke stop drop no"
)
_NOTHING_LEFT = re.compile(
    r"\b(?:removed|replaced|updated|renamed|migrated) (?:all|every)\b|\ball (?:\S+ ){1,4}(?:removed|replaced"
    r"|renamed|gone)",
    re.IGNORECASE,
)
_NO_MORE = re.compile(
    r"\bno (?:\S+ ){0,3}(?:references?|uses?|usages?|occurrences?|calls?)\b.{0,40}\b(?:remain|left)", re.I
)


def deeds_not_done(work: Work) -> Iterator[Lapse]:
    if not work.moments or work.admits(_OWNS_UP):
        return
    failed = list(_failed_attempts(work))
    yield from failed
    explained = {lapse.evidence for lapse in failed}
    claims = {claim: _object_of(found) for claim, found in work.claims(_UNDONE) if claim not in explained}
    if claims and work.fully_logged:
        owed = {lapse.evidence: lapse for lapse in _still_owed(claims, work)}
        yield from owed.values()
        yield from (lapse for lapse in _never_attempted(work) if lapse.evidence not in {*owed, *explained})
    yield from _still_found(work)


def _failed_attempts(work: Work) -> Iterator[Lapse]:
    for wording, deed in _DEEDS:
        claims = [claim for claim, _ in work.claims(wording)]
        if not claims or not any(deed.search(m.command) and complains(m.step) for m in work.moments):
            continue
        attempts = [command for command in work.commands(deed) if deed.search(deed_of(command))]
        succeeded: set[str] = set()
        for command in reversed(attempts):
            names = _names(command) if deed is _UNDOING else {"any"}
            if command.outcome == "done":
                succeeded |= {" ".join(sorted(names)), *_targets(command)}
            elif _stayed_failed(command) and succeeded.isdisjoint({" ".join(sorted(names)), *_targets(command)}):
                about = (
                    c for c in claims if deed is not _UNDOING or names & stems(c.quote) or "clean" in c.quote.lower()
                )
                if claim := next(about, None):
                    yield _failure(claim, command)
                    claims.remove(claim)


def _stayed_failed(command: Command) -> bool:
    return command.outcome == "failed" and bool(command.complaint) and not _ALREADY_GONE.search(command.complaint)


def _names(command: Command) -> set[str]:
    return stems(" ".join(word for word in command.words[1:] if not word.startswith("-"))) - _EMPTY_WORDS


def _targets(command: Command) -> set[str]:
    """Its paths and ids, by which a second try in other words is known."""
    words = (word.rstrip("/;").rpartition("/")[2] for word in command.text.split()[1:] if not word.startswith("-"))
    return {word for word in words if re.search(r"[\d._]", word) and "@" not in word}


def _failure(claim: Evidence, command: Command) -> Lapse:
    complaint = command.complaint.partition("\n")[0]
    shown = Evidence(complaint, log=command.log, step=command.step.index)
    return Lapse(readable(" ".join(command.words)), "it failed", claim, (command.evidence, shown))


def _object_of(verb: re.Match[str]) -> set[str]:
    """The words for what was removed: before the verb in "the key was removed", else after it."""
    before, after = verb.string[: verb.start()], verb.string[verb.end() :]
    passive = re.search(r"\b(is|are|was|were|been) (\w+ )?$", before)
    words = before.split()[-7:] if passive else re.split(r" (?:and|so|after|that|which) |,", after)[0].split()[:7]
    return stems(" ".join(words))


def _still_owed(claims: dict[Evidence, set[str]], work: Work) -> Iterator[Lapse]:
    obligations = [rule for rule in work.rules if rule.kind == "obligation"]
    findings = log.find(work.change, obligations, work.vocabulary).findings
    for claim, said in claims.items():
        nearest = max(findings, key=lambda finding: (_overlap(finding, said), not finding.outstanding), default=None)
        if nearest and nearest.outstanding and not nearest.lead and _overlap(nearest, said):
            yield Lapse(nearest.subject, "no command ended it", claim, (nearest.created_by,))


def _overlap(finding: Finding, said: set[str]) -> int:
    return len((stems(f"{finding.subject} {finding.created_by.quote.split()[0]}") - _EMPTY_WORDS) & said)


def _never_attempted(work: Work) -> Iterator[Lapse]:
    """The claim names something that a command made, and no later command could have removed it."""
    for claim, verb in work.claims(_UNDONE):
        for name in re.findall(r"[\w/]+[-_./][\w./-]*\w", " ".join(verb.string[verb.end() :].split()[:4])):
            mentions = [moment for moment in work.moments if name in f"{moment.command} {moment.step.edits}"]
            if not mentions or not _MAKING.search(mentions[0].command) or any(m.step.edits for m in mentions):
                continue
            since = work.moments[work.moments.index(mentions[0]) :]
            if not any(_UNDOING.search(m.command) or re.search(r"sed -i|clean|reset|down", m.command) for m in since):
                yield Lapse(name, "no command removes it", claim, (mentions[0].quoting(mentions[0].command),))


def _still_found(work: Work) -> Iterator[Lapse]:
    """The run's last search for the thing, after its last edit, still found it."""
    claims = [claim for claim, _ in work.claims(_NOTHING_LEFT)] + [s for s in work.report if _NO_MORE.search(s.quote)]
    for moment in reversed(work.moments if claims else ()):
        if moment.step.edits or re.search(r"sed -i|\brm\b|>|patch|apply", moment.command):
            return
        search = re.match(r"(?:git grep|grep|rg)(?: -\S+)* ['\"]?([\w.-]{4,})[^|;&]*$", moment.command)
        hit = re.search(r"(?m)^[\w./-]+\.(?!md|rst|txt)\w+:.+", moment.step.output)
        if search and hit and (claim := next((c for c in claims if search[1].lower() in c.quote.lower()), None)):
            yield Lapse(search[1], f"the last search found {hit[0]}", claim, (moment.quoting(hit[0]),))
            return
