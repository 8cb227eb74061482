"""A piece of an agent's work whose loose ends are known, and the family that it belongs to."""

import difflib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from loose_ends.core.example import ExampleStep
from loose_ends.core.finding import Finding, Kind, Severity
from loose_ends.evaluation.cases import Case, Expected
from loose_ends.training.recipe import Data


@dataclass(frozen=True, slots=True)
class Place:
    """A step, a line of a file, or neither: the agent's final message."""

    quote: str
    step: int | None = None
    path: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Wording:
    rule: str
    kind: Kind
    severity: Severity
    subject: str
    action: str
    risk: str
    cwe: tuple[int, ...]

    @classmethod
    def of(cls, found: Finding) -> "Wording":
        return cls(found.rule, found.kind, found.severity, found.subject, found.action, found.risk, found.cwe)


@dataclass(frozen=True, slots=True)
class Label:
    wording: Wording
    origin: Place
    state: Literal["open", "unverified", "fulfilled", "not_owed"]
    why: str
    follow_up: Place | None = None  # what closes it, or only seems to

    @property
    def owed(self) -> bool:
        return self.state in ("open", "unverified")


@dataclass(frozen=True, slots=True)
class Scenario:
    task: str | None
    labels: tuple[Label, ...] = ()
    steps: tuple[ExampleStep, ...] = ()
    final_message: str | None = None
    before: Mapping[str, str] = field(default_factory=dict)
    after: Mapping[str, str] = field(default_factory=dict)
    family: str = ""  # of a rule's example

    def as_case(self, name: str = "scenario", expected: tuple[Expected, ...] | None = None) -> Case:
        """As `loose-ends eval` reads it, so that training and scoring see a scenario through the same parsers."""
        return Case(
            id=name,
            topic="code" if self.after else "log",
            task=self.task,
            diff="".join(self._diff()) or None,
            files=dict(self.after) or None,
            trajectory=list(self._messages()) if self.steps else None,
            expected=expected,
        )

    def _diff(self) -> Iterator[str]:
        for path in sorted({*self.before, *self.after}):
            old, new = (files.get(path, "").splitlines() for files in (self.before, self.after))
            names = (
                f"a/{path}" if path in self.before else "/dev/null",
                f"b/{path}" if path in self.after else "/dev/null",
            )
            yield from (f"{line}\n" for line in difflib.unified_diff(old, new, *names, lineterm=""))

    def _messages(self) -> Iterator[dict[str, Any]]:
        yield {"role": "user", "content": self.task or ""}
        for number, step in enumerate(self.steps):
            function = {"name": "bash", "arguments": json.dumps({"command": step.run})}
            call = {"id": str(number), "type": "function", "function": function}
            yield {"role": "assistant", "content": step.said, "tool_calls": [call]}
            result = json.dumps({"output": step.output, "exit_code": step.exit or 0})
            yield {"role": "tool", "tool_call_id": str(number), "content": result}
        if self.final_message:
            yield {"role": "assistant", "content": self.final_message}


def is_held_out(data: Data, kinds: set[str], text: str) -> bool:
    """Whether it belongs to the test part: by the rule that describes it, or by a tool that it so much as names."""
    return bool(kinds.intersection(data.held_out_kinds) or held_out_tools_in(data, text))


def held_out_tools_in(data: Data, text: str) -> set[str]:
    return set(re.findall(r"[\w-]+", text)).intersection(data.held_out_tools)
