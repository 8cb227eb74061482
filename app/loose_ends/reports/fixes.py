"""What became of a request for fixes."""

import base64
import re
from collections.abc import Iterator, Sequence

from loose_ends.core.coverage import GuardUse
from loose_ends.core.finding import Finding
from loose_ends.core.fix import Fix, Fixes, Patch, Replacement
from loose_ends.core.money import dollars
from loose_ends.reports import markup, wording
from loose_ends.reports.markup import Site
from loose_ends.reports.text import printable

CHECKED = "Checked by a second review. Nothing was run, so run your tests."
_MOST_CHARACTERS = 20_000  # a comment may have to hold a patch twice
# What a comment's code block does not hand on as it is.
_LOST_IN_COPYING = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069\ufeff\ufffd]")


def fixes_for_terminal(fixes: Fixes, *, applied: bool) -> str:
    lines = [line for fix in fixes.fixes for line in _in_terminal(fix)]
    if patch := fixes.patch.data and fixes.patch:
        paths = ", ".join(patch.paths)
        lines += ["", CHECKED, f"Changed {paths}." if applied else f"To change {paths}, add --apply."]
        if patch.quotes_secret and not applied:
            lines.append("The patch quotes a line that holds a secret, so do not post it anywhere.")
    if any(use.calls for use in fixes.uses):
        lines.append(_spent(fixes.uses))
    return "\n".join(map(printable, lines))


def _in_terminal(fix: Fix) -> Iterator[str]:
    finding = fix.finding
    mark, answer = {"fixed": ("✓", "a fix"), "none": ("✗", "no fix"), "incomplete": ("!", "incomplete")}[fix.outcome]
    yield f"{mark} {finding.id}, {finding.subject}: {answer}"
    yield f"  {fix.message}"
    if fix.proof:
        yield f"  Fulfilled at {wording.place(fix.proof)}: {fix.proof.quote}"
    if fix.unparsed:
        yield f"  {_unparsed(fix)}"
    if fix.outcome != "fixed" and finding.owed:
        yield f"  This would close it: {finding.command}" if finding.command else f"  To do: {finding.action}"


def _unparsed(fix: Fix) -> str:
    return f"There is no parser for {', '.join(fix.unparsed)}, so only the guard read the syntax."


def _spent(uses: Sequence[GuardUse]) -> str:
    calls = wording.count(sum(use.calls for use in uses), "call")
    tokens = wording.count(sum(use.input_tokens + use.output_tokens for use in uses), "token")
    costs = [use.cost_usd for use in uses if use.calls]
    cost = "price unknown" if None in costs else dollars(sum(filter(None, costs)))
    return f"Guard: {uses[0].model} ({calls}, {tokens}, {cost})"


def can_suggest(replacement: Replacement) -> bool:
    text = "\n".join(replacement.lines)
    return 0 < len(text) <= _MOST_CHARACTERS and not _LOST_IN_COPYING.search(text)


def suggestion(fix: Fix, replacement: Replacement) -> str:
    return _comment(fix, markup.block("\n".join(replacement.lines), "suggestion"))


def patch_to_copy(fix: Fix, patch: Patch) -> str:
    text = patch.data.decode(errors="replace")
    if patch.quotes_secret or len(text) > _MOST_CHARACTERS:
        why = "quotes a line that holds a secret" if patch.quotes_secret else "is long"
        return _comment(fix, f"The patch {why}, so it is not shown here. {run_locally(fix.finding)}.")
    # The block ends with an empty line, since copying it drops its last line end.
    shown = markup.block(text.replace("\r\n", "\n"), "diff")
    if not _LOST_IN_COPYING.search(text):
        return _comment(fix, f"Save this to a file, and run `git apply FILE`:\n{shown}")
    command = markup.block(f"echo {base64.b64encode(patch.data).decode()} | base64 -d | git apply")
    exact = markup.folded("Copying would lose its line ends or encoding, so apply it with this command", command)
    return _comment(fix, f"{shown}\n\n{exact}")


def no_fix(fix: Fix, site: Site) -> str:
    """Why a patch was refused can retell the log, or what else is weak in merged code."""
    if fix.outcome == "incomplete" or (site.show_logs and not site.public):
        return f"There is no fix for {markup.code(fix.finding.id)}. {markup.text(fix.message)}"
    return f"There is no fix for {markup.code(fix.finding.id)}. {run_locally(fix.finding)} to see why."


def run_locally(finding: Finding) -> str:
    return f"In a checkout, run {markup.code(f'loose-ends fix {finding.id}')}"


def _comment(fix: Fix, patch: str) -> str:
    heading = f"🔧 A fix for **{markup.text(fix.finding.subject).strip()}**: {markup.text(fix.message)}"
    note = " ".join([CHECKED, *([markup.text(_unparsed(fix))] if fix.unparsed else [])])
    return f"{heading}\n\n{patch}\n\n<sub>{markup.code(fix.finding.id)} · {note}</sub>"
