"""One pull request, from its opening to a later one that fixes what it left."""

from examples import story
from tests.support.service import eventually
from tests.support.service_steps import (
    HARMLESS,
    assert_nothing_doubled,
    finding_id,
    ledger,
    opened,
    our_markers,
    pushed,
    until_conclusion,
    until_idle,
)


def test_a_pull_requests_whole_life(service, shop):
    pull = opened(service, shop)
    finding, heads = finding_id(pull), [pull.head]

    assert pushed(service, pull, HARMLESS)["conclusion"] == "failure"
    heads.append(pull.head)

    service.deliver(pull.comment("stranger", f"/loose-ends waive {finding} looks fine to me"))
    eventually(lambda: "Nothing was changed for `stranger`" in pull.comments[-1]["body"])
    assert pull.wait_for_check()["conclusion"] == "failure"

    service.deliver(pull.comment("maintainer", f"/loose-ends waive {finding} only for the staging shop"))
    assert "Waived by maintainer" in until_conclusion(pull, "neutral")["output"]["summary"]

    moved_down = {"auth.py": '"""Signing in."""\n\n' + story.ADD_REMEMBER_ME["auth.py"]}
    assert pushed(service, pull, moved_down, force=True)["conclusion"] == "neutral"
    heads.append(pull.head)

    (thread,) = pull.review_comments
    service.deliver(pull.reply(thread, "maintainer", "/loose-ends defer it goes to production after all"))
    until_conclusion(pull, "neutral")

    queued = pull.enqueue()
    service.deliver(queued)
    heads.append(queued.payload["merge_group"]["head_sha"])
    assert f"Carried over from #{pull.number}" in until_conclusion(pull, "neutral", heads[-1])["output"]["summary"]

    service.deliver(pull.merge())
    until_idle(service)
    (debt,) = ledger(service, shop)
    assert (debt["id"], debt["state"], debt["pull_request_state"]) == (finding, "deferred", "merged")
    assert [(made["verb"], made["by"]) for made in debt["decisions"]] == [
        ("waive", "maintainer"),
        ("defer", "maintainer"),
    ]

    fix = opened(service, shop, story.ADD_AGE_CHECK)
    service.deliver(fix.merge())
    until_idle(service)
    assert ledger(service, shop) == []
    (paid,) = ledger(service, shop, "--all")
    assert (paid["state"], paid["closed_by"], paid["fulfilled_by"]["quote"]) == ("fulfilled", 2, story.AGE_CHECK)

    assert_nothing_doubled(pull, heads)
    assert len(our_markers(pull)) == 3  # the summary, the finding, and the reply to the stranger
