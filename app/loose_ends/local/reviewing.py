"""A review on a developer's machine, from the command's options to the report."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from loose_ends import engine
from loose_ends.config import load_config, read_from
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import FILE_BYTES, MB
from loose_ends.core.repository import Repository
from loose_ends.core.settings import Config
from loose_ends.core.settle import Report, settle
from loose_ends.guard import guard_from_environment
from loose_ends.inputs.file_text import decode
from loose_ends.inputs.git_repository import GitRepository
from loose_ends.inputs.logs import join_logs, parse_log, read_log
from loose_ends.inputs.memory_repository import MemoryRepository
from loose_ends.local.checkout import Base, Checkout, find_base, require_checkout
from loose_ends.local.checkout_change import checkout_change
from loose_ends.local.diff_change import STANDARD_INPUT, diff_change, read_input


@dataclass(frozen=True, slots=True)
class Request:
    """The options of `loose-ends review`."""

    path: str | None = None
    base: str | None = None
    diff: str | None = None
    logs: tuple[str, ...] = ()
    task: str | None = None
    config: str | None = None
    guard: bool = True


@dataclass(frozen=True, slots=True)
class Outcome:
    report: Report
    logs: tuple[AgentLog, ...]


def run_review(request: Request) -> Outcome:
    if [request.diff, request.config, *request.logs].count(STANDARD_INPUT) > 1:
        raise InputError("Only one option can read standard input.")
    logs = [_read_log(name) for name in request.logs]
    with _opened(request) as (change, config):
        change = replace(change, logs=join_logs([*change.logs, *logs]), task=request.task)
        return Outcome(judge(change, config, use_guard=request.guard), change.logs)


def judge(change: Change, config: Config, *, use_guard: bool) -> Report:
    if use_guard and config.settings.guard != "off":
        return settle(engine.review(change, config, guard=guard_from_environment()), config)
    cause = "the settings say `guard: off`" if use_guard else "it was left out with --no-guard"
    gap = Gap("no-guard", f"Only the rules ran, and not the guard model: {cause}.")
    return settle(engine.review(replace(change, gaps=(*change.gaps, gap)), config), config)


@contextmanager
def _opened(request: Request) -> Iterator[tuple[Change, Config]]:
    in_folder = request.path is not None or request.base is not None or (request.diff is None and not request.logs)
    folder = Path(request.path or ".")
    if not in_folder:
        change = Change() if request.diff is None else diff_change(request.diff, None)
        yield change, _config(request, None)
    elif request.diff is not None and request.base is None:
        change = diff_change(request.diff, folder)
        yield change, _config(request, change.before)
    else:
        checkout = require_checkout(folder)
        base = find_base(checkout, request.base)
        config = _config(request, _base_branch(checkout, base))
        if request.diff is not None:
            yield diff_change(request.diff, folder), config
        else:
            with checkout_change(checkout, base) as change:
                yield change, config


def _base_branch(checkout: Checkout, base: Base | None) -> Repository | None:
    return GitRepository(checkout.top, base.tip) if base else None


def _config(request: Request, base: Repository | None) -> Config:
    read = read_from(base or MemoryRepository({}))
    if request.config is None:
        return load_config(read)
    data = read_input(request.config, FILE_BYTES)
    if len(data) > FILE_BYTES:
        raise InputError(f"{request.config} is over the limit of {FILE_BYTES // MB} MB.")
    return load_config(read, settings_text=decode(data), settings_name=request.config)


def _read_log(name: str) -> AgentLog:
    return parse_log(sys.stdin.buffer, "standard input") if name == STANDARD_INPUT else read_log(Path(name))
