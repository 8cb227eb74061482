"""Finding a quote in its source. Spacing, margins and placeholders are forgiven; other differences are not."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

_MARGIN = re.compile(r"^[ \t]*(?:\d+[ \t]*[-+:|]?|[-+|$]|user:|agent:)(?=\s|$)", re.MULTILINE)
_HOLE = re.compile(r"REDACTED_\d+|\[… \d+ characters left out …\]|…|\.\.\.")
_LONGEST_HOLE = 2500  # a signed token can be this long
_SHORTEST = 4
_MOST_MATCHES = 200


def squeezed(text: str) -> str:
    return "".join(text.split())


def find_quote(quote: str, lines: Sequence[str]) -> list[range]:
    """The indexes of the lines that each occurrence covers."""
    bare = [squeezed(line) for line in lines]
    text, ends = "".join(bare), list(accumulate(map(len, bare)))
    for spelling in (quote, _MARGIN.sub("", quote)):
        # Text with "..." in it is tried whole first: that is also how JavaScript spreads.
        for fragments in ([spelling], _HOLE.split(spelling)):
            spans = islice(_spans([squeezed(it) for it in fragments if it.strip()], text), _MOST_MATCHES)
            if found := [range(bisect_right(ends, start), bisect_right(ends, end - 1) + 1) for start, end in spans]:
                return found
    return []


def _spans(fragments: list[str], text: str) -> Iterator[tuple[int, int]]:
    if sum(map(str.isalnum, "".join(fragments))) < _SHORTEST:
        return
    first, *rest = fragments
    start = text.find(first)
    while start >= 0:
        end = start + len(first)
        for fragment in rest:
            at = text.find(fragment, end, end + _LONGEST_HOLE + len(fragment))
            if at < 0:
                break
            end = at + len(fragment)
        else:
            # A later copy of the first fragment may stand closer to the rest.
            if not rest or text.find(first, start + 1, text.find(rest[0], start + len(first))) < 0:
                yield start, end
        start = text.find(first, start + 1)
