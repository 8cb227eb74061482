"""Each setting's value, and where it was set."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from loose_ends.config.binding import is_record, written_fields
from loose_ends.config.loading import Layers
from loose_ends.config.settings_file import merged, setters
from loose_ends.core.settings import Settings


@dataclass(frozen=True, slots=True)
class Origin:
    key: str  # an entry of `rules` is `rules.ID`, since each can come from another file
    value: Any
    origin: str
    locked: bool


def origins(layers: Layers) -> Iterator[Origin]:
    settings, set_by = merged(layers.files), setters(layers.files)
    for key in written_fields(Settings):
        locked = key in settings.locked
        if key == "rules" and settings.rules:
            places = {name: file.document.place(key, name) for file in layers.files for name in file.settings.rules}
            yield from (Origin(f"rules.{name}", value, places[name], locked) for name, value in settings.rules.items())
        else:
            place = set_by[key].document.place(key) if key in set_by else "default"
            yield Origin(key, as_written(getattr(settings, key)), place, locked)


def as_written(value: Any) -> Any:
    """Plain data, with the keys of a file."""
    if is_record(value):
        written = written_fields(value.__class__)
        return {key: as_written(getattr(value, field.name)) for key, (field, _) in written.items()}
    if isinstance(value, Mapping):
        return {key: as_written(item) for key, item in value.items()}
    return [as_written(item) for item in value] if isinstance(value, tuple) else value
