"""An agent's run as rows, with a bar for each finding from the step that opened it to the step that closed it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.finding import Finding
from loose_ends.core.limits import shortened

_SHOWN_WHOLE = 40  # steps; in a longer run, those far from any finding are folded
_CONTEXT = 2


@dataclass(frozen=True, slots=True)
class Row:
    """One step, or a fold of `skipped` steps from `index` on."""

    index: int
    text: str = ""
    tool: str = ""
    failed: bool = False
    skipped: int = 0


@dataclass(frozen=True, slots=True)
class Bar:
    finding: Finding
    lane: int
    first: int  # positions among the rows; `last` is one past the final row where nothing closed it
    last: int
    closed: bool


@dataclass(frozen=True, slots=True)
class Timeline:
    name: str
    task: str
    rows: tuple[Row, ...]
    bars: tuple[Bar, ...]

    @property
    def lanes(self) -> int:
        return max((bar.lane + 1 for bar in self.bars), default=0)


def timeline_of(log: AgentLog, findings: Sequence[Finding]) -> Timeline:
    """`log` is redacted."""
    spans = sorted(_spans(log, findings), key=lambda span: span[1])
    marked = {index for _, first, last in spans for index in (first, last) if index is not None}
    near = {index + offset for index in marked for offset in range(-_CONTEXT, _CONTEXT + 1)}
    shown = [step for step in log.steps if len(log.steps) <= _SHOWN_WHOLE or step.index in near]
    task, *texts = map(shortened, [log.task or "", *map(_text, shown)])
    rows = tuple(_rows(log.steps, {step.index: text for step, text in zip(shown, texts, strict=True)}))
    return Timeline(log.name, task, rows, tuple(_bars(spans, rows)))


def _spans(log: AgentLog, findings: Sequence[Finding]) -> Iterator[tuple[Finding, int, int | None]]:
    indexes = {step.index for step in log.steps}
    for finding in findings:
        origin, proof = finding.created_by, finding.fulfilled_by
        first = origin.step if origin.log == log.name else _edit_of(origin.path, log.steps)
        if first not in indexes or first is None:
            continue
        if finding.kind != "obligation":
            yield finding, first, first
        elif finding.state == "fulfilled" and proof:
            last = proof.step if proof.log == log.name else _edit_of(proof.path, log.steps[::-1])
            yield finding, first, max(first, last) if last in indexes and last else None
        else:
            yield finding, first, None


def _edit_of(path: str | None, steps: Sequence[Step]) -> int | None:
    """The first of these steps that wrote the file. Agents name files by absolute paths."""
    edits = ((step.index, f"/{edit.path}") for step in steps for edit in step.edits)
    return next((index for index, edited in edits if path and edited.endswith(f"/{path}")), None)


def _rows(steps: Sequence[Step], texts: dict[int, str]) -> Iterator[Row]:
    for is_shown, run in groupby(steps, key=lambda step: step.index in texts):
        if is_shown:
            yield from (Row(step.index, texts[step.index], step.tool, step.ok is False) for step in run)
        else:
            folded = list(run)
            yield Row(folded[0].index, skipped=len(folded))


def _bars(spans: Sequence[tuple[Finding, int, int | None]], rows: Sequence[Row]) -> Iterator[Bar]:
    position = {row.index: number for number, row in enumerate(rows)}
    lane_ends: dict[int, int] = {}
    for finding, first, last in spans:
        start, end = position[first], len(rows) if last is None else position[last]
        lane = next((lane for lane, taken in lane_ends.items() if taken < start), len(lane_ends))
        lane_ends[lane] = end
        yield Bar(finding, lane, start, end, closed=last is not None)


def _text(step: Step) -> str:
    return step.command or ", ".join(edit.path for edit in step.edits) or step.arguments
