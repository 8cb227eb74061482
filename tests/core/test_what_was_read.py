"""Only the guard's reading earns an all-clear, and a program that nothing read is incomplete."""

import json
from dataclasses import replace

import pytest

from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import Evidence
from loose_ends.core.ledger import Ledger
from loose_ends.core.settle import settle
from loose_ends.guard import guard_from_environment
from loose_ends.inputs.memory_change import change_between
from loose_ends.inputs.redaction import Redactor
from loose_ends.reports import render
from loose_ends.reports.markdown import summary
from loose_ends.reports.markup import Site
from loose_ends.reports.wording import headline
from tests.support.findings import finding, report
from tests.support.model import ScriptedModel

RULES_ALONE = "No rule matched. No model read this."
ELIXIR = {"lib/shop.ex": "defmodule Shop do\nend\n"}


@pytest.fixture
def guard(monkeypatch):
    with ScriptedModel() as model:
        for name, value in model.environment.items():
            monkeypatch.setenv(name, value)
        yield guard_from_environment()


def reviewed(files, before=None, guard=None, **settings):
    config = default_config()
    config = replace(config, settings=replace(config.settings, **settings))
    return settle(engine.review(change_between(before or {}, files), config, guard=guard), config)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        *((name, "x = 1\n") for name in ("a.ex", "a.rs", "a.kt", "a.sh", "a.erb", "a.vue", "a.gleam", "Makefile")),
        ("study.ipynb", '{"cells": []}\n'),
        ("bin/deploy", "#!/bin/sh\nls\n"),
        ("notes.txt", "#!/bin/sh\nls\n"),
        ("page.html", "<p>{{ name | safe }}</p>\n"),
        ("page.html", "<script>go()</script>\n"),
    ],
)
def test_a_program_that_nothing_read_is_incomplete_and_both_ways_on_are_named(path, text):
    result = reviewed({path: text})
    (gap,) = (gap for gap in result.coverage.gaps if gap.incomplete)
    assert (result.verdict, result.conclusion, gap.path) == ("incomplete", "action_required", path)
    assert "guard" in gap.message and "on_incomplete: warn" in gap.message
    assert reviewed({path: text}, on_incomplete="warn").conclusion == "neutral"


@pytest.mark.parametrize("path", ["README.md", "logo.svg", "site.scss", "prices.csv", "page.html", "mix.lock"])
def test_what_is_no_program_is_listed_and_leaves_nothing_to_review(path):
    result = reviewed({path: "hello\n"})
    assert (result.conclusion, headline(result)) == ("success", "Nothing to review")
    assert path in {gap.path for gap in result.coverage.gaps}


@pytest.mark.parametrize(
    "path",
    ["a.py", "a.ts", "a.go", "a.tf", "package.json", ".gitignore", ".env.local", "Dockerfile", "test/a_test.exs"],
)
def test_rules_alone_are_neutral_in_every_report(path):
    result = reviewed({path: "\n"})
    assert (result.verdict, result.conclusion, headline(result)) == ("pass", "neutral", RULES_ALONE)
    for format in ("text", "markdown", "sarif", "html"):
        assert RULES_ALONE in render(result, format) and "No loose ends" not in render(result, format)
    assert json.loads(render(result, "json"))["read_by"] == "rules"


@pytest.mark.parametrize(("path", "text"), [("ride.gpx", '<?xml version="1.0"?>\n'), ("a.code-snippets", '{"a": 1}\n')])
def test_data_under_an_unknown_suffix_is_told_by_its_text(path, text):
    assert reviewed({path: text}).coverage.complete


@pytest.mark.parametrize(("path", "complete"), [("prices.csv", True), ("prices.py", False)])
def test_only_data_may_be_left_out_for_its_size(path, complete):
    change = Change(gaps=(Gap("too-large", "Over the limit.", path),))
    assert engine.review(change, default_config()).coverage.complete == complete


def test_a_file_that_the_rules_cannot_parse_is_read_if_the_guard_read_it(guard):
    change = change_between({"a.py": "x = 1\n" * 200_000}, {"a.py": "y = 2\n" + "x = 1\n" * 200_000})
    verdicts = [settle(engine.review(change, default_config(), guard=it), default_config()) for it in (None, guard)]
    assert [it.conclusion for it in verdicts] == ["action_required", "success"]


def test_a_deleted_or_ignored_program_needs_no_reading_and_one_whose_rules_are_off_does():
    assert reviewed({}, before=ELIXIR).coverage.complete
    assert reviewed(ELIXIR, ignore=("lib/",)).coverage.complete
    assert not reviewed({"a.py": "x = 1\n"}, rules={"*": "off"}).coverage.complete


def test_the_guards_reading_counts_also_when_it_is_remembered(guard):
    config, change = default_config(), change_between({}, ELIXIR)
    first = engine.review(change, config, guard=guard)
    again = engine.review(change, config, guard=guard, previous=first)
    assert again.coverage.guard.calls == 0
    assert [headline(settle(ledger, config)) for ledger in (first, again)] == ["No loose ends"] * 2
    assert settle(engine.review(change, config, previous=again), config).verdict == "incomplete"


def test_a_guard_that_was_not_asked_claims_nothing(guard):
    result = reviewed({"README.md": "Hello\n"}, guard=guard)
    assert (result.conclusion, result.read_by, headline(result)) == ("success", None, "Nothing to review")
    assert "not asked" in render(result, "text")


@pytest.mark.parametrize("severity", ["high", "low"])
def test_the_guards_doubt_stands_beside_an_open_finding(severity):
    result = report(finding(severity=severity, doubt="the gateway ends it"))
    for format in ("text", "markdown", "sarif", "html"):
        assert "The guard doubts this: the gateway ends it" in render(result, format)
    assert json.loads(render(result, "json"))["findings"][0]["doubt"] == "the gateway ends it"


def test_a_doubt_is_redacted_and_keeps_a_logs_privacy():
    key = "ghp_" + "a1B2c3D4e5F6" * 3
    doubted = finding(doubt=f"the run revoked {key}", created_by=Evidence("gh auth token", log="run", step=1))
    assert key not in repr(Redactor().shown(Ledger((doubted,))))
    assert ["revoked" in summary(report(doubted), Site(show_logs=shown)) for shown in (True, False)] == [True, False]
