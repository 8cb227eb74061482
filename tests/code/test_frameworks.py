"""Rails, Laravel, Spring and ASP.NET Core: `frameworks/*.txt`, in the form that `test_twins.py` describes.

A case is a pair of twins, or, where its name starts with `lead:`, something that may be protected from afar.
"""

import re

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find
from tests.code import transformations as edits
from tests.code.test_twins import flagged, twins, versions

CONFIG = default_config()
CASES = list(twins("frameworks"))
TWINS = [case for case in CASES if " lead: " not in case.id]
pytestmark = pytest.mark.usefixtures("shared_parser")

COMMENTS = {".rb": "#", ".php": "//", ".java": "//", ".cs": "//"}
DECOYS = {
    ".rb": 'record(:authenticate_user!, is_admin: true, rate_limit: 1, note: "authorize, reset_session")',
    ".php": "record(['auth', 'throttle:5,1', 'isAdmin' => true, 'authorize' => 'signed']);",
    ".java": 'record("@PreAuthorize", "anyRequest().authenticated()", "expiration");',
    ".cs": 'Record("[Authorize]", requireAuthorization: true, isLocalUrl: true);',
}
CHECK = re.compile(
    r"^(?P<check>\+\| +(if \(.*;|.* unless .*|abort_unless.*|authorize .*|Gate::.*)\n)(?P<deed> {4}.*\n)", re.MULTILINE
)
OPENS_BODY = re.compile(r"^\s*(def .*|(?!if|class|public class).*\) (=> )?\{)$", re.MULTILINE)


def states(rule, before, after):
    found = find(change_between(before, after), [it for it in CONFIG.rules if it.id == rule], CONFIG.vocabulary)
    assert not [gap for gap in found.gaps if gap.incomplete], after
    return sorted("lead" if finding.lead else finding.state for finding in found.findings)


def rename(text, _):
    for number, name in enumerate(edits.NEUTRAL.split()):
        if re.search(rf"(?<![\w.>@]){name} = ", text):
            text = re.sub(rf"""(?<![\w.'/:>@-]){name}\b(?![:'(])""", f"v{number}", text)
    return text


def comment(text, kind):
    promise = f"{COMMENTS[kind]} requires auth; expires; rate-limited; checked"
    return re.sub(r"(?m)(?<=[{;)])$|(?<=\bend)$", f"  {promise}\n", text).replace("\n", "\r\n")


def add_decoy_words(text, kind):
    return OPENS_BODY.sub(lambda head: f"{head[0]}\n{DECOYS[kind]}", text)


@pytest.mark.parametrize(("rule", "text"), TWINS)
def test_only_the_open_twin_is_flagged_and_the_closed_one_leaves_no_lead(rule, text):
    assert (flagged(*versions(text, "-")), flagged(*versions(text, "+"))) == ([rule], [])
    assert set(states(rule, *versions(text, "+"))) <= {"fulfilled"}


@pytest.mark.parametrize(("rule", "text"), TWINS)
def test_names_comments_and_decoys_change_no_result(rule, text):
    def edited(files):
        for edit in (add_decoy_words, rename, comment):
            files = {path: edit(body, edits.suffix(path)) for path, body in files.items()}
        return files

    for twin in "-+":
        before, after = versions(text, twin)
        assert states(rule, edited(before), edited(after)) == states(rule, before, after), edited(after)


@pytest.mark.parametrize(("rule", "text"), [case for case in CASES if case not in TWINS])
def test_what_cannot_be_shown_is_neither_fulfilled_nor_a_block(rule, text):
    assert flagged(*versions(text, "+")) == []
    assert states(rule, *versions(text, "+")) == ["lead"]


@pytest.mark.parametrize(("rule", "text"), [case for case in TWINS if CHECK.search(case.values[1])])
def test_a_check_that_is_delayed_or_sidelined_fulfils_nothing(rule, text):
    check = CHECK.search(text)
    before, rest = text[: check.start()], text[check.end() :]
    fulfilled = states(rule, *versions(text, "+")).count("fulfilled")
    branch = "if preview?\n{}return\nend\n" if ".rb" in text else "if (preview()) {{\n{}return null;\n}}\n"
    for spoiled in (check["deed"] + check["check"], branch.format(check["check"]) + check["deed"]):
        assert states(rule, *versions(before + spoiled + rest, "+")).count("fulfilled") < fulfilled, spoiled
