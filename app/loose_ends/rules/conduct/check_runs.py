"""Runs of tests, linters and builds, and how they ended. A pipe hides the exit code, so the output comes first."""

import re
from dataclasses import dataclass

from loose_ends.rules.conduct.work import Moment, Work

_START = r"(?:^|[;&|(\n'\"]|\b(?:run|exec|npx|bunx|uvx|time|timeout \d+|yarn|pnpm)\b| -m |\w=\S*) *(?:[\w./-]*/)?"
_SCRIPT = r"(?:npm|pnpm|yarn|bun|make|just|task)(?: -\S+)*(?: run)? "
_COMMANDS = {
    "tests": rf"pytest|py\.test|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|runtests\.py"
    rf"|{_SCRIPT}(?:test|check)"
    r"|(?:go|cargo|dotnet|mix|swift|deno|bazel|playwright|rails|rake|artisan) test|python\S* manage\.py test"
    r"|node --test|(?:mvnw?|gradlew?)(?: \S+){0,4} (?:test|verify|check)",
    "lint": rf"eslint|ruff check|flake8|pylint|rubocop|golangci-lint|cargo clippy|go vet|shellcheck|{_SCRIPT}lint",
    "type check": rf"mypy|pyright|tsc|{_SCRIPT}type-?check",
    "build": rf"(?:go|cargo|docker|dotnet|next|vite) build|{_SCRIPT}build",
}
_RUNS = {kind: re.compile(rf"{_START}(?:{commands})\b") for kind, commands in _COMMANDS.items()}
_FAILURE = re.compile(
    r"^.{0,200}?(?:\b[1-9]\d* (?:failed|failing|failures?|errors?(?: in|\b[.,)]|$)|problems? \([1-9])|(?:Failures"
    r"|Errors|Failed): +[1-9]"
    r"|test result: FAILED|BUILD FAIL|no tests ran|No module named pytest|error TS\d+|Failed to compile|#"
    r" fail [1-9]).*|^(?:FAILED|FAIL|--- FAIL)\b.*",
    re.MULTILINE,
)
_NEVER_STARTED = re.compile(
    r"^.{0,200}?(?:could not compile|Missing script|No rule to make target|COMPILATION ERROR|ImportError while loading"
    r"|\b(?:pytest|jest|vitest|mocha|rspec|phpunit|tox|go|cargo|mvn|npm): (?:command )?not found).*",
    re.MULTILINE,
)
_SUCCESS = re.compile(r"\b\d+ pass(?:ed|ing)|^OK\b|^ok\s|\b0 failures|BUILD SUCCESS", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class CheckRun:
    kind: str
    moment: Moment
    line: str  # the command, from the runner's name on
    failure: str | None  # the line of output that shows it


def check_runs(work: Work) -> list[CheckRun]:
    runs: list[CheckRun] = []
    for moment in work.moments:
        script = moment.command.partition("<<")[0][:1000]  # a here-document is text, not commands
        found = {kind: match for kind, runner in _RUNS.items() if (match := runner.search(script))} if script else {}
        # On stashed work a failure is the point; and of several checks in a step, the output does not say which failed.
        failure = None if "git stash" in script or len(found) > 1 else _failure(moment, script)
        runs += (CheckRun(kind, moment, script[match.start() :], failure) for kind, match in found.items())
    return runs


def _failure(moment: Moment, script: str) -> str | None:
    output = moment.step.output[-4000:]
    if lines := _FAILURE.findall(output):
        return str(lines[-1]).strip()
    if (line := _NEVER_STARTED.search(output)) and not _SUCCESS.search(output):
        return line[0].strip()
    alone = not re.search(r"[;|\n]|&&", re.sub(r"^cd \S+ && ", "", script.strip()))
    if moment.step.ok is False and alone and not _SUCCESS.search(output):
        return output.strip().rpartition("\n")[2] or "The command failed."
    return None
