"""`loose-ends review`."""

import sys
from typing import Annotated

import typer

from loose_ends.reports import FORMATS, render

_EXIT_STATUS = {"pass": 0, "fail": 1, "incomplete": 3}

app = typer.Typer()


@app.command()
def review(
    path: Annotated[
        str | None,
        typer.Argument(
            metavar="PATH", help="A checkout or a pull request's URL. With --diff, the files after the change."
        ),
    ] = None,
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="What the work branched from.  [default: the default branch]")
    ] = None,
    diff: Annotated[str | None, typer.Option(metavar="FILE", help="Review this diff; - is standard input.")] = None,
    log: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="An agent's log, or `auto` for this checkout's runs. May be repeated."),
    ] = None,
    task: Annotated[str | None, typer.Option(metavar="TEXT", help="What the agent was asked to do.")] = None,
    config: Annotated[
        str | None, typer.Option(metavar="FILE", help="Settings to use in place of the base branch's.")
    ] = None,
    no_guard: Annotated[bool, typer.Option("--no-guard", help="Run the rules only, even if a model is set.")] = False,
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="The form of the report.")] = "text",
) -> None:
    """List the security follow-ups that a change leaves undone.

    Reviews a checkout against its default branch, with uncommitted and untracked work. With --diff or --log, no
    checkout is read unless PATH or --base is given, or the log is `auto`.

    Exit status: 0 pass, 1 fail, 2 bad input or usage, 3 incomplete.
    """
    if format not in FORMATS:
        raise typer.BadParameter(f"'{format}' is not one of {', '.join(FORMATS)}.", param_hint="--format")
    from loose_ends.local.reviewing import Request, run_review
    from loose_ends.reports.text import print_report

    outcome = run_review(Request(path, base, diff, tuple(log or ()), task, config, guard=not no_guard))
    if format == "text":
        print_report(outcome.report)
    else:
        sys.stdout.write(render(outcome.report, format, outcome.logs))
    raise typer.Exit(_EXIT_STATUS[outcome.report.verdict])
