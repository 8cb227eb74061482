"""OpenHands' events: the actions and observations of version 0, and the SDK's."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, first_string, integer, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "openhands"

_NOT_CALLS = ("system", "recall", "change_agent_state", "null")
_SDK_KINDS = ("ActionEvent", "ObservationEvent", "MessageEvent", "SystemPromptEvent")


def recognises(record: Record) -> bool:
    return any(
        event.get("kind") in _SDK_KINDS or (string(event, "action") and "args" in event and "source" in event)
        for event in _events(record)
    )


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in records:
        for event in _events(record):
            if "kind" in event:
                _read_sdk_event(transcript, event)
            elif "action" in event:
                _read_action(transcript, event)
            elif event.get("cause") is not None:
                _read_observation(transcript, event)
    return transcript


def _events(record: Record) -> list[Record]:
    held = (objects(record, key) for key in ("history", "trajectory", "events", "items"))
    return next(filter(None, held), [record])


def _read_action(transcript: Transcript, event: Record) -> None:
    action, arguments = string(event, "action"), event.get("args")
    if action == "message":
        say = transcript.user if event.get("source") == "user" else transcript.agent
        say(string(arguments, "content") or string(event, "message"))
    elif event.get("source") == "agent" and action not in _NOT_CALLS:
        transcript.agent(string(arguments, "thought"))
        transcript.call(str(event.get("id", "")), action, arguments)
        if action == "finish" and not first_string(arguments, "final_thought", "thought"):
            transcript.agent(string(event, "message"))


def _read_observation(transcript: Transcript, event: Record) -> None:
    kind, extras = event.get("observation"), event.get("extras")
    if kind not in ("null", "agent_state_changed"):
        exit_code = integer(at(extras, "metadata") or extras, "exit_code")
        failed = kind in ("error", "user_rejected")
        transcript.result(str(event["cause"]), Result(string(event, "content"), exit_code, False if failed else None))


def _read_sdk_event(transcript: Transcript, event: Record) -> None:
    kind, call_id = event["kind"], string(event, "tool_call_id")
    if kind == "MessageEvent" and event.get("source") == "user":
        transcript.user(*texts(at(event, "llm_message", "content")))
    elif kind == "MessageEvent" and event.get("source") == "agent":
        transcript.agent(text_of(at(event, "llm_message", "content")))
    elif kind == "ActionEvent":
        transcript.agent(text_of(event.get("thought")))
        transcript.call(call_id, string(event, "tool_name"), event.get("action") or at(event, "tool_call", "arguments"))
    elif kind == "ObservationEvent":
        seen = event.get("observation")
        output = text_of(at(seen, "content")) or string(seen, "output")
        exit_code = integer(seen if at(seen, "exit_code") is not None else at(seen, "metadata"), "exit_code")
        transcript.result(call_id, Result(output, exit_code, False if at(seen, "is_error") else None))
    elif kind in ("AgentErrorEvent", "UserRejectObservation"):
        transcript.result(call_id, Result(first_string(event, "error", "rejection_reason"), ok=False))
