"""From an agent's event to our reply. Whatever goes wrong, the agent goes on."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from loose_ends.core.errors import InputError
from loose_ends.local.hooks.agents import Agent, Json
from loose_ends.local.hooks.cue_cache import is_harmless
from loose_ends.local.hooks.events import Command, Stop, read_event

_INSIDE_GUARD = "INSIDE_LOOSE_ENDS_GUARD"  # as in `guard.models.types`, which is too slow to import here


def answer(agent: Agent, model: str | None = None, *, user: bool = False) -> None:
    """`model` and `user` are what `--guard` and `--user` give."""
    if _INSIDE_GUARD in os.environ:  # this agent is serving as the guard of another review
        return
    with _excused("Nothing was checked"):
        if sys.stdin.isatty():
            raise InputError("this command is for an agent to run, with its hook event on standard input")
        event = read_event(sys.stdin.buffer.read())
        if isinstance(event, Stop):
            reply = _on_stop(agent, event, model, user)
        else:
            reply = _before_command(agent, event) if event else None
        if reply:
            print(json.dumps(reply))


def _before_command(agent: Agent, command: Command) -> Json | None:
    if agent.remind is None or is_harmless(command):
        return None
    from loose_ends.local.hooks.reminder import reminder_for

    reminder = reminder_for(command)
    return agent.remind(reminder) if reminder else None


def _on_stop(agent: Agent, stop: Stop, model: str | None, user: bool) -> Json | None:
    from loose_ends.local.hooks.stopping import feedback_for, log_of, upload

    log = log_of(stop)
    with _excused("The log was not uploaded"):
        upload(log, stop, everywhere=user)
    feedback = feedback_for(stop, log, model)
    return agent.send_back(feedback) if feedback else None


@contextmanager
def _excused(consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        print(f"loose-ends: {consequence}: {cause}", file=sys.stderr)
