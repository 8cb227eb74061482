"""What Jules' API gives of a session: the session itself, and its activities, by the page or one by one."""

from collections.abc import Iterable

from loose_ends.inputs.logs.fields import Record, at, integer, objects, string
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.transcript import Transcript

NAME = "jules"


def recognises(record: Record) -> bool:
    return any(
        string(each, "name").startswith("sessions/") and ("prompt" in each or "originator" in each)
        for each in _entries(record)
    )


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for entry in (entry for record in records for entry in _entries(record)):
        name = string(entry, "name")
        transcript.run_id = transcript.run_id or name.removeprefix("sessions/").partition("/")[0]
        transcript.user(string(entry, "prompt"), string(entry, "userMessaged", "userMessage"))
        transcript.agent(string(entry, "agentMessaged", "agentMessage"))
        for number, artifact in enumerate(objects(entry, "artifacts")):
            if command := string(ran := artifact.get("bashOutput"), "command").strip():
                transcript.call(call_id := f"{name}/{number}", "bash", {"command": command})
                # Google's JSON leaves out a number that is 0.
                code = 0 if at(ran, "exitCode") is None else integer(ran, "exitCode")
                transcript.result(call_id, Result(string(ran, "output"), code))
            elif "sessionCompleted" in entry:
                transcript.agent(string(artifact, "changeSet", "gitPatch", "suggestedCommitMessage"))
    return transcript


def _entries(record: Record) -> list[Record]:
    return objects(record, "activities") or [record]
