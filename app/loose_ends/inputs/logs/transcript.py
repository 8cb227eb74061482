"""Collects what a format's reader finds, in order, and makes an AgentLog of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.inputs.logs.edits import edits_of
from loose_ends.inputs.logs.fields import as_text, clean, decoded
from loose_ends.inputs.logs.outcome import Result, outcome_of
from loose_ends.inputs.logs.prompts import typed_by_user
from loose_ends.inputs.logs.tools import closing_message, command_of, delegated_task, directory_of, runs_in_background


def step_of(call_id: str, tool: str, arguments: object) -> Step:
    """A tool call, which is a shell command, an edit or a delegation where its name and arguments say so."""
    arguments = decoded(arguments)
    command = command_of(tool, arguments)
    return Step(
        index=0,
        tool=tool or "unknown",
        command=command,
        arguments=as_text(arguments) if command is None else "",
        edits=tuple(edits_of(tool, arguments)),
        cwd=directory_of(arguments) or None,
        call_id=call_id or None,
        background=command is not None and runs_in_background(arguments),
        delegated=delegated_task(tool, arguments),
    )


@dataclass(slots=True)
class _Call:
    step: Step
    result: Result | None = None
    later: dict[Result, None] = field(default_factory=dict)


@dataclass(slots=True)
class Transcript:
    run_id: str = ""
    cwd: str = ""
    branches: set[str] = field(default_factory=set)
    partial: bool = False
    skipped: int = 0  # calls that the reader saw and could not make out
    accounted_for: set[str] = field(default_factory=set)  # ids of calls that were read as part of another step
    task: str | None = None
    final_message: str | None = None
    _calls: list[_Call] = field(default_factory=list)
    _by_id: dict[str, _Call] = field(default_factory=dict)
    _by_content: dict[tuple[str, str, str], _Call] = field(default_factory=dict)
    _followed: set[str] = field(default_factory=set)
    _in_delegate: bool = False
    # Since the last call. Dictionaries, because some formats write each message twice.
    _asked: dict[str, None] = field(default_factory=dict)
    _said: dict[str, None] = field(default_factory=dict)

    def user(self, *texts: str) -> None:
        text = clean("\n".join(filter(None, map(typed_by_user, texts))))
        if not text or self._in_delegate:
            return
        if self.task is None:
            self.task = text
        elif text != self.task:
            self._asked[text] = None

    def agent(self, text: str) -> None:
        if text := clean(text).strip():
            self._said[text] = None
            self._last_words(text)

    def call(self, call_id: str, tool: str, arguments: object) -> None:
        self.add(step_of(call_id, tool, arguments))
        self._last_words(clean(closing_message(tool, arguments)))

    def add(self, step: Step) -> None:
        step = replace(step, said="\n\n".join(self._said), asked="\n\n".join(self._asked), cwd=step.cwd or self.cwd)
        self._said, self._asked = {}, {}
        if step.call_id is None:
            self._calls.append(_Call(step))
            return
        # Some servers number each reply's calls from 0, so an id alone does not make two calls one.
        content = (step.call_id, step.tool, step.command or step.arguments)
        call = self._by_content.get(content) or self._filled_in(step.call_id, step)
        if call is None:
            call = _Call(step)
            self._calls.append(call)
        self._by_id[step.call_id] = self._by_content[content] = call

    def result(self, call_id: str, result: Result) -> None:
        """What a call gave back. With no id, it answers the latest call."""
        if call := self._by_id.get(call_id) if call_id else next(reversed(self._calls), None):
            call.result = result

    def later_result(self, call_id: str, result: Result) -> None:
        """More output, and perhaps the end, of a command that was still running when its call returned."""
        if call := self._by_id.get(call_id):
            call.later[result] = None

    def has(self, call_id: str) -> bool:
        return call_id in self._by_id

    def answered(self, call_id: str) -> bool:
        return self.has(call_id) and self._by_id[call_id].result is not None

    def revise(self, call_id: str, *, command: str | None, arguments: str) -> None:
        """Later records tell better what the call ran."""
        if call := self._by_id.get(call_id):
            call.step = replace(call.step, command=command, arguments=arguments)

    @contextmanager
    def delegate(self, call_id: str | None) -> Iterator[None]:
        """Within this, what is read belongs to the sub-agent that the call started; with None, to the same agent.

        A sub-agent's steps count, but its prompt is not the user's word and its answer is not the final message.
        """
        outer = self._in_delegate
        self._in_delegate |= call_id is not None
        self._followed.add(call_id or "")
        yield
        self._in_delegate = outer

    def finish(self, *, name: str, format: str, source: str) -> AgentLog:
        return AgentLog(
            name=name,
            format=format,
            steps=tuple(self._finished(call, index) for index, call in enumerate(self._calls, 1)),
            task=self.task,
            final_message=self.final_message,
            source=source,
            run_id=clean(self.run_id) or None,
            partial=self.partial or self.skipped > 0,
            skipped=self.skipped,
            branches=tuple(sorted(map(clean, self.branches - {"", "HEAD"}))),
        )

    def _last_words(self, text: str) -> None:
        if text and not self._in_delegate:
            self.final_message = text

    def _filled_in(self, call_id: str, step: Step) -> _Call | None:
        """A call that was announced before its arguments were known."""
        call = self._by_id.get(call_id)
        if call is None or call.result or call.step.command or call.step.arguments:
            return None
        call.step = replace(step, said=call.step.said, asked=call.step.asked)
        return call

    def _finished(self, call: _Call, index: int) -> Step:
        step, outcome = call.step, _outcome(call)
        unread = step.call_id not in self._followed and outcome.ok is not False
        return replace(
            step,
            index=index,
            tool=clean(step.tool),
            command=step.command and clean(step.command),
            ok=outcome.ok,
            exit_code=outcome.exit_code,
            output=clean(outcome.output),
            arguments=clean(step.arguments),
            edits=tuple(Edit(clean(it.path), clean(it.old), clean(it.new), it.deleted) for it in step.edits),
            cwd=clean(step.cwd or "") or None,
            call_id=step.call_id and clean(step.call_id),
            delegated=clean(step.delegated) if step.delegated and unread else None,
        )


def _outcome(call: _Call) -> Result:
    if call.result is None:
        return Result()
    parts = [outcome_of(result, shell=call.step.command is not None) for result in (call.result, *call.later)]
    decisive = next((part for part in reversed(parts) if part.ok is not None), parts[0])
    return replace(decisive, output="".join(part.output for part in parts))
