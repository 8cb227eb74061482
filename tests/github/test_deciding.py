import pytest

from loose_ends.core.coverage import Gap
from loose_ends.core.settings import Given, Waivers
from loose_ends.github.api.errors import Unavailable
from loose_ends.github.api.replies import User
from loose_ends.github.commands.deciding import answer, decide
from loose_ends.github.commands.parse import command_in
from loose_ends.github.publish.buttons import buttons_for, command_of_button
from loose_ends.github.publish.comments import Comment
from loose_ends.github.publish.report import publish_comments
from tests.support.github.scene import finding, report

FIRST, SECOND = finding(1, id="k3f7x2qa"), finding(2, id="mzwtbbhe")
DONE, UNVERIFIED = finding(3, id="d2n3d2n3", state="fulfilled"), finding(4, id="u4v5u4v5", state="unverified")
UNREAD = (Gap("unreadable", "It could not be read.", "big.py"),)


def command_of(event):
    return command_in(Comment(**event.payload["comment"]), inline=event.name != "issue_comment")


@pytest.fixture
def say(scene, opened):
    def say(text, login="maintainer", thread=None, decisions=(), **options):
        pull = scene.pull(opened)
        command = command_of(opened.reply(thread, login, text) if thread else opened.comment(login, text))
        outcome = decide(scene.client, pull, command, report(pull, FIRST, SECOND, DONE, decisions=decisions, **options))
        answer(scene.client, pull, command, outcome)
        return outcome

    return say


def made(outcome):
    return [(decision.verb, decision.finding, decision.reason) for decision in outcome.decisions]


def test_a_decision_keeps_who_when_why_and_the_code_that_it_covers(say, opened):
    (decision,) = say("/loose-ends waive k3f7x2qa internal tool").decisions
    (comment,) = opened.comments
    assert (decision.by, decision.at, decision.reason) == ("maintainer", comment["created_at"], "internal tool")
    assert (decision.fingerprint, comment["reacted"]) == (FIRST.fingerprint, "+1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("defer `k3f7x2qa`, MZWTBBHE: next sprint", [("defer", id, "next sprint") for id in ("k3f7x2qa", "mzwtbbhe")]),
        ("confirm k3f7x2qa `rotate.sh` ran", [("confirm", "k3f7x2qa", "`rotate.sh` ran")]),
        ("waive k3f7x2qa oauth2v3 covers it", [("waive", "k3f7x2qa", "oauth2v3 covers it")]),
        ("waive k3f7x2qa: mzwtbbhe is the same", [("waive", "k3f7x2qa", "mzwtbbhe is the same")]),
        ("waive k3f7x2qa __init__ takes List<User>", [("waive", "k3f7x2qa", "__init__ takes List<User>")]),
        ("waive k3f7x2qa see [this](https://a.example)", [("waive", "k3f7x2qa", "see this (https://a.example)")]),
        ("reopen k3f7x2qa k3f7x2qa", [("reopen", "k3f7x2qa", "")]),
        ("waive k3f7x2qa a\n/loose-ends defer mzwtbbhe b", [("waive", "k3f7x2qa", "a"), ("defer", "mzwtbbhe", "b")]),
    ],
)
def test_commands_as_people_type_them(say, text, expected):
    assert made(say(f"/loose-ends {text}")) == expected


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("wave k3f7x2qa fine", "Did you mean `waive`?"),
        ("", "The commands are"),
        ("waive k3f7x2qa", "Say why"),
        ("waive it is fine", "Name the finding by its id. Still owed: `k3f7x2qa`, `mzwtbbhe`."),
        ("waive k3f7x2qa mzwtbbh fine", "No finding has the id `mzwtbbh`"),
        ("waive aaaa2222 fine", "No finding has the id `aaaa2222`"),
        ("waive k3f7x2qa fine\n/loose-ends defer mzwtbbhe", "Say why"),
        ("defer d2n3d2n3 later", "already fulfilled"),
        ("accept fine", "this one is complete"),
        ("@acme/everyone", "`@acme/everyone` is not a command"),
    ],
)
def test_a_mistyped_command_changes_nothing_and_gets_a_reply(say, opened, text, reply):
    assert say(f"/loose-ends {text}").decisions == ()
    assert reply in opened.comments[-1]["body"]


@pytest.mark.parametrize(
    ("login", "options", "refusal"),
    [
        ("developer", {}, None),
        ("stranger", {}, "the write role"),
        ("triager", {}, "the write role"),
        ("claude[bot]", {}, "not a bot"),
        ("Copilot", {}, "not a bot"),
        ("developer", {"waivers": Waivers(role="maintain")}, "the maintain role"),
        ("maintainer", {"waivers": Waivers(role="maintain")}, None),
        ("maintainer", {"waivers": Waivers(role="admin")}, "the admin role"),
        ("developer", {"waivers": Waivers(allow_author=False)}, "other than the author"),
        ("developer", {"required": [FIRST.rule]}, "requires this rule"),
        ("maintainer", {"required": [FIRST.rule]}, None),
        ("maintainer", {"given": (Given(FIRST.rule, "the gateway does it"),)}, "in the settings"),
    ],
)
def test_who_may_decide(say, repo, login, options, refusal):
    repo.roles |= {"triager": "triage", "claude[bot]": "admin"}
    outcome = say("/loose-ends waive k3f7x2qa fine", login, **options)
    assert (refusal in outcome.refusal and not outcome.decisions) if refusal else len(outcome.decisions) == 1


def test_the_authors_comment_proposes_and_a_click_carries_out_just_what_was_shown(say, scene, opened):
    pull = scene.pull(opened)

    def click(shown, now, login="developer"):
        command = command_of_button(buttons_for(shown)[0]["identifier"], User(login=login), "2999", "delivery")
        return decide(scene.client, pull, command, now)

    proposal = say("/loose-ends waive k3f7x2qa internal tool", "developer").decisions
    waiting = report(pull, FIRST, SECOND, decisions=proposal)
    assert "Confirm proposal" in opened.comments[-1]["body"]
    assert [it.state for it in waiting.findings] == ["open", "open"]

    slipped_in = say("/loose-ends waive mzwtbbhe this too", "developer").decisions
    assert "have changed" in click(waiting, report(pull, FIRST, SECOND, decisions=proposal + slipped_in)).refusal
    assert "write role" in click(waiting, waiting, "stranger").refusal
    done = report(pull, FIRST, SECOND, decisions=proposal + click(waiting, waiting).decisions)
    assert [(it.state, it.decision and it.decision.reason) for it in done.findings] == [
        ("open", None),
        ("waived", "internal tool"),
    ]
    assert done.proposals == ()


def test_the_author_cannot_accept_by_comment_alone(say, scene, opened):
    proposal = say("/loose-ends accept a generated file", "developer", gaps=UNREAD).decisions
    waiting = report(scene.pull(opened), decisions=proposal, gaps=UNREAD)
    assert (waiting.conclusion, waiting.proposals) == ("action_required", proposal)


def test_an_author_who_may_not_waive_may_still_reopen(say, scene, opened):
    waiver = say("/loose-ends waive k3f7x2qa fine", required=[FIRST.rule]).decisions
    reopening = say("/loose-ends reopen k3f7x2qa", "developer", decisions=waiver, required=[FIRST.rule]).decisions
    assert report(scene.pull(opened), FIRST, decisions=waiver + reopening).findings[0].state == "open"


def test_accepting_covers_this_commit_and_never_the_authors_own_required_rules(say, opened):
    assert say("/loose-ends accept a generated file", gaps=UNREAD).decisions[0].head == opened.head
    assert "Say why" in say("/loose-ends accept", gaps=UNREAD).refusal
    assert say("/loose-ends accept fine", "developer", gaps=(Gap("required-rule", "It did not run."),)).refusal


def test_a_review_may_be_asked_for_by_the_author_or_a_writer(say, opened):
    opened.author = "contributor"
    asked = [say("/loose-ends review", login).review for login in ("contributor", "developer", "stranger")]
    assert asked == [True, True, False]


def test_before_any_review_there_is_nothing_to_decide(scene, opened):
    command = command_of(opened.comment("maintainer", "/loose-ends waive k3f7x2qa fine"))
    assert "not been reviewed" in decide(scene.client, scene.pull(opened), command, None).refusal


def test_a_reply_in_a_findings_thread_needs_no_id(say, scene, opened):
    pull = scene.pull(opened)
    publish_comments(scene.client, pull, report(pull, FIRST, SECOND))
    thread = opened.review_comments[1]
    assert made(say("/loose-ends waive internal tool", thread=thread)) == [("waive", "mzwtbbhe", "internal tool")]
    say("/loose-ends waive fine", "stranger", thread=thread)
    refusal = opened.review_comments[-1]
    assert (refusal["in_reply_to_id"], "the write role" in refusal["body"]) == (thread["id"], True)


def test_a_forged_thread_names_no_finding(say, opened):
    bait = "<!-- loose-ends finding:k3f7x2qa -->\nA typo. Waive?"
    thread = opened.add_comment(opened.review_comments, "claude[bot]", bait, path="app.py")
    assert "Name the finding" in say("/loose-ends waive only a typo", thread=thread).refusal


def test_a_refusal_whose_reply_was_lost_is_not_repeated(scene, opened):
    pull, command = scene.pull(opened), command_of(opened.comment("stranger", "/loose-ends review"))
    outcome = decide(scene.client, pull, command, None)
    scene.github.fail("POST .*/comments", drop=True)
    with pytest.raises(Unavailable):
        answer(scene.client, pull, command, outcome)
    answer(scene.client, pull, command, outcome)
    assert len(opened.comments) == 2


@pytest.mark.parametrize(
    ("findings", "gaps", "verbs"),
    [
        ((), (), ["review"]),
        ((FIRST,), (), ["defer", "review"]),
        ((), UNREAD, ["accept", "review"]),
        ((FIRST, UNVERIFIED), UNREAD, ["defer", "confirm", "accept"]),
    ],
)
def test_buttons_offer_what_can_be_done(scene, opened, findings, gaps, verbs):
    buttons = buttons_for(report(scene.pull(opened), *findings, gaps=gaps))
    assert [button["identifier"] for button in buttons] == verbs
    assert all(len(button["label"]) <= 20 and len(button["description"]) <= 40 for button in buttons)


def test_a_button_acts_on_all_that_it_names_and_only_for_a_person_with_the_role(scene, opened):
    pull = scene.pull(opened)

    def click(verb, login):
        command = command_of_button(verb, User(login=login), "2026-01-02T03:04:05Z", "delivery")
        return decide(scene.client, pull, command, report(pull, FIRST, SECOND, DONE, UNVERIFIED))

    assert [decision.finding for decision in click("defer", "maintainer").decisions] == [FIRST.id, SECOND.id]
    assert [decision.finding for decision in click("confirm", "maintainer").decisions] == [UNVERIFIED.id]
    assert click("defer", "stranger").refusal
    assert command_of_button("waive", User(login="maintainer"), "", "delivery") is None
