"""What a guard is made of, and what it hands back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol


class ModelError(Exception):
    """The model gave no usable answer. The message is a sentence for a person."""


@dataclass(frozen=True, slots=True)
class Question:
    name: str
    instructions: str  # ours
    material: str  # what is under review, and so untrusted
    schema: Mapping[str, Any]
    reply_tokens: int


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    input_tokens: int | None = None  # None where the provider does not count
    output_tokens: int | None = None
    cached_tokens: int = 0  # those of the input that the provider read from its prompt cache
    cost_usd: float | None = None  # None where the price is unknown
    fault: str | None = None  # why the text is no answer, although it was paid for


class Cache(Protocol):
    """Replies that were valid, by a digest of the endpoint, the model and the whole question."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, reply: str) -> None: ...


class Budget(Protocol):
    """Tokens that several reviews share, such as an installation's month."""

    def remaining(self) -> int: ...

    def spend(self, tokens: int) -> None: ...


@dataclass(frozen=True, slots=True)
class Guard:
    model: str
    provider: str
    address: str = field(repr=False)  # the URL or command, which may hold a key
    complete: Callable[[Question], Reply] = field(repr=False)
    context_tokens: int
    cache: Cache | None = None
    review_tokens: int | None = None
    budget: Budget | None = None
