"""One YAML document as plain data, with the line of each value."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from loose_ends.config.errors import BadValue, Keys, SettingsError

# Every scalar stays text until a field's type says what it is, so `off` and `no` mean what they say.
Data = str | list["Data"] | dict[str, "Data"] | None


@dataclass(frozen=True, slots=True)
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

    @contextmanager
    def locating(self) -> Iterator[None]:
        try:
            yield
        except BadValue as bad:
            raise self.error(bad.keys, bad.problem) from None
