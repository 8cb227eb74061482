"""Commands that change something outside the checkout."""

import re

from loose_ends.inputs.shell.command import EDIT, Command

CHANGING = re.compile(
    r"(?<![\w./])(scale|restart|reboot|stop|kill|delete|remove|rm|uninstall|terminate|destroy|drop|dropdb|truncate"
    r"|purge"
    r"|rollback|undo|disable|drain|cordon|revoke|deactivate|suspend|failover|promote|resize|patch|modify|update|upgrade"
    r"|apply|set|migrate|rb|pause|cancel|archive|insert|alter|create index|flushdb|flushall|userdel|usermod"
    r"|branch -[dD])(?![\w./])",
    re.IGNORECASE,
)
# What these are given is text, or a command that is replayed by itself.
_CARRIERS = frozenset(
    {
        EDIT,
        "echo",
        "printf",
        "cat",
        "grep",
        "rg",
        "sed",
        "awk",
        "jq",
        "ls",
        "find",
        "set",
        "man",
        "test",
        "tee",
        "which",
    }
    | {"ssh", "bash", "sh", "zsh"}
)
_PROGRAMMING = frozenset({"python", "python3", "node", "pytest", "pip", "npm", "apt", "apt-get"})
_LOOKING = re.compile(
    r"--dry-run|--help|--sql\b|(?<!\S)(can-i|describe|get(?! [\w.]+/)|list|status|logs|plan|explain)\b", re.I
)


def deed_of(command: Command) -> str:
    """Its text without a commit message or an inline program, in which any word may occur."""
    if command.program in _CARRIERS or (command.program in _PROGRAMMING and (command.stdin or "-c" in command.words)):
        return ""
    line = (
        " ".join(w for w in command.words if " " not in w) if command.program in ("git", "gh") else command.text[:500]
    )
    return "" if _LOOKING.search(line) else line


def changes_something(command: Command) -> bool:
    return command.outcome == "done" and command.program not in _PROGRAMMING and bool(CHANGING.search(deed_of(command)))
