"""The guard's cache and its monthly budget."""

from dataclasses import dataclass

import sqlalchemy as sa

from loose_ends.service.store.columns import now
from loose_ends.service.store.database import Database
from loose_ends.service.store.inserting import insert_if_new
from loose_ends.service.store.tables import GuardReplyRow, RepositoryRow, SpendingRow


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
    """What an installation's repositories share in a calendar month."""

    database: Database
    installation_id: int
    repository_id: int
    tokens: int

    def remaining(self) -> int:
        month = now().replace(day=1, hour=0, minute=0, second=0, microsecond=0)
        spent = sa.select(sa.func.sum(SpendingRow.tokens)).join(RepositoryRow).where(SpendingRow.spent_at >= month)
        with self.database.reading() as session:
            return self.tokens - int(session.scalar(spent.filter_by(installation_id=self.installation_id)) or 0)

    def spend(self, tokens: int) -> None:
        with self.database.writing.begin() as session:
            session.add(SpendingRow(repository_id=self.repository_id, tokens=tokens))
