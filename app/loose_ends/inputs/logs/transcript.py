"""Collects what a format's reader finds, in order, and makes an AgentLog of it."""

from dataclasses import dataclass, field, replace

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.inputs.logs.edits import edits_of
from loose_ends.inputs.logs.fields import as_text, decoded
from loose_ends.inputs.logs.lines import without_colour
from loose_ends.inputs.logs.outcome import Result, outcome_of
from loose_ends.inputs.logs.prompts import typed_by_user
from loose_ends.inputs.logs.tools import closing_message, command_of, directory_of


@dataclass(slots=True)
class _Call:
    step: Step
    result: Result | None = None


@dataclass(slots=True)
class Transcript:
    run_id: str | None = None
    cwd: str | None = None
    partial: bool = False
    task: str | None = None
    final_message: str | None = None
    _calls: list[_Call] = field(default_factory=list)
    _by_id: dict[str, _Call] = field(default_factory=dict)
    _by_content: dict[tuple[str, str, str], _Call] = field(default_factory=dict)
    # Since the last call. Dictionaries, because some formats write each message twice.
    _asked: dict[str, None] = field(default_factory=dict)
    _said: dict[str, None] = field(default_factory=dict)

    def user(self, *texts: str) -> None:
        text = _clean("\n".join(filter(None, map(typed_by_user, texts))))
        if text and self.task is None:
            self.task = text
        elif text and text != self.task:
            self._asked[text] = None

    def agent(self, text: str) -> None:
        if text := _clean(text).strip():
            self._said[text] = None
            self.final_message = text

    def call(self, call_id: str, tool: str, arguments: object) -> None:
        """A tool call, which is a shell command or an edit where its name and arguments say so."""
        arguments = decoded(arguments)
        command = command_of(tool, arguments)
        step = Step(
            index=0,
            tool=_clean(tool) or "unknown",
            command=command and _clean(command),
            arguments=_clean(as_text(arguments)) if command is None else "",
            edits=tuple(map(_clean_edit, edits_of(tool, arguments))),
            said="\n\n".join(self._said),
            asked="\n\n".join(self._asked),
            cwd=_clean(directory_of(arguments) or self.cwd or "") or None,
            call_id=_clean(call_id) or None,
        )
        self._said, self._asked = {}, {}
        self._add(step)
        self.final_message = _clean(closing_message(tool, arguments)) or self.final_message

    def result(self, call_id: str, result: Result) -> None:
        """What a call gave back. With no id, it answers the latest call."""
        if call := self._by_id.get(_clean(call_id)) if call_id else self._calls[-1] if self._calls else None:
            call.result = result

    def finish(self, *, name: str, format: str, source: str) -> AgentLog:
        steps = tuple(_answered(call, index) for index, call in enumerate(self._calls, 1))
        run_id = _clean(self.run_id or "") or None
        return AgentLog(name, format, steps, self.task, self.final_message, source, run_id, self.partial)

    def _add(self, step: Step) -> None:
        if step.call_id is None:
            self._calls.append(_Call(step))
            return
        # Some servers number each reply's calls from 0, so an id alone does not make two calls one.
        content = (step.call_id, step.tool, step.command or step.arguments)
        call = self._by_content.get(content)
        if call is None:
            call = self._by_id.get(step.call_id)
            if call and call.result is None and call.step.arguments == "" and call.step.command is None:
                call.step = replace(step, said=call.step.said, asked=call.step.asked)  # announced, and now filled in
            else:
                call = _Call(step)
                self._calls.append(call)
        self._by_id[step.call_id] = self._by_content[content] = call


def _answered(call: _Call, index: int) -> Step:
    if call.result is None:
        return replace(call.step, index=index)
    outcome = outcome_of(call.result, shell=call.step.command is not None)
    return replace(call.step, index=index, ok=outcome.ok, exit_code=outcome.exit_code, output=_clean(outcome.output))


def _clean_edit(edit: Edit) -> Edit:
    return Edit(_clean(edit.path), _clean(edit.old), _clean(edit.new), edit.deleted)


def _clean(text: str) -> str:
    """Without colour codes, and without the halves of surrogate pairs that cut-off output leaves in JSON."""
    return without_colour(text if text.isascii() else text.encode(errors="replace").decode())
