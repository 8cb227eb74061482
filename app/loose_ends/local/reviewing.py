"""A review on a developer's machine, from the command's options to the report."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

from loose_ends import engine
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.core.settings import SETTINGS_PATH, Config
from loose_ends.core.settle import Report, settle
from loose_ends.guard import guard_from_environment
from loose_ends.inputs.logs import join_logs
from loose_ends.local.checkout import Base, Checkout, find_base, require_checkout
from loose_ends.local.checkout_change import checkout_change
from loose_ends.local.decisions import note_shown
from loose_ends.local.local_config import checkout_config, local_config, settings_text
from loose_ends.local.named_inputs import STANDARD_INPUT, named_log
from loose_ends.local.progress import showing_progress
from loose_ends.local.remote import remote_of

_AUTO = "auto"
_NO_RUNS = Gap("no-log", "No agent's run for this work was found on this machine, so no commands were checked.")


@frozen
class Request:
    """The options of `loose-ends review`."""

    path: str | None = None
    base: str | None = None
    diff: str | None = None
    logs: tuple[str, ...] = ()
    task: str | None = None
    config: str | None = None
    guard: bool = True
    model: str | None = None  # what `--guard` gives
    shows_logs: bool = False  # the report draws each run
    progress: bool = False  # on standard error, where that is a terminal

    @property
    def url(self) -> str | None:
        return self.path if self.path and self.path.startswith(("https://", "http://")) else None

    @property
    def reads_checkout(self) -> bool:
        logs_alone = bool(self.logs) and self.path is None
        return not self.url and (self.base is not None or _AUTO in self.logs or (self.diff is None and not logs_alone))


@frozen
class Outcome:
    report: Report
    logs: tuple[AgentLog, ...]  # redacted; none unless the request asks for them


def run_review(request: Request) -> Outcome:
    if [request.diff, request.config, *request.logs].count(STANDARD_INPUT) > 1:
        raise InputError("Only one option can read standard input.")
    if request.model is not None and not request.guard:
        raise InputError("Give --guard or --no-guard, not both.")
    logs = [named_log(name) for name in request.logs if name != _AUTO]
    checkout = require_checkout(Path(request.path or ".")) if request.reads_checkout else None
    with _opened(request, checkout) as (change, config):
        gaps = tuple(gap for gap in change.gaps if not (logs and gap.kind == "no-log"))
        change = replace(change, logs=join_logs([*change.logs, *logs]), task=request.task or change.task, gaps=gaps)
        report = judge(change, config, use_guard=request.guard, model=request.model, progress=request.progress)
        if checkout:
            note_shown(checkout, report)
        if not request.shows_logs:
            return Outcome(report, ())
        report = replace(report, repository=_repository_name(request, checkout), at=datetime.now(UTC))
        return Outcome(report, engine.shown_logs(change, config))


def judge(
    change: Change, config: Config, *, use_guard: bool, model: str | None = None, progress: bool = False
) -> Report:
    if use_guard and config.settings.guard != "off":
        chosen = guard_from_environment(model)
        with showing_progress(chosen) if progress else nullcontext(chosen) as guard:
            return settle(engine.review(change, config, guard=guard), config)
    cause = "the settings say `guard: off`" if use_guard else "it was left out with --no-guard"
    gap = Gap("no-guard", f"Only the rules ran, and not the guard model: {cause}.")
    return settle(engine.review(replace(change, gaps=(*change.gaps, gap)), config), config)


def _repository_name(request: Request, checkout: Checkout | None) -> str | None:
    if request.url:
        owner, name, _, number = urlsplit(request.url).path.strip("/").split("/")[:4]
        return f"{owner}/{name}#{number}"
    if checkout is None:
        return request.path and Path(request.path).resolve().name
    remote = remote_of(checkout)
    return (remote.name if remote else checkout.top.name) + (f", branch {checkout.branch}" if checkout.branch else "")


def _opened(request: Request, checkout: Checkout | None) -> AbstractContextManager[tuple[Change, Config]]:
    if request.url:
        return _pull_request(request.url, request)
    if checkout:
        return _checkout(request, checkout)
    if request.diff is not None:
        from loose_ends.local.diff_change import diff_change, heeding_marks, with_folder

        change = diff_change(request.diff)
        change = change if request.path is None else with_folder(change, Path(request.path))
        config = local_config(change.before, request.config)
        return nullcontext((heeding_marks(change, config), config))
    return nullcontext((Change(), local_config(None, request.config)))


@contextmanager
def _pull_request(url: str, request: Request) -> Iterator[tuple[Change, Config]]:
    if request.base is not None or request.diff is not None or _AUTO in request.logs:
        raise InputError("A pull request's URL cannot go with --base, --diff or --log auto, which are for a checkout.")
    from loose_ends.github.read.by_url import read_pull_url

    name = request.config or SETTINGS_PATH
    with read_pull_url(url, settings_text=settings_text(request.config), settings_name=name) as reading:
        yield reading.change, reading.config


@contextmanager
def _checkout(request: Request, checkout: Checkout) -> Iterator[tuple[Change, Config]]:
    folder = Path(request.path or ".")
    base = find_base(checkout, request.base)
    config = checkout_config(checkout, base, request.config)
    opened: AbstractContextManager[Change]
    if request.diff is None:
        opened = checkout_change(checkout, base, config)
    else:
        from loose_ends.local.diff_change import diff_change, heeding_marks, with_folder

        opened = nullcontext(heeding_marks(with_folder(diff_change(request.diff), folder), config))
    with opened as change:
        yield _with_runs(change, checkout, base) if _AUTO in request.logs else change, config


def _with_runs(change: Change, checkout: Checkout, base: Base | None) -> Change:
    from loose_ends.local.find_runs import find_runs

    runs = find_runs(checkout, base, {file.path for file in change.files})
    logs = (*change.logs, *runs.logs)
    return replace(change, logs=logs, gaps=(*change.gaps, *(runs.gaps if logs or runs.gaps else [_NO_RUNS])))
