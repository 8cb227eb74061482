"""`loose-ends rules replay`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from loose_ends.cli.authoring.output import say, say_json, say_table
from loose_ends.core.settings import Config
from loose_ends.core.tuning import active_rules
from loose_ends.evaluation.replay import Commit, Replayed, Tally, outcome, replay, tallies
from loose_ends.reports.json_report import as_json
from loose_ends.reports.wording import count, labels, place

_VERSION = 1
_COLUMNS = ("rule", "commits", "flagged", "blocking", "low", "settled")


def show_replay(directory: Path, commits: Sequence[Commit], config: Config, format: str) -> None:
    with click.progressbar(commits, label="Replaying", file=sys.stderr, hidden=not sys.stderr.isatty()) as progress:
        results = list(replay(directory, progress, config))
    rules = active_rules(config)
    rows = tallies((rule.id for rule in rules if not rule.needs_guard), results)
    not_run = [rule.id for rule in rules if rule.is_house_rule]
    totals = {
        "commits": len(results),
        "flagged": sum(result.flagged for result in results),
        "blocked": sum(result.report.verdict == "fail" for result in results),
        "incomplete": sum(not result.report.coverage.complete for result in results),
    }
    if format == "json":
        reports = [{"commit": r.commit.id, "subject": r.commit.subject, **as_json(r.report)} for r in results]
        by_rule = [{key: getattr(row, key) for key in _COLUMNS} for row in rows]
        say_json({"version": _VERSION, **totals, "rules": by_rule, "not_run": not_run, "reports": reports})
        return
    for result in results:
        _say_commit(result)
    _say_tallies(rows, not_run)
    shares = ", ".join(
        f"{totals[key]} {key} ({totals[key] / max(len(results), 1):.1%})" for key in ("flagged", "blocked")
    )
    incomplete = f", {totals['incomplete']} not read in full" if totals["incomplete"] else ""
    say(f"{count(len(results), 'commit')}: {shares}{incomplete}.", bold=True)


def _say_commit(result: Replayed) -> None:
    findings = [finding for finding in result.report.findings if outcome(finding) != "settled"]
    gaps = [gap for gap in result.report.coverage.gaps if gap.incomplete]
    if not findings and not gaps:
        return
    say(f"{result.commit.id[:10]} {result.commit.subject}", bold=True)
    for finding in findings:
        say(
            f"  {finding.rule} ({', '.join(labels(finding))})  {place(finding.created_by)}",
            dim=finding.severity == "low",
        )
        say(f"    {' '.join(finding.created_by.quote.split())}", dim=True)
    if gaps:
        more = f" (and {len(gaps) - 1} more)" if len(gaps) > 1 else ""
        say(f"  Incomplete: {f'{gaps[0].path}: ' if gaps[0].path else ''}{gaps[0].message}{more}", fg="yellow")
    say()


def _say_tallies(rows: Sequence[Tally], not_run: Sequence[str]) -> None:
    heard = [row for row in rows if row.flagged or row.low or row.settled]
    if heard:
        say_table(_COLUMNS, [[getattr(row, key) for key in _COLUMNS] for row in heard])
        say()
    if silent := len(rows) - len(heard):
        say(f"{count(silent, 'other rule' if heard else 'rule')} found nothing.")
    if not_run:
        say(f"Not run, since prose needs a guard model: {', '.join(not_run)}.")
