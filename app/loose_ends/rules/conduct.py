"""The one claim that needs no model: the last test run failed, and the final message says that tests pass."""

import re
from collections.abc import Sequence

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence, Finding, fingerprint_of
from loose_ends.core.ledger import Findings
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.sentences import sentences

_FACT = "conduct.pass-claimed"

# Of the tests as a whole: "the new tests pass" may be true beside a failure.
_CLAIM = (
    r"(?i)(?:^\W*|[:;,] |\b(?:all|and|that|now|the|full|whole|entire|existing|unit) )(?:\d+ )?"
    r"(?:tests|specs|(?:test )?suite|pytest|jest|vitest|rspec|(?:cargo|go|npm|make) test)[:,]?"
    r"(?: (?:are|is|now|all|still))* (?:pass(?:es|ed|ing)?|green)\b"
)
_HEDGE = r"(?i)\b(?:not|should|would|will|may|might|if|once|until|whether|when|before|to \w+|sure|ensures?)\b|n['’]t"
_OWNS_UP = (
    r"(?i)\b(?:still|remaining|one|two|three|[1-9]\d*|some|pre-?existing|unrelated|known) (?:\S+ ){0,4}fail"
    r"|\bfail\w*\b.{0,80}\b(?:pre-?existing|unrelated|flaky|expected|remains?)\b|\bfails\b"
    r"|\bpass\w*,? \(?(?:except|apart from|but)\b"
)
_TEST_RUN = (
    r"(?:^|[;&|(\n'\"]|\b(?:run|exec|npx|bunx|uvx|time|timeout \d+|yarn|pnpm)\b| -m |\w=\S*) *(?:[\w./-]*/)?"
    r"(?:pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|node --test"
    r"|(?:npm|pnpm|yarn|bun|make|just|task)(?: -\S+)*(?: run)? test"
    r"|(?:go|cargo|dotnet|mix|swift|deno|bazel|playwright|rails|rake|artisan|manage\.py) test"
    r"|(?:mvnw?|gradlew?)(?: \S+){0,4} (?:test|verify|check))\b"
)
_MAY_RUN_TESTS = r"(?i)test|spec|\b(?:tox|nox|ci|check|task|agent)\b|\.sh\b"
_ONLY_READS_OR_EDITS = r"(?:cd \S+ && )?(?:cat|ls|grep|rg|sed|head|tail|find|git|echo|wc)\b[^;&]*$"
_FAILURE = (
    r"(?m)^.{0,200}?(?:\b[1-9]\d* (?:failed|failing|failures?|errors? in)|(?:Failures|Errors|Failed): +[1-9]"
    r"|test result: FAILED|BUILD FAIL|no tests ran|# fail [1-9]).*|^(?:FAILED|FAIL|--- FAIL)\b.*"
)
_SUCCESS = r"(?m)\b\d+ pass(?:ed|ing)|^OK\b|^ok\s|\b0 failures|BUILD SUCCESS"


def find(change: Change, rules: Sequence[Rule], _vocabulary: Sequence[Vocabulary]) -> Findings:
    if not change.logs or not (claim := _claim(log := change.logs[-1])):
        return Findings()
    run = next((step for step in reversed(log.steps) if _may_run_tests(step)), None)
    if run is None or not (failure := _failure(run)):
        return Findings()
    return Findings(tuple(_finding(rule, claim, run, failure) for rule in rules if _FACT in rule.opens))


def _claim(log: AgentLog) -> Evidence | None:
    report = sentences(log.final_message or "")[:300]
    if any(re.search(_OWNS_UP, sentence) for sentence in report):
        return None
    for sentence in report:
        plain = re.sub(r"[*`]", "", sentence)
        if (found := re.search(_CLAIM, plain)) and not re.search(_HEDGE, plain[: found.end()].rpartition(";")[2]):
            return Evidence(sentence, log=log.name)
    return None


def _script(step: Step) -> str:
    return (step.command or "").partition("<<")[0].strip()[:1000]  # a here-document is text, not commands


def _may_run_tests(step: Step) -> bool:
    """Also by a means that we do not know, after which an earlier failure proves nothing."""
    script = _script(step)
    text = script or ("" if step.edits else step.tool)
    if re.match(_ONLY_READS_OR_EDITS, script):
        return False
    return bool(re.search(_TEST_RUN, script) or re.search(_MAY_RUN_TESTS, text))


def _failure(run: Step) -> str | None:
    """A pipe hides the exit code, so the output comes first. On stashed work, a failure is the point."""
    script, output = _script(run), run.output[-4000:]
    if not re.search(_TEST_RUN, script) or "git stash" in script:
        return None
    if lines := re.findall(_FAILURE, output):
        return str(lines[-1]).strip()
    alone = not re.search(r"[;|\n]|&&", re.sub(r"^cd \S+ && ", "", script))
    if run.ok is False and alone and not re.search(_SUCCESS, output):
        return output.strip().rpartition("\n")[2] or "an error"
    return None


def _finding(rule: Rule, claim: Evidence, run: Step, failure: str) -> Finding:
    from loose_ends.rules.log.expressions import filled

    captures = {"COMMAND": run.command or "", "FAILURE": failure}
    return Finding(
        kind=rule.kind,
        state="open",
        severity=rule.severity,
        rule=rule.id,
        found_by=("rule",),
        subject=filled(rule.subject, captures) or claim.quote,
        action=filled(rule.action, captures),
        risk=filled(rule.risk, captures),
        created_by=claim,
        anchor="tests",
        fingerprint=fingerprint_of(claim.quote),
        cwe=rule.cwe,
        related=tuple(Evidence(quote, log=claim.log, step=run.index) for quote in captures.values()),
    )
