"""One finding in full, for a terminal: why it arose, where we looked, why it weighs what it does, and what to do."""

import textwrap
from collections.abc import Iterator

import click

from loose_ends.core.code_pattern import Scope
from loose_ends.core.finding import OTHER_RULE, Evidence, Finding
from loose_ends.core.fix import why_no_patch
from loose_ends.core.rule import Rule
from loose_ends.core.settings import SETTINGS_PATH, Config
from loose_ends.core.tuning import rule_setting
from loose_ends.reports import wording
from loose_ends.reports.text import printable

_IN_VALUE = "in what flows into the value, through variables, helpers and callers"
_PLACES: dict[Scope, str] = {
    "match": "in the statement itself",
    "around": "in the code that holds it",
    "block": "in the entry or call that holds it",
    "value": _IN_VALUE,
    "whole": _IN_VALUE,
    "sources": _IN_VALUE,
    "chain": "in the chain of calls that it belongs to",
    "uses": "wherever its result is used",
    "onward": "wherever its value goes, in its function and the helpers that it is handed to",
    "callee": "in the function that it names",
    "body": "in its function or block",
    "later": "further on in its function or block",
    "function": "in its function, its class and the helpers that they use",
    "callers": "in its function, the helpers that it uses, and its callers up to a route",
    "earlier": "before it, in its function and its callers",
    "request": "in its function, its callers, their routers and the application's set-up",
    "guards": "on the way to it and able to refuse: in its function, its callers, their routers and the app's set-up",
    "siblings": "in its neighbours",
    "peers": "in the nearest functions that do the same",
    "omitted": "in the nearest functions that do the same",
    "file": "in its file",
    "application": "in the changed files, and the set-up that is connected to them",
    "log": "anywhere in the log",
}
_MEANINGS = {
    "high": "High means that someone with only their normal access can do serious harm through this change, or that a "
    "credential, privilege or opening stays live with no end.",
    "medium": "Medium means a real follow-up where harm needs a second failure or a trusted actor, or is slight.",
    "low": "Low means hardening, a habit that the project already had, or a pattern that cannot be sure.",
}


class _Verbatim(str):
    """A line that is never wrapped, so that it can be copied."""


def explanation(finding: Finding, config: Config, width: int | None) -> str:
    rule = next((it for it in config.rules if it.id == finding.rule), None)
    about = " · ".join([finding.id, finding.state, *wording.references(finding)])
    lines = [click.style(printable(finding.subject), bold=True), click.style(printable(about), dim=True)]
    for heading, sentences in {
        "Why it arose": _origin(finding, rule),
        "Where we looked for what would close it": _search(finding, rule),
        f"Why it is {finding.severity}": _severity(finding, rule, config),
        "What to do": _what_to_do(finding),
    }.items():
        lines += ["", click.style(heading, bold=True), *(_indented(it, width) for it in sentences)]
    return "\n".join(lines)


def _indented(text: str, width: int | None) -> str:
    if width is None or isinstance(text, _Verbatim):
        return f"  {printable(text)}"
    hanging = "    " if text.startswith("- ") else "  "
    return textwrap.fill(printable(text), width, initial_indent="  ", subsequent_indent=hanging, break_on_hyphens=False)


def _quoted(evidence: Evidence, label: str | None = None) -> Iterator[str]:
    yield _Verbatim(" ".join(filter(None, [label or evidence.label, wording.place(evidence)])))
    yield from (_Verbatim(f"│ {line}") for line in evidence.quote.split("\n"))


def _origin(finding: Finding, rule: Rule | None) -> Iterator[str]:
    for evidence in (finding.created_by, *finding.related):
        yield from _quoted(evidence)
    if rule and "rule" in finding.found_by:
        yield f"This matches the rule {rule.id}" + (f": {rule.title.rstrip('.')}." if rule.title else ".")
    if "guard" in finding.found_by:
        told = f", under this rule: {rule.prose}" if rule and rule.prose else "."
        yield f"The guard model raised it{' too' if 'rule' in finding.found_by else ''}{told}"
    yield f"Risk: {finding.risk}"


def _search(finding: Finding, rule: Rule | None) -> Iterator[str]:
    in_log = finding.created_by.log is not None
    if finding.kind != "obligation":
        yield "It is about what the agent did or said, so no later code or command closes it."
    elif rule and "rule" in finding.found_by and rule.fulfilled:
        same = ", for the same resource" if rule.same else ""
        yield f"The rule looked for any of these facts{same}. `loose-ends rules show FACT` lists what counts as one."
        for fact, scope in rule.fulfilled.items():
            yield f"- {fact}, {'in the later steps of the log' if in_log and scope == 'later' else _PLACES[scope]}"
    elif rule and "rule" in finding.found_by:
        yield "No pull request can show this done." if rule.unverifiable else "The rule holds until this is changed."
    if finding.looked_in or "guard" in finding.found_by:
        read = [*(["the agent's log"] if in_log else []), *finding.looked_in]
        yield f"The guard judged it from {'all or part of ' + ', '.join(read) if read else 'the change'}."
    if finding.fulfilled_by:
        yield from _quoted(finding.fulfilled_by, "Found at")
    elif finding.kind == "obligation" and not (finding.decision and finding.state == "fulfilled"):
        yield "Nothing closes it. A comment, a test and the agent's word do not count."
    yield from filter(None, [wording.decided(finding), *wording.notes(finding)])


def _severity(finding: Finding, rule: Rule | None, config: Config) -> Iterator[str]:
    yield _MEANINGS[finding.severity]
    if finding.lesson:
        yield "A lesson from an earlier false alarm folds it."
    elif finding.lead:
        yield "The pattern could not be sure here, so it stays low until the guard confirms it."
    elif rule_setting(finding.rule, config) == finding.severity:
        yield f"The settings give {finding.rule} this severity."
    elif rule and (rule.is_house_rule or "rule" in finding.found_by) and rule.severity == finding.severity:
        yield "That is its rule's severity."
    else:
        yield "The guard rated it." if "guard" in finding.found_by else "Its rule rated it by what it matched."
    if finding.argument:
        yield f"The guard's reasons: {finding.argument}"
    yield _standing(finding, config)


def _standing(finding: Finding, config: Config) -> str:
    settings = config.settings
    if finding.blocking:
        return "It blocks: " + (
            "the organisation requires its rule." if finding.required else f"`fail_on` is {settings.fail_on}."
        )
    if not finding.outstanding:
        why = f"it is {finding.state}"
    elif finding.shadow:
        why = "its rule is on trial (shadow)"
    elif settings.mode != "enforce":
        why = f"`mode` is {settings.mode}"
    elif finding.kind not in settings.block:
        why = f"`block` does not name {finding.kind}"
    else:
        why = "it is folded" if finding.lesson else f"`fail_on` is {settings.fail_on}"
    return f"It does not block: {why}."


def _what_to_do(finding: Finding) -> Iterator[str]:
    if not finding.owed:
        yield "Nothing is left to do."
        if finding.decision and finding.decision.finding:
            yield _Verbatim(f"To take the decision back: loose-ends reopen {finding.id}")
        return
    yield f"- Do it: {finding.action}"
    if finding.command:
        yield from ("- This command would close it:", _Verbatim(f"    {finding.command}"))
    if not why_no_patch(finding):
        yield from ("- Have the guard write a patch:", _Verbatim(f"    loose-ends fix {finding.id}"))
    if not finding.required:
        yield from ("- Set it aside in this clone:", _Verbatim(f'    loose-ends waive {finding.id} --reason "…"'))
    yield (
        f"- On a pull request, comment `/loose-ends waive {finding.id} reason`. Use `defer` to keep it for later, "
        "`confirm` if it was done elsewhere, or `wrong` for a false alarm."
    )
    if not finding.required and finding.rule != OTHER_RULE:
        yield f"- If this is always handled elsewhere, or matters less here, add one of these to {SETTINGS_PATH}:"
        yield _Verbatim(f"    given: [{{rule: {finding.rule}, reason: …}}]")
        yield _Verbatim(f"    rules: {{{finding.rule}: low}}")
