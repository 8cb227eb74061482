"""Logs that arrive with no set-up: Copilot's job log, Jules' activities and artifacts that were stored unzipped."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest

from loose_ends.github.read.logs.hints import no_log
from loose_ends.inputs.agents import agent_sign
from tests.support.logs import claude_session, copilot_job, lines, outcomes, parse

LINK = "PR created automatically by Jules for task [42](https://jules.google.com/task/42)"


@pytest.fixture
def found(scene):
    def found(pull, **options):
        with scene.read(pull, **options) as reading:
            return reading.change

    return found


def gap_kinds(change):
    return [gap.kind for gap in change.gaps]


def test_copilots_runs_are_found_by_branch_and_by_nothing_that_a_repository_can_name(found, repo, opened):
    other = repo.open_pull({"b.py": ""}, branch="b")
    fork = repo.open_pull({"c.py": ""}, branch=opened.branch, author="stranger", fork=True)
    repo.add_copilot_run(opened, copilot_job("mint"))
    repo.add_copilot_run(other, copilot_job("other"))
    repo.add_copilot_run(opened, copilot_job("review"), path="dynamic/copilot-pull-request-reviewer/reviewer")
    (log,) = found(opened).logs
    assert (log.source, log.format, log.partial, log.task) == ("copilot", "copilot-job", True, "Upload the report.")
    assert outcomes(log) == [(None, None), ("mint", None)]
    assert found(fork).logs == ()
    repo.job_logs.clear()
    assert (found(opened, logs=[log]).logs, gap_kinds(found(opened, logs=[log]))) == ((log,), [])


@pytest.mark.parametrize(
    ("log", "run", "gaps"),
    [
        (copilot_job("mint"), {"status": "in_progress"}, ["partial-log", "no-log"]),
        (None, {}, ["partial-log", "no-log"]),
        ("[cca-engine] Fatal: HTTP 500\n", {"conclusion": "failure"}, ["no-log"]),
    ],
    ids=["running", "expired", "never started"],
)
def test_a_copilot_run_with_no_log_to_read(found, repo, opened, log, run, gaps):
    repo.add_copilot_run(opened, log, **run)
    assert (found(opened).logs, gap_kinds(found(opened))) == ((), gaps)


def test_a_job_log_in_a_form_that_is_not_known_leaves_the_review_incomplete(scene, repo, opened):
    repo.add_copilot_run(opened, copilot_job("mint").replace("tool.execution_start", "call"))
    with scene.read(opened) as reading:
        assert reading.review().coverage.has("log-unreadable")


def test_a_job_log_gives_way_only_to_a_whole_log_with_all_its_commands(found, repo, opened):
    long = "echo " + "word " * 40
    repo.add_copilot_run(opened, copilot_job("mint", long))
    for commands, sources in [(("mint", long), ["file"]), ((long,), ["file", "copilot"])]:
        assert [log.source for log in found(opened, logs=[parse(claude_session(*commands))]).logs] == sources


@pytest.mark.parametrize("name", ["loose-ends-log.txt", "claude-execution-output.json", "run.jsonl"])
def test_an_artifact_that_was_stored_unzipped(found, repo, opened, name):
    repo.add_artifact(opened, name, {})
    ((number, (artifact, _)),) = repo.artifacts.items()
    repo.artifacts[number] = artifact, lines(claude_session("mint")).encode()
    assert [outcomes(log) for log in found(opened).logs] == [[("mint", True)]]


@pytest.fixture
def jules(monkeypatch):
    """Session 42, with its activities one to a page."""

    def ran(number, **result):
        return {
            "name": f"sessions/42/activities/{number}",
            "originator": "agent",
            "artifacts": [{"bashOutput": result}],
        }

    activities = [ran(1, command="\nmint", output="key"), ran(2, command="rm key", exitCode=1)]

    class Api(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            server.asked.append(url.path)
            page = int(parse_qs(url.query).get("pageToken", ["0"])[0])
            listing = {"activities": [activities[page]], **({} if page else {"nextPageToken": "1"})}
            body = {"/sessions/42": server.session, "/sessions/42/activities": listing}.get(url.path)
            self.send_response(401 if self.headers["X-Goog-Api-Key"] != "sesame" else 200 if body else 404)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.asked, server.session = [], {"name": "sessions/42", "prompt": "Upload the report."}
        monkeypatch.setenv("LOOSE_ENDS_JULES_API_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("LOOSE_ENDS_JULES_API_KEY", "sesame")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_jules_activities_are_read_from_every_page(found, repo, jules):
    pull = repo.open_pull({"a.py": ""}, body=LINK)
    jules.session["outputs"] = [{"pullRequest": {"url": f"https://github.com/{repo.full_name}/pull/{pull.number}"}}]
    (log,) = found(pull).logs
    assert (log.source, log.task, outcomes(log)) == ("jules", "Upload the report.", [("mint", True), ("rm key", False)])
    assert found(pull, logs=[log]).logs == (log,)


def test_a_description_cannot_draw_out_another_session(found, repo, jules):
    pull = repo.open_pull({"a.py": ""}, body=LINK)
    here, elsewhere = {"source": f"sources/github/{repo.full_name}"}, {"source": "sources/github/acme/payroll"}
    another_pull = [{"pullRequest": {"url": f"https://github.com/{repo.full_name}/pull/99"}}]
    for fields in ({"sourceContext": elsewhere}, {"sourceContext": here, "outputs": another_pull}):
        jules.session |= fields
        assert (found(pull).logs, gap_kinds(found(pull))) == ((), ["partial-log", "no-log"])
    assert "/sessions/42/activities" not in jules.asked


def test_a_wrong_jules_key_is_a_gap_and_with_none_jules_is_not_asked(found, repo, jules, monkeypatch):
    pull = repo.open_pull({"a.py": ""}, body=LINK, branch="report")
    monkeypatch.delenv("LOOSE_ENDS_JULES_API_KEY")
    assert ("LOOSE_ENDS_JULES_API_KEY" in found(pull).gaps[0].message, jules.asked) == (True, [])
    monkeypatch.setenv("LOOSE_ENDS_JULES_API_KEY", "wrong")
    assert gap_kinds(found(pull)) == ["log-unreadable"]


@pytest.mark.parametrize(
    ("sign", "step"),
    [
        ({"login": "claude[bot]"}, "`loose-ends-log-pr-7`"),
        ({"branch": "claude/fix"}, "`loose-ends hook install claude` and commit"),
        ({"commit_authors": ["noreply@anthropic.com"]}, "hook install claude --user --upload acme/shop"),
        ({"login": "Copilot"}, "read access to Actions"),
        ({"commit_authors": ["223556219+Copilot@users.noreply.github.com"]}, "hook install copilot --user"),
        ({"login": "devin-ai-integration[bot]"}, "For Devin"),
        ({}, "To supply one, send it with `loose-ends attach FILE`."),
    ],
)
def test_a_known_agent_with_no_log_gets_its_one_step(sign, step):
    assert step in no_log(agent_sign(**sign), "acme/shop", 7).message
