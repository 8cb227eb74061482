"""The guard writes a patch for a finding, and code decides whether it may be offered."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from pydantic import BaseModel

from loose_ends.core.change import Change
from loose_ends.core.coverage import Gap
from loose_ends.core.finding import SEVERITY_RANK, Evidence, Finding
from loose_ends.core.fix import Fix, Fixes, Patch, Refused, why_no_patch
from loose_ends.core.frozen import frozen
from loose_ends.core.ledger import Ledger
from loose_ends.core.placeholder import PLACEHOLDER
from loose_ends.core.settings import Config
from loose_ends.core.shipped import shipped_folder
from loose_ends.core.tuning import tune
from loose_ends.guard.context import gather
from loose_ends.guard.items import Item
from loose_ends.guard.memory import without_verdict
from loose_ends.guard.models.calls import Calls, size
from loose_ends.guard.models.types import Guard, ModelError
from loose_ends.guard.prompt import Block, clipped, framing, joined, one_line, place_of, wrapped
from loose_ends.guard.schemas import LookUp
from loose_ends.guard.sources import Sources
from loose_ends.inputs.code.syntax.faults import check_syntax
from loose_ends.inputs.diff.patching import Texts, edited, edits_between, patch_for, patched, text_of
from loose_ends.inputs.files.off_limits import check_edit, check_path
from loose_ends.inputs.files.text import plain, split_lines
from loose_ends.inputs.redaction import Redactor

Review = Callable[[Change, Ledger], Ledger]  # given the ledger before it

_ATTEMPTS = 2
_GATHERED_BYTES = 35_000  # more than for a verdict: it has to write as the project does
_MOST_FILES = 5
_MOST_LINES = 200
_LONGEST_SENTENCE = 500
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class TextEdit(BaseModel):
    path: str
    number: int | None = None
    old: str
    new: str


class Draft(BaseModel):
    look_ups: list[LookUp] = []
    edits: list[TextEdit]
    summary: str


@frozen
class _Work:
    """The change with the patches so far, and its latest review."""

    change: Change
    ledger: Ledger
    texts: Texts
    patch: Patch


class Fixer:
    """Each patch is written on top of those accepted before it, so that together they make one."""

    def __init__(
        self, guard: Guard, change: Change, config: Config, ledger: Ledger, redactor: Redactor, review: Review
    ) -> None:
        self._calls, self._config, self._redactor, self._review = Calls(guard), config, redactor, review
        self._original = change
        self._work = _Work(change, ledger, {}, Patch())
        self._reviews: list[Ledger] = []

    def fix_all(self, findings: Sequence[Finding]) -> Fixes:
        fixes = tuple(map(self._fix, findings))
        uses = (self._calls.use, *(use for it in self._reviews if (use := it.coverage.guard)))
        return Fixes(fixes, self._work.patch, uses)

    def _fix(self, finding: Finding) -> Fix:
        if reason := why_no_patch(finding):
            return Fix(finding, "none", reason)
        if self._original.repository is None:
            return Fix(finding, "none", "A patch needs the repository, and there is only a diff.")
        now = next((it for it in self._work.ledger.findings if it.id == finding.id), finding)
        if self._work.texts and now.state == "fulfilled":
            return Fix(finding, "fixed", "The fix of another finding fulfils this one too.", now.fulfilled_by)
        # The patch and its summary are shown where a log may not be, so their writer is not shown one.
        sources = Sources(replace(self._work.change, logs=()), self._redactor)
        item = Item(earlier=now, look_ups=[*_own_file(now.created_by)])
        refusal: list[Block] = []
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                draft = self._write(item, sources, refusal)
                if not draft.edits:
                    return Fix(finding, "none", self._said(f"The guard wrote no patch: {draft.summary}"), None, attempt)
                return replace(self._accept(now, draft, sources), finding=finding, attempts=attempt)
            except ModelError as error:
                return Fix(finding, "incomplete", self._said(str(error)), None, attempt)
            except Refused as refused:
                reason = self._said(str(refused))
                refusal = _refusal(draft, reason)
                item.look_ups[:0] = [LookUp(action="read", target=it.path, number=it.number) for it in draft.edits]
        return Fix(finding, "none", f"The guard's patch was refused twice. {reason}", None, _ATTEMPTS)

    def _said(self, text: str) -> str:
        return clipped(_UNSEEN.sub("", one_line(self._redactor.redact(text))).strip(), _LONGEST_SENTENCE)

    def _write(self, item: Item, sources: Sources, refusal: Sequence[Block]) -> Draft:
        """The guard may ask once to see more before it writes."""
        draft = self._ask(item, sources, refusal)
        if draft.edits or not draft.look_ups:
            return draft
        item.look_ups[:0] = draft.look_ups
        last = Block("This is the last round", ["What was asked for is below, as far as it fits."])
        return self._ask(item, sources, [*refusal, last])

    def _ask(self, item: Item, sources: Sources, notes: Sequence[Block]) -> Draft:
        instructions = (shipped_folder("prompts") / "fix.md").read_text("utf-8")
        room = self._calls.room(instructions)
        head = joined([*framing(sources, room // 2), _described(item.finding, sources), *notes])
        material = head + joined(gather([item], sources, room - size(head), _GATHERED_BYTES))
        try:
            return self._calls.ask(instructions, sources.redact(material), Draft)
        except ModelError as error:
            raise ModelError(f"The guard ({self._calls.use.model}) could not finish. {error}") from error

    def _accept(self, finding: Finding, draft: Draft, sources: Sources) -> Fix:
        """Raises `Refused`, unless the patch applies, parses, fulfils the finding and opens nothing new."""
        assert self._original.repository is not None
        work = self._work
        written = _written(draft.edits, sources, self._config)
        versions = {path: (text_of(work.change.repository, path), text) for path, text in written.items()}
        unparsed = check_syntax(versions)
        texts = {**work.texts, **written}
        patch = patch_for(self._original.repository, texts, sources.redact)
        change = patched(self._original, texts)
        ledger = self._review(change, _in_question(work.ledger, finding))
        self._reviews.append(ledger)
        added = {path: _added(*pair) for path, pair in versions.items()}
        _check_whole(ledger, work.ledger)
        proof = _proof(finding, ledger, added)
        _check_nothing_new(ledger, work.ledger, added, self._config)
        self._work = _Work(change, ledger, texts, patch)
        return Fix(finding, "fixed", self._said(draft.summary), self._redactor.shown(proof), unparsed=unparsed)


def _own_file(origin: Evidence) -> Iterator[LookUp]:
    """The code around the origin, and the imports."""
    return (LookUp(action="read", target=origin.path or "", number=number) for number in (origin.line, 1))


def _described(finding: Finding, sources: Sources) -> Block:
    said = {"Subject": finding.subject, "To do": finding.action, "Risk": finding.risk, "Why": finding.argument}
    lines = [one_line(f"{label}: {text}") for label, text in said.items() if text]
    origin = finding.created_by
    return Block("The finding", [*lines, f"Origin: {place_of(origin, sources)}", *wrapped(origin.quote, "| ")])


def _refusal(draft: Draft, reason: str) -> list[Block]:
    edits = clipped(draft.model_dump_json(include={"edits"}), 4000)
    title = "An earlier patch was refused, and is not applied"
    return [Block(title, [*wrapped(edits, "patch | "), *wrapped(reason, "reason | ")])]


def _written(edits: Sequence[TextEdit], sources: Sources, config: Config) -> Texts:
    """The new text of each file. The guard edits redacted text, so the lines that it leaves come from the real one."""
    texts, changed = {}, 0
    for path in dict.fromkeys(edit.path.removeprefix("./") for edit in edits):
        check_path(path, sources.change, config)
        raw = split_lines(text_of(sources.change.repository, path))
        shown = wanted = sources.redact("".join(f"{line}\n" for line in raw))
        for edit in edits:
            if edit.path.removeprefix("./") == path:
                wanted = _with_edit(wanted, edit)
        differences = edits_between(split_lines(shown), split_lines(wanted))
        lines = "\n".join(line for difference in differences for line in difference.lines)
        if PLACEHOLDER.search(lines):
            raise Refused(f"It writes a redaction placeholder into {path}.")
        if sources.redact(lines) != lines:
            raise Refused(f"It writes what looks like a secret into {path}.")
        if _UNSEEN.search(lines):
            raise Refused(f"It writes a control character into {path}.")
        check_edit(path, raw, differences)
        changed += sum(it.end - it.start + len(it.lines) for it in differences)
        if differences:
            texts[path] = "".join(f"{line}\n" for line in edited(raw, differences))
    if not texts:
        raise Refused("It changes nothing.")
    if len(texts) > _MOST_FILES or changed > _MOST_LINES:
        raise Refused(f"It is too large: a fix changes at most {_MOST_FILES} files and {_MOST_LINES} lines.")
    return texts


def _with_edit(text: str, edit: TextEdit) -> str:
    old, new = plain(edit.old), edit.new.replace("\r\n", "\n")
    if not old:
        if text:
            raise Refused(f"{edit.path} exists, so an edit has to quote the lines that it replaces.")
        return new
    places = [found.start() for found in re.finditer(re.escape(old), text)]
    if not places:
        raise Refused(f"It does not apply: {edit.path} does not hold this text, exactly: {old[:150]!r}.")
    if places[1:] and edit.number is None:
        raise Refused(f"It does not apply: {edit.path} holds this text {len(places)} times: {old[:150]!r}.")
    start = min(places, key=lambda place: abs(text.count("\n", 0, place) + 1 - (edit.number or 0)))
    end = start + len(old)
    if not new and text[start - 1 : start] in ("", "\n") and text[end : end + 1] == "\n" and not old.endswith("\n"):
        end += 1  # whole lines go with their line end
    return text[:start] + new + text[end:]


def _added(old: str, new: str) -> dict[int, str]:
    lines = split_lines(new)
    runs = edits_between(lines, split_lines(old))
    return {number + 1: lines[number] for run in runs for number in range(run.start, run.end)}


def _in_question(ledger: Ledger, finding: Finding) -> Ledger:
    """The guard must judge it again, even where no rule matches any more or the patch is in another file."""
    own = replace(finding, state="open", found_by=("rule", "guard") if "rule" in finding.found_by else ("guard",))
    others = (it for it in ledger.findings if it.id != finding.id)
    return replace(ledger, findings=(*others, own), guard_memory=without_verdict(ledger.guard_memory, finding))


def _check_whole(after: Ledger, before: Ledger) -> None:
    def kind(gap: Gap) -> tuple[str, str | None]:
        return gap.kind, gap.path

    for gap in after.coverage.gaps:
        if gap.kind == "guard-failed":
            raise ModelError(gap.message)
    for gap in after.coverage.gaps:
        if gap.incomplete and kind(gap) not in map(kind, before.coverage.gaps):
            raise Refused(f"The second review could not read {gap.path or 'all of it'}. {gap.message}")


def _proof(finding: Finding, ledger: Ledger, added: dict[str, dict[int, str]]) -> Evidence:
    after, origin = next((it for it in ledger.findings if it.id == finding.id), None), finding.created_by
    if after and after.state == "fulfilled" and after.fulfilled_by and after.fulfilled_by.path:
        return after.fulfilled_by
    if after and after.outstanding:
        raise Refused(f"The second review still finds it {after.state}. To do: {after.action}")
    if origin.side == "old":  # it arose from a line's removal, and leaves the change when the line is back
        for number, line in added.get(origin.path or "", {}).items():
            if line.strip() == origin.quote.strip():
                return Evidence(line.strip(), origin.path, number, "new")
    raise Refused("The second review could quote no code that fulfils it. Removing the feature is no fix.")


def _check_nothing_new(after: Ledger, before: Ledger, added: dict[str, dict[int, str]], config: Config) -> None:
    """A minor remark on lines that the patch left alone is not the patch's doing."""
    ranks = {it.id: SEVERITY_RANK[it.severity] for it in before.findings if it.outstanding}
    for found in after.findings:
        finding = tune(found, config)
        if finding and finding.outstanding and SEVERITY_RANK[found.severity] > ranks.get(found.id, -1):
            origin = finding.created_by
            in_patch = origin.side != "old" and origin.line in added.get(origin.path or "", ())
            if finding.severity != "low" or (in_patch and not finding.lead):
                raise Refused(f"It opens something new: {finding.action} ({origin.quote})")
