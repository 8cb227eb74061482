"""`loose-ends eval`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def score(
    cases: Annotated[Path, typer.Argument(metavar="CASES", help="A file with a case a line, or a folder of cases.")],
    no_guard: Annotated[bool, typer.Option("--no-guard", help="Run the rules only, even if a model is set.")] = False,
    predictions: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Write each case's JSON report to this file, one a line.")
    ] = None,
    clones: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where the cases' repositories are, as DIR/owner/name.")
    ] = None,
    judge: Annotated[bool, typer.Option("--judge", help="Let the model match findings to labels by meaning.")] = False,
) -> None:
    """Review labelled cases, and print what was found, what was missed and what was a false alarm."""
    from loose_ends.evaluation.evaluate import evaluate

    evaluate(cases, clones=clones, predictions=predictions, use_guard=not no_guard, judge=judge)
