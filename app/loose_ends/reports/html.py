"""The report as one self-contained page: the ledger beside the timeline of the agent's run."""

from collections.abc import Callable, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.finding import Finding
from loose_ends.core.frozen import frozen
from loose_ends.core.settle import Report
from loose_ends.reports import feedback, wording
from loose_ends.reports.timeline import Bar, Timeline, timeline_of

_TEMPLATES = Environment(
    loader=PackageLoader(__package__, "page"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@frozen
class Frame:
    """What the dashboard puts around the report. Its content policy comes in a header."""

    title: str
    head: Markup
    top: Markup
    controls: Callable[[Finding], Markup]


def render(report: Report, logs: Sequence[AgentLog], frame: Frame | None = None) -> str:
    parts = wording.sections(report)
    # The numbers tie each bar to its entry in the ledger.
    ordered = (*parts.loose, *parts.deferred, *parts.minor, *parts.settled, *parts.shadow)
    timelines = [timeline_of(log, ordered) for log in logs]
    page = _TEMPLATES.get_template("report.html").render(
        report=report,
        parts=parts,
        numbers={finding.id: number for number, finding in enumerate(ordered, 1)},
        timelines=timelines,
        drawn=_drawn(timelines),
        wording=wording,
        feedback=feedback,
        frame=frame,
    )
    return page.encode(errors="replace").decode() + "\n"  # a log's JSON can hold half a surrogate pair


def _drawn(timelines: Sequence[Timeline]) -> dict[str, tuple[Timeline, Bar]]:
    """The bar to which each finding links. Where several runs wrote its file, it is in the one that shows the line."""
    bars = sorted(((timeline, bar) for timeline in timelines for bar in timeline.bars), key=lambda it: it[1].sure)
    return {bar.finding.id: (timeline, bar) for timeline, bar in bars}
