"""A program on this machine as the model: the user's own Claude Code or Codex, or any command."""

import json
import os
import shlex
import shutil
import signal
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from loose_ends.core.errors import InputError
from loose_ends.guard.models.settings import PREFIX, GuardSettings
from loose_ends.guard.models.types import INSIDE_GUARD, ModelError, Question, Reply, one_line

Json = dict[str, Any]

# Ours hold the service's keys. The others point at the checkout, or at the agent's session whose hook we are.
_WITHHELD = ("LOOSE_ENDS_", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "OLDPWD", "CLAUDECODE", "CLAUDE_PROJECT_DIR")
_CODEX_TOOLS = (
    "shell_tool",
    "unified_exec",
    "hooks",
    "apps",
    "plugins",
    "multi_agent",
    "view_image",
    "browser_use",
    "computer_use",
    "image_generation",
)
_CODEX_WORDS = ("agent_message", "reasoning", "todo_list", "error")  # any other item is a tool at work
_USED_A_TOOL = "It used a tool, although every tool was switched off, so its answer is not trusted."


def program(settings: GuardSettings) -> list[str]:
    """By its absolute path, as it runs in another folder."""
    try:
        words = shlex.split(settings.command) if settings.provider == "command" else [settings.provider]
    except ValueError as error:
        raise InputError(f"{PREFIX}COMMAND cannot be used: {str(error).lower()}.") from None
    if not words:
        raise InputError(f"The provider `command` needs {PREFIX}COMMAND, a program that reads the prompt.")
    found = shutil.which(words[0])
    return [str(Path(found).absolute()) if found else words[0], *words[1:]]


def complete(settings: GuardSettings, question: Question) -> Reply:
    ask = {"claude": _claude, "codex": _codex, "command": _command}[settings.provider]
    # An empty folder, so that a client finds no settings, hooks or instructions of the repository under review.
    with TemporaryDirectory(prefix="loose-ends-", ignore_cleanup_errors=True) as folder:
        try:
            return ask(settings, question, Path(folder))
        except (LookupError, TypeError, AttributeError) as error:
            raise ModelError(f"What `{settings.provider}` printed is not in the form that is known.") from error


def _command(settings: GuardSettings, question: Question, folder: Path) -> Reply:
    form = f"# The form of your reply\n\nOne JSON object that fits this JSON Schema:\n{json.dumps(question.schema)}\n"
    run = _run(
        settings, [], "\n".join([question.instructions, form, "# The user message\n", question.material]), folder
    )
    if run.returncode:
        raise _failure(settings, run)
    return Reply(run.stdout)


def _claude(settings: GuardSettings, question: Question, folder: Path) -> Reply:
    flags = ["-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence"]
    flags += ["--system-prompt", question.instructions, "--json-schema", json.dumps(question.schema)]
    flags += ["--output-format", "json", "--verbose"]  # with every event, and not only the result
    flags += ["--model", settings.model] if settings.model else []
    flags += ["--effort", settings.effort] if settings.effort else []
    variables = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}  # or `@path` in a diff would attach that file
    if settings.reply_tokens:
        variables["CLAUDE_CODE_MAX_OUTPUT_TOKENS"] = str(settings.reply_tokens)
    run = _run(settings, flags, question.material, folder, **variables)
    events = _events(run.stdout)
    result = next((event for event in reversed(events) if event.get("type", "result") == "result"), {})
    if run.returncode or not result or result.get("is_error"):
        raise _failure(settings, run, result.get("result") or result.get("errors") or result.get("subtype"))
    blocks = [block for event in events if event.get("type") == "assistant" for block in event["message"]["content"]]
    # The client takes the answer itself through a tool.
    tools = {block.get("name") for block in blocks if block["type"].endswith("tool_use")} - {"StructuredOutput"}
    answer, usage = result.get("structured_output"), result.get("usage") or {}
    cached = usage.get("cache_read_input_tokens", 0)
    return Reply(
        text=result.get("result") or "" if answer is None else json.dumps(answer),
        input_tokens=usage.get("input_tokens", 0) + usage.get("cache_creation_input_tokens", 0) + cached,
        output_tokens=usage.get("output_tokens"),
        cached_tokens=cached,
        cost_usd=result.get("total_cost_usd"),
        fault=_USED_A_TOOL if tools or result.get("permission_denials") else None,
    )


def _codex(settings: GuardSettings, question: Question, folder: Path) -> Reply:
    schema, answer, empty = folder / "schema.json", folder / "answer.json", folder / "empty"
    schema.write_text(json.dumps(question.schema), "utf-8")
    empty.mkdir()
    flags = ["exec", "--ephemeral", "--ignore-user-config", "--ignore-rules", "--skip-git-repo-check"]
    flags += ["--sandbox", "read-only", "-c", "project_doc_max_bytes=0", "-c", "web_search=disabled"]
    flags += [word for tool in _CODEX_TOOLS for word in ("--disable", tool)]
    flags += ["--model", settings.model] if settings.model else []
    flags += ["-c", f"model_reasoning_effort={settings.effort}"] if settings.effort else []
    flags += ["--json", "--output-schema", str(schema), "-o", str(answer), "-"]
    run = _run(settings, flags, f"{question.instructions}\n# The user message\n\n{question.material}", empty)
    events = _events(run.stdout)
    last = {event.get("type"): event for event in events}
    if run.returncode or "turn.failed" in last or not answer.exists():
        raise _failure(
            settings, run, (last.get("turn.failed", {}).get("error") or last.get("error", {})).get("message")
        )
    usage = last.get("turn.completed", {}).get("usage") or {}
    return Reply(
        text=answer.read_text("utf-8", "replace"),
        input_tokens=usage.get("input_tokens"),
        output_tokens=usage.get("output_tokens"),
        cached_tokens=usage.get("cached_input_tokens", 0),
        fault=_USED_A_TOOL if any(it["item"]["type"] not in _CODEX_WORDS for it in events if "item" in it) else None,
    )


def _events(output: str) -> list[Json]:
    """From one JSON value, or one on each line among the client's other notices."""
    values: list[Any] = []
    try:
        values.append(json.loads(output))
    except ValueError:
        for line in output.split("\n"):
            with suppress(ValueError):
                values.append(json.loads(line))
    events = [event for value in values for event in (value if isinstance(value, list) else [value])]
    return [event for event in events if isinstance(event, dict)]


def _run(
    settings: GuardSettings, flags: list[str], prompt: str, folder: Path, **variables: str
) -> "subprocess.CompletedProcess[str]":
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD)}
    try:
        process = subprocess.Popen(
            [*program(settings), *flags],
            cwd=folder,
            env=inherited | variables | {"PWD": str(folder), INSIDE_GUARD: "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
    except OSError as error:
        raise ModelError(f"{_name(settings)} could not be started: {error.strerror}.") from error
    with process:
        try:
            output, errors = process.communicate(prompt, settings.timeout_seconds)
        except subprocess.TimeoutExpired:
            raise ModelError(f"It did not answer within {settings.timeout_seconds:g} seconds.") from None
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # its children too
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def _failure(settings: GuardSettings, run: "subprocess.CompletedProcess[str]", cause: object = None) -> ModelError:
    lines = (run.stderr.strip() or run.stdout.strip()).splitlines() or [""]
    # After a complaint about its flags, a client's last line is only a pointer to its help.
    said = cause or next((line for line in lines if line.lower().startswith("error")), lines[-1])
    keys = [value for name, value in os.environ.items() if name.endswith(("_KEY", "_TOKEN")) and len(value) > 7]
    ending = f"ended with status {run.returncode}" if run.returncode else "gave no answer"
    return ModelError(f"{_name(settings)} {ending}. {one_line(str(said), keys)}".strip())


def _name(settings: GuardSettings) -> str:
    return f"{PREFIX}COMMAND" if settings.provider == "command" else f"`{settings.provider}`"
