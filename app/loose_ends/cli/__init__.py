"""The `loose-ends` command. Only the command that is run gets imported."""

import errno
import io
import os
import sys

# Each is a module of this package with a Click command of the same name.
COMMANDS = {
    "review": "Review a checkout, a diff, a log or a pull request.",
    "explain": "Show why a finding arose, and what to do.",
    "audit": "List what merged changes left undone, and is still owed.",
    "fix": "Write a patch for findings, checked by a second review.",
    "waive": "Set findings aside in this clone's reviews.",
    "reopen": "Take a local waiver back.",
    "log": "Show an agent's log as it is understood.",
    "eval": "Score the reviewer on labelled cases.",
    "train": "Train a guard model of your own.",
    "rules": "List, show, test and write rules.",
    "config": "Check and show a repository's settings.",
    "hook": "Answer a coding agent's hook, or install it.",
    "attach": "Send an agent's log to the service.",
    "serve": "Run the service.",
    "worker": "Run the service's jobs, without its web server.",
    "doctor": "Check the service's set-up, a model, or agents' hooks.",
    "ledger": "List what is still owed, across repositories.",
    "lessons": "List, revoke and print what false alarms have taught.",
    "stats": "Show figures about the service's reviews.",
    "token": "Manage the tokens that may upload logs.",
}
_BAD_INPUT = 2
_INCOMPLETE = 3
_INTERRUPTED = 130
_COLLECTION_THRESHOLDS = (200_000, 2, 10)  # new objects, and collections of each younger generation
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main() -> None:
    try:
        try:
            _dispatch()
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except OSError as error:
        # Or Python would try again to write what is left, as it ends.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno != errno.EPIPE:
            print(f"loose-ends: Cannot write {error.filename or 'the output'}: {error.strerror}.", file=sys.stderr)
        sys.exit(_INCOMPLETE)


def _dispatch() -> None:
    name, *arguments = sys.argv[1:] or [""]
    if name == "hook" and arguments[:1] and arguments[0] not in ("install", "uninstall", "--help", "-h"):
        _answer_hook(arguments)
    elif name in COMMANDS:
        _run(name, arguments)
    elif name in ("--help", "-h", "help"):
        print(_help())
    elif name == "--version":
        from importlib.metadata import version

        print(f"loose-ends {version('loose-ends')}")
    else:
        print(_no_such_command(name) if name else _help(), file=sys.stderr)
        sys.exit(_BAD_INPUT)


def _answer_hook(arguments: list[str]) -> None:
    """An agent waits for this before every command, and Click would take most of the time."""
    from loose_ends.local.hooks.agents import AGENTS
    from loose_ends.local.hooks.answering import answer

    others = [word for word in arguments if word != "--user"]
    name, _, model = " ".join(others).replace(" --guard=", " --guard ").partition(" --guard ")
    agent = AGENTS.get(name)
    if agent is None:
        # Status 1, as agents take status 2 for a refusal to let them stop.
        sys.exit(f"loose-ends: After 'hook' comes install, uninstall or one of {', '.join(AGENTS)}.")
    answer(agent, model or None, user=others != arguments)


def _run(name: str, arguments: list[str]) -> None:
    import atexit
    import gc
    from importlib import import_module

    # Looking for cycles among the imports and the rules, as they load and again at the end, is a tenth of a review.
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
    atexit.register(gc.freeze)

    import click

    from loose_ends.core.errors import InputError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        command: click.Command = getattr(import_module(f"{__name__}.{name}"), name)
        try:
            command.main(
                arguments,
                f"loose-ends {name}",
                standalone_mode=False,
                help_option_names=["--help", "-h"],
                show_default=True,
            )
        except click.Abort as abort:  # Click's wrapper for Ctrl-C and EOFError, which it would end with status 1
            raise abort.__cause__ or abort from None
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except InputError as error:
        print(f"loose-ends: {error}", file=sys.stderr)
        sys.exit(_BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            raise
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(_INCOMPLETE)  # Python's own status, 1, would read as a verdict


def _help() -> str:
    commands = "\n".join(f"  {name:8}{summary}" for name, summary in COMMANDS.items())
    return (
        "Usage: loose-ends COMMAND [ARGS]...\n\n"
        "  Finds the security follow-ups that a change leaves undone.\n\n"
        "Options:\n  --version   Show the version.\n  -h, --help  Show this message, or after a command its own.\n\n"
        f"Commands:\n{commands}"
    )


def _no_such_command(name: str) -> str:
    from difflib import get_close_matches

    hint = "".join(f" Did you mean '{near}'?" for near in get_close_matches(name, COMMANDS, n=1))
    return f"loose-ends: No such command '{name}'.{hint} See 'loose-ends --help'."
