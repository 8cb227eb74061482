"""The Actions job log of Copilot's cloud agent. It has the start of the task and of each command, and no output."""

import re
from collections.abc import Iterable

from loose_ends.core.agent_log import Step
from loose_ends.inputs.logs.tools import is_shell
from loose_ends.inputs.logs.transcript import Transcript

NAME = "copilot-job"

_BY_GH = re.compile(r"\A[^\t]*\t[^\t]*\t\ufeff?\d{4}-[\d-]+T[\d:.]+Z ")  # `gh run view --log` names the job and step
_ENGINE = "[cca-engine] "
_CALL = re.compile(r"turn=\d+ tool\.execution_start: (\S+)(?: \S+ (.*))?")
_ANNOUNCED = re.compile(r"turn=\d+ assistant\.message: .* (\d{1,4}) tool call")
_JOB = re.compile(r"Job ([\w-]+):.* branch=(\S+)")


def recognises(line: str) -> bool:
    return _ENGINE in line and _BY_GH.sub("", line).startswith(_ENGINE)


def read(lines: Iterable[str]) -> Transcript:
    transcript = Transcript(partial=True)
    task: list[str] | None = None
    announced = calls = 0
    for line in (_BY_GH.sub("", line) for line in lines):
        if task is not None and not line.startswith((_ENGINE, "[Engine SDK] ")):
            task.append(line)
            continue
        transcript.user("\n".join(task or ()))
        task, event = None, line.removeprefix(_ENGINE) if line.startswith(_ENGINE) else ""
        if event.startswith("Problem statement"):
            task = []
        elif call := _CALL.match(event):
            calls += 1
            tool, given = call[1], call[2] or ""
            transcript.add(Step(0, tool, given) if given and is_shell(tool) else Step(0, tool, arguments=given))
        elif reply := _ANNOUNCED.match(event):
            announced += int(reply[1])
        elif job := _JOB.match(event):
            transcript.run_id = transcript.run_id or job[1]
            transcript.branches.add(job[2])
    transcript.skipped = 0 if calls else announced
    return transcript
