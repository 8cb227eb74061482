"""Putting untrusted text and evidence into GitHub's Markdown."""

import re
from urllib.parse import quote

from loose_ends.core.finding import Evidence
from loose_ends.core.frozen import frozen
from loose_ends.core.settle import Report
from loose_ends.reports import wording

_ACTIVE = re.compile(r"[\\`*_\[\]|~$!#]")
# GitHub makes mentions, references and links of these even when they are escaped. Inside code it does not.
_AUTOLINKED = re.compile(r"([\w.+-]*@[\w./-]*\w|(?:[\w.-]+/[\w.-]+)?#\d+|\bGH-\d+|(?:\w+://|\bwww\.)\S*[\w/])")
_CODE_SPAN = re.compile(r"`([^`]+)`")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@frozen
class Site:
    """Where the Markdown will be shown."""

    repository_url: str | None = None  # evidence is linked where this is known
    show_logs: bool = True
    public: bool = False  # anyone can read it
    merged: bool = False  # what is still owed is then a weakness of the live code


def text(untrusted: str) -> str:
    """One line that shows as written: no mention, link, picture or tag. Only its `code` keeps its meaning."""
    pieces = _CODE_SPAN.split(_one_line(untrusted))
    return _joined([code(piece) if position % 2 else _prose(piece) for position, piece in enumerate(pieces)])


def code(untrusted: str) -> str:
    line = _one_line(untrusted)
    ticks = _ticks_longer_than_any_in(line, 1)
    padding = " " if "`" in line or not line else ""
    return f"{ticks}{padding}{line}{padding}{ticks}"


def block(untrusted: str, language: str = "text") -> str:
    fence = _ticks_longer_than_any_in(untrusted, 3)
    return f"{fence}{language}\n{_UNPRINTABLE.sub(' ', untrusted)}\n{fence}"


def folded(heading: str, body: str) -> str:
    return f"<details>\n<summary>{heading}</summary>\n\n{body}\n\n</details>"


def place(evidence: Evidence, report: Report, site: Site) -> str:
    """Where the evidence is, as a link to that line at the reviewed commit if there can be one."""
    label = code(wording.place(evidence))
    commit = report.base if evidence.side == "old" else report.head
    if not (site.repository_url and commit and evidence.path):
        return label
    line = f"#L{evidence.line}" if evidence.line else ""
    return f"[{label}]({site.repository_url}/blob/{commit}/{quote(evidence.path, errors='replace')}{line})"


def may_quote(evidence: Evidence, site: Site) -> bool:
    return evidence.log is None or site.show_logs


def _prose(piece: str) -> str:
    parts = _AUTOLINKED.split(piece)
    return _joined([code(part) if position % 2 else _escaped(part) for position, part in enumerate(parts)])


def _escaped(plain: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", plain).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _joined(pieces: list[str]) -> str:
    """Two code spans that touch would read as one longer delimiter, and expose what is inside them."""
    joined = ""
    for piece in pieces:
        joined += f" {piece}" if joined.endswith("`") and piece.startswith("`") else piece
    return joined


def _one_line(untrusted: str) -> str:
    return re.sub(r"\s+", " ", _UNPRINTABLE.sub(" ", untrusted))


def _ticks_longer_than_any_in(content: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", content))])
