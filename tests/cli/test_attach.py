import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO

import pytest

from loose_ends.inputs.logs import parse_log
from tests.local.transcripts import MINT, stop_event, write_transcript
from tests.support.cli import loose_ends
from tests.support.github import FakeGitHub
from tests.support.repos import make_repo
from tests.support.service import Service

SECRET = "ghp_" + "Zx81Qm3vKd7LpT0yWc5RnB2hJf9Ge4UaS6oX"


class Recorder(BaseHTTPRequestHandler):
    """Stands for the service, and for the token endpoint of GitHub Actions."""

    def do_GET(self):
        self.answer(b"", 200, {"value": "identity"})

    def do_POST(self):
        self.answer(gzip.decompress(self.rfile.read(int(self.headers["Content-Length"]))), *self.server.reply)

    def answer(self, body, status, reply):
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def service(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.requests, server.reply = [], (202, {"steps": 2, "new": True})
        server.url = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("LOOSE_ENDS_SERVICE_URL", f"{server.url}/")
        monkeypatch.setenv("LOOSE_ENDS_TOKEN", "upload-token")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def repo(tmp_path):
    repo = make_repo(tmp_path / "repo", {}, branch="fix/a&b")
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.js.git")
    return repo


@pytest.fixture
def log(tmp_path):
    return write_transcript(tmp_path / "run.jsonl", "claude", [MINT, ("gh auth token", SECRET)])


def test_the_log_goes_to_this_branch_without_its_secrets(service, repo, log):
    result = loose_ends("attach", log, cwd=repo.path)
    assert result.stdout == "Attached the log (2 steps) to acme/shop.js, branch fix/a&b.\n"
    [(path, authorization, body)] = service.requests
    assert (path, authorization) == ("/logs/acme/shop.js?branch=fix%2Fa%26b", "Bearer upload-token")
    assert parse_log(BytesIO(body), "upload").steps[0].command == MINT[0]
    assert SECRET not in body.decode()
    assert str(log.parent) not in body.decode()


def test_a_workflow_needs_no_token_and_no_checkout(service, log):
    workflow = {
        "LOOSE_ENDS_TOKEN": "",
        "ACTIONS_ID_TOKEN_REQUEST_URL": f"{service.url}/token?api-version=2",
        "ACTIONS_ID_TOKEN_REQUEST_TOKEN": "job",
        "GITHUB_REPOSITORY": "acme/shop",
        "GITHUB_HEAD_REF": "feature",
    }
    assert loose_ends("attach", log, cwd=log.parent, env=workflow).status == 0
    assert [request[:2] for request in service.requests] == [
        ("/token?api-version=2&audience=loose-ends", "Bearer job"),
        ("/logs/acme/shop?branch=feature", "Bearer identity"),
    ]


@pytest.mark.parametrize(
    ("args", "env", "cause"),
    [
        ([], {"LOOSE_ENDS_SERVICE_URL": ""}, "Set LOOSE_ENDS_SERVICE_URL"),
        ([], {}, "--repo"),
        (["--repo", "acme/shop"], {}, "--branch"),
        (["--repo", "acme/..", "--branch", "a"], {}, "OWNER/NAME"),
        (["--repo", "acme/shop", "--branch", "a"], {"LOOSE_ENDS_TOKEN": ""}, "Set LOOSE_ENDS_TOKEN"),
    ],
)
def test_what_is_missing_is_named_and_nothing_is_sent(service, log, args, env, cause):
    result = loose_ends("attach", log, *args, cwd=log.parent, env=env)
    assert (result.status, service.requests) == (2, [])
    assert cause in result.stderr


def test_a_refusal_is_shown(service, repo, log):
    service.reply = (401, {"detail": "The token was revoked."})
    result = loose_ends("attach", log, cwd=repo.path)
    assert (result.status, result.stderr) == (2, "loose-ends: The service answered 401: The token was revoked.\n")


def test_a_stop_hook_uploads_at_every_stop_and_outlives_a_refusal(service, repo, log):
    event = json.dumps(stop_event("claude", repo.path, log, session="uploading"))
    service.reply = (503, {})
    first = loose_ends("hook", "claude", stdin=event)
    assert (first.status, first.json["decision"]) == (0, "block")
    assert "not uploaded" in first.stderr
    service.reply = (202, {"new": True})
    second = loose_ends("hook", "claude", stdin=event)
    assert (second.stdout, second.stderr, len(service.requests)) == ("", "", 2)
    assert SECRET not in service.requests[1][2].decode()


def test_the_real_service_reviews_what_was_attached(log, tmp_path):
    with FakeGitHub(tmp_path) as github, Service(github, tmp_path / "service") as service:
        pull = github.create_repo("acme/shop", {"app.py": ""}).open_pull({"app.py": "x = 1\n"}, branch="feature")
        token = service.run("token", "create", "acme/shop").stdout
        env = {"LOOSE_ENDS_SERVICE_URL": service.url, "LOOSE_ENDS_TOKEN": token}
        first, again = (loose_ends("attach", log, "--repo=acme/shop", "--branch=feature", env=env) for _ in range(2))
        assert first.stdout.startswith("Attached"), first.stderr
        assert again.stdout.startswith("The service already had")
        service.deliver(pull.event("opened"))
        assert pull.wait_for_check()["conclusion"] == "failure"
