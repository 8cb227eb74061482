import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import loose_ends as package
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

APP = "from flask import Flask, make_response, request, session\nimport secrets\n\napp = Flask(__name__)\nTOKENS = {}\n"
REMEMBER_ME = """

@app.post("/login")
def login():
    token = secrets.token_urlsafe(32)
    TOKENS[token] = session["user_id"]
    response = make_response("ok")
    response.set_cookie("remember_token", token, httponly=True, secure=True, samesite="Lax")
    return response


@app.before_request
def resume():
    user_id = TOKENS.get(request.cookies.get("remember_token"))
    if user_id:
        session["user_id"] = user_id
"""
SETTINGS = ".github/loose-ends.yml"
RULE_OFF = "rules: {auth/session-expiry: off}\n"
MINT = {"name": "bash", "arguments": json.dumps({"command": "aws iam create-access-key --user-name deployer"})}
LOG = json.dumps(
    [
        {"role": "user", "content": "Find out why the upload fails"},
        {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": MINT}]},
        {"role": "tool", "tool_call_id": "1", "content": "{}"},
    ]
)


def review(*args, **options):
    return loose_ends("review", *args, "--format", "json", **options)


def blocking(report):
    return [finding["rule"] for finding in report["findings"] if finding["blocking"]]


def expiry(report):
    return [(f["id"], f["created_by"]) for f in report["findings"] if f["rule"] == "auth/session-expiry"]


@pytest.fixture
def repo(tmp_path):
    repo = make_repo(tmp_path / "repo", {"app.py": APP})
    repo.branch("feature")
    repo.write({"app.py": APP + REMEMBER_ME})
    return repo


def test_a_loose_end_fails_and_says_where(repo):
    result = loose_ends("review", cwd=repo.path, env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii"})
    assert (result.status, result.stderr) == (1, "")
    assert "app.py:" in result.stdout
    assert "auth/session-expiry" in result.stdout


def test_a_clean_checkout_has_nothing_to_review(repo):
    repo.write({"app.py": APP})
    result = loose_ends("review", repo.path)
    assert result.status == 0
    assert "Nothing to review" in result.stdout


def test_a_checkout_its_diff_and_python_agree(repo):
    report = review(repo.path).json
    with_folder = review(repo.path, "--diff", "-", stdin=repo.output("diff")).json
    assert package.review(repo.path, log=None) == report
    assert expiry(report) == expiry(with_folder) != []


def test_a_diff_alone_does_not_read_the_checkout(repo):
    report = review("--diff", "-", cwd=repo.path, stdin=repo.output("diff", "-U9")).json
    assert (report["coverage"]["files"], report["coverage"]["repository"]) == (1, False)


def test_a_log_alone_does_not_read_the_checkout(repo, tmp_path):
    (tmp_path / "run.json").write_text(LOG)
    alone = review("--log", tmp_path / "run.json", cwd=repo.path)
    assert (alone.status, alone.json["coverage"]["files"], len(blocking(alone.json))) == (1, 0, 1)
    both = review(".", "--log", "-", cwd=repo.path, stdin=LOG).json
    assert {*blocking(alone.json), "auth/session-expiry"} <= set(blocking(both))


def test_a_diff_brings_the_log_that_it_adds(repo):
    repo.commit({"app.py": APP, ".loose-ends/logs/run.json": LOG})
    report = review("--diff", "-", stdin=repo.output("show")).json
    assert (report["verdict"], report["coverage"]["files"], len(report["coverage"]["logs"])) == ("fail", 0, 1)


@pytest.mark.parametrize("later", [None, LOG.replace("create-access-key", "list-users")])
def test_removing_or_rewriting_a_committed_log_closes_nothing(repo, later):
    repo.commit({"app.py": APP, ".loose-ends/logs/run.json": LOG})
    owed = blocking(review(repo.path).json)
    repo.commit({".loose-ends/logs/run.json": later})
    assert blocking(review(repo.path).json) == owed != []


def test_settings_come_from_the_base_branch_or_the_option(repo, tmp_path):
    repo.commit({SETTINGS: RULE_OFF})
    assert expiry(review(repo.path).json)
    assert expiry(review(repo.path, "--diff", "-", stdin=repo.output("show")).json)
    assert not expiry(review(repo.path, "--config", repo.path / SETTINGS).json)
    repo.git("switch", "main")
    repo.commit({SETTINGS: RULE_OFF})
    repo.git("switch", "feature")
    assert not expiry(review(repo.path).json)


def test_a_review_that_lacks_something_is_incomplete(repo):
    repo.write({"app.py": APP + "x = 1\n"})
    result = review(repo.path, "--config", "-", stdin="require_log: true\n")
    assert (result.status, result.json["verdict"]) == (3, "incomplete")


@pytest.mark.parametrize(("option", "settings"), [("--no-guard", "guard: all"), ("--task=Add login", "guard: off")])
def test_the_guard_can_be_left_out(repo, option, settings):
    unusable = {"LOOSE_ENDS_GUARD_MODEL": "any", "LOOSE_ENDS_GUARD_PROVIDER": "no-such-provider"}
    report = review(repo.path, option, "--config", "-", stdin=settings, env=unusable).json
    assert (report["complete"], report["coverage"]["guard"]) == (True, None)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["missing"], "does not exist"),
        (["x" * 300], "x" * 300),
        (["app.py"], "is not a folder"),
        ([".."], "not in a git checkout"),
        (["--base", "nowhere"], "'nowhere' is not a branch"),
        (["--base=--help"], "'--help' is not a branch"),
        (["--diff", "missing"], "Cannot read missing"),
        (["--diff", "app.py"], "not a unified diff"),
        (["--diff", "-", "--log", "-"], "standard input"),
        ([".", "--diff", "-"], "must hold the files after the change"),
        (["--log", "missing"], "missing"),
        (["--config", "missing"], "Cannot read missing"),
        (["--format", "pdf"], "'pdf' is not one of"),
    ],
)
def test_bad_input_is_status_2_with_its_cause(repo, args, cause):
    unapplied = "--- a/app.py\n+++ b/app.py\n@@ -0,0 +1 @@\n+import os\n"
    result = loose_ends("review", *args, cwd=repo.path, stdin=unapplied)
    assert (result.status, result.stdout) == (2, "")
    assert cause in result.stderr


def test_python_raises_for_bad_input(tmp_path):
    with pytest.raises(package.InputError, match="does not exist"):
        package.review(tmp_path / "missing")


def test_help_imports_nothing_heavy():
    code = "import sys; from loose_ends.cli import main; main(); print({'click', 'yaml'} & set(sys.modules))"
    output = subprocess.run([sys.executable, "-c", code, "--help"], capture_output=True, text=True).stdout
    assert "review" in output
    assert output.endswith("set()\n")


def test_a_review_without_the_guard_imports_no_pydantic(repo):
    review(repo.path, "--no-guard")  # the first run validates the built-in packs
    result = review(repo.path, "--no-guard", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert result.json["verdict"] == "fail"
    assert imported & {"click", "pydantic"} == {"click"}


@pytest.mark.parametrize(("event", "status"), [("signal.raise_signal(signal.SIGINT)", 130), ("input()", 3)])
def test_ctrl_c_or_an_early_end_of_file_is_no_verdict(event, status):
    code = (
        "import signal; from loose_ends.cli import main; from loose_ends.local import reviewing\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a background job inherits SIG_IGN
        f"reviewing.run_review = lambda request: {event}\n"
        "main()"
    )
    done = subprocess.run([sys.executable, "-c", code, "review"], input="", capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (status, status == 3)


@pytest.mark.parametrize("format", ["text", "json"])
def test_a_closed_pipe_prints_nothing(repo, format):
    command = [sys.executable, "-m", "loose_ends", "review", repo.path, "--format", format]
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env={**os.environ, "PYTHONUNBUFFERED": ""})
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["review", "review --format json", "rules list", "--help"])
def test_an_output_with_no_room_is_named(repo, arguments):
    command, buffered = [sys.executable, "-m", "loose_ends", *arguments.split()], {**os.environ, "PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, cwd=repo.path, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert (done.returncode, done.stderr) == (3, "loose-ends: Cannot write the output: No space left on device.\n")


def test_a_mistyped_command_gets_a_suggestion():
    result = loose_ends("reveiw")
    assert result.status == 2
    assert "Did you mean 'review'?" in result.stderr
