"""SWE-agent's `.traj` files, in which the editor's verbs are typed at the same prompt as shell commands."""

import shlex
from collections.abc import Iterable
from itertools import pairwise

from loose_ends.core.agent_log import Edit, Step
from loose_ends.inputs.logs.fields import Record, decoded, objects, string, text_of
from loose_ends.inputs.logs.outcome import Result
from loose_ends.inputs.logs.records import without_repeats
from loose_ends.inputs.logs.transcript import Transcript

NAME = "swe-agent"

# fmt: off
_VERBS = frozenset({
    "open", "goto", "scroll_up", "scroll_down", "create", "edit", "insert", "search_dir", "search_file", "find_file",
    "set_cursors", "str_replace_editor", "submit",
})
# fmt: on
_LONGEST_SPLIT = 200_000  # shlex slows down on very long words


def recognises(record: Record) -> bool:
    return any("action" in step and "observation" in step for step in objects(record, "trajectory"))


def read(records: Iterable[Record]) -> Transcript:
    transcript = Transcript()
    for record in without_repeats(filter(recognises, records)):
        prompts = (it for it in objects(record, "history") if it.get("role") == "user" and not it.get("is_demo"))
        transcript.user(text_of(next(prompts, {}).get("content")))
        for step in objects(record, "trajectory"):
            state = decoded(step.get("state"))
            transcript.cwd = string(state, "working_dir")
            transcript.agent(string(step, "thought"))
            transcript.add(_step(string(step, "action").strip(), string(state, "open_file")))
            transcript.result("", Result(string(step, "observation")))
    return transcript


def _step(action: str, open_file: str) -> Step:
    verb, rest = [*action.split(maxsplit=1), "", ""][:2]
    if verb not in _VERBS:
        return Step(0, "bash", command=action)
    return Step(0, verb, arguments=rest, edits=tuple(_edits(verb, rest, open_file)))


def _edits(verb: str, rest: str, open_file: str) -> list[Edit]:
    if verb == "edit" and rest.endswith("end_of_edit"):
        return [Edit(open_file, new=rest.partition("\n")[2].removesuffix("end_of_edit"))]
    match [verb, *_words(rest)]:
        case ["create", path, *_]:
            return [Edit(path)]
        case ["edit", old, new, *_]:
            return [Edit(open_file, old, new)]
        case ["insert", new, *_]:
            return [Edit(open_file, new=new)]
        case ["str_replace_editor", "create" | "str_replace" | "insert", path, *words]:
            options = dict(pairwise(words))
            return [
                Edit(path, options.get("--old_str", ""), options.get("--new_str") or options.get("--file_text", ""))
            ]
    return []


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text[:_LONGEST_SPLIT])
    except ValueError:
        return text.split(maxsplit=2)[:2]
