"""Only text is judged here: nothing is connected to."""

import pytest

from loose_ends.core.errors import InputError
from loose_ends.service.settings import ServiceSettings
from loose_ends.service.setup.addresses import organisation_name, require_reachable, server_address
from loose_ends.service.setup.answers import answered
from loose_ends.service.setup.saved import Draft

GITHUBS = ("https://api.github.com", "https://git.acme.internal/api/v3", "http://127.0.0.1:9000")


def accepts(github, typed):
    try:
        require_reachable(server_address(typed), github)
    except InputError as error:
        assert "GitHub cannot reach" in str(error)
        return False
    return True


@pytest.mark.parametrize(
    ("hosts", "accepted"),
    [
        (
            "localhost:8000 LOCALHOST. a.localhost 127.1 0.0.0.0 [::1] [::ffff:127.0.0.1]",
            [False, False, True],
        ),
        ("10.0.0.5 172.20.1.1 192.168.1.9 100.64.0.1 [fd00::1] web:8000 mac.local a.b.internal", [False, True, True]),
        ("loose-ends.example.com local.example.com 10.example.com:8443/tools", [True, True, True]),
    ],
)
def test_an_address_must_be_within_reach_of_its_github(hosts, accepted):
    for host in hosts.split():
        assert [accepts(github, f"http://{host}") for github in GITHUBS] == accepted, host


@pytest.mark.parametrize("ending", ["", "/", "/webhooks/github", "/setup?token=secret"])
def test_the_address_of_one_of_our_pages_stands_for_the_server(ending):
    assert server_address(f"Example.com/tools{ending}") == "https://example.com/tools"


@pytest.mark.parametrize("typed", ["", "two words", "ftp://example.com", "https://me:secret@example.com", "http://["])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(InputError):
        server_address(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "acme-co",
        "@acme-co",
        "github.com/acme-co",
        "https://github.com/acme-co/",
        "https://github.com/acme-co?tab=repositories",
        "https://github.com/acme-co/shop/pull/3",
        "https://github.com/orgs/acme-co/people",
        "https://git.example.com:8443/organizations/acme-co/settings/apps",
    ],
)
def test_an_organisation_is_read_from_what_people_paste(typed):
    assert organisation_name(typed) == "acme-co"


@pytest.mark.parametrize("typed", ["Acme Inc", "acme/../..", "https://github.com/", "github.com/enterprises/acme", "@"])
def test_what_names_no_organisation_is_refused(typed):
    with pytest.raises(InputError):
        organisation_name(typed)


def test_the_form_keeps_a_refused_address_and_says_why():
    settings = ServiceSettings(github_api_url="https://api.github.invalid")

    draft = answered({"address": "http://192.168.1.9:8000", "organisation": "@acme"}, Draft(), settings)

    assert (draft.answers["address"], draft.answers["organisation"]) == ("http://192.168.1.9:8000", "acme")
    assert draft.faults["address"].startswith("GitHub cannot reach 192.168.1.9, which is known only inside")
