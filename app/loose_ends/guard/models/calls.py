"""One review's questions to the model: counted, capped, cached, and checked against their form."""

import hashlib
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from loose_ends.core.coverage import GuardUse
from loose_ends.core.frozen import frozen
from loose_ends.guard.models.spending import Meter
from loose_ends.guard.models.types import Guard, ModelError, Question, Reply

Form = TypeVar("Form", bound=BaseModel)

BYTES_PER_TOKEN = 3  # on the safe side for code, which runs at 3 to 4
_MOST_CHARACTERS_PER_TOKEN = 6
_MOST_REPLY_TOKENS = 16_000
_ATTEMPTS = 2
_KEPT_SECONDS = 30 * 24 * 3600
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


class Calls:
    """Several threads may ask at once."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._meter = Meter(guard)
        self.short = guard.profile == "short"
        self.reply_tokens = guard.reply_tokens or min(_MOST_REPLY_TOKENS, guard.context_tokens // 4)

    @property
    def use(self) -> GuardUse:
        return self._meter.use

    def room(self, instructions: str) -> int:
        """The bytes of material that fit in the window beside these instructions and the reply."""
        return (self._guard.context_tokens - self.reply_tokens) * BYTES_PER_TOKEN - size(instructions)

    def allowance(self) -> float:
        """The tokens that this review may still use."""
        return self._meter.allowance()

    def ask(
        self, instructions: str, material: str, form: type[Form], whole: Callable[[Form], bool] = lambda _: True
    ) -> Form:
        """The model's answer. Raises `ModelError` where there is none in that form, or `whole` finds it wanting."""
        question = Question(
            form.__name__.lower(),
            instructions,
            material.encode(errors="replace").decode(),  # a log's JSON can hold half a surrogate pair
            strict_schema(form),
            self.reply_tokens,
        )
        kept = self._guard.cache
        key = self._key(question) if kept else ""
        if kept and (answer := parsed(kept.get(key) or "", form)):
            self._meter.count_cached()
            return answer
        for _ in range(_ATTEMPTS):
            text = self._call(question)
            if (answer := parsed(text, form)) and whole(answer):
                if kept:
                    kept.put(key, answer.model_dump_json())
                return answer
        raise ModelError("Its reply was not JSON of the form asked for." if text.strip() else "Its reply was empty.")

    def _call(self, question: Question) -> str:
        prompt = question.instructions + question.material
        estimate = size(prompt) // BYTES_PER_TOKEN
        self._meter.start(estimate, question.reply_tokens)
        try:
            reply = self._guard.complete(question)
        except BaseException:
            self._meter.finish(estimate, None)
            raise
        received = reply.output_tokens or size(reply.text) // BYTES_PER_TOKEN
        self._meter.finish(
            estimate, replace(reply, input_tokens=reply.input_tokens or estimate, output_tokens=received)
        )
        _check_whole(prompt, reply)
        return reply.text

    def _key(self, question: Question) -> str:
        guard = self._guard
        whole = json.dumps([guard.provider, guard.address, guard.model, guard.effort, asdict(question)])
        return hashlib.sha256(whole.encode()).hexdigest()


@frozen
class DiskCache:
    """A folder that cannot be used only costs calls. A half-written reply fails validation, and is asked for again."""

    folder: Path

    def get(self, key: str) -> str | None:
        try:
            return (self.folder / key).read_text("utf-8", "replace")
        except OSError:
            return None

    def put(self, key: str, reply: str) -> None:
        with suppress(OSError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.folder / key).write_text(reply, "utf-8")
            _drop_old_files(self.folder)


@cache  # once in a process, as an audit stores thousands
def _drop_old_files(folder: Path) -> None:
    for file in folder.iterdir():
        if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
            file.unlink()


class _Compact(GenerateJsonSchema):
    """Closed objects with every key required. Titles, defaults and docstrings would cost tokens in every call."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        keys = super().model_schema(schema)["properties"]
        return {"type": "object", "properties": keys, "required": list(keys), "additionalProperties": False}


@cache
def strict_schema(form: type[BaseModel]) -> dict[str, Any]:
    return form.model_json_schema(schema_generator=_Compact)


def _check_whole(prompt: str, reply: Reply) -> None:
    if reply.fault:
        raise ModelError(reply.fault)
    # Some servers drop the front of a long prompt and answer as if all were well. Only their count gives it away.
    without_runs = re.sub(r"(.)\1+", r"\1", prompt)
    if reply.input_tokens and reply.input_tokens < len(without_runs) // _MOST_CHARACTERS_PER_TOKEN:
        raise ModelError(
            f"The server truncated the prompt: it read only {reply.input_tokens:,} tokens. "
            "Set LOOSE_ENDS_GUARD_CONTEXT_TOKENS to the window that it really has."
        )


def parsed(text: str, form: type[Form]) -> Form | None:
    text = text.strip()
    if text.startswith("<think>"):
        text = text.partition("</think>")[2].strip()
    fenced = _FENCED.fullmatch(text)
    try:
        return form.model_validate_json(fenced[1] if fenced else text)
    except ValidationError:
        return None
