"""The report for a terminal."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence

import click

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.fix import why_no_patch
from loose_ends.core.settle import Report
from loose_ends.reports import feedback, wording

_WIDEST = 110
_MINOR_SHOWN = 10
_VERDICT_MARK = {"pass": ("✓", "green"), "fail": ("✗", "red"), "incomplete": ("!", "yellow")}
_SEVERITY_COLOUR = {"high": "red", "medium": "yellow", "low": "blue"}
_COLOUR = re.compile(r"\x1b\[\d+m")
# Escape sequences and direction overrides in a change could rewrite what the terminal shows.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


def render(report: Report, logs: Sequence[AgentLog]) -> str:
    return _COLOUR.sub("", "\n".join(_lines(report, None))) + "\n"


def print_report(report: Report) -> None:
    """In colour where standard output is a terminal."""
    click.echo("\n".join(_lines(report, terminal_width())))


def terminal_width() -> int | None:
    return min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else None


def _lines(report: Report, width: int | None) -> Iterator[str]:
    parts = wording.sections(report)
    headline = wording.headline(report)
    qualified = report.verdict == "pass" and (report.conclusion != "success" or report.read_by != "guard")
    mark, colour = ("•", "yellow") if qualified else _VERDICT_MARK[report.verdict]
    yield click.style(f"{mark} {headline}", fg=colour, bold=True)
    for finding in parts.loose:
        yield ""
        yield from _in_full(finding, width)
    yield from _in_brief("Deferred", parts.deferred)
    yield from _in_brief("Minor", parts.minor)
    yield from _in_brief("Settled", parts.settled)
    yield from _in_brief("On trial (shadow)", parts.shadow)
    yield from _ways_on(report, width)
    yield ""
    yield from _coverage(report, width)


def _ways_on(report: Report, width: int | None) -> Iterator[str]:
    if to_paste := feedback.agent_feedback(report):
        yield from ("", click.style(feedback.HEADING, bold=True))
        # Not wrapped, so that a command in it stays whole.
        yield from (click.style(f"  {printable(line)}", dim=True) for line in to_paste.split("\n") if line)
    parts = wording.sections(report)
    if first := next(iter((*parts.loose, *parts.minor)), None):
        # `fix` looks in the checkout's own change, which does not hold what an audit found.
        fixable = parts.loose and not report.coverage.audit and not why_no_patch(first)
        patch = f" `loose-ends fix {first.id}` writes a patch, given a model (--guard)." if fixable else ""
        yield from ("", _wrapped("", f"`loose-ends explain {first.id}` tells why, and what to do.{patch}", width))


def _in_full(finding: Finding, width: int | None) -> Iterator[str]:
    labels = click.style(", ".join(wording.labels(finding)), fg=_SEVERITY_COLOUR[finding.severity])
    yield f"{click.style(printable(finding.subject), bold=True)}  {labels}"
    for evidence in (finding.created_by, *finding.related):
        yield from _quoted(evidence)
    yield _field("Do", finding.action, width)
    if finding.command:
        yield _field("Run", finding.command, None)  # on one line, to be copied
    yield _field("Risk", finding.risk, width)
    if finding.argument:
        yield _field("Why", finding.argument, width)
    yield from (_wrapped("  ", note, width) for note in wording.notes(finding))
    yield click.style(f"  {printable(' · '.join([finding.id, *wording.references(finding)]))}", dim=True)


def _quoted(evidence: Evidence) -> Iterator[str]:
    label = f"{printable(evidence.label)} " if evidence.label else ""
    yield f"  {label}{click.style(printable(wording.place(evidence)), fg='cyan')}"
    for line in evidence.quote.split("\n"):
        yield f"  {click.style('│', dim=True)} {printable(line)}"


def _in_brief(heading: str, findings: Sequence[Finding]) -> Iterator[str]:
    if not findings:
        return
    yield ""
    yield click.style(f"{heading} ({len(findings)})", bold=True)
    for finding in findings[:_MINOR_SHOWN]:
        yield printable(f"  {finding.subject} ({wording.place(finding.created_by)})") + click.style(
            f"  {printable(finding.id)}", dim=True
        )
        yield click.style(printable(f"    {_outcome(finding)}"), dim=True)
    if len(findings) > _MINOR_SHOWN:
        yield click.style(f"  and {len(findings) - _MINOR_SHOWN} more; --format json lists them all", dim=True)


def _outcome(finding: Finding) -> str:
    if finding.state == "fulfilled" and (proof := finding.fulfilled_by):
        return f"Fulfilled at {wording.place(proof)}: {proof.quote}{wording.cleared_by_guard(finding)}"
    return " ".join([wording.decided(finding) or finding.action, *wording.notes(finding)])


def _coverage(report: Report, width: int | None) -> Iterator[str]:
    yield click.style(_wrapped("Read: ", " · ".join(wording.what_was_read(report)), width), dim=True)
    for warning in wording.budget_warnings(report.coverage):
        yield click.style(_wrapped("Budget: ", warning, width), fg="yellow")
    for group in wording.gap_groups(report.coverage):
        paths = ", ".join(group.paths) + (f" and {group.more:,} more" if group.more else "")
        sentence = f"{paths}: {group.message}" if paths else group.message
        if group.incomplete:
            yield click.style(_wrapped("Incomplete: ", sentence, width), fg="yellow")
        else:
            yield click.style(_wrapped("Note: ", sentence, width), dim=True)


def _field(name: str, text: str, width: int | None) -> str:
    return _wrapped(f"  {name + ':':<6}", text, width)


def _wrapped(label: str, text: str, width: int | None) -> str:
    """A pipe gets whole lines, so that `grep` finds whole sentences."""
    if width is None:
        return label + printable(text)
    indent = " " * len(label)
    return textwrap.fill(
        printable(text),
        width,
        initial_indent=label,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)
