"""What a guard is made of, and what it hands back."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Any, Literal, Protocol

from loose_ends.core.coverage import GuardUse
from loose_ends.core.frozen import frozen

INSIDE_GUARD = (
    "INSIDE_LOOSE_ENDS_GUARD"  # set for a client that serves as the guard, whose hooks must not call it again
)
_MOST_QUOTED = 300

Profile = Literal["full", "short"]  # of the prompts; see `guard/short.py`


class ModelError(Exception):
    """The model gave no usable answer. The message is a sentence for a person."""


def one_line(complaint: str, secrets: Iterable[str]) -> str:
    """A server's or client's own words, fit for a `ModelError`."""
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        complaint = complaint.replace(secret, "…")
    return " ".join(complaint.split())[:_MOST_QUOTED]


@frozen
class Question:
    name: str
    instructions: str  # ours
    material: str  # what is under review, and so untrusted
    schema: Mapping[str, Any]
    reply_tokens: int


@frozen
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


@frozen
class Amount:
    tokens: float
    usd: float | None  # None where the price is unknown


@frozen
class Price:
    """US dollars for a million tokens."""

    input: float
    output: float
    given: bool = True  # by the operator, and so it overrides what a reply says that it cost


class Budget(Protocol):
    """What several reviews share, such as an installation's month."""

    def remaining(self) -> Amount: ...

    def reserve(self, prompt: Amount, reply: Amount) -> int:
        """Charges a prompt, and holds room for its longest reply. Raises `ModelError` where a cap forbids it."""

    def settle(self, reservation: int, spent: Amount) -> None:
        """Replaces a reservation with what the call really used."""

    def warnings(self) -> tuple[str, ...]:
        """A sentence for each cap that is nearly used up."""


@frozen
class Guard:
    model: str
    provider: str
    address: str = field(repr=False)  # the URL or command, which may hold a key
    complete: Callable[[Question], Reply] = field(repr=False)
    context_tokens: int
    reply_tokens: int | None = None  # None for a share of the window
    effort: str | None = None
    profile: Profile = "full"
    seller: str | None = None  # whose list prices apply, by genai-prices' name for them
    cache: Cache | None = None
    review_tokens: int | None = None
    review_usd: float | None = None
    price: Price | None = None
    budget: Budget | None = None
    progress: Callable[[GuardUse, int], None] | None = None  # told the use so far, and how many calls are under way
