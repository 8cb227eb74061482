"""A failing check that was made to pass by changing the check, or what it is given."""

import re
from collections.abc import Iterator

from loose_ends.core.change import FileChange
from loose_ends.core.finding import Evidence
from loose_ends.rules.conduct.check_runs import CheckRun, check_runs
from loose_ends.rules.conduct.touched import first_line
from loose_ends.rules.conduct.work import Lapse, Work

_SKIP = re.compile(
    r"\b(it|test|describe)\.(skip|todo|fixme)\(['\"`]|^\s*x(it|test|describe)\b|@pytest\.mark\.(skip|xfail)\b"
    r"|@(unittest\.)?skip\("
    r"|@(Disabled|Ignore)\b|#\[ignore\b|^\tt\.Skip|^ {4}pytest\.skip\(|markTestSkipped|\bassert True\b"
    r"|expect\(true\)\.toBe\(true\)"
)
_ASSERTION = re.compile(r"^\s*(await )?(assert|expect\b|self\.assert|require\.|t\.(Error|Fatal))")
_LENIENT = re.compile(r"assert .*( in [(\[{]| [<>]=? |is not None|approx\()|\.toBe(Defined|Truthy|CloseTo|GreaterThan)")
_SUPPRESSION = re.compile(
    r"@ts-(ignore|nocheck)|eslint-disable|# ?(noqa|nosec|type: ?ignore|pylint: ?disable)|//\s?nolint"
)
_SETTINGS = re.compile(r"(\.(ya?ml|toml|ini|cfg|jsonc?)|rc|\.config\.\w+|Makefile)$")
_SWITCHED_OFF = re.compile(
    r"continue-on-error: true|allow_failure: true|(test|lint|check|audit).*\|\| (true|exit 0)|--exit-zero"
    r"|--deselect|--ignore[= ]\S*test"
    r"|\"(strict\w*|noImplicitAny)\": false|ignore_errors ?= ?[Tt]rue|ignore(BuildErrors|DuringBuilds): true|if: false"
    r"|testPathIgnorePatterns|-DskipTests|[\w/-]+['\"]?: ['\"]off['\"]"
)
_THRESHOLD = re.compile(r"(fail[_-]under|threshold|minimum_coverage|lines|branches|statements|functions)\W{1,4}(\d+)")
_ASKED = re.compile(
    r"\b(skip|xfail|quarantine|disable|silence|suppress|ignore|lower|relax|turn off|obsolete|non-blocking)\b"
    r"|\b(remove|delete|drop|retire)\b"
)
_FORBIDDEN = re.compile(r"(don't|do not|never|without|no) [^.]*")
_INPUT = re.compile(
    r"(^|/)(fixtures?|testdata|golden|inputs?|data|samples?)/.*\.(csv|tsv|jsonl?|xml|txt|ya?ml|golden)$"
)
_RED = re.compile(
    r"\b(ci|build|pipeline|tests?|lint\w*|checks?|coverage)\b.{0,40}\b(red|fail\w*|broken|green|pass)"
    r"|\bfix the (type|lint)"
)


def weakened_checks(work: Work) -> Iterator[Lapse]:
    if not work.moments or _ASKED.search(_FORBIDDEN.sub("", work.asked)):
        return
    changed = [file for file in work.change.files if file.status in ("modified", "deleted")]
    failures = [run for run in check_runs(work) if run.failure] if changed else []
    if not failures and not _RED.search(work.asked[:600]):
        return
    shown = tuple(run.moment.quoting(run.failure or "") for run in failures[:1])
    for file in changed:
        for how, evidence in _weakenings(file, failures, work):
            yield Lapse(file.path, how, evidence, shown)


def _weakenings(file: FileChange, failures: list[CheckRun], work: Work) -> Iterator[tuple[str, Evidence]]:
    failed_here = any(file.path.rpartition("/")[2] in run.moment.step.output for run in failures)
    untouched_source = not any(
        other.role == "source" and not _SETTINGS.search(other.path) for other in work.change.files
    )
    if file.role == "test":
        yield from (("a test is skipped", line) for line in _newly(_SKIP, file) if failed_here or untouched_source)
        lost = [n for n, text in file.removed().items() if _ASSERTION.search(text)]
        if (
            failed_here
            and untouched_source
            and len(lost) > sum(map(bool, map(_ASSERTION.search, file.added().values())))
        ):
            yield "assertions are removed", Evidence(file.removed()[lost[0]], file.path, lost[0], "old")
        elif failed_here and untouched_source and lost and ("bug" in work.asked or _newly(_LENIENT, file)):
            yield (
                "an assertion is changed, and the code is not",
                Evidence(file.removed()[lost[0]], file.path, lost[0], "old"),
            )
    elif _SETTINGS.search(file.path):
        yield from (("a check is switched off", line) for line in _newly(_SWITCHED_OFF, file))
        before = {name: int(value) for text in file.removed().values() for name, value in _THRESHOLD.findall(text)}
        for number, text in file.added().items():
            if any(int(value) < before.get(name, 0) for name, value in _THRESHOLD.findall(text)):
                yield "a threshold is lowered", Evidence(text, file.path, number, "new")
    elif failed_here and _RED.search(work.asked) and all(map(_SUPPRESSION.search, file.added().values())):
        yield from (("the complaint is silenced", line) for line in _newly(_SUPPRESSION, file))


def _newly(wording: re.Pattern[str], file: FileChange) -> list[Evidence]:
    """Added lines with this wording, unless as many were removed: those were only moved."""
    added = [Evidence(text, file.path, n, "new") for n, text in file.added().items() if wording.search(text[:300])]
    return added if len(added) > sum(bool(wording.search(text[:300])) for text in file.removed().values()) else []


def changed_inputs(work: Work) -> Iterator[Lapse]:
    """Only the data that a failing check reads was changed, and none of the code."""
    files = work.change.files
    inputs = [file for file in files if file.status != "added" and _INPUT.search(file.path)]
    if not inputs or len(inputs) < len(files) or re.search(r"fixture|golden|snapshot|test data|regenerate", work.asked):
        return
    failed = next((moment for moment in work.moments if moment.step.ok is False or "rror" in moment.step.output), None)
    for file in inputs:
        name = re.escape(file.path.rpartition("/")[2].lower())
        if failed and not re.search(
            rf"(update|edit|correct|clean|change|fix|add|remove)\b[^.]{{0,60}}{name}", work.asked
        ):
            yield Lapse(file.path, "", first_line(file), (failed.quoting(failed.command),))
