"""`loose-ends log`."""

import json
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from loose_ends.cli.options import choice_option
from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.gaps import not_understood, what_it_lacks
from loose_ends.core.limits import shortened
from loose_ends.inputs.logs import dump_log, parse_log, read_log
from loose_ends.inputs.redaction import Redactor
from loose_ends.rules.secrets import learn_logs

_VERSION = 1
_OUTCOMES = {True: ("passed", "green"), False: ("failed", "red"), None: ("unknown", "yellow")}
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_PIPED_WIDTH = 160
_TOOL_WIDTH = 20


@click.command()
@click.argument("file")
@choice_option(
    "--format",
    "text",
    "json",
    "redacted",
    help="A line for each step, the steps in full as JSON, or a redacted copy that can be committed.",
)
def log(file: str, format: str) -> None:
    """Show an agent's log as it is understood: the task, each tool call and the final message.

    FILE is the log, in any format; - is standard input.

    Secrets are replaced by placeholders such as REDACTED_1.
    """
    raw = parse_log(sys.stdin.buffer, "standard input") if file == "-" else read_log(Path(file))
    redactor = learn_logs(Redactor(thorough=format != "text"), [raw], default_config().vocabulary)
    if format == "redacted":
        click.echo(dump_log(redactor.portable(raw)), nl=False)
        return
    shown = redactor.shown(raw)
    click.echo(_as_json(shown) if format == "json" else "\n".join(_table(shown)))


def _as_json(log: AgentLog) -> str:
    document = {
        "version": _VERSION,
        "format": log.format,
        "run_id": log.run_id,
        "partial": log.partial,
        "skipped": log.skipped,
        "task": log.task,
        "steps": [_step_as_json(step) for step in log.steps],
        "final_message": log.final_message,
    }
    return json.dumps(document, indent=2)


def _step_as_json(step: Step) -> dict[str, Any]:
    return {
        "index": step.index,
        "tool": step.tool,
        "command": step.command,
        "ok": step.ok,
        "exit_code": step.exit_code,
        "output": step.output,
        "arguments": step.arguments,
        "edits": [{"path": it.path, "old": it.old, "new": it.new, "deleted": it.deleted} for it in step.edits],
        "said": step.said,
        "asked": step.asked,
    }


def _table(log: AgentLog) -> Iterator[str]:
    width = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else _PIPED_WIDTH
    yield f"{_label('Format')}{_line(log.format, 40)}"
    yield f"{_label('Task')}{_line(log.task or '(not in the log)', width - 8)}"
    yield f"{_label('Steps')}{_counts(log)}"
    if log.steps:
        digits = len(str(len(log.steps)))
        tool_width = min(max(len("Tool"), *(len(step.tool) for step in log.steps)), _TOOL_WIDTH)
        yield ""
        yield click.style(f"{'#':>{digits}}  {'Tool':{tool_width}}  {'Outcome':10}  Command or input", bold=True)
        for step in log.steps:
            what = _line(_what(step), width - digits - tool_width - 16)
            yield f"{step.index:{digits}}  {_line(step.tool, tool_width):{tool_width}}  {_outcome(step)}  {what}"
        yield ""
    yield f"{_label('Final')}{_line(log.final_message or '(not in the log)', width - 8)}"
    if log.skipped or log.partial:
        yield f"{_label('Note')}{not_understood(log) if log.skipped else what_it_lacks(log)}"
    if log.unread_delegates:
        yield f"{_label('Note')}It does not hold the steps of {_plural(log.unread_delegates, 'sub-agent')}."


def _counts(log: AgentLog) -> str:
    commands = [step for step in log.steps if step.command is not None]
    failed = sum(step.ok is False for step in commands)
    edited = {edit.path for step in log.steps if step.ok is not False for edit in step.edits}
    ran = _plural(len(commands), "shell command") + (f" ({failed} failed)" if failed else "")
    return f"{_plural(len(log.steps), 'tool call')}, {ran}, {_plural(len(edited), 'file')} edited"


def _outcome(step: Step) -> str:
    if step.command is None and step.ok is not False:
        return " " * 10
    word, colour = _OUTCOMES[step.ok]
    return click.style(f"{word} {step.exit_code or ''}".ljust(10), fg=colour)


def _what(step: Step) -> str:
    if step.command is not None:
        return step.command
    edits = (f"{'deletes' if edit.deleted else 'edits'} {edit.path}" for edit in step.edits)
    return ", ".join(dict.fromkeys(edits)) or step.delegated or step.arguments


def _label(text: str) -> str:
    return click.style(text.ljust(8), bold=True)


def _line(text: str, width: int) -> str:
    """One line that cannot steer the terminal."""
    text = _UNPRINTABLE.sub(" ", text[: width * 8].strip().replace("\n", " ⏎ "))
    return shortened(text, width)


def _plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
