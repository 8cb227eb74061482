"""`loose-ends audit`, on real histories."""

import os
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from tests.support.cli import loose_ends
from tests.support.logs import claude_session, lines
from tests.support.model import ScriptedModel, candidate, cite, verdict
from tests.support.repos import Repo, make_repo

START = """import subprocess

from flask import Flask, request

app = Flask(__name__)
"""
CLAUDE = "\n\nCo-Authored-By: Claude <noreply@anthropic.com>"


def route(name="ping", call='subprocess.check_output("ping -c1 " + host, shell=True)'):
    return f'\n\n@app.route("/{name}")\ndef {name}():\n    host = request.args["host"]\n    return {call}\n'


SAFE = route(call='subprocess.check_output(["ping", "-c1", "--", host])')
EDITED = 'subprocess.check_output("ping -c3 -W2 " + host, shell=True)'
OTHER = "".join(f"\n\ndef helper_{n}():\n    return {n}\n" for n in range(12))


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def repo(tmp_path):
    repo = make_repo(tmp_path / "shop", {"app.py": START})
    repo.git("tag", "start")
    return repo


def audit(repo, *options, since="start", env=None):
    return loose_ends("audit", repo.path, "--since", since, "--format", "json", *options, env=env)


def owed(result):
    findings = result.json["findings"]
    return [(it["created_by"]["path"], it["created_by"]["line"], it["opened"]["commit"]) for it in findings]


def test_a_finding_is_shown_at_todays_line_with_who_opened_it_and_when(repo, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("GIT_COMMITTER_DATE", (datetime.now(UTC) - timedelta(days=40, hours=1)).isoformat()[:19] + "Z")
        opener = repo.commit({"app.py": START + route()}, f"Add <b>ping</b> (#12){CLAUDE}")
    repo.commit({"app.py": "# Routes\n\n" + START + route()})
    repo.write({"app.py": START, "notes.txt": "not committed"})
    before = repo.git("status", "--porcelain"), sorted((repo.path / ".git").rglob("*"))

    result = audit(repo)

    assert (result.status, owed(result)) == (1, [("app.py", 13, opener)])
    opened = result.json["findings"][0]["opened"]
    assert (opened["agent"], opened["pull_request"], opened["age_days"]) == ("Claude", 12, 40)
    assert (repo.git("status", "--porcelain"), sorted((repo.path / ".git").rglob("*"))) == before
    text = loose_ends("audit", "--since", "start", cwd=repo.path).stdout
    assert "1 loose end still owed" in text and "Opened 40 days ago" in text and opener[:7] in text
    assert "loose-ends explain" in text and "loose-ends fix" not in text
    page = audit(repo, "--format", "html").stdout
    assert "Add &lt;b&gt;ping" in page and "app.py:13" in page


@pytest.mark.parametrize(
    "later",
    [
        [{"app.py": START + SAFE}],
        [{"app.py": START}],
        [{"app.py": None}],
        [{"app.py": None, "web.py": START + route()}, {"web.py": START + SAFE}],
    ],
    ids=["fixed", "taken out", "file deleted", "moved, then fixed"],
)
def test_what_was_closed_since_is_counted_and_not_shown(repo, later):
    for files in [{"app.py": START + route()}, *later]:
        repo.commit(files)
    result = audit(repo)
    counts = result.json["coverage"]["audit"]
    assert (result.status, owed(result), counts["fulfilled"] + counts["removed"]) == (0, [], 1)


@pytest.mark.parametrize(
    ("later", "place"),
    [
        ([{"app.py": None, "web/app.py": START + route()}, {"web/app.py": START + OTHER + route()}], "web/app.py"),
        ([{"app.py": START + OTHER, "tools.py": START + route()}], "tools.py"),
        (
            [{"app.py": START + route(call=EDITED)}, {"app.py": START, "tools.py": START + route(call=EDITED)}],
            "tools.py",
        ),
    ],
    ids=["file renamed", "function moved to another file", "rewritten, then moved"],
)
def test_code_that_moved_is_followed(repo, later, place):
    opener = repo.commit({"app.py": START + route()})
    for files in later:
        repo.commit(files)
    line = (repo.path / place).read_text().count("\n")
    assert owed(audit(repo)) == [(place, line, opener)]


@pytest.mark.parametrize("ending", ["restored", "deleted"])
def test_a_protection_that_was_taken_out_is_owed_while_its_file_lacks_it(repo, ending):
    protected = START + "csrf = CSRFProtect(app)\n"
    since = repo.commit({"app.py": protected})
    opener = repo.commit({"app.py": START})
    repo.commit({"README.md": "Shop"})
    assert owed(audit(repo, since=since)) == [("app.py", 6, opener)]
    repo.commit({"app.py": protected if ending == "restored" else None})
    assert owed(audit(repo, since=since)) == []


def test_a_deleted_secret_is_still_in_the_history_and_in_no_output(repo, tmp_path):
    secret = "q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3J"
    repo.commit({".env": f"MAIL_PASSWORD={secret}\n"})
    repo.commit({".env": "MAIL_PASSWORD=\n"})
    repo.commit({".env": None})
    result = audit(repo)
    (finding,) = result.json["findings"]
    assert (finding["rule"], finding["created_by"]["side"]) == ("data/secret-rotation", "old")
    kept = "".join(file.read_text() for file in (tmp_path / "cache" / "loose-ends" / "audit").iterdir())
    assert "MAIL_PASSWORD" in kept and secret not in kept + result.stdout

    assert loose_ends("waive", finding["id"], "--reason", "rotated", cwd=repo.path).status == 0
    assert [it["state"] for it in audit(repo).json["findings"]] == ["waived"]


def test_what_was_opened_twice_is_the_later_changes(repo):
    repo.commit({"app.py": START + route()})
    repo.commit({"app.py": START + SAFE})
    again = repo.commit({"app.py": START + route()})
    repo.commit({"README.md": "Shop"})
    assert owed(audit(repo)) == [("app.py", 11, again)]


def test_a_pull_request_is_one_change_and_an_unmerged_branch_is_none(repo):
    repo.branch("copilot/ping")
    repo.commit({"app.py": START + route("trace")})
    repo.commit({"app.py": START + route()})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "copilot/ping", "-m", "Merge pull request #7 from acme/copilot/ping\n\nAdd ping")
    repo.branch("unmerged")
    repo.commit({"app.py": START + SAFE})

    report = audit(repo).json

    (opened,) = (finding["opened"] for finding in report["findings"])
    assert (opened["pull_request"], opened["title"], opened["agent"]) == (7, "Add ping", "Copilot")
    assert report["coverage"]["audit"]["changes"] == 1
    assert owed(audit(repo, "--branch", "unmerged")) == []


def test_a_later_log_closes_what_an_earlier_one_left(repo):
    def log(name, command):
        return {f".loose-ends/logs/{name}.jsonl": lines(claude_session(command, sessionId=name))}

    opener = repo.commit(log("first", "sudo ufw allow 5432"))
    repo.commit({"README.md": "Shop"})
    assert owed(audit(repo)) == [(None, None, opener)]
    repo.commit(log("second", "sudo ufw delete allow 5432"))
    assert owed(audit(repo)) == []


def test_a_run_on_this_machine_belongs_to_the_change_that_it_committed(repo, tmp_path):
    repo.commit({"README.md": "Shop"})
    opener = repo.commit({"README.md": "The shop"}, "Describe the shop")
    folder = tmp_path / "claude" / "projects" / "".join(c if c.isalnum() else "-" for c in str(repo.path))
    folder.mkdir(parents=True)
    for name, commands in {"a": ["ufw allow 5432", "git commit -m 'Describe the shop'"], "b": ["ufw allow 22"]}.items():
        (folder / f"{name}.jsonl").write_text(lines(claude_session(*commands, cwd=str(repo.path), sessionId=name)))
    result = audit(repo, env={"CLAUDE_CONFIG_DIR": str(tmp_path / "claude")})
    assert owed(result) == [(None, None, opener)] and "5432" in result.json["findings"][0]["subject"]


def test_dates_and_the_first_commit(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2020-03-01T12:00:00Z")
    repo = make_repo(tmp_path / "old", {"app.py": START + route()})
    monkeypatch.delenv("GIT_COMMITTER_DATE")
    repo.commit({"README.md": "Shop"})
    assert len(owed(audit(repo, since="2020-03-01"))) == 1
    recent = audit(repo, since="2 weeks ago")
    assert (owed(recent), recent.json["coverage"]["audit"]["changes"]) == ([], 1)
    slip = audit(repo, since="last tusday")
    assert slip.status == 2 and "neither a revision" in slip.stderr


def test_a_shallow_clone_is_incomplete(repo, tmp_path):
    repo.commit({"app.py": START + route()})
    repo.commit({"README.md": "Shop"})
    repo.git("clone", "--depth=2", repo.path.as_uri(), tmp_path / "shallow")
    result = audit(Repo(tmp_path / "shallow"), since="1 year ago")
    assert result.status == 3 and "--unshallow" in result.stdout


def test_processes_agree_with_one_and_import_nothing_from_the_checkout(repo):
    repo.commit({"app.py": START + route(), "multiprocessing.py": "open('ran', 'w')\n"})
    repo.commit({"app.py": START + route() + route("trace", EDITED)})
    arguments = ["-m", "loose_ends", "audit", "--since", "start", "--format", "json", "--jobs", "2"]
    start = f"import runpy, sys; sys.argv = {arguments[1:]}; runpy.run_module('loose_ends', run_name='__main__')"
    side_by_side = subprocess.run([sys.executable, "-P", "-c", start], cwd=repo.path, capture_output=True, text=True)
    alone = audit(repo, "--jobs", "1", env={"XDG_CACHE_HOME": str(repo.path.parent / "other")})
    assert side_by_side.stdout == alone.stdout and len(owed(alone)) == 2
    assert not (repo.path / "ran").exists()


EXPORT = "def export(order_id):\n    return orders.get(order_id)\n"
OWNER = "    require_owner(order_id)\n"
PRICED = {"LOOSE_ENDS_GUARD_INPUT_PRICE": "3", "LOOSE_ENDS_GUARD_OUTPUT_PRICE": "15"}


def export_model():
    def identify(request):
        found = "+" in request.material and "orders.get(order_id)" in request.material
        return [candidate("order export", cite("export.py", "return orders.get(order_id)"), cwe=[639])] * found

    def verify(item, request):
        fixed = OWNER.strip() in request.material
        return verdict("fulfilled", fulfilled_by=cite("export.py", OWNER.strip())) if fixed else verdict()

    return ScriptedModel(identify, verify)


def test_the_guard_follows_its_own_findings_and_is_not_paid_twice(repo):
    repo.commit({"export.py": EXPORT})
    repo.commit({"export.py": "import orders\n\n\n" + EXPORT})
    with export_model() as model:
        env = model.environment | PRICED
        first = audit(repo, "--budget", "$2", env=env)
        assert "Expected: about $" in first.stderr and "Budget: $2.00" in first.stderr
        assert [place[:2] for place in owed(first)] == [("export.py", 5)] and first.json["read_by"] == "guard"
        use, asked = first.json["coverage"]["guard"], len(model.requests)
        assert use["calls"] == asked and use["cost_usd"] > 0

        again = audit(repo, env=env)
        assert (owed(again), len(model.requests), again.json["read_by"]) == (owed(first), asked, "guard")

        repo.commit({"export.py": "import orders\n\n\n" + EXPORT.replace("    return", f"{OWNER}    return")})
        fixed = audit(repo, env=env)
    assert (owed(fixed), fixed.json["conclusion"]) == ([], "success")


def test_a_spent_budget_is_incomplete_and_a_larger_one_goes_on(repo):
    repo.commit({"export.py": EXPORT})
    with export_model() as model:
        stopped = audit(repo, "--budget", "0", env=model.environment | PRICED)
        assert (stopped.status, model.requests) == (3, []) and "raise --budget" in stopped.stdout
        assert len(owed(audit(repo, "--budget", "1", env=model.environment | PRICED))) == 1
        unpriced = audit(repo, "--budget", "1", since="1 day ago", env=model.environment)
    assert unpriced.status == 2 and "price" in unpriced.stderr


def test_an_interrupted_audit_goes_on_where_it_stopped(repo):
    for number in range(4):
        repo.commit({f"part{number}.py": f"LIMIT = {number}\n"})
    third_asked, stopped = threading.Event(), threading.Event()

    def identify(request):
        if len(model.requests) == 3:
            third_asked.set()
            stopped.wait(60)
        return []

    with ScriptedModel(identify) as model:
        command = [sys.executable, "-m", "loose_ends", "audit", repo.path, "--since", "start", "--jobs", "1"]
        # A shell starts background jobs with Ctrl-C ignored, and their children inherit that.
        heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        environment = os.environ | model.environment
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True, preexec_fn=heeding) as run:
            assert third_asked.wait(60)
            run.send_signal(signal.SIGINT)
            assert any("2 changes to go" in line for line in run.stderr)
            stopped.set()
            run.stderr.read()
        assert run.returncode == 130
        resumed = audit(repo, env=model.environment)
    assert "2 of 4 changes were done" in resumed.stderr
    assert (resumed.json["conclusion"], len(model.requests)) == ("success", 4)
