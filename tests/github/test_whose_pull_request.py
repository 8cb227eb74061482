import pytest

from examples import story
from loose_ends.core.settle import settle
from loose_ends.guard import guard_from_environment
from tests.support.model import ScriptedModel

SETTINGS = ".github/loose-ends.yml"
AGENT = {"branch": "claude/remember-me"}


@pytest.fixture
def model(monkeypatch):
    with ScriptedModel() as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        yield model


@pytest.fixture
def review(scene, model):
    def review(settings="", files=story.ADD_REMEMBER_ME, agent=None, **details):
        pull = scene.github.create_repo("acme/shop", {**story.SHOP, SETTINGS: settings}).open_pull(files, **details)
        with scene.read(pull, agent=agent) as reading:
            return settle(reading.review(guard=guard_from_environment()), reading.config)

    return review


@pytest.mark.parametrize(
    ("given", "sign"),
    [
        ({"author": "devin-ai-integration[bot]"}, "devin-ai-integration"),
        (AGENT, "claude/"),
        ({"body": "Generated with [Claude Code](https://example.com)"}, "Claude Code"),
        ({"message": "Add it\n\nCo-authored-by: Codex <noreply@openai.com>"}, "openai.com"),
        ({"settings": "agents: {branches: [robot/]}", "branch": "robot/1"}, "robot/"),
        ({"files": story.ADD_REMEMBER_ME | story.ADD_LOG}, "log"),
        ({"agent": "a trailer that has since been removed"}, "removed"),
    ],
)
def test_an_agents_work_goes_to_the_guard_and_the_sign_is_named(review, model, given, sign):
    assert sign in review(**given).coverage.agent
    assert model.requests


@pytest.mark.parametrize(
    ("settings", "details", "why"),
    [("guard: agents", {}, "nothing points to an agent"), ("guard: off", AGENT, "switch the guard")],
)
def test_a_skipped_guard_is_explained_and_the_rules_still_run(review, model, settings, details, why):
    report = review(settings, **details)
    (gap,) = (gap for gap in report.coverage.gaps if gap.kind == "no-guard")
    assert (why in gap.message, report.conclusion, model.requests) == (True, "failure", [])


def test_the_guard_reads_everyones_work_by_default(review, model):
    assert review().coverage.guard.calls == len(model.requests) > 0


@pytest.mark.parametrize(
    ("given", "conclusion"),
    [({}, "skipped"), (AGENT, "failure"), ({"files": {".loose-ends/logs/run.jsonl": b"\x89PNG\0"}}, "action_required")],
)
def test_reviewing_only_agents(review, given, conclusion):
    assert review("review: agents\nrequire_log: false\n", **given).conclusion == conclusion


def test_what_the_owner_requires_runs_on_a_persons_work_too(review, github):
    github.create_repo("acme/.github", {SETTINGS: "required: [auth/session-expiry]\n"})
    report = review("review: agents\nrequire_log: true\n")
    assert ([f.rule for f in report.findings], report.coverage.complete) == (["auth/session-expiry"], True)


def test_a_persons_unread_program_does_not_block_where_only_agents_are_reviewed(review, github):
    github.create_repo("acme/.github", {SETTINGS: "required: [auth/session-expiry]\n"})
    assert review("review: agents\n", files={"lib/shop.ex": "defmodule Shop do\nend\n"}).conclusion == "skipped"


@pytest.mark.parametrize(
    ("owners", "own", "conclusion"),
    [
        (None, "mode: shadow\nfail-on: low\n", "neutral"),
        (None, "rules: {auth/*: [\nmode: 'shadow' # a trial\n", "neutral"),
        (None, '{"mode": "shadow", "packs": ["defualt"]}', "neutral"),
        ("mode: shadow\nfail-on: low\n", "", "neutral"),
        ("mode: shadow\n", "mode: enforce\nfail-on: low\n", "failure"),
        ("locked: [mode]\n", "mode: shadow\nfail-on: low\n", "failure"),
        ("required: [auth/session-expiry]\n", "mode: shadow\nfail-on: low\n", "failure"),
        ("required: [auth/session-expiry]\nfail-on: low\n", "mode: shadow\n", "action_required"),
    ],
)
def test_under_shadow_a_slip_in_the_settings_is_shown_and_only_the_owner_can_block(
    review, github, owners, own, conclusion
):
    if owners:
        github.create_repo("acme/.github", {SETTINGS: owners})
    report = review(own)
    assert (report.conclusion, report.coverage.has("settings-invalid")) == (conclusion, True)


def test_a_slip_in_the_settings_does_not_switch_the_guard_on(review, model):
    assert review("guard: off\nfail-on: low\n").coverage.has("settings-invalid")
    assert model.requests == []


def test_a_token_that_only_the_scanner_knows_is_not_posted(review):
    token = "dop_v1_" + "3f9a1c7e5b2d8046" * 4
    code = story.ADD_REMEMBER_ME["auth.py"].replace("\n", f"  # {token}\n").replace(f"\n  # {token}", "\n")
    shown = repr(review(files={"auth.py": code}).findings)
    assert "REDACTED_" in shown and token[:24] not in shown
