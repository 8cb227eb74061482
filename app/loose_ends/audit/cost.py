"""What the guard is expected to use for an audit, and the budget that all of its reviews share."""

import math
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from threading import Condition

from loose_ends.audit.history import Merged
from loose_ends.core.globs import path_matches
from loose_ends.core.money import dollars
from loose_ends.core.settings import Config
from loose_ends.guard import Guard, ModelError
from loose_ends.guard.models.spending import Cap, has_room, left_under
from loose_ends.guard.models.types import Amount
from loose_ends.inputs.files.roles import role_by_name
from loose_ends.inputs.git.run import fields, run_git

# A rough fit to the prompts for real commits; docs/audit.md says how near it comes.
_TOKENS_A_CHANGE = 3_000
_TOKENS_A_LINE = 15
_LINES_A_CHANGE = 300  # where they cannot be counted
_REPLY_TOKENS_A_CHANGE = 1_000
_MILLION = 1_000_000
_MARGIN = 2  # of the default budget over the expected cost
_LEAST_TOKENS = 200_000
_NOTHING = Amount(0, 0)


def lines_for_guard(directory: Path, changes: Sequence[Merged], config: Config) -> list[int]:
    """Of each change that has any, the changed lines of source and tests."""
    pairs = "".join(f"{it.commit} {it.parent}\n" for it in changes).encode()
    options = ("--stdin", "--always", "-r", "-z", "--numstat", "--find-renames")
    lines: list[int] = []
    rows = iter(fields(run_git(directory, "diff-tree", *options, input=pairs, ok=(0, 128))))
    for row in rows:
        if "\t" not in row:
            lines.append(0)
            continue
        added, removed, path = row.split("\t", 2)
        path = path or (next(rows), next(rows))[1]
        read = role_by_name(path) in ("source", "test") and not path_matches(path, config.settings.ignore)
        if read and added != "-":
            lines[-1] += int(added) + int(removed)
    return [*filter(None, lines), *[_LINES_A_CHANGE] * (len(changes) - len(lines))]


def expected(guard: Guard, lines: Sequence[int]) -> Amount:
    most = guard.review_tokens or math.inf
    sent = sum(min(_TOKENS_A_CHANGE + _TOKENS_A_LINE * each, most) for each in lines)
    received = _REPLY_TOKENS_A_CHANGE * len(lines)
    price = guard.price
    return Amount(sent + received, (sent * price.input + received * price.output) / _MILLION if price else None)


def default_budget(cost: Amount) -> tuple[int, None] | tuple[None, int]:
    """In dollars, or in tokens where it has no price."""
    if cost.usd:
        return math.ceil(cost.usd * _MARGIN), None
    return None, max(round(cost.tokens * _MARGIN), _LEAST_TOKENS)


def in_words(amount: Amount) -> str:
    tokens = f"{round(amount.tokens):,} tokens"
    return tokens if amount.usd is None else f"{dollars(amount.usd)} ({tokens})"


class SharedBudget:
    """For reviews that run side by side in one process. As with any cap, only the last reply can pass it."""

    def __init__(self, usd: float | None, tokens: int | None, raised_by: str, spent: Amount = _NOTHING) -> None:
        self._usd, self._tokens, self._raised_by = usd, tokens, raised_by
        self._changed = Condition()
        self._numbers = count()
        self._under_way: dict[int, tuple[Amount, Amount]] = {}
        self._closed = False
        self.spent = spent

    def close(self) -> None:
        """No further call starts."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def remaining(self) -> Amount:
        with self._changed:
            return left_under(self._caps())

    def reserve(self, prompt: Amount, reply: Amount) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or has_room(self._caps(), prompt))
            if self._closed:
                raise ModelError("The audit was interrupted.")
            self._under_way[number := next(self._numbers)] = prompt, reply
            return number

    def settle(self, reservation: int, spent: Amount) -> None:
        with self._changed:
            del self._under_way[reservation]
            self.spent = _total([self.spent, spent])
            self._changed.notify_all()

    def warnings(self) -> tuple[str, ...]:
        return ()

    def _caps(self) -> list[Cap]:
        spent = _total([self.spent, *(prompt for prompt, _ in self._under_way.values())])
        held = _total([reply for _, reply in self._under_way.values()])
        caps = []
        if self._usd is not None:
            name = f"the audit's budget of {dollars(self._usd)}"
            caps.append(Cap(name, self._raised_by, "usd", self._usd, spent.usd or 0, held.usd or 0))
        if self._tokens is not None:
            name = f"the audit's budget of {self._tokens:,} tokens"
            caps.append(Cap(name, self._raised_by, "tokens", self._tokens, spent.tokens, held.tokens))
        return caps


def _total(amounts: Sequence[Amount]) -> Amount:
    return Amount(sum(it.tokens for it in amounts), sum(it.usd or 0 for it in amounts))
