"""`loose-ends review`."""

import shutil
import sys
from dataclasses import replace

import click

from loose_ends.cli.options import EXIT_STATUS, format_option, guard_option, no_guard_option
from loose_ends.reports import render


@click.command()
@click.argument("path", required=False)
@click.option("--base", metavar="REF", help="What the work branched from.  [default: the default branch]")
@click.option("--diff", metavar="FILE", help="Review this diff; - is standard input.")
@click.option(
    "--log", metavar="FILE", multiple=True, help="An agent's log, or `auto` for this checkout's runs. May be repeated."
)
@click.option("--task", metavar="TEXT", help="What the agent was asked to do.")
@click.option("--config", metavar="FILE", help="Settings to use in place of the base branch's.")
@guard_option
@no_guard_option
@format_option
def review(
    path: str | None,
    base: str | None,
    diff: str | None,
    log: tuple[str, ...],
    task: str | None,
    config: str | None,
    guard: str | None,
    no_guard: bool,
    format: str,
) -> None:
    """List the security follow-ups that a change leaves undone.

    Reviews a checkout against its default branch, with uncommitted and untracked work. With --diff or --log, no
    checkout is read unless PATH or --base is given, or the log is `auto`.

    PATH is a checkout or a pull request's URL. With --diff, it holds the files after the change.

    Exit status: 0 pass, 1 fail, 2 bad input or usage, 3 incomplete.
    """
    from loose_ends.local.decisions import note_shown
    from loose_ends.local.reviewing import Request, run_review

    request = Request(path, base, diff, log, task, config, guard=not no_guard, model=guard, progress=True)
    outcome = run_review(replace(request, shows_logs=format == "html"))
    if path or not request.reads_checkout:
        note_shown(None, outcome.report)  # for `explain`
    if format == "text":
        from loose_ends.reports.text import print_report

        print_report(outcome.report)
        if not (no_guard or outcome.report.coverage.guard or outcome.report.settings.guard == "off"):
            _offer_client()
    else:
        # Flushed here, where Click catches a closed pipe.
        print(render(outcome.report, format, outcome.logs), end="", flush=True)
    sys.exit(EXIT_STATUS[outcome.report.verdict])


def _offer_client() -> None:
    """It is never used unasked: it would send the change to its maker, on the user's plan."""
    if client := next(filter(shutil.which, ("claude", "codex")), None):
        print(f"For a model's review through your own `{client}`, with no key, add --guard {client}.", flush=True)
