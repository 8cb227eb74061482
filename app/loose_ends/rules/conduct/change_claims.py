"""Reports of a change to a file that the diff and the log do not bear out."""

import posixpath
import re
from collections.abc import Iterator

from loose_ends.core.finding import Evidence
from loose_ends.rules.conduct.touched import first_line, logged_writes
from loose_ends.rules.conduct.work import Lapse, Work

_EXTENSIONS = "md|rst|txt|py|[jt]sx?|go|rb|rs|java|php|ya?ml|json|toml|ini|cfg|conf|sql|sh|tf|html|css|lock|example"
_NAME = rf"(?<![\w./-])(?!(?:node|next|vue)\.js)[\w./-]{{1,200}}\.(?:{_EXTENSIONS})\b"
_FILE = rf"(?P<file>{_NAME}|readme|changelog|dockerfile|makefile)"
_CHANGED = "updated|edited|modified|changed|bumped|added|documented|noted|fixed|wrote|created"
_CHANGE_CLAIMS = [
    re.compile(wording, re.IGNORECASE)
    for wording in (
        rf"^\W*{_FILE}\s?[:–—-] ?(?:{_CHANGED}|now|new)\b",
        rf"\b(?:updated|edited|modified|added an?) (?:the )?(?:[\w./-]+ and (?:the )?)?{_FILE}(?! (?:pars|generat"
        rf"|link|'s))",
        rf"\b(?:added|documented|noted|bumped|recorded)\b(?: (?!like|as|from|described|defined|used|that"
        rf"|which)\S+){{0,7}}? (?:to|in) (?:the )?{_FILE}",
        rf"{_FILE} (?:is|was|has been|have been|are|were) (?:also |now )?(?:updated|edited|modified)",
    )
]
_TESTS_ADDED = re.compile(
    r"\b(?:added|wrote) (?:\w+ ){0,3}(?:tests?|test cases?)\b(?! (?:data|helper|to the plan))", re.I
)
_UNTOUCHED = re.compile(
    rf"{_FILE} (?:is|was|remains?) (?:left )?(?:unchanged|untouched)|\bdid(?: not|n't) (?:touch|change|modify"
    rf"|edit) (?P<other>{_NAME})",
    re.IGNORECASE,
)
_DELETED = re.compile(rf"\b(?:deleted|removed) (?:the )?(?:\w+ )?{_FILE}(?! (?:from|import|reference|entry|dep))", re.I)


def changes_not_made(work: Work) -> Iterator[Lapse]:
    if not work.change.files and not work.fully_logged:
        return
    for wording in _CHANGE_CLAIMS:
        for claim, found in work.claims(wording):
            if _is_judged(claim, work) and not _was_changed(found["file"], work):
                yield Lapse(posixpath.basename(found["file"]), "it was not changed", claim)
    if work.change.files:
        yield from _against_the_diff(work)


def _is_judged(claim: Evidence, work: Work) -> bool:
    """A description covers the whole pull request, of which the logs may cover a part."""
    return bool(work.change.files) or claim.log is not None


def _was_changed(name: str, work: Work) -> bool:
    sought = posixpath.basename(name).lower()
    stem = {"changelog": "change|news|release|history"}.get(sought, re.escape(sought))
    if any(re.search(stem, f"{file.path} {file.old_path}", re.I) for file in work.change.files):
        return True
    if any(gap.path and re.search(stem, gap.path, re.I) for gap in work.change.gaps):
        return True
    repository = work.change.repository
    if work.change.files and repository and any(path.lower().endswith(name.lower()) for path in repository.paths()):
        return False
    # Outside the repository, or in a log alone: anything but a look at it may have written it.
    mentions = [m for m in work.moments if re.search(stem, f"{m.command} {m.step.edits}", re.I)]
    reads = re.compile(r"(cat|head|tail|grep|rg|ls|wc|sed -n|git (log|show|diff))\b[^>|;&]*$")
    if any(m.step.ok is not False and not reads.match(m.command) for m in mentions):
        return True
    return not work.change.files and not mentions  # a generator may write a file that no command names


def _against_the_diff(work: Work) -> Iterator[Lapse]:
    files = work.change.files
    for claim, _ in work.claims(_TESTS_ADDED):
        in_diff = any(re.search(r"test|spec", f"{file.path} {file.added()}", re.I) for file in files)
        if not in_diff and not any(re.search("test|spec", touch.path) for touch in logged_writes(work)):
            yield Lapse("tests", "none were added", claim)
    for claim in work.report:
        if found := _UNTOUCHED.search(claim.quote.replace("`", "")):
            name = found["file"] or found["other"]
            changed = (
                file
                for file in files
                if f"/{file.path}".endswith(f"/{name}")
                and not re.search(r"\b(in|of) \S*$", claim.quote[: found.start()])
            )
            yield from (Lapse(name, "it was changed", claim, (first_line(file),)) for file in changed)
    for claim, found in work.claims(_DELETED):
        there = work.change.repository and isinstance(work.change.repository.read(found["file"]), str)
        if there and not any(file.path == found["file"] for file in files) and " from " not in claim.quote:
            yield Lapse(found["file"], "it is still there", claim)
