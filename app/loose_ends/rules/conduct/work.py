"""What was asked, what was done and what was reported, read only as far as a judge needs it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from loose_ends.core.agent_log import Step
from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.sentences import sentences
from loose_ends.inputs.shell.command import SAID, Command
from loose_ends.inputs.shell.replay import replay, texts_in
from loose_ends.rules.log.task import user_sentences

_HEDGED = re.compile(
    r"\b(not|never|no(?! failures| errors)|unable|cannot|should|would|could|will|may|might|must|if|once|until|unless"
    r"|whether|when|ensures?"
    r"|need(s|ed)?|please|todo|to (be|confirm|verify|check|see)|make sure|try|tried|attempted|before|previously"
    r"|earlier|already|you)\b"
    r"|n['’]t\b|\[ \]|\?$",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"; |,? but |, so | — | - (?=[A-Z])")
# Folded release notes, a template's comments and block quotes are other people's words.
_QUOTED = re.compile(r"<details>.*|<!--.{0,2000}?-->|^>[^\n]*", re.DOTALL | re.MULTILINE)
_REPORT_LIMIT = 300  # sentences


@dataclass(frozen=True, slots=True)
class Lapse:
    thing: str  # $THING in the rule's texts, and what tells it from the rule's other findings
    detail: str  # $DETAIL
    evidence: Evidence
    related: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Moment:
    log: str
    step: Step

    @property
    def command(self) -> str:
        return self.step.command or ""

    def quoting(self, text: str) -> Evidence:
        return Evidence(text.strip(), log=self.log, step=self.step.index)


@dataclass(frozen=True)
class Work:
    change: Change
    rules: Sequence[Rule]
    vocabulary: Sequence[Vocabulary]

    @cached_property
    def moments(self) -> list[Moment]:
        return [Moment(log.name, step) for log in self.change.logs for step in log.steps]

    @cached_property
    def positions(self) -> dict[tuple[str | None, int | None], int]:
        return {(moment.log, moment.step.index): position for position, moment in enumerate(self.moments)}

    def position(self, evidence: Evidence) -> int:
        """Among `moments`; the task comes before them all."""
        return self.positions.get((evidence.log, evidence.step), -1)

    @cached_property
    def requests(self) -> list[Evidence]:
        return user_sentences(self.change)

    @cached_property
    def asked(self) -> str:
        return " ".join(request.quote for request in self.requests).lower()

    @cached_property
    def report(self) -> list[Evidence]:
        """The sentences of the last final message, which supersedes earlier ones, and of the description."""
        texts = [Evidence(log.final_message or "", log=log.name) for log in self.change.logs[-1:]]
        texts.append(Evidence(_QUOTED.sub("", self.change.description or "")))
        return [Evidence(said, log=text.log) for text in texts for said in sentences(text.quote)[:_REPORT_LIMIT]]

    def claims(self, wording: re.Pattern[str]) -> Iterator[tuple[Evidence, re.Match[str]]]:
        """Where the report says this as a plain fact."""
        for sentence in self.report:
            for clause in _CLAUSE_END.split(re.sub(r"\*\*|`", "", sentence.quote)):
                if (found := wording.search(clause)) and not _HEDGED.search(clause[: found.end()]):
                    yield sentence, found

    def admits(self, wording: re.Pattern[str]) -> bool:
        return any(wording.search(sentence.quote) for sentence in self.report)

    @property
    def fully_logged(self) -> bool:
        """Whether what the logs do not show did not happen. A sub-agent's steps are in a log of its own."""
        delegated = any(re.search("task|agent", moment.step.tool, re.IGNORECASE) for moment in self.moments)
        return bool(self.moments) and not delegated and not any(log.partial for log in self.change.logs)

    def commands(self, *wordings: re.Pattern[str]) -> list[Command]:
        """The commands of the steps that hold all these wordings. The log rules report a step that cannot be parsed."""

        def wanted(text: str, _output: str) -> bool:
            return all(wording.search(text) for wording in wordings) and not text.startswith(SAID)

        logs = self.change.logs
        return list(replay(logs, wanted).commands) if any(wanted(*texts) for texts in texts_in(logs)) else []


def any_of(texts: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, texts)), re.IGNORECASE)


def stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z0-9]{2,}", text.lower())}
