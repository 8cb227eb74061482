"""What one review has spent on the model, and what it may still spend.

A call is charged for its prompt when it starts, and holds room for its longest reply until it ends. A call that would
fit but for that room waits. So, however many run side by side, only the last one can pass a cap.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from threading import Condition, Lock
from typing import Literal

from loose_ends.core.coverage import GuardUse
from loose_ends.core.frozen import frozen
from loose_ends.core.money import dollars
from loose_ends.guard.models.types import Amount, Guard, ModelError, Price, Reply

_WARNING_SHARE = 0.8
_MILLION = 1_000_000


@frozen
class Cap:
    """A limit, and how things stand against it."""

    name: str  # as a report shows it
    variable: str
    unit: Literal["tokens", "usd"]
    limit: float
    spent: float
    held: float  # for the replies that are awaited


def has_room(caps: Sequence[Cap], prompt: Amount) -> bool:
    """False where the call must wait for others to end. Raises `ModelError` where waiting would not help."""
    needs = [(cap, cap.spent + (getattr(prompt, cap.unit) or 0)) for cap in caps]
    for cap, needed in needs:
        if needed > cap.limit:
            raise ModelError(f"It reached {cap.name}. To go on, raise {cap.variable}.")
    return all(needed + cap.held <= cap.limit for cap, needed in needs)


def warnings_about(caps: Iterable[Cap]) -> tuple[str, ...]:
    return tuple(
        f"The guard has used {_WARNING_SHARE:.0%} or more of {cap.name}. "
        f"A review that reaches it is incomplete; {cap.variable} raises it."
        for cap in caps
        if cap.spent and cap.spent / _WARNING_SHARE >= cap.limit
    )


def left_under(caps: Sequence[Cap]) -> Amount:
    tokens, usd = (
        min((cap.limit - cap.spent for cap in caps if cap.unit == unit), default=math.inf) for unit in ("tokens", "usd")
    )
    return Amount(tokens, usd)


@frozen
class _Call:
    prompt: Amount
    reply: Amount  # the longest that may come
    reservation: int | None = None


class Meter:
    """Shared by the calls of a review, which may run side by side."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._admitting = Lock()
        self._changed = Condition()
        self._use = GuardUse(guard.model, guard.provider)
        self._costs: list[float | None] = []
        self._under_way: list[_Call] = []
        self._refused = False

    @property
    def use(self) -> GuardUse:
        if self._refused:  # the error names the cap, and it is too late for a warning
            return self._so_far()
        shared = self._guard.budget.warnings() if self._guard.budget else ()
        return replace(self._so_far(), warnings=warnings_about(self._caps()) + shared)

    def allowance(self) -> float:
        """The tokens of prompts that this review may still send."""
        budget, price = self._guard.budget, self._guard.price
        left = [left_under(self._caps()), *([budget.remaining()] if budget else [])]
        tokens = min(amount.tokens for amount in left)
        if not price or not price.input:
            return tokens
        return min(tokens, min(amount.usd or 0 for amount in left) / price.input * _MILLION)

    def start(self, estimate: int, reply_tokens: int) -> None:
        """Counts a call whose prompt has about this many tokens, or raises `ModelError` where a cap forbids it."""
        budget, price = self._guard.budget, self._guard.price
        call = _Call(_priced(price, estimate, 0), _priced(price, 0, reply_tokens))
        # One call is admitted at a time. `finish` does not take this lock, so a call that waits here holds none up.
        with self._admitting:
            try:
                with self._changed:
                    self._changed.wait_for(lambda: has_room(self._caps(), call.prompt))
                reservation = budget.reserve(call.prompt, call.reply) if budget else None
            except ModelError:
                self._refused = True
                raise
            with self._changed:
                self._under_way.append(replace(call, reservation=reservation))
                self._use = replace(self._use, calls=self._use.calls + 1)
                self._announce()

    def finish(self, estimate: int, reply: Reply | None) -> None:
        """Ends the call that `start` began. `reply` has its tokens filled in, and is None where none came."""
        spent = Amount(0, None)
        with self._changed:
            call = next(call for call in self._under_way if call.prompt.tokens == estimate)
            self._under_way.remove(call)
            if reply:
                spent = self._charge(reply.input_tokens or estimate, reply)
            self._announce()
        if self._guard.budget and call.reservation is not None:
            self._guard.budget.settle(call.reservation, spent)

    def count_cached(self) -> None:
        with self._changed:
            self._use = replace(self._use, cached_calls=self._use.cached_calls + 1)

    def _charge(self, sent: int, reply: Reply) -> Amount:
        use, price, received = self._use, self._guard.price, reply.output_tokens or 0
        spent = _priced(price, sent, received)
        if reply.cost_usd is not None and not (price and price.given):
            spent = replace(spent, usd=reply.cost_usd)  # which knows of discounts for cached tokens
        self._costs.append(spent.usd)
        self._use = replace(
            use,
            input_tokens=use.input_tokens + sent,
            output_tokens=use.output_tokens + received,
            cached_tokens=use.cached_tokens + reply.cached_tokens,
        )
        return spent

    def _announce(self) -> None:
        self._changed.notify_all()
        if self._guard.progress:
            self._guard.progress(self._so_far(), len(self._under_way))

    def _so_far(self) -> GuardUse:
        with self._changed:
            known = None not in self._costs if self._costs else self._guard.price is not None
            return replace(self._use, cost_usd=round(math.fsum(filter(None, self._costs)), 8) if known else None)

    def _caps(self) -> list[Cap]:
        guard, caps = self._guard, []
        with self._changed:
            use, calls, costs = self._use, tuple(self._under_way), tuple(self._costs)
        if guard.review_tokens is not None:
            name = f"the cap of {guard.review_tokens:,} tokens for one review"
            spent = use.input_tokens + use.output_tokens + sum(call.prompt.tokens for call in calls)
            held = sum(call.reply.tokens for call in calls)
            caps.append(Cap(name, "LOOSE_ENDS_GUARD_REVIEW_TOKENS", "tokens", guard.review_tokens, spent, held))
        if guard.review_usd is not None:
            name = f"the cap of {dollars(guard.review_usd)} for one review"
            spent = sum(cost or 0 for cost in costs) + sum(call.prompt.usd or 0 for call in calls)
            held = sum(call.reply.usd or 0 for call in calls)
            caps.append(Cap(name, "LOOSE_ENDS_GUARD_REVIEW_USD", "usd", guard.review_usd, spent, held))
        return caps


def _priced(price: Price | None, sent: int, received: int) -> Amount:
    return Amount(sent + received, (sent * price.input + received * price.output) / _MILLION if price else None)
