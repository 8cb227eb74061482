"""Figures for Prometheus. None names a repository, since `/metrics` asks for no password."""

from collections.abc import Iterator
from dataclasses import dataclass

import sqlalchemy as sa
from prometheus_client import CollectorRegistry, Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from loose_ends.service.store.columns import now
from loose_ends.service.store.database import DATABASE_AWAY, Database
from loose_ends.service.store.tables import UNFINISHED, ReviewRow, SpendingRow, WorkerRow

DELIVERIES = Counter("loose_ends_deliveries", "Webhooks that this server answered.", ["status"])

JOB_FIGURES = CollectorRegistry()  # apart, since they are counted in the jobs' process
_SECONDS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
JOBS = Counter("loose_ends_jobs", "Jobs that this server ran.", ["kind", "outcome"], registry=JOB_FIGURES)
JOB_SECONDS = Histogram(
    "loose_ends_job_seconds", "How long they took.", ["kind"], buckets=_SECONDS, registry=JOB_FIGURES
)


@dataclass(frozen=True, eq=False)
class StoredFigures(Collector):
    """These come from the database, so they cover workers, which have no `/metrics` of their own."""

    database: Database

    def collect(self) -> Iterator[Metric]:
        try:
            yield from self._gauges()
        except DATABASE_AWAY:
            yield GaugeMetricFamily("loose_ends_database_up", "Whether the database answers.", 0)

    def _gauges(self) -> list[Metric]:
        waiting = sa.select(sa.func.count(), sa.func.min(ReviewRow.started_at)).where(ReviewRow.state.in_(UNFINISHED))
        spent = sa.select(sa.func.sum(SpendingRow.tokens), sa.func.sum(SpendingRow.cost_usd))
        with self.database.reading() as session:
            unfinished, oldest = session.execute(waiting).one()
            failed = session.scalar(sa.select(sa.func.count()).where(ReviewRow.state == "failed"))
            workers = session.scalar(sa.select(sa.func.count(WorkerRow.id)))
            tokens, usd = session.execute(spent).one()
        age = (now() - oldest).total_seconds() if oldest else 0
        figures = (
            ("database_up", "Whether the database answers.", 1),
            ("workers", "Processes that run jobs.", workers),
            ("unfinished_reviews", "Reviews that are waiting or running.", unfinished),
            ("oldest_unfinished_review_seconds", "The age of the oldest of them.", age),
            ("failed_reviews", "Stored reviews that could not be finished.", failed),
            ("guard_tokens", "Tokens spent on the model by the present installations.", tokens),
            ("guard_cost_usd", "What they cost in US dollars, where the price was known.", usd),
        )
        return [GaugeMetricFamily(f"loose_ends_{name}", text, float(value or 0)) for name, text, value in figures]
