"""`loose-ends audit`."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from time import monotonic

import click

from loose_ends.audit.cost import SharedBudget, default_budget, expected, in_words, lines_for_guard
from loose_ends.audit.reviewing import Audit
from loose_ends.cli.options import EXIT_STATUS, format_option, guard_option, no_guard_option
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.money import dollars
from loose_ends.guard import Guard, guard_from_environment
from loose_ends.guard.models.caps import require_price
from loose_ends.local.auditing import Run, plan_audit
from loose_ends.local.checkout import require_history
from loose_ends.local.decisions import note_shown
from loose_ends.local.remote import remote_of
from loose_ends.reports import render
from loose_ends.reports.text import print_report
from loose_ends.reports.wording import count

_SECONDS_BETWEEN_LINES = 10


class _Dollars(click.ParamType):  # type: ignore[type-arg]
    name = "amount"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        with suppress(ValueError):
            if 0 <= (amount := float(str(value).removeprefix("$"))) < math.inf:
                return amount
        raise click.BadParameter(f"{value} is not an amount, such as 5 or 0.50.", ctx, param)


@click.command()
@click.argument("path", default=".")
@click.option("--since", metavar="DATE|REF", required=True, help="Such as 2026-01-31, '3 months ago' or v1.4.")
@click.option("--branch", metavar="REF", help="What the changes were merged into.  [default: the default branch]")
@click.option("--config", metavar="FILE", help="Settings to use in place of the branch's.")
@guard_option
@no_guard_option
@click.option("--budget", type=_Dollars(), metavar="USD", help="The most that the guard may cost in this run.")
@click.option("--budget-tokens", type=click.IntRange(min=0), metavar="N", help="The most tokens that it may use.")
@click.option("--jobs", type=click.IntRange(1, 61), metavar="N", help="How many changes to review at once.")
@format_option
def audit(
    path: str,
    since: str,
    branch: str | None,
    config: str | None,
    guard: str | None,
    no_guard: bool,
    budget: float | None,
    budget_tokens: int | None,
    jobs: int | None,
    format: str,
) -> None:
    """List what merged changes left undone, and is still owed today.

    Reviews each pull request or commit that was merged since then, with the logs that can be found, and follows every
    finding to the branch's head. The checkout is not changed. Run again, it goes on where it stopped.

    With a guard it first gives the expected cost. Without a budget, it asks for one on a terminal, and elsewhere
    stops asking the guard at twice that cost.

    Exit status: 0 pass, 1 fail, 2 bad input or usage, 3 incomplete.
    """
    if guard is not None and no_guard:
        raise InputError("Give --guard or --no-guard, not both.")
    checkout = require_history(Path(path))
    plan, start = plan_audit(checkout, since, branch, config)
    left_out = "it was left out with --no-guard" if no_guard else "the settings say `guard: off`"
    wanted = not no_guard and plan.config.settings.guard != "off"
    model = guard_from_environment(guard) if wanted else None
    run = Run(plan, model)
    shared = _budget(plan, run, model, budget, budget_tokens) if model and run.unfinished else None
    try:
        with _progress(len(plan.history.changes), len(run.unfinished), model, shared) as advance:
            run.finish(model and replace(model, budget=shared), jobs, advance)
    except KeyboardInterrupt:
        if shared:
            shared.close()
        _say(f"\nStopped, with {count(len(run.unfinished), 'change')} to go. The same command goes on from here.")
        raise
    notes = () if wanted else (Gap("no-guard", f"Only the rules ran, and not the guard model: {left_out}."),)
    remote = remote_of(checkout)
    name = remote.name if remote else checkout.top.name
    report = replace(run.report(start, notes), repository=name, at=datetime.now(UTC))
    if report.findings:
        note_shown(checkout, report)
    if format == "text":
        print_report(report)
    else:
        print(render(report, format), end="", flush=True)
    sys.exit(EXIT_STATUS[report.verdict])


def _budget(plan: Audit, run: Run, guard: Guard, usd: float | None, tokens: int | None) -> SharedBudget:
    if usd is not None:
        require_price(guard, "--budget")
    history = plan.history
    lines = lines_for_guard(history.directory, [history.changes[at] for at in run.unreviewed], plan.config)
    cost = expected(guard, lines)
    unpriced = ", at a price that is unknown" if cost.usd is None else ""
    _say(f"{guard.model} will read {count(len(lines), 'change')}. Expected: about {in_words(cost)}{unpriced}.")
    if usd is None and tokens is None:
        usd, tokens = default_budget(cost)
        if sys.stdin.isatty() and sys.stderr.isatty():
            usd = usd and click.prompt("Budget in US dollars", usd, type=_Dollars(), err=True)
            tokens = tokens and click.prompt("Budget in tokens", tokens, type=click.IntRange(min=0), err=True)
    limits = [*([dollars(usd)] if usd is not None else []), *([count(tokens, "token")] if tokens is not None else [])]
    _say(f"Budget: {' and '.join(limits)}.")
    options = [name for name, limit in (("--budget", usd), ("--budget-tokens", tokens)) if limit is not None]
    return SharedBudget(usd, tokens, " and ".join(options))


@contextmanager
def _progress(total: int, left: int, guard: Guard | None, budget: SharedBudget | None) -> Iterator[Callable[[], None]]:
    """A bar on a terminal. Elsewhere a line now and then, for the log of a long job."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    if 0 < left < total:
        _say(f"{total - left:,} of {count(total, 'change')} were done in an earlier run.")
    console, done, last_line = Console(stderr=True), total - left, monotonic()

    def status() -> str:
        spent = ""
        if budget and guard:
            spent = ", " + in_words(replace(budget.spent, usd=budget.spent.usd if guard.price else None))
        return f"Reviewed {done:,} of {count(total, 'change')}{spent}"

    def advance() -> None:
        nonlocal done, last_line
        done += 1
        bar.update(task, completed=done, description=status())
        if not console.is_interactive and monotonic() > last_line + _SECONDS_BETWEEN_LINES:
            last_line = monotonic()
            _say(status())

    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn())
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_interactive)
    task = bar.add_task(status(), total=total, completed=done)
    with bar if console.is_interactive else nullcontext():
        yield advance


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
