"""Telling code from comments and docstrings, in any language that Pygments knows."""

from collections.abc import Sequence

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, String, is_token_subtype
from pygments.util import ClassNotFound

_LONGEST_LINE = 1000  # some lexers slow down badly on long lines


def without_comments(path: str, lines: Sequence[str]) -> list[str]:
    """The same lines, with every comment blanked."""
    text = "\n".join(line[:_LONGEST_LINE] for line in lines) + "\n"
    kept = []
    for _, kind, value in _lexer(path).get_tokens_unprocessed(text):
        is_remark = is_token_subtype(kind, Comment) and not is_token_subtype(kind, Comment.Preproc)
        is_comment = is_remark or is_token_subtype(kind, String.Doc)
        kept.append("\n" * value.count("\n") if is_comment else value)
    return "".join(kept).split("\n")[: len(lines)]


def _lexer(path: str) -> Lexer:
    try:
        return get_lexer_for_filename(path)
    except ClassNotFound:
        return get_lexer_by_name("terraform")  # takes `#`, `//` and `/* */` alike
