"""One YAML document as plain data, with the line of each value, and the keys by which it spells core's dataclasses."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, Field, field, fields, is_dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

from loose_ends.config.errors import BadValue, Keys, SettingsError
from loose_ends.core.frozen import frozen

# Every scalar stays text until a field's type says what it is, so `off` and `no` mean what they say.
Data = str | list["Data"] | dict[str, "Data"] | None
T = TypeVar("T")


@frozen
class Document:
    file: str
    data: Data
    lines: Mapping[Keys, int] = field(default_factory=dict)

    def line(self, *keys: str | int) -> int | None:
        """The line of a value, or else of the nearest value that holds it."""
        return next((self.lines[keys[:end]] for end in range(len(keys), -1, -1) if keys[:end] in self.lines), None)

    def place(self, *keys: str | int) -> str:
        line = self.line(*keys)
        return f"{self.file}:{line}" if line else self.file

    def error(self, keys: Keys, problem: str) -> SettingsError:
        return SettingsError(self.file, self.line(*keys), problem)

    def bound(self, kind: type[T], data: Data, keys: Keys = ()) -> T:
        """`data`, which stands at `keys` in this document, as a `kind`."""
        from loose_ends.config.binding import bind  # importing pydantic takes longer than a small review

        with self.locating():
            return bind(kind, data, keys)

    @contextmanager
    def locating(self) -> Iterator[None]:
        try:
            yield
        except BadValue as bad:
            raise self.error(bad.keys, bad.problem) from None


@cache
def written_fields(record: Any) -> dict[str, tuple[Field[Any], Any]]:
    """Each field and its type, by its key in a file. Metadata `key` renames a field, or with None hides it."""
    types = get_type_hints(record)
    keyed = ((field.metadata.get("key", field.name), field) for field in fields(record) if field.init)
    return {key: (field, types[field.name]) for key, field in keyed if key}


@cache
def needed_keys(record: Any) -> tuple[str, ...]:
    written = written_fields(record).items()
    return tuple(key for key, (field, _) in written if field.default is MISSING and field.default_factory is MISSING)


def as_written(value: Any) -> Any:
    """Plain data, with the keys of a file."""
    if is_dataclass(value):
        written = written_fields(value.__class__)
        return {key: as_written(getattr(value, field.name)) for key, (field, _) in written.items()}
    if isinstance(value, Mapping):
        return {key: as_written(item) for key, item in value.items()}
    return [as_written(item) for item in value] if isinstance(value, tuple) else value
