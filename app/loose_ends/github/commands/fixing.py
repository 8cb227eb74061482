"""Which findings of a pull request get a fix, and having them written and posted. Running it twice changes nothing."""

from collections.abc import Sequence

from loose_ends.core.finding import Finding, digest
from loose_ends.core.fix import why_no_patch
from loose_ends.core.ledger import Ledger
from loose_ends.core.settle import Report
from loose_ends.github.api.replies import Pull, get_pull
from loose_ends.github.commands.authority import Declined
from loose_ends.github.publish.fixes import FixComments
from loose_ends.github.publish.site import site_of
from loose_ends.github.read.pull import Reading
from loose_ends.guard import Guard
from loose_ends.reports import fixes as words
from loose_ends.reports.markup import code
from loose_ends.reports.privacy import may_show_fix

MOST_AT_ONCE = 5
NO_GUARD = "A fix is written by the guard model, and none is in use here."
_MOVED_ON = "The pull request has moved on. Ask again once its check has finished."


def require_fixable(findings: Sequence[Finding], pull: Pull, report: Report) -> None:
    """Declines what cannot be had, before anything is spent on it."""
    if pull.state != "open":
        raise Declined("This pull request is closed.")
    if report.head != pull.head or report.coverage.has("unfinished"):
        raise Declined(_MOVED_ON)
    if report.coverage.has("guard-waiting"):
        raise Declined("The guard model has not read this fork's commit. Comment `/loose-ends review` first.")
    if report.read_by != "guard":
        raise Declined("A fix is written by the guard model, which has not read this commit.")
    if len(findings) > MOST_AT_ONCE:
        raise Declined(f"Ask for at most {MOST_AT_ONCE} fixes at a time.")
    for finding in findings:
        if reason := why_no_patch(finding):
            raise Declined(f"There is no patch for {code(finding.id)}. {reason}")
        if not may_show_fix(finding, site_of(pull, report)):
            raise Declined(f"Its details are not shown here, so neither is a fix. {words.run_locally(finding)}.")


def fixed_unasked(pull: Pull, report: Report) -> list[Finding]:
    if pull.state != "open" or report.read_by != "guard" or report.settings.comments != "inline":
        return []
    site = site_of(pull, report)
    return [it for it in report.findings if it.blocking and not why_no_patch(it) and may_show_fix(it, site)]


def not_yet_tried(comments: FixComments, guard: Guard) -> list[Finding]:
    """Unasked, the same code gets one try, however many pushes it outlasts."""
    findings = (it for it in fixed_unasked(comments.pull, comments.report) if not comments.link(it, any_commit=True))
    return [it for it in findings if not (guard.cache and guard.cache.get(_tried(comments.pull, it)))][:MOST_AT_ONCE]


def offer_unasked(comments: FixComments, finding: Finding, reading: Reading, ledger: Ledger, guard: Guard) -> None:
    """Where there is no fix, nothing is said."""
    fixes = reading.fix(ledger, finding, guard)
    [fix] = fixes.fixes
    if fix.outcome == "fixed" and _is_current(comments):
        comments.offer(fix, fixes.patch)
    elif fix.outcome == "none" and guard.cache:
        guard.cache.put(_tried(comments.pull, finding), "no fix")


def offer_asked(comments: FixComments, finding: Finding, reading: Reading, ledger: Ledger, guard: Guard) -> None:
    if comments.is_answered(finding):
        return
    if link := comments.link(finding, any_commit=False):
        comments.reply(finding, f"[A fix for {code(finding.id)}]({link}) is already there.")
        return
    fixes = reading.fix(ledger, finding, guard) if _is_current(comments) else None
    if fixes is None or not _is_current(comments):
        comments.reply(finding, f"There is no fix for {code(finding.id)}. {_MOVED_ON}")
    elif fixes.fixes[0].outcome == "fixed":
        comments.offer(fixes.fixes[0], fixes.patch)
    else:
        comments.reply(finding, words.no_fix(fixes.fixes[0], site_of(comments.pull, comments.report)))


def _is_current(comments: FixComments) -> bool:
    """A fix takes a while to write. After a push it may not apply, and after the merge it would show a weakness."""
    now = get_pull(comments.client, comments.pull.repo, comments.pull.number)
    return now.state == "open" and now.head == comments.report.head


def _tried(pull: Pull, finding: Finding) -> str:
    return digest("fix", str(pull.number), finding.id, finding.fingerprint)
