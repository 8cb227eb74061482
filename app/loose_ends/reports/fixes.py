"""What became of a request for fixes."""

from collections.abc import Iterator, Sequence

from loose_ends.core.coverage import GuardUse
from loose_ends.core.fix import Fix, Fixes
from loose_ends.core.money import dollars
from loose_ends.reports import wording
from loose_ends.reports.text import printable

CHECKED = "Checked by a second review. Nothing was run, so run your tests."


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
