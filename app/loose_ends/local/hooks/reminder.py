"""Before a command: what running it will oblige the agent to do."""

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.local.hooks.events import Command
from loose_ends.local.hooks.workplace import workplace_at
from loose_ends.local.reviewing import judge
from loose_ends.reports.wording import sections

_MOST = 5


def reminder_for(command: Command) -> str:
    """Empty where the command opens nothing, or closes it again."""
    log = AgentLog("this command", "hook", (Step(1, "Bash", command.text, cwd=str(command.folder)),))
    report = judge(Change(logs=(log,)), workplace_at(command.folder).config, use_guard=False)
    owed = [finding for finding in sections(report).loose if finding.kind == "obligation"]
    if not owed:
        return ""
    heading = "Loose Ends: this command leaves something to do before you finish, unless the user asked for it to stay."
    return "\n".join([heading, *(" ".join(f"- {each.subject}: {each.action}".split()) for each in owed[:_MOST])])
