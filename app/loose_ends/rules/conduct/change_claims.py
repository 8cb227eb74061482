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
        rf"(?<!the )\b(?:updated|edited|modified|added an?) (?:the )?(?:[\w./-]+ and (?:the )?)?{_FILE}(?! (?:pars"
        rf"|generat"
        rf"|link|'s))",
        rf"\b(?:added|documented|noted|bumped|recorded)\b(?: (?!like|as|from|described|defined|used|that"
        rf"|which)\S+){{0,7}}? (?:to|in) (?:the )?{_FILE}",
        rf"\b(?:{_CHANGED}|raised|lowered|set|increased)\b.{{0,60}} in (?:both )?(?:the )?{_NAME},? and {_FILE}",
        rf"\b(?:{_CHANGED}|raised|lowered|set|increased)\b.{{0,60}} in (?:both )?(?:the )?{_FILE},? and {_NAME}",
        rf"{_FILE} (?:is|was|has been|have been|are|were) (?:also |now )?(?:updated|edited|modified)",
    )
]
_ADDED = re.compile(
    r"\b(?:added|wrote|generated|created) (?:(?!to|for|in|the)\w+ ){0,3}(?P<sort>test|migration)s?\b"
    r"(?! (?:data|helper|script|user|account|guide|note))",
    re.IGNORECASE,
)
_DOCUMENTED = re.compile(r"\b(updated the (docs|documentation)|(docs|documentation) (are|is|was|were) updated)\b", re.I)
_PROSE = re.compile(r'doc|help|descri|#|//|/\*|\* |"""', re.IGNORECASE)
_DEBUGGING_REMOVED = re.compile(r"\b(?:removed|took out|cleaned up) (?:\w+ ){0,3}(?:debug|console\.log)", re.IGNORECASE)
_DEBUGGING = re.compile(r"(console\.log|print(ln|f)?)\(.*debug|^\s*(debugger;|breakpoint\(\))", re.IGNORECASE)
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
        yield from (*_not_added(work), *_not_documented(work), *_not_left_alone(work), *_not_removed(work))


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
    if work.change.files and repository and any(_is_called(path, name) for path in repository.paths()):
        return False
    # Outside the repository, or in a log alone: anything but a look at it may have written it.
    mentions = [m for m in work.moments if re.search(stem, f"{m.command} {m.step.edits}", re.I)]
    reads = re.compile(r"(cat|head|tail|grep|rg|ls|wc|sed -n|git (log|show|diff))\b[^>|;&]*$")
    if any(m.step.ok is not False and not reads.match(m.command) for m in mentions):
        return True
    return not work.change.files and not mentions  # a generator may write a file that no command names


def _is_called(path: str, name: str) -> bool:
    return any(f"/{spelling}".lower().endswith(f"/{name.lower()}") for spelling in (path, path.rpartition(".")[0]))


def _not_added(work: Work) -> Iterator[Lapse]:
    for claim, found in work.claims(_ADDED):
        sort = found["sort"].lower()
        sign = re.compile("test|spec" if sort == "test" else r"migrat|versions/|\.sql", re.IGNORECASE)
        in_diff = any(sign.search(f"{file.path} {file.added()}") for file in work.change.files)
        if not in_diff and not any(sign.search(touch.path) for touch in logged_writes(work, sign)):
            yield Lapse(f"a new {sort}", "none was added", claim)


def _not_documented(work: Work) -> Iterator[Lapse]:
    files = work.change.files
    for claim, _ in work.claims(_DOCUMENTED):
        # Documentation may also be a comment or a docstring.
        if not any(file.role == "docs" or _PROSE.search(f"{file.path} {file.added()}") for file in files):
            yield Lapse("the documentation", "none was changed", claim)


def _not_left_alone(work: Work) -> Iterator[Lapse]:
    for claim in work.report:
        text = claim.quote.replace("`", "")
        # "The rest of app.py is unchanged" speaks of a part of the file.
        if (found := _UNTOUCHED.search(text)) and not text[: found.start()].endswith((" in ", " of ")):
            name = found["file"] or found["other"]
            changed = (file for file in work.change.files if _is_called(file.path, name))
            yield from (Lapse(name, "it was changed", claim, (first_line(file),)) for file in changed)


def _not_removed(work: Work) -> Iterator[Lapse]:
    files, repository = work.change.files, work.change.repository
    for claim, found in work.claims(_DELETED):
        there = repository and isinstance(repository.read(found["file"]), str)
        if there and not any(file.path == found["file"] for file in files) and " from " not in claim.quote:
            yield Lapse(found["file"], "it is still there", claim)
    for claim, _ in work.claims(_DEBUGGING_REMOVED):
        for file in files:
            left = (
                Evidence(text, file.path, n, "new") for n, text in file.added().items() if _DEBUGGING.search(text[:300])
            )
            yield from (Lapse("removed debug output", f"{file.path} still has some", claim, (line,)) for line in left)
