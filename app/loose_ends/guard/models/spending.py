"""What one review has spent on the model, and what it may still spend."""

import math
from dataclasses import replace
from threading import Lock

from loose_ends.core.coverage import GuardUse
from loose_ends.guard.models.types import Guard, ModelError, Reply


class Meter:
    """Shared by the calls of a review, which may run side by side."""

    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._lock = Lock()
        self.use = GuardUse(guard.model, guard.provider)

    def allowance(self) -> float:
        """The tokens that this review may still use."""
        return min(self._left_for_review(), self._left_in_budget())

    def start(self, estimate: int) -> None:
        """Counts a call of about this many tokens, or raises `ModelError` where a cap forbids it."""
        with self._lock:
            if estimate > self._left_for_review():
                raise ModelError(f"It reached the cap of {self._guard.review_tokens:,} tokens for one review.")
            if estimate > self._left_in_budget():
                raise ModelError("It reached this month's cap on tokens.")
            self.use = replace(self.use, calls=self.use.calls + 1)

    def finish(self, estimate: int, reply: Reply | None) -> None:
        """Ends the call that `start` began. `reply` has its tokens filled in, and is None where none came."""
        if reply is None:
            return
        sent, received = reply.input_tokens or estimate, reply.output_tokens or 0
        with self._lock:
            use = self.use
            self.use = replace(use, input_tokens=use.input_tokens + sent, output_tokens=use.output_tokens + received)
        if self._guard.budget:
            self._guard.budget.spend(sent + received)

    def count_cached(self) -> None:
        with self._lock:
            self.use = replace(self.use, cached_calls=self.use.cached_calls + 1)

    def _left_for_review(self) -> float:
        cap = self._guard.review_tokens
        return math.inf if cap is None else cap - self.use.input_tokens - self.use.output_tokens

    def _left_in_budget(self) -> float:
        return self._guard.budget.remaining() if self._guard.budget else math.inf
