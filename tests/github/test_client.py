import pytest

from loose_ends.github.api.app import App, recent_attempts
from loose_ends.github.api.client import Reply, token_client
from loose_ends.github.api.errors import GitHubError, RateLimited, Refused, Unavailable
from loose_ends.github.api.replies import PullReply, Repo, User, get_repo, pull_of
from tests.support.github import FakeGitHub
from tests.support.github.scene import Scene


class Numbered(Reply):
    number: int


def test_every_request_names_the_version_of_the_api(scene, github, opened):
    github.route("GET", "/echo", lambda request: {"login": request.headers["X-GitHub-Api-Version"]})
    assert scene.client.get("/echo", User).login == "2022-11-28"


def test_a_pull_request_whose_merged_is_null_is_not_merged(opened):
    assert pull_of(Repo(**opened.repo.payload()), PullReply(**opened.payload() | {"merged": None})).merged is False


def test_an_installation_token_is_minted_once(scene, repo):
    assert get_repo(scene.client, "acme/shop") == get_repo(scene.client, "acme/shop") == Repo(**repo.payload())
    assert sum("access_tokens" in line for line in scene.github.requests) == 1


def test_a_token_that_is_about_to_expire_is_replaced(scene, repo):
    stale = {"token": scene.github.token, "expires_at": "2020-01-01T00:00:00Z"}
    scene.github.route("POST", ".*/access_tokens", lambda request: (201, stale))
    get_repo(scene.client, "acme/shop")
    get_repo(scene.client, "acme/shop")
    assert sum("access_tokens" in line for line in scene.github.requests) == 2


def test_one_installation_cannot_read_another(github, repo):
    github.create_repo("other/site", {"a": ""}, installation_id=5)
    stranger = App(github.url, github.app_id, github.private_key).installation(5)
    assert stranger.find("/repos/acme/shop", Repo) is None


def test_enterprise_server_is_reached_by_its_api_url(tmp_path):
    with FakeGitHub(tmp_path, api_path="/api/v3") as github:
        pull = github.create_repo("acme/shop", {"a.py": ""}).open_pull({"b.py": "x = 1\n"})
        with Scene(github, tmp_path).read(pull) as reading:
            assert [file.path for file in reading.change.files] == ["b.py"]


@pytest.mark.parametrize(
    ("fault", "kind", "wait"),
    [
        ({"status": 502}, Unavailable, None),
        ({"drop": True}, Unavailable, None),
        ({"rate_limit": 7}, RateLimited, 7),
        ({"status": 429}, RateLimited, 60),
        ({"status": 404}, Refused, None),
    ],
)
def test_a_failure_says_whether_to_try_again_and_is_not_retried(github, repo, fault, kind, wait):
    github.fail("/repos", **fault)
    with pytest.raises(GitHubError, match="GET /repos/acme/shop") as raised:
        get_repo(token_client(github.url, github.token), "acme/shop")
    assert (type(raised.value), getattr(raised.value, "retry_after", None)) == (kind, wait)
    assert len(github.requests) == 1


def test_a_rate_limit_without_headers_is_not_mistaken_for_a_missing_permission(scene, repo):
    scene.github.route("GET", "/repos/acme/shop", lambda request: (403, {"message": "A secondary rate limit."}))
    with pytest.raises(RateLimited):
        scene.client.find("/repos/acme/shop", Repo)


def test_an_answer_of_another_shape_names_the_field(scene, repo):
    with pytest.raises(GitHubError, match="no usable number"):
        scene.client.get("/repos/acme/shop", Numbered)


@pytest.mark.parametrize("size", [0, 100, 250])
def test_every_page_is_read(scene, repo, size):
    scene.github.route("GET", "/items", lambda request: request.page({"number": n} for n in range(size)))
    assert [item.number for item in scene.client.pages("/items", Numbered)] == list(range(size))


def test_deliveries_are_paged_by_cursor(github):
    attempts = [
        {"id": n, "guid": f"g{n}", "status_code": 0, "delivered_at": "2026-01-01T00:00:00Z"} for n in range(230)
    ]
    github.deliveries += [(attempt, None, None) for attempt in attempts]
    client = App(github.url, github.app_id, github.private_key).client
    assert [attempt.id for attempt in recent_attempts(client)] == list(reversed(range(230)))
