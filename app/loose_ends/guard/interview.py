"""One review's questions to the model: counted, capped, cached, and checked against their form."""

import hashlib
import json
import math
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from loose_ends.core.coverage import GuardUse
from loose_ends.guard.model import Guard, ModelError, Question, Reply
from loose_ends.guard.schema import strict_schema

Form = TypeVar("Form", bound=BaseModel)

BYTES_PER_TOKEN = 3  # on the safe side for code, which runs at 3 to 4
_MOST_CHARACTERS_PER_TOKEN = 6
_MOST_REPLY_TOKENS = 16_000
_ATTEMPTS = 2
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


class Interview:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self.use = GuardUse(guard.model, guard.provider)
        self.reply_tokens = min(_MOST_REPLY_TOKENS, guard.context_tokens // 4)

    def room(self, instructions: str) -> int:
        """The bytes of material that fit in the window beside these instructions and the reply."""
        return (self._guard.context_tokens - self.reply_tokens) * BYTES_PER_TOKEN - size(instructions)

    def allowance(self) -> float:
        """The tokens that this review may still use."""
        return min(self._left_for_review(), self._left_in_budget())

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
        cache, key = self._guard.cache, self._key(question)
        if cache and (answer := _parsed(cache.get(key) or "", form)):
            self.use = replace(self.use, cached_calls=self.use.cached_calls + 1)
            return answer
        for _ in range(_ATTEMPTS):
            text = self._call(question)
            if (answer := _parsed(text, form)) and whole(answer):
                if cache:
                    cache.put(key, answer.model_dump_json())
                return answer
        raise ModelError("Its reply was not JSON of the form asked for." if text.strip() else "Its reply was empty.")

    def _call(self, question: Question) -> str:
        prompt = question.instructions + question.material
        estimate = size(prompt) // BYTES_PER_TOKEN
        if estimate > self._left_for_review():
            raise ModelError(f"It reached the cap of {self._guard.review_tokens:,} tokens for one review.")
        if estimate > self._left_in_budget():
            raise ModelError("It reached this month's cap on tokens.")
        self.use = replace(self.use, calls=self.use.calls + 1)
        reply = self._guard.complete(question)
        self._charge(reply.input_tokens or estimate, reply.output_tokens or size(reply.text) // BYTES_PER_TOKEN)
        _check_whole(prompt, reply)
        return reply.text

    def _charge(self, sent: int, received: int) -> None:
        use = self.use
        self.use = replace(use, input_tokens=use.input_tokens + sent, output_tokens=use.output_tokens + received)
        if self._guard.budget:
            self._guard.budget.spend(sent + received)

    def _left_for_review(self) -> float:
        cap = self._guard.review_tokens
        return math.inf if cap is None else cap - self.use.input_tokens - self.use.output_tokens

    def _left_in_budget(self) -> float:
        return self._guard.budget.remaining() if self._guard.budget else math.inf

    def _key(self, question: Question) -> str:
        guard = self._guard
        whole = json.dumps([guard.provider, guard.address, guard.model, asdict(question)])
        return hashlib.sha256(whole.encode()).hexdigest()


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


def _parsed(text: str, form: type[Form]) -> Form | None:
    text = text.strip()
    if text.startswith("<think>"):
        text = text.partition("</think>")[2].strip()
    fenced = _FENCED.fullmatch(text)
    try:
        return form.model_validate_json(fenced[1] if fenced else text)
    except ValidationError:
        return None
