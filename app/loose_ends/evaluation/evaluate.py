"""One run of `loose-ends eval`."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TextIO

from rich.console import Console
from rich.progress import track

from loose_ends.core.errors import InputError
from loose_ends.evaluation.cases import read_cases
from loose_ends.evaluation.fixing import fixes_as_json, fixes_in_words
from loose_ends.evaluation.judge import by_meaning
from loose_ends.evaluation.matching import Matcher, by_labels
from loose_ends.evaluation.running import outcomes_of
from loose_ends.evaluation.scoreboard import in_one_line, print_scores
from loose_ends.guard import Guard, guard_from_environment
from loose_ends.reports.json_report import as_json


def evaluate(
    path: Path,
    *,
    clones: Path | None,
    predictions: Path | None,
    use_guard: bool,
    judge: bool,
    choice: str | None = None,
    fix: bool = False,
) -> None:
    if choice is not None and not (use_guard or judge):
        raise InputError("Give --guard or --no-guard, not both.")
    cases = read_cases(path)
    if clones is None and all(case.repo for case in cases):
        raise InputError("These cases are commits. Give --clones DIR, with each repository at DIR/owner/name.")
    model = guard_from_environment(choice) if use_guard or judge else None
    # Cached answers would hide what a review costs, and how much the model varies.
    guard = replace(model, cache=None) if model and use_guard else None
    if fix and guard is None:
        raise InputError("--fix needs the guard. Give --guard, or set LOOSE_ENDS_GUARD_MODEL.")
    reviews = outcomes_of(cases, clones, guard, _judged_by(model) if judge else by_labels, fix=fix)
    errors = Console(stderr=True)
    outcomes = []
    with _opened(predictions) as lines:
        for outcome in track(reviews, "Reviewing", len(cases), console=errors, disable=not errors.is_terminal):
            fixes = {"fixes": fixes_as_json(outcome)} if fix else {}
            print(json.dumps({"id": outcome.case.id, **as_json(outcome.report), **fixes}), file=lines, flush=True)
            outcomes.append(outcome)
    print_scores(outcomes)
    if fix:
        print(fixes_in_words(outcomes))


def compare(path: Path, *, clones: Path | None, choices: Sequence[str | None], judge: bool) -> None:
    """A line for the rules alone, and one for each model alone. The first model is the judge."""
    cases = read_cases(path)
    guards = [replace(guard, cache=None) for guard in map(guard_from_environment, choices) if guard]
    matcher = _judged_by(next(iter(guards), None)) if judge else by_labels
    reviewers = [("rules", None), *((guard.model, guard) for guard in guards)]
    width = max(len(name) for name, _ in reviewers)
    for name, guard in reviewers:
        outcomes = list(outcomes_of(cases, clones, guard, matcher, rules=guard is None))
        print(f"{name:{width}}  {in_one_line(outcomes)}", flush=True)


def _judged_by(model: Guard | None) -> Matcher:
    if model is None:
        raise InputError("--judge needs a model. Give --guard, or set LOOSE_ENDS_GUARD_MODEL.")
    return partial(by_meaning, model)


def _opened(predictions: Path | None) -> TextIO:
    try:
        return (predictions or Path(os.devnull)).open("w", encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {predictions}: {error.strerror}.") from error
