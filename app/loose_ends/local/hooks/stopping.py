"""When an agent stops: review its work and its log, and send it back once."""

import sys
from dataclasses import replace

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.settle import Report
from loose_ends.inputs.logs import join_logs, read_log
from loose_ends.local.checkout import find_checkout
from loose_ends.local.checkout_change import checkout_change
from loose_ends.local.decisions import note_shown
from loose_ends.local.hooks.events import Stop
from loose_ends.local.hooks.notes import read_note, write_note
from loose_ends.local.hooks.workplace import workplace_at
from loose_ends.local.reviewing import judge
from loose_ends.local.upload_list import listed_destination
from loose_ends.local.uploading import service_is_set, upload_log
from loose_ends.reports.feedback import agent_feedback
from loose_ends.reports.wording import sections


def log_of(stop: Stop) -> AgentLog | None:
    if stop.transcript is None:
        return None
    log = read_log(stop.transcript)
    # The last reply may not be on disk yet, and Cursor's transcript does not name its run.
    return replace(log, final_message=stop.final_message or log.final_message, run_id=log.run_id or stop.session)


def upload(log: AgentLog | None, stop: Stop, *, everywhere: bool) -> None:
    """A hook that runs `everywhere` meets repositories whose logs must stay on this machine."""
    if log and everywhere:
        if destination := listed_destination(find_checkout(stop.folder)):
            upload_log(log, stop.folder, to=destination)
    elif log and service_is_set():
        upload_log(log, stop.folder)


def feedback_for(stop: Stop, log: AgentLog | None, model: str | None) -> str:
    """Empty where the agent may stop. It is never sent back twice in a row, or twice for one finding."""
    key = f"session {stop.session} in {stop.folder if stop.transcript is None else stop.transcript}"
    note = read_note(key)
    told = note.get("told", [])
    if note.get("just_sent_back"):  # our own count, as an agent's flag for this has been seen to stick
        write_note(key, {"told": told})
        return ""
    if stop.leave_alone:
        return ""
    report = _review(stop, log, model)
    for gap in (gap for gap in report.coverage.gaps if gap.incomplete):
        print(
            f"loose-ends: The review is incomplete. {f'{gap.path}: ' if gap.path else ''}{gap.message}", file=sys.stderr
        )
    new = tuple(finding for finding in sections(report).loose if finding.id not in told)
    if new:
        write_note(key, {"told": [*told, *(finding.id for finding in new)], "just_sent_back": True})
    return agent_feedback(replace(report, findings=new))


def _review(stop: Stop, log: AgentLog | None, model: str | None) -> Report:
    place = workplace_at(stop.folder)
    logs = (replace(log, name="this session"),) if log else ()
    if place.checkout is None:
        return judge(Change(logs=logs), place.config, use_guard=True, model=model)
    with checkout_change(place.checkout, place.base, place.config) as change:
        report = judge(
            replace(change, logs=join_logs([*change.logs, *logs])), place.config, use_guard=True, model=model
        )
    note_shown(place.checkout, report)
    return report
