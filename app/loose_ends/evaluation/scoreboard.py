"""The scores, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from loose_ends.core.money import dollars
from loose_ends.evaluation.matching import Outcome
from loose_ends.evaluation.scores import Scores, Share, by_rule, by_topic, scores_of
from loose_ends.reports.wording import count

_RULE_COLUMNS = ("matched", "extra", "false alarms", "unjudged")


def print_scores(outcomes: Sequence[Outcome]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(count(len(outcomes), "case"), style="bold")
    console.print(_table(("measure", "count", "share", "95% interval"), _measures(scores_of(outcomes))))
    if topics := by_topic(outcomes):
        rows = ((name, _of(it.recall), str(it.extra), _of(it.false_alarms)) for name, it in topics.items())
        console.print(_table(("topic", "found", "extra", "false alarms"), rows))
    if rules := by_rule(outcomes):
        counts = ((rule, *(str(fared[column]) for column in _RULE_COLUMNS)) for rule, fared in rules.items())
        console.print(_table(("rule", *_RULE_COLUMNS), counts))
    for note in _notes(outcomes):
        console.print(note, soft_wrap=True)


def in_one_line(outcomes: Sequence[Outcome]) -> str:
    scores = scores_of(outcomes)
    shares = {"recall": scores.recall, "precision": scores.precision, "false alarms": scores.false_alarms}
    said = [f"{name} {it.part / it.whole:.0%} ({_of(it)})" for name, it in shares.items() if it.whole]
    if incomplete := sum(not outcome.report.coverage.complete for outcome in outcomes):
        said.append(f"{incomplete} of {len(outcomes)} reviews incomplete")
    return ", ".join(said)


def _measures(scores: Scores) -> Iterator[tuple[str, ...]]:
    for name, share in {
        "recall (expected findings found)": scores.recall,
        "precision (on open cases)": scores.precision,
        "exact match": scores.exact_match,
        "open cases with any finding": scores.open_flagged,
        "false alarms (closed cases)": scores.false_alarms,
        "unlabelled cases flagged": scores.unlabelled_flagged,
        "unlabelled cases blocked": scores.unlabelled_blocked,
    }.items():
        if share.whole:
            low, high = share.interval
            yield name, _of(share), f"{share.part / share.whole:.0%}", f"{low:.0%} to {high:.0%}"


def _notes(outcomes: Sequence[Outcome]) -> Iterator[str]:
    for heading, chosen in {
        "Missed": [o for o in outcomes if o.matched is not None and len(o.matched) < len(o.case.expected or ())],
        "False alarms": [o for o in outcomes if o.false_alarms],
        "Left out of recall and precision, for want of a judge's answer (--judge)": [
            o for o in outcomes if o.matched is None
        ],
    }.items():
        if chosen:
            yield f"{heading}: {', '.join(outcome.case.id for outcome in chosen)}"
    if uses := [use for outcome in outcomes if (use := outcome.report.coverage.guard)]:
        calls = sum(use.calls for use in uses) / len(uses)
        tokens = sum(use.input_tokens + use.output_tokens for use in uses) / len(uses)
        costs = [use.cost_usd for use in uses if use.cost_usd is not None]
        cost = f", costing {dollars(sum(costs) / len(uses))}" if len(costs) == len(uses) else ", at an unknown price"
        yield f"Guard {uses[0].model}: {calls:.1f} calls and {tokens:,.0f} tokens a review{cost}."
    else:
        yield "Rules alone: no guard model was used."
    if incomplete := [outcome for outcome in outcomes if not outcome.report.coverage.complete]:
        cause = next(gap.message for gap in incomplete[0].report.coverage.gaps if gap.incomplete)
        yield f"Incomplete: {count(len(incomplete), 'review')}, scored as they stand. {incomplete[0].case.id}: {cause}"


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for position, heading in enumerate(headings):
        table.add_column(heading, justify="right" if position else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(Text, row))
    return table


def _of(share: Share) -> str:
    return f"{share.part} of {share.whole}" if share.whole else "-"
