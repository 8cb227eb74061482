"""The buttons on the check run. None of them waives: that takes a reason, and a click gives none."""

from collections.abc import Callable
from dataclasses import dataclass

from loose_ends.core.finding import Finding, State
from loose_ends.core.settle import Report
from loose_ends.github.api.replies import User
from loose_ends.github.commands.parse import Command
from loose_ends.reports.wording import sections

_MOST_BUTTONS = 3
_REASON = "with the check run's button"
_ACTS_ON: dict[str, State] = {"defer": "open", "confirm": "unverified"}


@dataclass(frozen=True, slots=True)
class _Button:
    label: str  # at most 20 characters
    description: str  # at most 40
    shown: Callable[[Report], object]


_BUTTONS = {
    "defer": _Button("Defer all", "Go on now; it all stays owed", lambda report: covered_by("defer", report)),
    "confirm": _Button("Confirm done", "Done outside this pull request", lambda report: covered_by("confirm", report)),
    "accept": _Button(
        "Accept incomplete",
        "Go on without the rest, for this commit",
        lambda report: not report.coverage.complete and not report.accepted,
    ),
    "review": _Button("Review again", "Read the change and its logs afresh", lambda report: True),
}


def buttons_for(report: Report) -> list[dict[str, str]]:
    shown = ((verb, button) for verb, button in _BUTTONS.items() if button.shown(report))
    return [{"identifier": verb, "label": it.label, "description": it.description} for verb, it in shown][
        :_MOST_BUTTONS
    ]


def command_of_button(identifier: str, sender: User, at: str, click: str) -> Command | None:
    """`click` tells this click from any other, as a delivery's id does."""
    if identifier not in _BUTTONS:
        return None
    return Command(key=f"button-{click}", instructions=(f"{identifier} {_REASON}",), by=sender, at=at)


def covered_by(verb: str, report: Report) -> list[Finding]:
    """The findings that a button acts on."""
    return [finding for finding in sections(report).loose if finding.state == _ACTS_ON.get(verb)]
