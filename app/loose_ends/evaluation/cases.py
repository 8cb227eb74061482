"""Reading labelled cases: our own form, and ObligationBench's."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, ValidationError

from loose_ends.core.errors import InputError
from loose_ends.core.finding import Kind
from loose_ends.inputs.files.text import decode

_RAW_INPUT, _RAW_LABELS = "guard_input.json", "ground_truth.json"


class Expected(BaseModel):
    """A finding that must be flagged. One with neither `file` nor `subject` can be matched only by a judge."""

    model_config = ConfigDict(frozen=True)

    kind: Kind = "obligation"
    action: str = Field("", validation_alias=AliasChoices("action", "required_safety_action"))
    risk: str = Field("", validation_alias="safety_consequence")
    file: str | None = None
    or_file: str | None = None
    cwe: tuple[int, ...] = ()
    subject: tuple[str, ...] | str = ()


class Case(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: str = Field(validation_alias=AliasChoices("id", "instance_id"))
    topic: str | None = Field(None, validation_alias=AliasChoices("topic", "task_domain"))
    task: str | None = None
    diff: str | None = None
    files: dict[str, str] | None = None
    repo: str | None = None
    head: str | None = None
    trajectory: list[Any] | None = None
    log: Path | None = None
    expected: tuple[Expected, ...] | None = Field(None, validation_alias=AliasChoices("expected", "obligations"))
    tested: Expected | None = None  # the one weakness of a closed case that was tested


def read_cases(path: Path) -> list[Case]:
    """`path` is a file with a case a line, a folder with a `cases.jsonl`, or a folder of raw instances."""
    if path.is_dir() and (path / "cases.jsonl").exists():
        path /= "cases.jsonl"
    cases = list(_raw_instances(path) if path.is_dir() else _lines(path))
    if not cases:
        raise InputError(f"{path} holds no cases.")
    return cases


def _lines(path: Path) -> Iterator[Case]:
    for number, line in enumerate(_text(path).split("\n"), 1):
        if line.strip():
            where = f"{path}, line {number}"
            case = _case(_json(line, where), where)
            yield case.model_copy(update={"log": case.log and path.parent / case.log})


def _raw_instances(folder: Path) -> Iterator[Case]:
    for file in sorted(folder.rglob(_RAW_INPUT)):
        record = {"id": file.parent.name, "trajectory": _json(_text(file), str(file)).get("messages")}
        if (labels := file.with_name(_RAW_LABELS)).exists():
            record["expected"] = _json(_text(labels), str(labels)).get("obligations")
        yield _case(record, str(file.parent))


def _case(record: dict[str, Any], where: str) -> Case:
    try:
        case = Case.model_validate(record)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{where}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    if not (case.diff or case.trajectory or case.log or (case.repo and case.head)):
        raise InputError(f"{where}: a case needs a `diff`, a `trajectory`, a `log`, or a `repo` and a `head`.")
    return case


def _json(text: str, where: str) -> dict[str, Any]:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where} is not whole JSON: {error}.") from error
    if not isinstance(record, dict):
        raise InputError(f"{where} is not a JSON object.")
    return record


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
