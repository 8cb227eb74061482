import pytest

from examples import story
from tests.support.cli import loose_ends


@pytest.fixture
def url(github):
    return (
        github.create_repo("acme/shop", story.SHOP)
        .open_pull(story.ADD_REMEMBER_ME | story.ADD_LOG)
        .payload()["html_url"]
    )


def test_a_pull_request_is_reviewed_by_its_url_and_nothing_is_posted(github, url):
    environment = {"LOOSE_ENDS_GITHUB_API_URL": github.url, "GH_TOKEN": github.token}
    result = loose_ends("review", f"{url}/files#diff-1", "--format", "json", env=environment)
    assert (result.status, [log["source"] for log in result.json["coverage"]["logs"]]) == (1, ["committed"])
    assert "auth/session-expiry" in [finding["rule"] for finding in result.json["findings"]]
    assert all(line.startswith("GET") for line in github.requests)


def test_a_private_repository_without_a_token_says_what_to_set(github, url):
    result = loose_ends("review", url, env={"LOOSE_ENDS_GITHUB_API_URL": github.url})
    assert (result.status, "GH_TOKEN" in result.stderr) == (2, True)


def test_a_url_cannot_choose_where_the_token_goes(github, url):
    result = loose_ends("review", url, env={"GH_TOKEN": github.token})
    assert (result.status, "LOOSE_ENDS_GITHUB_API_URL" in result.stderr, github.requests) == (2, True, [])


def test_another_kind_of_url_is_named_as_such(url):
    result = loose_ends("review", url.replace("/pull/", "/issues/"))
    assert (result.status, "is not a pull request" in result.stderr) == (2, True)
