"""An agent's run as rows, with a bar for each finding from the step that opened it to the step that closed it."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.frozen import frozen
from loose_ends.core.limits import shortened
from loose_ends.reports.authorship import Author, Write, author_of, writes_in

_SHOWN_WHOLE = 20  # steps; in a longer run, those far from any finding are folded
_CONTEXT = 2
_SHORTEST_FOLD = 3
_GLANCE = 160  # characters of a step that show until it is opened
_LONGEST = 20_000  # and once it is


@frozen
class Line:
    """A step, or the agent's last message, which is numbered as one more."""

    index: int
    text: str
    tool: str = ""
    failed: bool = False
    is_message: bool = False

    @property
    def glance(self) -> str:
        first, _, rest = self.text.partition("\n")
        return shortened(f"{first} …" if rest else first, _GLANCE)

    @property
    def name(self) -> str:
        return "the last message" if self.is_message else f"step {self.index}"


@frozen
class Bar:
    finding: Finding
    lane: int
    first: int  # positions among the rows; `last` is one past the final row where no step closed it
    last: int
    closed: bool
    sure: bool


@frozen
class Timeline:
    name: str
    task: str
    rows: tuple[tuple[Line, ...], ...]  # a row of several lines is folded
    bars: tuple[Bar, ...]

    @property
    def lanes(self) -> int:
        return max((bar.lane + 1 for bar in self.bars), default=0)


@frozen
class _Span:
    finding: Finding
    first: int
    last: int | None
    sure: bool


def timeline_of(log: AgentLog, findings: Sequence[Finding]) -> Timeline:
    """`log` is redacted."""
    lines = [Line(step.index, _whole(_text(step)), step.tool, step.ok is False) for step in log.steps]
    if log.final_message:
        lines.append(Line(_after_last(log), _whole(log.final_message), is_message=True))
    spans = sorted(_spans(log, findings, {line.index for line in lines}), key=lambda span: span.first)
    marked = {index for span in spans for index in (span.first, span.last) if index is not None}
    near = {index + offset for index in marked for offset in range(-_CONTEXT, _CONTEXT + 1)}
    rows = tuple(_rows(lines, near))
    return Timeline(log.name, shortened(log.task or ""), rows, tuple(_bars(spans, rows)))


def _spans(log: AgentLog, findings: Sequence[Finding], indexes: set[int]) -> Iterator[_Span]:
    cited = (evidence for finding in findings for evidence in (finding.created_by, finding.fulfilled_by))
    writes = writes_in(log, {evidence.path for evidence in cited if evidence and evidence.path})
    for finding in findings:
        # A claim in the description is in no log, so it stands at the step that belies it.
        origins = (finding.created_by, *(finding.related if finding.kind == "claim" else ()))
        first = next(filter(None, (_step_of(evidence, log, writes) for evidence in origins)), None)
        if first is None or first.step not in indexes:
            continue
        last = first if finding.kind != "obligation" else None
        if finding.kind == "obligation" and finding.state == "fulfilled" and finding.fulfilled_by:
            last = _step_of(finding.fulfilled_by, log, writes)
        end = max(first.step, last.step) if last and last.step in indexes else None
        yield _Span(finding, first.step, end, first.sure)


def _step_of(evidence: Evidence, log: AgentLog, writes: Sequence[Write]) -> Author | None:
    if evidence.log != log.name:
        return None if evidence.log else author_of(evidence, writes)
    if evidence.step is not None:
        return Author(evidence.step)
    is_from_task = evidence.quote in (log.task or "") and evidence.quote not in (log.final_message or "")
    return None if is_from_task else Author(_after_last(log))


def _after_last(log: AgentLog) -> int:
    return max((step.index for step in log.steps), default=0) + 1


def _rows(lines: Sequence[Line], near: set[int]) -> Iterator[tuple[Line, ...]]:
    for is_shown, group in groupby(lines, key=lambda line: line.index in near or line.is_message):
        run = tuple(group)
        if is_shown or len(lines) <= _SHOWN_WHOLE or len(run) < _SHORTEST_FOLD:
            yield from ((line,) for line in run)
        else:
            yield run


def _bars(spans: Sequence[_Span], rows: Sequence[Sequence[Line]]) -> Iterator[Bar]:
    position = {row[0].index: number for number, row in enumerate(rows)}
    lane_ends: dict[int, int] = {}
    for span in spans:
        start, end = position[span.first], len(rows) if span.last is None else position[span.last]
        lane = next((lane for lane, taken in lane_ends.items() if taken < start), len(lane_ends))
        lane_ends[lane] = end
        yield Bar(span.finding, lane, start, end, closed=span.last is not None, sure=span.sure)


def _text(step: Step) -> str:
    return step.command or ", ".join(edit.path for edit in step.edits) or step.arguments


def _whole(text: str) -> str:
    return shortened(text.strip(), _LONGEST)
