"""Logs reach the service by upload or as artifacts, and once seen they stay."""

import gzip
import time

import httpx
import jwt
import pytest

from examples import story
from tests.support.cli import loose_ends
from tests.support.github.access import signing_key
from tests.support.repos import make_repo
from tests.support.service_steps import HARMLESS, LOG, REVOKING, opened, pushed, rows, until_conclusion, until_idle


def upload(service, repo, token, body=LOG, **query):
    query = {"branch": "work", "run": "shop-1", **query}
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.post(f"{service.url}/logs/{repo.full_name}", params=query, headers=headers, content=body, timeout=60)


@pytest.fixture
def workflow_token(github):
    """Signs a token as GitHub Actions does, and has the loopback GitHub publish the key."""
    key = jwt.algorithms.RSAAlgorithm.to_jwk(signing_key().public_key(), as_dict=True)
    github.route("GET", "/_services/token/.well-known/jwks", lambda _: {"keys": [{**key, "kid": "actions"}]})

    def sign(repo, **replaced):
        claims = {"iss": f"{github.web_url}/_services/token", "aud": "loose-ends", "exp": time.time() + 300}
        claims |= {"repository": repo.full_name, "repository_id": str(repo.id), **replaced}
        return jwt.encode(claims, signing_key(), "RS256", headers={"kid": "actions"})

    return sign


def test_a_token_uploads_to_its_own_repository_until_it_is_revoked(service, shop, new_shop):
    created = service.run("token", "create", shop.full_name, "--label", "laptop")
    token = created.stdout.strip()
    pull = opened(service, shop, HARMLESS, branch="work")

    assert upload(service, shop, token, gzip.compress(LOG.encode())).json() == {"steps": 2, "new": True}

    run = pull.wait_for_check(count=2)
    assert run["conclusion"] == "failure"
    assert "upload" in run["output"]["summary"]
    assert upload(service, shop, token).json() == {"steps": 2, "new": False}
    assert upload(service, new_shop(), token).status_code == 401
    assert token not in str(rows(service, "SELECT * FROM tokens"))
    (listed,) = (line for line in service.run("token", "list").stdout.splitlines() if shop.full_name in line.split())
    assert listed.endswith("laptop")
    assert service.run("token", "revoke", listed.split()[0]).returncode == 0
    assert upload(service, shop, token).status_code == 401


def test_doctor_asks_the_service_whether_a_log_would_arrive(service, shop, tmp_path):
    checkout = make_repo(tmp_path / "checkout", {})
    checkout.git("remote", "add", "origin", f"git@github.com:{shop.full_name}.git")
    home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"), str(tmp_path / "home"))
    valid = service.run("token", "create", shop.full_name).stdout.strip()
    for token, said in [(valid + "x", "answered 401"), (valid, "claude: Its log would arrive")]:
        secrets = {"LOOSE_ENDS_SERVICE_URL": service.url, "LOOSE_ENDS_TOKEN": token}
        loose_ends("hook", "install", "claude", "--user", "--upload", shop.full_name, cwd=tmp_path, env=home | secrets)
        assert said in loose_ends("doctor", "--agents", cwd=checkout.path, env=home).stdout


@pytest.mark.parametrize(
    "claim", [{"aud": "another"}, {"iss": "http://127.0.0.1/"}, {"exp": 1}, {"repository_id": "1"}], ids=str
)
def test_a_workflows_token_is_checked(service, shop, workflow_token, claim):
    assert upload(service, shop, workflow_token(shop, **claim)).status_code == 401


def test_a_workflow_cannot_upload_to_another_repository(service, shop, new_shop, workflow_token):
    assert upload(service, shop, workflow_token(new_shop())).status_code == 401
    assert upload(service, shop, "nonsense").status_code == 401


@pytest.mark.parametrize(("body", "branch"), [(b"", "work"), (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "work"), (LOG, "")])
def test_an_upload_that_cannot_be_used_says_why(service, shop, workflow_token, body, branch):
    response = upload(service, shop, workflow_token(shop), body, branch=branch)

    assert response.status_code == 400
    assert response.json()["detail"].endswith(".")


def test_an_upload_can_come_first_and_can_add_but_not_replace(service, shop, workflow_token):
    token = workflow_token(shop)
    assert upload(service, shop, token).status_code == 202
    pull = opened(service, shop, HARMLESS, branch="work")
    assert pull.wait_for_check()["conclusion"] == "failure"

    upload(service, shop, token, story.session("Say hello.", [("echo hello", "hello")], "Done."))
    assert pull.wait_for_check(count=2)["conclusion"] == "failure"

    upload(service, shop, token, story.session("Tidy up.", REVOKING, "Done.", run_id="shop-2"), run="shop-2")
    assert pull.wait_for_check(count=3)["conclusion"] == "neutral"


def test_an_upload_reaches_neither_a_fork_nor_the_next_branch_of_that_name(service, shop, workflow_token):
    upload(service, shop, workflow_token(shop))
    assert opened(service, shop, HARMLESS, branch="work", fork=True).wait_for_check()["conclusion"] == "neutral"

    service.deliver(opened(service, shop, {"one.py": "ONE = 1\n"}, branch="work").merge())
    until_idle(service)

    assert opened(service, shop, {"two.py": "TWO = 2\n"}, branch="work").wait_for_check()["conclusion"] == "neutral"


def test_a_late_artifact_starts_a_new_review_and_a_build_does_not(service, shop):
    pull = opened(service, shop, HARMLESS)
    service.deliver(shop.add_artifact(pull, "wheels", {"shop.whl": "zip"}))
    until_idle(service)
    assert len(pull.check_runs()) == 1

    service.deliver(shop.add_artifact(pull, "loose-ends-log", {"session.jsonl": LOG}))

    assert story.ACCESS_KEY_ID in until_conclusion(pull, "failure")["output"]["summary"]


@pytest.mark.parametrize("content", [None, LOG.replace("iam create-access-key", "iam list-access-keys")])
def test_removing_or_rewriting_a_committed_log_closes_nothing(service, shop, content):
    pull = opened(service, shop, {**HARMLESS, **story.ADD_LOG})

    run = pushed(service, pull, dict.fromkeys(story.ADD_LOG, content))

    assert (run["conclusion"], run["output"]["title"]) == ("failure", "1 loose end")
    revoking = story.session("Tidy up.", REVOKING, "Done.", run_id="shop-2")
    assert pushed(service, pull, {".loose-ends/logs/tidy.jsonl": revoking})["conclusion"] == "neutral"


def test_logs_are_stored_redacted_and_once(service, shop):
    pushed(service, opened(service, shop, story.ADD_LOG), HARMLESS)

    query = f"SELECT content FROM logs JOIN repositories r ON r.id = repository_id WHERE github_id = {shop.id}"
    ((content,),) = rows(service, query)
    assert story.ACCESS_KEY_ID.encode() in gzip.decompress(content)
    assert story.SECRET_ACCESS_KEY.encode() not in gzip.decompress(content)
