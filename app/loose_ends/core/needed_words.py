"""Words without which an RE2 expression cannot match. Looking for them spares most expressions their compiling."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"\\."
    r"|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]])*\]"  # a class
    r"|\(\?(?:P?<\w+>|[\w-]*[:)])"  # the start of a group, or flags alone
    r"|\{\d+(?:,\d*)?\}"
    r"|."
)
_FLAGS = re.compile(r"\(\?[\w-]*\)")
_LONG_ESCAPE = re.compile(r"\\[QxpP\d]")  # what follows it is not what it seems


def as_compiled(expression: str) -> bytes:
    """A line break in a long expression, with the spaces around it, means nothing."""
    return "".join(line.strip() for line in expression.split("\n")).encode("ascii", "replace")


def needed_words(expression: str) -> tuple[str, ...]:
    """Every text that matches holds one of these, once it is in lower case. Where nothing is known, that is ""."""
    written = as_compiled(expression).decode()
    if _LONG_ESCAPE.search(written) or written.count("(") > 200:
        return ("",)
    tokens = (token for token in _TOKEN.findall(written) if not _FLAGS.fullmatch(token))
    return tuple(sorted(_of_group(tokens)))


def _of_group(tokens: Iterator[str]) -> set[str]:
    """Takes the tokens up to the group's closing bracket."""
    words: set[str] = set()
    parts: list[str | set[str]] = []  # of one branch: a character, or the words that a part needs
    for token in tokens:
        if token == ")":
            break
        if token == "|":
            words |= _of_branch(parts)
            parts = []
        elif token[0] == "(":
            parts.append(_of_group(tokens))
        elif token in "*?" or token[0] == "{":
            parts[-1:] = [{""}]
        elif token == "+":  # it ends a run of characters, as a match of `ab+c` need not hold "abc"
            parts[-1:] = [{last} if isinstance(last, str) else last for last in parts[-1:]]
        elif token[0] in "[.^$" or (token[0] == "\\" and token[-1].isalnum()):
            parts.append({""})
        else:
            parts.append(token[-1].lower())
    return words | _of_branch(parts)


def _of_branch(parts: list[str | set[str]]) -> set[str]:
    """Those of its parts that fewest texts are likely to hold."""
    choices, run = [], ""
    for part in (*parts, {""}):
        if isinstance(part, str):
            run += part
        else:
            choices += [{run}, part]
            run = ""
    return min(choices, key=lambda words: sum(4.0 ** -min(len(word), 12) for word in words))
