"""Column types that behave the same in SQLite and Postgres."""

from datetime import UTC, datetime
from typing import Any, TypeVar

import sqlalchemy as sa
from pydantic import TypeAdapter

from loose_ends.core.errors import InputError

T = TypeVar("T")

FORMAT_VERSION = 1


def now() -> datetime:
    return datetime.now(UTC)


class Moment(sa.TypeDecorator[datetime]):
    """A time in UTC. SQLite forgets the zone."""

    impl = sa.DateTime()
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Stored(sa.TypeDecorator[T]):
    """A dataclass or a model, kept as JSON with the version of its format."""

    impl = sa.JSON(none_as_null=True)
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind
        self._adapter: TypeAdapter[T] = TypeAdapter(kind)

    def process_bind_param(self, value: T | None, dialect: sa.Dialect) -> object:
        if value is None:
            return None
        return {"version": FORMAT_VERSION, "value": self._adapter.dump_python(value, mode="json")}

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> T | None:
        if value is None:
            return None
        if value["version"] > FORMAT_VERSION:
            raise InputError("The database was written by a newer Loose Ends. Upgrade this one.")
        return self._adapter.validate_python(value["value"])
