"""A quarter's pull requests in three repositories. The service reviews each, and people then do what people do."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from examples import story
from loose_ends.service.store.database import open_database
from loose_ends.service.store.tables import EntryRow
from tests.support.service_steps import SETTINGS, finding_id, opened, pushed, until_idle

_ROUTES = """\
import requests
from flask import Blueprint, request, send_file

from db import db

{name} = Blueprint("{name}", __name__)


@{name}.get("/{name}")
def show_{name}():
    {body}
"""


def _route(name: str, *body: str) -> dict[str, str]:
    return {f"{name}.py": _ROUTES.format(name=name, body="\n    ".join(body))}


def _search(name: str) -> dict[str, str]:
    query = f"f\"SELECT * FROM {name} WHERE title LIKE '%{{request.args['q']}}%'\""
    return _route(name, f"return [dict(row) for row in db.execute({query})]")


def _safe_search(name: str) -> dict[str, str]:
    query = f'"SELECT * FROM {name} WHERE title LIKE ?", (request.args["q"],)'
    return _route(name, f"return [dict(row) for row in db.execute({query})]")


def _fetch(name: str) -> dict[str, str]:
    return _route(name, 'return requests.get(request.args["url"], timeout=5).text')


def _download(name: str) -> dict[str, str]:
    return _route(name, f'return send_file("/srv/{name}/" + request.args["name"])')


def _run(name: str, task: str, command: str, output: str = "") -> dict[str, str]:
    return {f".loose-ends/logs/{name}.jsonl": story.session(task, [(command, output)], "Done.", run_id=name)}


_KEY = json.dumps({"AccessKey": {"UserName": "billing-export", "AccessKeyId": "AKIA" + "Q3EXAMPLE7BILL42"}})
_NEW_KEY = _run("export", "Try the nightly export.", "aws iam create-access-key --user-name billing-export", _KEY)
_OPEN_PORT = _run(
    "replica",
    "Find out why the replica lags.",
    "aws ec2 authorize-security-group-ingress --group-id sg-0b1c2d3e --protocol tcp --port 5432 --cidr 0.0.0.0/0",
)
_ADMIN = _run(
    "deploy",
    "Get the staging deploy working.",
    "kubectl create clusterrolebinding ci-admin --clusterrole=cluster-admin --serviceaccount=ci:deployer",
)


@dataclass(frozen=True)
class Work:
    days_ago: int
    repository: str
    author: str
    branch: str
    files: dict[str, str]
    fix: dict[str, str] | None = None  # pushed before the merge
    command: str | None = None  # the maintainer's, without the finding's id
    merged: bool = True


HISTORY = (
    Work(75, "shop", "developer", "product-search", _search("products"), fix=_safe_search("products")),
    Work(68, "billing", "claude[bot]", "nightly-export", _NEW_KEY, command="defer rotate it after the audit"),
    Work(61, "billing", "developer", "invoice-search", _search("invoices"), fix=_safe_search("invoices")),
    Work(60, "shop", "developer", "link-previews", _fetch("previews"), command="wrong Egress goes through our proxy"),
    Work(47, "platform", "admin", "backup-download", _download("backups")),
    Work(46, "platform", "claude[bot]", "staging-deploy", _ADMIN, command="waive The cluster is rebuilt every night"),
    Work(38, "billing", "developer", "receipt-download", _download("receipts")),
    Work(32, "shop", "developer", "review-search", _search("reviews"), fix=_safe_search("reviews")),
    Work(19, "platform", "admin", "replica-lag", _OPEN_PORT),
    Work(18, "billing", "developer", "refund-search", _search("refunds"), fix=_safe_search("refunds")),
    Work(4, "shop", "developer", "order-search", _search("orders"), command="defer It is behind a flag until March"),
    Work(1, "billing", "claude[bot]", "statement-download", _download("statements"), merged=False),
)


def play(service, shop) -> None:
    github = service.github
    repos = {
        "shop": shop,
        "billing": github.create_repo("acme/billing", {**story.SHOP, SETTINGS: "due: {high: 14}\n"}),
        "platform": github.create_repo(
            "acme/platform", {**story.SHOP, SETTINGS: "rules:\n  access/path-confinement: shadow\n"}
        ),
    }
    del repos["platform"].roles["developer"]
    ages = {}
    for work in HISTORY:
        pull = opened(service, repos[work.repository], work.files, branch=work.branch, author=work.author)
        until_idle(service)
        if work.fix:
            pushed(service, pull, work.fix)
        if work.command:
            verb, _, reason = work.command.partition(" ")
            service.deliver(pull.comment("maintainer", f"/loose-ends {verb} {finding_id(pull)} {reason}"))
        until_idle(service)
        if work.merged:
            service.deliver(pull.merge(at=f"{datetime.now(UTC) - timedelta(work.days_ago):%Y-%m-%dT%H:%M:%SZ}"))
        ages[pull.repo.id, pull.number] = timedelta(work.days_ago)
    until_idle(service)
    _set_back(service, ages)


def _set_back(service, ages: dict[tuple[int, int], timedelta]) -> None:
    """Only the dates are made up, so that there is something to chart."""
    database = open_database(service.settings["database_url"])
    with database.writing.begin() as session:
        for entry in session.scalars(sa.select(EntryRow)):
            age = ages.get((entry.pull.repository.github_id, entry.pull.number), timedelta())
            entry.found_at -= age
            entry.closed_at = entry.closed_at and entry.closed_at - age + timedelta(days=3)
    database.engine.dispose()
