"""From a command to the decisions that it makes, and to the answer that its writer gets."""

import re
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from typing import cast, get_args

from loose_ends.core.finding import Decision, Finding, Verb
from loose_ends.core.settle import Report, decision_on
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.errors import Refused
from loose_ends.github.api.replies import Pull
from loose_ends.github.commands.authority import Declined, is_author, require_role, require_second_person
from loose_ends.github.commands.parse import Command
from loose_ends.github.publish.buttons import covered_by
from loose_ends.github.publish.comments import conversation, inline_comments, marked, ours
from loose_ends.github.publish.threads import finding_of_thread
from loose_ends.reports.markup import code

_VERBS = (*get_args(Verb), "review")
_USAGE = (
    "The commands are `waive ID reason`, `defer ID reason`, `confirm ID note`, `reopen ID`, `accept reason` "
    "and `review`, each after `/loose-ends`."
)
_FIRST_WORD = re.compile(r"`?([^\s`,:]*)`?[\s,:]*")
_LIKE_AN_ID = re.compile(r"(?=.*\d)(?=.*[a-z])[a-z\d]{8}")
_REASON_CHARACTERS = 500
_IDS_NAMED = 10


@dataclass(frozen=True, slots=True)
class Outcome:
    decisions: tuple[Decision, ...] = ()
    review: bool = False
    refusal: str | None = None


def decide(client: Client, pull: Pull, command: Command, report: Report | None) -> Outcome:
    """All of a command is carried out, or none of it. `report` is what its writer was looking at."""
    try:
        if command.by.is_bot:
            raise Declined("Only a person can give commands, not a bot.")
        instructions = [_verb_and_rest(instruction) for instruction in command.instructions]
        deciding = [(cast(Verb, verb), rest) for verb, rest in instructions if verb != "review"]
        if not deciding:
            if not is_author(pull, command.by):  # who could as well push again
                require_role(client, pull, command.by, "write")
            return Outcome(review=True)
        if report is None:
            raise Declined("This pull request has not been reviewed yet. Try again once the check has finished.")
        require_role(client, pull, command.by, report.settings.waivers.role)
        thread = finding_of_thread(client, pull, command.thread) if command.thread else None
        case = _Case(pull, command, report, thread)
        decisions = tuple(decision for verb, rest in deciding for decision in case.decisions(verb, rest))
        return Outcome(decisions, review=len(deciding) < len(instructions))
    except Declined as declined:
        return Outcome(refusal=str(declined))


def asks_for_review(command: Command) -> bool:
    return not command.by.is_bot and any(_first_word(words)[0] == "review" for words in command.instructions)


@dataclass(frozen=True, slots=True)
class _Case:
    pull: Pull
    command: Command
    report: Report
    thread: str | None  # the id of the finding in whose thread the command stands

    def decisions(self, verb: Verb, words: str) -> list[Decision]:
        if verb == "accept":
            return [self._acceptance(words)]
        findings, reason = self._findings_and_reason(verb, words)
        for finding in findings:
            _require_undone(finding)
        if verb != "reopen":
            self._require_second_person(required_rule=any(finding.required for finding in findings))
            _require_reason(reason, f"{verb} {findings[0].id}")
        by, at = self.command.by.login, self.command.at
        return [decision_on(finding, verb, by=by, reason=reason[:_REASON_CHARACTERS], at=at) for finding in findings]

    def _acceptance(self, reason: str) -> Decision:
        coverage = self.report.coverage
        if coverage.complete:
            raise Declined("`accept` is for an incomplete review, and this one is complete. Did you mean `waive`?")
        self._require_second_person(required_rule=any(gap.kind == "required-rule" for gap in coverage.gaps))
        _require_reason(reason, "accept")
        by, at = self.command.by.login, self.command.at
        return Decision("accept", by, reason[:_REASON_CHARACTERS], at, head=self.report.head)

    def _findings_and_reason(self, verb: Verb, words: str) -> tuple[list[Finding], str]:
        if self.command.comment_id is None:
            if findings := covered_by(verb, self.report):
                return findings, words
            raise Declined(f"There is nothing left to {verb}.")
        known = {finding.id: finding for finding in self.report.findings if not finding.shadow}
        ids: list[str] = []
        while (word := _first_word(words)[0]) in known or _meant_as_id(word, known):
            ids.append(word)
            words = _first_word(words)[1]
        ids = list(dict.fromkeys(ids or filter(None, [self.thread])))
        unknown = [each for each in ids if each not in known]
        if unknown or not ids:
            problem = f"No finding has the id {code(unknown[0])}." if unknown else "Name the finding by its id."
            raise Declined(f"{problem} {_what_is_owed(known)}")
        return [known[each] for each in ids], words

    def _require_second_person(self, *, required_rule: bool) -> None:
        require_second_person(self.pull, self.command.by, self.report.settings.waivers, required_rule=required_rule)


def _verb_and_rest(instruction: str) -> tuple[str, str]:
    verb, rest = _first_word(instruction)
    if verb in _VERBS:
        return verb, rest
    guess = "".join(f" Did you mean `{near}`?" for near in get_close_matches(verb, _VERBS, n=1))
    raise Declined(_USAGE if verb in ("", "help") else f"{code(verb[:40])} is not a command.{guess} {_USAGE}")


def _first_word(words: str) -> tuple[str, str]:
    """An id is often pasted with its backticks, or followed by a comma."""
    _, first, rest = _FIRST_WORD.split(words, maxsplit=1)
    return first.lower(), rest


def _meant_as_id(word: str, known: dict[str, Finding]) -> bool:
    """A mistyped id must not pass for the start of the reason."""
    return bool(_LIKE_AN_ID.fullmatch(word) or get_close_matches(word, known, cutoff=0.8))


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
    """A short reply where it was refused, and else a thumbs-up, which notifies nobody. Safe to repeat."""
    with suppress(Refused):  # the comment was deleted, the conversation is locked, or the token can only read
        if outcome.refusal:
            _reply(client, pull, command, outcome.refusal)
        elif command.comment_id:
            kind = "pulls" if command.inline else "issues"
            path = f"{pull.repo.api}/{kind}/comments/{command.comment_id}/reactions"
            client.send("POST", path, {"content": "+1"}, Reply)


def _reply(client: Client, pull: Pull, command: Command, refusal: str) -> None:
    if command.inline:
        earlier = inline_comments(client, pull)
        path = f"{pull.repo.api}/pulls/{pull.number}/comments/{command.thread or command.comment_id}/replies"
    else:
        earlier = conversation(client, pull)
        path = f"{pull.repo.api}/issues/{pull.number}/comments"
    marker = f"reply:{command.key}"
    if marker not in ours(client, earlier):
        # Not a mention: that would wake an agent, which might answer with the same command.
        text = f"Nothing was changed for {code(command.by.login)}. {refusal}"
        client.send("POST", path, {"body": marked(marker, text)}, Reply)
