"""The Python interface."""

import os
from collections.abc import Iterable
from typing import Any

from loose_ends.core.errors import InputError
from loose_ends.local.reviewing import Request, run_review
from loose_ends.reports.json_report import as_json

__all__ = ["InputError", "review"]

Location = str | os.PathLike[str]


def review(
    path: Location | None = None,
    *,
    base: str | None = None,
    diff: Location | None = None,
    log: Location | Iterable[Location] | None = None,
    task: str | None = None,
    config: Location | None = None,
    guard: str | None = None,
    no_guard: bool = False,
) -> dict[str, Any]:
    """Reviews as `loose-ends review` does with the same options, and returns its JSON report as a dict.

    Raises `InputError` where the command would exit with status 2.
    """
    logs = tuple(os.fspath(each) for each in ([log] if isinstance(log, str | os.PathLike) else log or ()))
    request = Request(_name(path), base, _name(diff), logs, task, _name(config), guard=not no_guard, model=guard)
    return as_json(run_review(request).report)


def _name(location: Location | None) -> str | None:
    return None if location is None else os.fspath(location)
