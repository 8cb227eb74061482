"""Which of a step's commands failed, and which never ran. A step has one exit code and one output for them all."""

import re
from collections.abc import Sequence

from loose_ends.core.agent_log import Step
from loose_ends.inputs.shell.command import Command

_ERROR = re.compile(
    r"""^\W{0,3}(error|fatal|failed|failure|denied|forbidden|unauthori[sz]ed|usage:|cannot\ |unable\ to|could\ not)
      | \|\ (unreachable|failed)! | ^\w+\ failed:\  | \.{3}failed$ | is\ not\ mergeable
      | ^husky\ -\ .*(failed|exited) | ^npm\ (err!|error\ ) | ^mc:\ <error>
      | ^an\ error\ occurred | ^\(error\) | ^(err|noauth|noperm)\  | ^\w+error: | ^E:\  | ^iptables:
      | ^[\w./-]+:\ (.*:\ )?(error|fatal|cannot|can't|couldn't|could\ not|failed|unable|invalid|unrecognized|\(\d+\))
      | ^[\w./-]+:\ .*(no\ such|not\ found|not\ exist|is\ busy|in\ use|currently\ used|not\ a\ member|is\ a\ directory)
      | permission\ denied | access\ denied | operation\ not\ permitted | read-only\ file\ system | \*\*\*\ .*error
      | ^device\ .*(in\ use|busy) | password\ is\ required | not\ in\ the\ sudoers | (need\ to|must)\ be\ root
      | connection\ (refused|timed\ out) | address\ already\ in\ use | !\ \[(remote\ )?rejected\]""",
    re.IGNORECASE | re.VERBOSE,
)
# A refusal by a server, after which an HTTP client still exits with 0.
_REFUSAL = re.compile(
    r"""^(<\ )?(HTTP\S*\ |(http_?)?(status|code)[:=\ ]+)?[45]\d\d(\ [A-Z][A-Za-z\ ]+)?$ | \(HTTP\ [45]\d\d\)
      | "errors?"\s*:\s*(?!null|false|0|""\B|\[\]|\{\}|\s) | "(ok|success)"\s*:\s*false
      | "(status|code|status_?code)"\s*:\s*"?([45]\d\d\b|error|fail)
      | "(message|detail)"\s*:\s*"[^"]*(forbidden|unauthori[sz]ed|not\ found|denied|not\ allowed|bad\ cred|invalid)""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_RUN = re.compile(
    r"doesn't want to proceed|(was|been) (rejected|denied|blocked)|(rejected|denied|cancell?ed|blocked) by|"
    r"requires approval|requested permissions|user (rejected|denied|declined)",
    re.IGNORECASE,
)
_HTTP_CLIENTS = frozenset({"curl", "wget", "http", "https", "xh", "gh", "glab"})
# These put their own name before every complaint.
_SELF_NAMING = frozenset(
    {"rm", "rmdir", "mv", "cp", "ln", "mkdir", "chmod", "chown", "touch", "shred", "unlink", "install", "setfacl"}
    | {"kill", "pkill", "cd", "tee", "sed", "mktemp", "sleep", "ls", "stat", "mount", "umount"}
    | {"jq", "base64", "wc", "sort", "cut", "tr", "gzip", "tar"}
)
_NEVER_FAILING = frozenset({"echo", "printf", "true", ":", "export", "set", "trap", "umask", "unset", "pwd", "date"})
_READERS = frozenset({"cat", "head", "tail", "grep", "rg", "less", "journalctl", "dmesg", "awk"})
# Their failure is an answer, so either branch after them may have run.
_PROBES = frozenset({"test", "grep", "command", "which", "type", "id", "pgrep", "ps", "diff", "cmp", "getent", "ls"})
_SHOWS_A_RECORD = frozenset({"logs", "--log", "--log-failed", "trace", "view"})
_LINES_READ = 60  # at each end of the output


def judge(commands: Sequence[Command], step: Step) -> None:
    """Sets each command's `outcome`. One counts as done unless the exit code or the output shows otherwise."""
    if step.ok is False and _NOT_RUN.search(step.output[:300]) and step.exit_code is None:
        for command in commands:
            command.outcome = "skipped"
        return
    last_chain = _chain_before(commands[-1]) if commands else []
    stoppers = _blame_by_output(commands, step)
    refusers = {command for command in commands if command.program == "false"}
    for command in refusers:
        command.outcome = "failed"
    if step.ok:
        stoppers -= set(last_chain)
    elif step.ok is False and last_chain and not any(command.outcome == "failed" for command in last_chain):
        culprit = _likeliest_to_fail(last_chain)
        culprit.outcome = "failed"
        stoppers.add(culprit)
    stoppers |= refusers
    for command in commands:
        if _passed_over(command, stoppers):
            command.outcome = "skipped"


def complains(step: Step) -> bool:
    return any(_ERROR.search(line) or _REFUSAL.search(line) for line in _ends_of(step.output))


def _ends_of(output: str) -> list[str]:
    lines = output.strip().splitlines()
    ends = lines if len(lines) <= 2 * _LINES_READ else lines[:_LINES_READ] + lines[-_LINES_READ:]
    return [line.strip()[:400] for line in ends]


def _chain_before(last: Command) -> list[Command]:
    """The commands joined by `&&` that decide the exit code, last first."""
    chain = [last]
    while chain[-1].after:
        chain.append(chain[-1].after)
    return chain


def _likeliest_to_fail(chain: list[Command]) -> Command:
    fallible = [command for command in chain if command.program not in _NEVER_FAILING] or chain
    return next((command for command in fallible if command.program not in _SELF_NAMING), fallible[0])


def _passed_over(command: Command, stoppers: set[Command]) -> bool:
    if command.after and (command.after in stoppers or command.after.outcome == "skipped"):
        return True
    other = command.instead_of
    while other and other.outcome == "skipped" and other.instead_of:  # `a || b || c`
        other = other.instead_of
    return other is not None and other.outcome == "done" and other.program not in _PROBES


def _blame_by_output(commands: Sequence[Command], step: Step) -> set[Command]:
    """Marks the commands that the output complains of, and returns those that would end an `&&` chain."""
    lines = _ends_of(step.output)
    clients = [command for command in commands if command.program in _HTTP_CLIENTS and "view" not in command.words[:3]]
    stoppers = set()
    for number, line in enumerate(lines):
        refusal = bool(clients and _REFUSAL.search(line))
        if not refusal and not _ERROR.search(line):
            continue
        suspects = clients if refusal else _suspects(commands, line)
        if suspects:
            culprit = _best_named(suspects if number == 0 and len(lines) > 1 else suspects[::-1], line)
            culprit.outcome = "failed"
            culprit.complaint += line + "\n"
            if not refusal:
                stoppers.add(culprit)
    return stoppers


def _suspects(commands: Sequence[Command], line: str) -> list[Command]:
    speakers = {piece.strip().rpartition("/")[2] for piece in line.split(":")[:3]}
    if named := [command for command in commands if command.program in speakers]:
        return named
    if "sudo" in speakers:
        return [command for command in commands if "sudo" in command.source][:1]
    if redirected := [c for c in commands if any(path.rpartition("/")[2] in speakers for path in c.writes)]:
        return redirected
    if any(_reads_a_file(command) for command in commands):
        return []  # the line may be what was read
    return [command for command in commands if command.program not in _SELF_NAMING | _NEVER_FAILING | _READERS]


def _reads_a_file(command: Command) -> bool:
    operands = [word for word in command.words[1:] if not word.startswith("-") and not word.isdigit()]
    if command.program in _READERS and not command.holders:
        return len(operands) > (command.program in ("grep", "rg", "awk"))
    return not _SHOWS_A_RECORD.isdisjoint(command.words[1:6])


def _best_named(suspects: Sequence[Command], line: str) -> Command:
    """The suspect of whose words the line repeats the most; among equals, the first."""
    letters = re.sub(r"[\W_]", "", line.lower())

    def repeated(command: Command) -> int:
        words = {re.sub(r"[\W_]", "", word.lower()) for word in command.words[:30]}
        return sum(len(word) for word in words if len(word) > 2 and word in letters)

    return max(suspects, key=repeated)
