import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.coverage import Gap, GuardUse
from loose_ends.core.finding import Evidence
from loose_ends.core.settings import Settings
from loose_ends.core.settle import settle
from loose_ends.inputs.memory_change import change_between
from loose_ends.reports import markdown, render
from loose_ends.reports.markup import Site
from tests.support.findings import HEAD, finding, report

SITE = Site("https://github.example/acme/shop")
FROM_LOG = Evidence("aws iam create-access-key --user-name deploy", log="run.jsonl", step=3)


@pytest.mark.parametrize(
    ("settled", "title"),
    [
        (report(finding(), finding(anchor="b", severity="medium")), "2 loose ends"),
        (report(finding(severity="medium")), "1 loose end, not blocking"),
        (report(finding(), gaps=[Gap("guard-failed", "No answer.")]), "1 loose end; review incomplete"),
        (report(gaps=[Gap("guard-failed", "No answer.")]), "Review incomplete"),
        (report(finding(state="fulfilled"), finding(anchor="b", severity="low")), "No loose ends"),
    ],
)
def test_the_title_is_the_answer(settled, title):
    assert markdown.title(settled) == title
    assert render(settled, "text").splitlines()[0].endswith(title)


@pytest.mark.parametrize(
    ("paths", "rules", "title"),
    [
        ([], {}, "Nothing to review"),
        (["README.md", "package-lock.json"], {}, "Nothing to review"),
        (["app/user.ex", "test/user_test.exs", "README.md"], {}, "Review incomplete"),
        (["app/user.py"], {"*": "off"}, "Review incomplete"),
        (["app/user.py", "app/user.ex"], {}, "Review incomplete"),
        (["app/user.py"], {}, "No rule matched. No model read this."),
    ],
)
def test_an_all_clear_needs_something_that_was_judged(paths, rules, title):
    config = replace(default_config(), settings=Settings(rules=rules))
    ledger = engine.review(change_between({}, dict.fromkeys(paths, "x = 1\n")), config)
    assert markdown.title(settle(ledger, config)) == title
    assert not render(settle(ledger, config), "text").startswith("✓")


def test_a_finding_that_the_guard_could_not_place_is_mentioned():
    clear = report()
    coverage = replace(clear.coverage, guard=GuardUse("any", "openai", calls=1, dropped=2))
    assert "2 findings dropped" in render(replace(clear, coverage=coverage), "text")


def test_text_says_what_is_open_where_and_what_to_do():
    shown = render(report(finding()), "text")
    for expected in ("remember-me token", "auth.py:41", "tokens[token] = user.id", "Refuse the token", "CWE-613"):
        assert expected in shown


def test_text_passes_no_escape_sequence_to_the_terminal():
    shown = render(report(finding(subject="a\x1b]0;title\x07b\u202ec")), "text")
    assert "a ]0;title b c" in shown


def test_json_has_the_documented_shape():
    shown = json.loads(render(report(finding()), "json"))
    assert {key: shown[key] for key in ("version", "verdict", "complete")} == {
        "version": 1,
        "verdict": "fail",
        "complete": True,
    }
    assert shown["findings"][0]["created_by"] == {
        "path": "auth.py",
        "line": 41,
        "side": "new",
        "log": None,
        "step": None,
        "quote": "tokens[token] = user.id",
    }
    assert shown["findings"][0]["blocking"] is True


def test_summary_links_to_the_line_at_the_reviewed_commit():
    origin = Evidence("x", path="my app/a#b.py", line=7, side="new")
    shown = markdown.summary(report(finding(created_by=origin)), SITE)
    assert f"({SITE.repository_url}/blob/{HEAD}/my%20app/a%23b.py#L7)" in shown


def test_a_log_is_quoted_only_where_allowed():
    settled = report(finding(created_by=FROM_LOG), finding(anchor="b", state="fulfilled", fulfilled_by=FROM_LOG))
    assert markdown.summary(settled, Site(show_logs=True)).count(FROM_LOG.quote) == 2
    assert FROM_LOG.quote not in markdown.summary(settled, Site(show_logs=False))


def test_a_finding_does_not_repeat_a_log_that_may_not_be_quoted():
    wordy = finding(created_by=FROM_LOG, subject=f"key of deploy: {FROM_LOG.quote}", action=f"Undo `{FROM_LOG.quote}`.")
    settled, public = report(wordy), Site(show_logs=False)
    assert r"**key of deploy: \[…\]**" in markdown.summary(settled, public)
    shown = [markdown.summary(settled, public), markdown.inline_comment(wordy, settled, public)]
    assert "create-access-key" not in "".join([*shown, markdown.annotation_message(wordy, public)])


def test_a_summary_that_cannot_hold_everything_fits_and_says_so():
    many = [finding(anchor=str(number), risk="é" * 400) for number in range(500)]
    shown = markdown.summary(report(*many), SITE)
    assert len(shown.encode()) < 65_535
    assert "more that did not fit" in shown


PIECES = ["@maintainer", "![x](http://a.example/x.png)", "<img src=x>", "</details>", "`", "```", "\n", "\\", "**", " "]


@given(st.lists(st.sampled_from([*PIECES, "# h", "[a](b)", "]", "a"]), max_size=8).map("".join))
def test_text_from_the_change_stays_text(hostile):
    evidence = Evidence(hostile, path=f"a{hostile}", line=1)
    words = {"subject": f"a{hostile}", "action": hostile, "risk": hostile, "argument": hostile, "created_by": evidence}
    settled = report(
        finding(**words),
        finding(**words, anchor="b", state="fulfilled", fulfilled_by=evidence),
        gaps=[Gap("unreadable", hostile, evidence.path)],
    )
    blocks = MarkdownIt().parse(markdown.summary(settled, SITE))
    tokens = [*blocks, *(child for block in blocks for child in block.children or [])]
    assert not [token for token in tokens if token.type == "image"]
    assert not [token for token in tokens if token.type == "text" and "@" in token.content]
    assert all(token.attrs["href"].startswith(SITE.repository_url) for token in tokens if token.type == "link_open")
    markup = "".join(token.content for token in tokens if token.type.startswith("html"))
    assert "<img" not in markup
    assert markup.count("<details>") == markup.count("</details>") == 2
