"""What people do to a pull request, each followed by the wait for the service."""

import json
import re
from collections import Counter
from contextlib import contextmanager

import sqlalchemy as sa

from examples import story
from tests.support.service import eventually

SETTINGS = ".github/loose-ends.yml"
HARMLESS = {"greeting.py": 'GREETING = "Hello"\n'}
(LOG,) = story.ADD_LOG.values()
REVOKING = [(f"aws iam delete-access-key --user-name shop-staging --access-key-id {story.ACCESS_KEY_ID}", "")]


def opened(service, repo, files=story.ADD_REMEMBER_ME, **details):
    pull = repo.open_pull(files, **{"branch": f"claude/work-{len(repo.pulls)}", "author": "claude[bot]", **details})
    service.deliver(pull.event("opened"))
    pull.wait_for_check()
    return pull


def pushed(service, pull, files, **details):
    pull.push(files, **details)
    service.deliver(pull.event("synchronize"))
    return pull.wait_for_check()


def until_conclusion(pull, conclusion, sha=None):
    """The newest check run, once it has that conclusion."""
    return eventually(lambda: (run := pull.wait_for_check(sha))["conclusion"] == conclusion and run)


def finding_id(pull):
    return re.search(r"/loose-ends waive (\w+)", pull.check_runs()[-1]["output"]["summary"])[1]


def ledger(service, repo, *options):
    result = service.run("ledger", "--format", "json", "--repo", repo.full_name, *options)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["findings"]


def our_markers(pull):
    """How often each of our comments stands on the pull request."""
    bodies = (comment["body"] for comment in (*pull.comments, *pull.review_comments))
    return Counter(marker for body in bodies for marker in re.findall(r"^<!-- loose-ends (\S+)", body))


def assert_nothing_doubled(pull, heads=()):
    assert set(our_markers(pull).values()) == {1}
    for head in heads or [pull.head]:
        (run,) = pull.check_runs(head)
        assert run["status"] == "completed"
        assert len({annotation["title"] for annotation in run["annotations"]}) == len(run["annotations"])


@contextmanager
def database_of(service):
    url = service.settings["database_url"].replace("postgresql://", "postgresql+psycopg://")
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        yield connection


def rows(service, query):
    with database_of(service) as connection:
        return connection.execute(sa.text(query)).all()


def until_idle(service):
    """Waits until no job is running or could run, so that a test can tell that nothing more happens."""
    table = "workflow_status" if service.settings["database_url"].startswith("sqlite") else "dbos.workflow_status"
    eventually(lambda: not rows(service, f"SELECT 1 FROM {table} WHERE status IN ('ENQUEUED', 'PENDING')"))
