"""What agents call their shell, and how they hand it a command."""

import re
import shlex

from loose_ends.inputs.logs.fields import at, decoded, first_string

# fmt: off
_SHELLS = frozenset({
    "bash", "sh", "shell", "powershell", "terminal", "run", "exec", "execute", "bash_command", "shell_command",
    "shell_exec", "local_shell", "exec_command", "execute_bash", "execute_command", "execute_shell",
    "execute_shell_command", "run_bash", "run_command", "run_commands", "run_shell", "run_shell_command",
    "run_terminal_cmd", "run_terminal_command", "run_in_terminal", "command_execution", "container.exec",
})
# fmt: on
_COMMAND_KEYS = ("command", "cmd", "commands", "keystrokes", "script", "CommandLine")
_RUNS_SOMETHING = re.compile(r"shell|bash|terminal|exec|process|run|cmd|monitor|(?<!slash)command")


def plain_name(tool: str) -> str:
    """Without the prefix that names an MCP server or a namespace."""
    return tool.rpartition("__")[2].removeprefix("functions.").lower()


def is_shell(tool: str) -> bool:
    return plain_name(tool) in _SHELLS


def command_of(tool: str, arguments: object) -> str | None:
    """The shell command that a call runs. Several in one call are joined as the lines of a script."""
    if not is_shell(tool):  # agents rename their tools; an MCP server's `command` may be in any language
        given = first_string(arguments, "command", "cmd")
        return given if " " in given and "__" not in tool and _RUNS_SOMETHING.search(tool.lower()) else None
    if isinstance(arguments, str):
        return arguments if arguments.strip() and not arguments.startswith('{"') else None
    key = next((key for key in _COMMAND_KEYS if at(arguments, key) is not None), "")
    given = at(arguments, key)
    if key == "commands" and isinstance(given, list):
        return "\n".join(filter(None, map(_command_line, given))) or None
    return _command_line(given)


def directory_of(arguments: object) -> str:
    return first_string(arguments, "workdir", "cwd", "working_directory", "workingDirectory")


def runs_in_background(arguments: object) -> bool:
    keys = ("run_in_background", "is_background", "isBackground", "background", "detach", "fireAndForget")
    return any(at(arguments, key) is True for key in keys)


def delegated_task(tool: str, arguments: object) -> str | None:
    if plain_name(tool) not in ("task", "agent", "subagent", "spawn_agent", "invoke_agent"):
        return None
    return first_string(arguments, "prompt", "message", "task").strip() or None


def spells_out_calls(reply: str) -> bool:
    """OpenHands and Terminus can be set to make calls inside a reply's text, where they are not read as steps."""
    return "<function=" in reply or '"keystrokes"' in reply or "<keystrokes" in reply


def closing_message(tool: str, arguments: object) -> str:
    """Some agents end their work with a tool call that carries their last words."""
    if plain_name(tool) not in ("finish", "attempt_completion", "task_complete", "submit_and_exit", "final_answer"):
        return ""
    return first_string(decoded(arguments), "message", "final_thought", "result", "summary", "answer").strip()


def _command_line(given: object) -> str | None:
    if isinstance(given, dict):
        words = given.get("args")
        return " ".join(filter(None, [first_string(given, "command", "cmd"), _command_line(words or "")]))
    if isinstance(given, list):
        return shlex.join(map(str, given))
    return given if isinstance(given, str) else None
