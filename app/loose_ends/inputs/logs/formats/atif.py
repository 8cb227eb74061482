"""The Agent Trajectory Interchange Format, which Harbor writes for many agents."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, objects, string, text_of, texts
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.records import without_repeats
from loose_ends.inputs.logs.tools import spells_out_calls
from loose_ends.inputs.logs.transcript import Transcript

NAME = "atif"


def recognises(record: Record) -> bool:
    return string(record, "schema_version").startswith("ATIF")


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for trajectory in without_repeats(filter(recognises, records)):
        transcript.run_id = transcript.run_id or string(trajectory, "session_id")
        _read_trajectory(transcript, trajectory)
        transcript.partial |= bool(trajectory.get("continued_trajectory_ref"))
    return transcript


def _read_trajectory(transcript: Transcript, trajectory: Record) -> None:
    embedded = enumerate(objects(trajectory, "subagent_trajectories"))
    delegates = {string(inner, "trajectory_id") or str(number): inner for number, inner in embedded}
    for step in objects(trajectory, "steps"):
        results = objects(step, "observation", "results")
        if step.get("source") == "user":
            transcript.user(*texts(step.get("message")))
        elif step.get("source") == "agent":
            _read_turn(transcript, step, results)
        for result in results:
            for reference in objects(result, "subagent_trajectory_ref"):
                if inner := delegates.pop(string(reference, "trajectory_id"), None):
                    with transcript.delegate(string(result, "source_call_id")):
                        _read_trajectory(transcript, inner)
    for inner in delegates.values():
        with transcript.delegate(""):
            _read_trajectory(transcript, inner)


def _read_turn(transcript: Transcript, step: Record, results: list[Record]) -> None:
    message, calls = text_of(step.get("message")), objects(step, "tool_calls")
    transcript.agent(message)
    for call in calls:
        transcript.call(string(call, "tool_call_id"), string(call, "function_name"), call.get("arguments"))
    for result in results if calls else []:
        transcript.result(string(result, "source_call_id"), Result(text_of(result.get("content"))))
    transcript.skipped += not calls and spells_out_calls(message)
