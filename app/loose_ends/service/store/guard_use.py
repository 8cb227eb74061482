"""The guard's cache and its monthly budget."""

import time
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

import sqlalchemy as sa
from sqlalchemy.orm import Session

from loose_ends.guard.models.spending import Cap, has_room, left_under, warnings_about
from loose_ends.guard.models.types import Amount
from loose_ends.service.settings import PREFIX, ServiceSettings
from loose_ends.service.store.columns import now
from loose_ends.service.store.database import Database
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import GuardReplyRow, RepositoryRow, SpendingRow

_POLL_SECONDS = 0.25
_MONTHLY_CAPS: tuple[tuple[str, Literal["tokens", "usd"], str], ...] = (
    ("guard_month_tokens", "tokens", "the installation's monthly cap on tokens"),
    ("guard_month_usd", "usd", "the installation's monthly budget"),
    ("guard_repository_month_usd", "usd", "this repository's monthly budget"),
)


@dataclass(frozen=True, slots=True)
class StoredReplies:
    """One repository's, since a reply quotes its code."""

    database: Database
    repository_id: int

    def get(self, key: str) -> str | None:
        with self.database.reading() as session:
            return session.scalar(sa.select(GuardReplyRow.reply).filter_by(repository_id=self.repository_id, key=key))

    def put(self, key: str, reply: str) -> None:
        with self.database.writing.begin() as session:
            insert_if_new(session, GuardReplyRow, repository_id=self.repository_id, key=key, reply=reply)


@dataclass(frozen=True, slots=True)
class MonthlyBudget:
    """What a repository and its installation may spend in a calendar month.

    Its messages name a cap and give no amount, since anyone can read a public repository's checks.
    """

    database: Database
    installation_id: int
    repository_id: int
    settings: ServiceSettings

    def remaining(self) -> Amount:
        with self.database.reading() as session:
            return left_under(self._caps(session))

    def warnings(self) -> tuple[str, ...]:
        with self.database.reading() as session:
            return warnings_about(self._caps(session))

    def reserve(self, prompt: Amount, reply: Amount) -> int:
        while True:
            with self.database.writing.begin() as session:
                if not self.database.file:  # SQLite has one writer at a time as it is
                    session.execute(sa.select(sa.func.pg_advisory_xact_lock(self.installation_id)))
                if has_room(self._caps(session), prompt):
                    row = SpendingRow(repository_id=self.repository_id, tokens=int(prompt.tokens), cost_usd=prompt.usd)
                    row.held_tokens, row.held_usd = int(reply.tokens), reply.usd
                    session.add(row)
                    session.flush()
                    return row.id
            time.sleep(_POLL_SECONDS)

    def settle(self, reservation: int, spent: Amount) -> None:
        row = sa.update(SpendingRow).filter_by(id=reservation, repository_id=self.repository_id)
        with self.database.writing.begin() as session:
            session.execute(row.values(tokens=int(spent.tokens), cost_usd=spent.usd, held_tokens=None, held_usd=None))

    def _caps(self, session: Session) -> list[Cap]:
        month = now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        # A process that died never settles, so what it held lapses with its review's deadline.
        awaited = SpendingRow.spent_at >= now() - timedelta(seconds=self.settings.review_seconds)
        own, usd, held_usd = SpendingRow.repository_id == self.repository_id, SpendingRow.cost_usd, SpendingRow.held_usd
        sums = sa.select(
            *(sa.func.sum(SpendingRow.tokens), sa.func.sum(SpendingRow.held_tokens).filter(awaited)),
            *(sa.func.sum(usd), sa.func.sum(held_usd).filter(awaited)),
            *(sa.func.sum(usd).filter(own), sa.func.sum(held_usd).filter(awaited, own)),
        )
        rows = sums.select_from(SpendingRow).join(RepositoryRow).filter_by(installation_id=self.installation_id)
        figures = [float(figure or 0) for figure in session.execute(rows.where(SpendingRow.spent_at >= month)).one()]
        return [
            Cap(name, PREFIX + setting.upper(), unit, limit, spent, held)
            for (setting, unit, name), spent, held in zip(_MONTHLY_CAPS, figures[::2], figures[1::2], strict=True)
            if (limit := getattr(self.settings, setting)) is not None
        ]
