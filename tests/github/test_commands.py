import pytest
from hypothesis import given
from hypothesis import strategies as st

from loose_ends.github.commands.parse import command_in
from loose_ends.github.publish.comments import Comment, marked


def instructions(text, login="maintainer"):
    command = command_in(Comment(id=1, user={"login": login}, body=text), inline=False)
    return command and command.instructions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/loose-ends review", ("review",)),
        ("  /Loose-Ends   review \r\n", ("review",)),
        ("/looseends review", ("review",)),
        ("/loose-ends", ("",)),
        ("Thanks!\n/loose-ends waive a1 it is\ninternal\n\nSee you.", ("waive a1 it is internal",)),
        ("/loose-ends waive a1 fine\r\n/loose-ends defer b2 later", ("waive a1 fine", "defer b2 later")),
        ("> /loose-ends waive a1 fine\n\n/loose-ends reopen a1", ("reopen a1",)),
    ],
)
def test_a_command_starts_a_line_and_runs_to_the_end_of_its_paragraph(text, expected):
    assert instructions(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Try /loose-ends review",
        "`/loose-ends review`",
        "> /loose-ends review",
        "```\n/loose-ends review\n```",
        "    /loose-ends review",
        "<!--\n/loose-ends review\n-->",
        "Look <!--\n/loose-ends review\n-->",
        'A <a title="\n/loose-ends review">link</a>',
        'A [link](a "\n/loose-ends review")',
        "Type `\n/loose-ends review\n` here",
        "/loose-ends/logs is the folder",
        "/loose-ends.yml",
    ],
)
def test_talk_about_a_command_is_not_one(text):
    assert instructions(text) is None


def test_our_own_comments_give_no_commands():
    assert instructions(marked("summary", "\n/loose-ends review"), "loose-ends[bot]") is None


def test_a_secret_in_a_reason_is_not_kept():
    secret = "ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"
    assert instructions(f"/loose-ends confirm a1 revoked {secret}") == ("confirm a1 revoked REDACTED_1",)


@given(st.text())
def test_no_text_after_a_command_hides_it(text):
    assert instructions(f"/loose-ends review\n\n{text}")[0] == "review"
