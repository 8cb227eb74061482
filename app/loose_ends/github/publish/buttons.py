"""The buttons on the check run. A click gives no reason, so none waives but by confirming a proposal that has one."""

from collections.abc import Callable
from dataclasses import dataclass

from loose_ends.core.finding import Finding, State, digest
from loose_ends.core.settle import Report
from loose_ends.github.api.replies import User
from loose_ends.github.commands.parse import Command
from loose_ends.reports.wording import sections

AGREE = "agree"
_MOST_BUTTONS = 3
_ACTS_ON: dict[str, State] = {"defer": "open", "confirm": "unverified"}


@dataclass(frozen=True, slots=True)
class _Button:
    label: str  # at most 20 characters
    description: str  # at most 40
    shown: Callable[[Report], object]
    reason: str = ""  # what a click on it says, for the record


_BUTTONS = {
    AGREE: _Button("Confirm proposal", "Carry out what the author proposed", lambda report: report.proposals),
    "defer": _Button(
        "Defer all",
        "Go on now; it all stays owed",
        lambda report: covered_by("defer", report),
        "to go on now and see to it after the merge",
    ),
    "confirm": _Button(
        "Confirm done",
        "Done outside this pull request",
        lambda report: covered_by("confirm", report),
        "done outside this pull request",
    ),
    "accept": _Button(
        "Accept incomplete",
        "Go on without the rest, for this commit",
        lambda report: not report.coverage.complete and not report.accepted,
        "to go on without what was not read",
    ),
    "review": _Button("Review again", "Read the change and its logs afresh", lambda report: True),
}


def buttons_for(report: Report) -> list[dict[str, str]]:
    shown = [(agreement_to(report) if verb == AGREE else verb, it) for verb, it in _BUTTONS.items() if it.shown(report)]
    return [{"identifier": key, "label": it.label, "description": it.description} for key, it in shown[:_MOST_BUTTONS]]


def agreement_to(report: Report) -> str:
    """The button's identifier names the proposals beside it, so that none can be slipped in before the click."""
    said = (f"{it.verb} {it.finding} {it.fingerprint or it.head} {it.reason}" for it in report.proposals)
    return f"{AGREE}:{digest(*sorted(said))}"[:20]


def command_of_button(identifier: str, sender: User, at: str, click: str) -> Command | None:
    """`click` tells this click from any other, as a delivery's id does."""
    verb = identifier.partition(":")[0]
    if (button := _BUTTONS.get(verb)) is None:
        return None
    instruction = f'{verb} {button.reason} (the "{button.label}" button)'
    return Command(key=f"button-{click}", instructions=(instruction,), by=sender, at=at, button=identifier)


def covered_by(verb: str, report: Report) -> list[Finding]:
    """The findings that a button acts on."""
    return [finding for finding in sections(report).loose if finding.state == _ACTS_ON.get(verb)]
