"""Finding `/loose-ends` commands in what people write."""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from loose_ends.github.api.client import Reply
from loose_ends.github.api.replies import User
from loose_ends.github.publish.comments import Comment
from loose_ends.inputs.redaction import Redactor

_COMMAND = re.compile(r"^[ \t*_]*/loose[-_]?ends?(?![\w/.-])", re.MULTILINE | re.IGNORECASE)
_MOST_INSTRUCTIONS = 50


class Command(Reply):
    """What one comment, or one click on a button, asks for."""

    key: str  # tells it from every other command
    instructions: tuple[str, ...]  # the words after each `/loose-ends`
    by: User
    at: str
    comment_id: int | None = None
    button: str | None = None  # its identifier
    inline: bool = False
    thread: int | None = None  # the inline comment that it answers
    from_dashboard: bool = False

    @property
    def clicked(self) -> bool:
        """A comment looks the same whether a person typed it or their token posted it. No token can click."""
        return self.button is not None or self.from_dashboard


def command_in(comment: Comment, inline: bool) -> Command | None:
    if comment.user is None or comment.marker or not _COMMAND.search(comment.body):
        return None
    instructions = [" ".join(words.split()) for text in _paragraphs(comment.body) for words in _COMMAND.split(text)[1:]]
    if not instructions:
        return None
    return Command(
        key=f"{'inline' if inline else 'comment'}-{comment.id}",
        instructions=tuple(Redactor().redact_all(instructions[:_MOST_INSTRUCTIONS])),
        by=comment.user,
        at=comment.created_at,
        comment_id=comment.id,
        inline=inline,
        thread=comment.in_reply_to_id,
    )


def _paragraphs(markdown: str) -> Iterator[str]:
    """Only the writer's own words: a command in a quotation, in code or in hidden HTML is not given."""
    blocks = MarkdownIt().parse(markdown)
    return ("".join(_as_written(block.children or ())) for block in blocks if block.level == 1)


def _as_written(tokens: Sequence[Token]) -> Iterator[str]:
    """A reason keeps what Markdown takes for markup, such as `__init__` or `List<User>`. Only text starts a line."""
    address = ""
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield "\n"
        elif token.type == "code_inline":
            yield f"`{token.content}`"
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield address
        elif token.type == "image":
            yield f"({token.attrs['src']})"
        elif not (token.type == "html_inline" and token.content.startswith("<!--")):
            yield token.content.replace("\n", " ") or token.markup
