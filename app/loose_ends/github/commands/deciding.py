"""From a command to the decisions that it makes, and to the answer that its writer gets."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal, cast, get_args

from loose_ends.core.finding import Decision, Finding, Role, Verb
from loose_ends.core.settle import Report, decision_on
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.authority import Declined, is_author, needs_click, require_role
from loose_ends.github.commands.fixing import require_fixable
from loose_ends.github.commands.parse import Command
from loose_ends.github.publish.buttons import AGREE, agreement_to, covered_by
from loose_ends.github.publish.comments import conversation, inline_comments, marked, ours
from loose_ends.github.publish.threads import finding_of_thread
from loose_ends.reports.markup import code

_VERBS = (*get_args(Verb), "review", "fix")
_USAGE = (
    "The commands are `waive ID reason`, `wrong ID reason`, `defer ID reason`, `confirm ID note`, "
    "`reopen ID`, `accept reason`, `fix ID` and `review`, each after `/loose-ends`."
)
_FIRST_WORD = re.compile(r"[`*]*([^\s`*,:]*)[`*]*([,:]?)\s*")
_LIKE_AN_ID = re.compile(r"(?=.*\d)(?=.*[a-z])[a-z2-7]{8}")
_REASON_CHARACTERS = 1000
_IDS_NAMED = 10


@dataclass(frozen=True, slots=True)
class Outcome:
    decisions: tuple[Decision, ...] = ()
    review: bool = False
    refusal: str | None = None
    fixes: tuple[Finding, ...] = ()


def decide(
    client: Client,
    pull: Pull,
    command: Command,
    report: Report | None,
    *,
    buttons: bool = True,
    first_authors: Mapping[str, str] | None = None,
) -> Outcome:
    """All of a command is carried out, or none of it. `report` is what its writer was looking at.

    `first_authors` has, by a finding's id, who opened the earliest pull request that held its code.
    """
    try:
        if command.by.is_bot:
            raise Declined("Only a person can give commands, not a bot.")
        agreeing = command.button is not None and command.button.startswith(AGREE)
        instructions = [] if agreeing else [_verb_and_rest(instruction) for instruction in command.instructions]
        deciding = [(cast(Verb, verb), rest) for verb, rest in instructions if verb not in ("review", "fix")]
        to_fix = [rest for verb, rest in instructions if verb == "fix"]
        if not (deciding or agreeing or to_fix):
            if not is_author(pull, command.by):  # who could as well push again
                require_role(client, pull, command.by, "write")
            return Outcome(review=True)
        if report is None:
            raise Declined("This pull request has not been reviewed yet. Try again once the check has finished.")
        role = require_role(client, pull, command.by, report.settings.waivers.role if deciding or agreeing else "write")
        thread = finding_of_thread(client, pull, command.thread) if command.thread else None
        case = _Case(pull, command, report, thread, role, buttons, first_authors or {})
        if agreeing:
            return Outcome(case.agreement())
        decisions = tuple(decision for verb, rest in deciding for decision in case.decisions(verb, rest))
        review = any(verb == "review" for verb, _ in instructions)
        return Outcome(decisions, review=review, fixes=case.fixes(to_fix) if to_fix else ())
    except Declined as declined:
        return Outcome(refusal=str(declined))


def asks_for_review(command: Command) -> bool:
    return _asks_for("review", command)


def asks_for_fix(command: Command) -> bool:
    return _asks_for("fix", command)


def _asks_for(verb: str, command: Command) -> bool:
    return not command.by.is_bot and any(_first_word(words)[0] == verb for words in command.instructions)


@dataclass(frozen=True, slots=True)
class _Case:
    pull: Pull
    command: Command
    report: Report
    thread: str | None  # the id of the finding in whose thread the command stands
    role: Role
    buttons: bool
    first_authors: Mapping[str, str]

    def decisions(self, verb: Verb, words: str) -> list[Decision]:
        if verb == "accept":
            return [self._acceptance(words)]
        findings, reason = self._findings_and_reason(verb, words)
        for finding in findings:
            _require_undone(finding)
        made = [self._signed(decision_on(finding, verb, by="", reason=reason, at="")) for finding in findings]
        if verb != "reopen":
            _require_reason(reason, f"{verb} {findings[0].id}")
        return made

    def fixes(self, requests: list[str]) -> tuple[Finding, ...]:
        findings = tuple(dict.fromkeys(it for words in requests for it in self._findings_and_reason("fix", words)[0]))
        require_fixable(findings, self.pull, self.report)
        return findings

    def agreement(self) -> tuple[Decision, ...]:
        """What was proposed becomes the decision of whoever clicks."""
        if not self.report.proposals:
            raise Declined("No proposal is waiting.")
        if self.command.button != agreement_to(self.report):
            raise Declined("The proposals have changed since that page was loaded. Reload it, and read them again.")
        return tuple(map(self._signed, self.report.proposals))

    def _acceptance(self, reason: str) -> Decision:
        if self.report.coverage.complete:
            raise Declined("`accept` is for an incomplete review, and this one is complete. Did you mean `waive`?")
        made = self._signed(Decision("accept", "", reason, head=self.report.head))
        _require_reason(reason, "accept")
        return made

    def _signed(self, draft: Decision) -> Decision:
        """With who made it, how, and under which branch's settings."""
        command, report, target = self.command, self.report, self.report.target or self.pull.target
        authors = (self.pull.author, self.first_authors.get(draft.finding or "", ""))
        decision = replace(
            draft,
            by=command.by.login,
            reason=draft.reason[:_REASON_CHARACTERS] + "…" * (len(draft.reason) > _REASON_CHARACTERS),
            at=command.at,
            pull=target.pull,
            base_ref=target.base_ref,
            role=self.role,
            by_author=command.by.login.casefold() in map(str.casefold, authors),
            clicked=command.clicked,
        )
        if draft.verb == "reopen":
            return decision
        required = any(finding.required for finding in report.findings if finding.id == draft.finding) or (
            draft.verb == "accept" and report.coverage.has("required-rule")
        )
        proposed = needs_click(decision, report.settings.waivers, required=required, buttons=self.buttons)
        return replace(decision, proposed=proposed)

    def _findings_and_reason(self, verb: Verb | Literal["fix"], words: str) -> tuple[list[Finding], str]:
        if self.command.button and verb != "fix":
            if findings := covered_by(verb, self.report):
                return findings, words
            raise Declined(f"There is nothing left to {verb}.")
        known = {finding.id: finding for finding in self.report.findings if not finding.shadow}
        ids: list[str] = []
        mark = ""
        while mark != ":" and _meant_as_id(_first_word(words)[0], known, needed=not (ids or self.thread)):
            word, mark, words = _first_word(words)
            ids.append(word)
        ids = list(dict.fromkeys(ids or filter(None, [self.thread])))
        unknown = [each for each in ids if each not in known]
        if unknown or not ids:
            problem = f"No finding has the id {code(unknown[0])}." if unknown else "Name the finding by its id."
            raise Declined(f"{problem} {_what_is_owed(known)}")
        return [known[each] for each in ids], words


def _verb_and_rest(instruction: str) -> tuple[str, str]:
    verb, _, rest = _first_word(instruction)
    if verb in _VERBS:
        return verb, rest
    guess = "".join(f" Did you mean `{near}`?" for near in get_close_matches(verb, _VERBS, n=1))
    raise Declined(_USAGE if verb in ("", "help") else f"{code(verb[:40])} is not a command.{guess} {_USAGE}")


def _first_word(words: str) -> tuple[str, str, str]:
    """The word, the comma or colon after it, and the rest. An id is often pasted with its backticks."""
    _, first, mark, rest = _FIRST_WORD.split(words, maxsplit=1)
    return first.lower(), mark, rest


def _meant_as_id(word: str, known: dict[str, Finding], *, needed: bool) -> bool:
    """A mistyped id must not pass for the start of the reason, nor a word such as `oauth2v3` for an id."""
    return bool(get_close_matches(word, known, cutoff=0.8) or (needed and _LIKE_AN_ID.fullmatch(word)))


def _what_is_owed(known: dict[str, Finding]) -> str:
    owed = [code(finding.id) for finding in known.values() if finding.owed]
    more = " and more" if len(owed) > _IDS_NAMED else ""
    return f"Still owed: {', '.join(owed[:_IDS_NAMED])}{more}." if owed else "Nothing is owed."


def _require_undone(finding: Finding) -> None:
    if finding.decision is None and finding.state == "fulfilled":
        raise Declined(f"{code(finding.id)} is already fulfilled.")
    if finding.decision and finding.decision.finding is None:
        raise Declined(f"{code(finding.id)} is waived by a `given` in the settings, and can only be changed there.")


def _require_reason(reason: str, command: str) -> None:
    if not reason:
        raise Declined(f"Say why, for the record: `/loose-ends {command} reason`.")


def answer(client: Client, pull: Pull, command: Command, outcome: Outcome) -> None:
    """A short reply where more is needed of its writer, and else a thumbs-up, which notifies nobody. Safe to repeat."""
    with suppress(Refused):  # the comment was deleted, the conversation is locked, or the token can only read
        if text := _what_is_needed(pull, command, outcome):
            reply(client, pull, command, text)
        elif command.comment_id:
            kind = "pulls" if command.inline else "issues"
            path = f"{pull.repo.api}/{kind}/comments/{command.comment_id}/reactions"
            client.send("POST", path, {"content": "+1"}, Reply)


def _what_is_needed(pull: Pull, command: Command, outcome: Outcome) -> str | None:
    # Not a mention: that would wake an agent, which might answer with the same command.
    login = code(command.by.login)
    if outcome.refusal:
        return f"Nothing was changed for {login}. {outcome.refusal}"
    if any(decision.proposed for decision in outcome.decisions):
        check = f"[Loose Ends check]({pull.repo.html_url}/pull/{pull.number}/checks)" if pull.repo.html_url else "check"
        return (
            f"This is a proposal so far, since {login} is the author and an agent can comment under that login. "
            f"To carry it out, a person clicks **Confirm proposal** on the {check}."
        )
    if command.button == "defer":
        ids = " ".join(decision.finding or "" for decision in outcome.decisions)
        return f"{login} deferred all. To put your own reason on the ledger, comment `/loose-ends defer {ids} reason`."
    return None


def reply(client: Client, pull: Pull, command: Command, text: str) -> None:
    """Once for each command, where it was given."""
    if command.inline:
        earlier = inline_comments(client, pull)
        path = f"{pull.repo.api}/pulls/{pull.number}/comments/{command.thread or command.comment_id}/replies"
    else:
        earlier = conversation(client, pull)
        path = f"{pull.repo.api}/issues/{pull.number}/comments"
    marker = f"reply:{command.key}"
    if marker not in ours(client, earlier):
        client.send("POST", path, {"body": marked(marker, text)}, Reply)
