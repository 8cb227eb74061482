"""What rules would have said on past commits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from loose_ends.core.errors import InputError
from loose_ends.core.finding import Finding
from loose_ends.core.settings import Config
from loose_ends.core.settle import Report, settle
from loose_ends.engine import review
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.git.run import ask_git, empty_tree, fields, run_git
from loose_ends.inputs.redaction import Redactor


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    parent: str
    subject: str


@dataclass(frozen=True, slots=True)
class Replayed:
    commit: Commit
    report: Report

    @property
    def flagged(self) -> bool:
        return any(outcome(finding) == "flagged" for finding in self.report.findings)


@dataclass(frozen=True, slots=True)
class Tally:
    """One rule's findings. `blocking` ones are among the `flagged`, which lie in `commits` commits."""

    rule: str
    commits: int
    flagged: int
    blocking: int
    low: int
    settled: int


def last_commits(directory: Path, ref: str, count: int) -> list[Commit]:
    """Newest first. Merges are left out, and so is the edge of a shallow clone, whose parent is missing."""
    try:
        options = ("-z", "--no-merges", f"--max-count={count}", "--format=%H%x00%P%x00%s", "--end-of-options")
        rows = iter(fields(run_git(directory, "log", *options, ref, "--")))
    except InputError as error:
        raise InputError(f"There are no commits to replay at {ref}. {error}") from error
    shallow = ask_git(directory, "rev-parse", "--is-shallow-repository") == "true"
    nothing = "" if shallow else empty_tree(directory)
    redactor = Redactor()
    triples = zip(rows, rows, rows, strict=True)
    commits = [Commit(commit, parent or nothing, redactor.redact(subject)) for commit, parent, subject in triples]
    return [commit for commit in commits if commit.parent]


def replay(directory: Path, commits: Iterable[Commit], config: Config) -> Iterator[Replayed]:
    """As if the trial were over: no rule is in the shadow, and the mode is `enforce`."""
    tuned = {pattern: setting for pattern, setting in config.settings.rules.items() if setting != "shadow"}
    enforced = replace(config, settings=replace(config.settings, mode="enforce", require_log=False, rules=tuned))
    for commit in commits:
        yield Replayed(commit, settle(review(commit_change(directory, commit.parent, commit.id), enforced), enforced))


def outcome(finding: Finding) -> str:
    if not finding.outstanding:
        return "settled"
    return "low" if finding.severity == "low" and not finding.blocking else "flagged"


def tallies(rule_ids: Iterable[str], results: Sequence[Replayed]) -> list[Tally]:
    """The noisiest rule first."""
    found = [(result.commit.id, finding) for result in results for finding in result.report.findings]
    outcomes = Counter((finding.rule, outcome(finding)) for _, finding in found)
    blocking = Counter(finding.rule for _, finding in found if finding.blocking)
    commits = Counter(rule for _, rule in {(commit, f.rule) for commit, f in found if outcome(f) == "flagged"})
    rows = (
        Tally(
            rule,
            commits[rule],
            outcomes[rule, "flagged"],
            blocking[rule],
            outcomes[rule, "low"],
            outcomes[rule, "settled"],
        )
        for rule in rule_ids
    )
    return sorted(rows, key=lambda row: (-row.flagged, -row.low, -row.settled, row.rule))
