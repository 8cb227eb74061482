"""From a document's data to core's dataclasses, strictly, led by their annotations.

Importing a validation library would cost more than a small review takes, and its errors would know neither the nearest
name nor which member of a union was meant.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache, partial
from itertools import chain
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from loose_ends.config.document import Data
from loose_ends.config.errors import BadValue, Keys, unknown

T = TypeVar("T")
_Binder = Callable[[Data, Keys], Any]

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def bind(kind: type[T], data: Data, keys: Keys = ()) -> T:
    return cast(T, _binder(cast(Any, kind))(data, keys))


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


def is_record(kind: Any) -> bool:
    return is_dataclass(kind)


def is_union(kind: Any) -> bool:
    return get_origin(kind) in (Union, UnionType)


@cache
def _binder(kind: Any) -> _Binder:
    origin, arguments = get_origin(kind), get_args(kind)
    if is_record(kind):
        return partial(_record, kind)
    if is_union(kind):
        return _either(tuple(member for member in arguments if member is not NoneType), NoneType in arguments)
    if origin is Literal:
        return partial(_choice, arguments)
    if origin in (tuple, frozenset):
        return partial(_items, origin, _binder(arguments[0]))
    if origin in (Mapping, dict):
        return partial(_entries, _binder(arguments[0]), _binder(arguments[1]))
    scalars: dict[type, _Binder] = {str: _text, int: _number, bool: _boolean}
    return scalars[kind]


@cache
def _field_binders(record: Any) -> dict[str, tuple[str, _Binder]]:
    return {key: (field.name, _binder(kind)) for key, (field, kind) in written_fields(record).items()}


def _record(record: Any, data: Data, keys: Keys) -> Any:
    entries = {} if data is None else data
    if not isinstance(entries, dict):
        raise _wrong_shape("`key: value` pairs", data, keys)
    binders = _field_binders(record)
    values = {}
    for key, value in entries.items():
        if key not in binders:
            raise BadValue((*keys, key), unknown("key", key, binders))
        name, binder = binders[key]
        values[name] = binder(value, (*keys, key))
    for key in needed_keys(record):
        if key not in entries:
            raise BadValue(keys, f"`{key}` is missing.")
    try:
        return record(**values)
    except ValueError as error:  # the dataclass's own check
        raise BadValue(keys, str(error)) from None


def _either(members: tuple[Any, ...], optional: bool) -> _Binder:
    """Pairs are the record that knows most of their keys. Anything else is the first member."""
    records = [member for member in members if is_record(member)]
    first = _binder(members[0])

    def bind_either(data: Data, keys: Keys) -> Any:
        if data is None and optional:
            return None
        if not records or not data or not isinstance(data, dict):
            return first(data, keys)
        known = [len(data.keys() & written_fields(record).keys()) for record in records]
        if not any(known):
            key = next(iter(data))
            raise BadValue((*keys, key), unknown("key", key, chain(*map(written_fields, records))))
        return _record(records[known.index(max(known))], data, keys)

    return bind_either


def _items(container: Any, item: _Binder, data: Data, keys: Keys) -> Any:
    if isinstance(data, list):
        return container([item(value, (*keys, index)) for index, value in enumerate(data)])
    return container(() if data is None else [item(data, keys)])


def _entries(name: _Binder, item: _Binder, data: Data, keys: Keys) -> dict[Any, Any]:
    if data is None:
        return {}
    if not isinstance(data, dict):
        raise _wrong_shape("`key: value` pairs", data, keys)
    return {name(key, (*keys, key)): item(value, (*keys, key)) for key, value in data.items()}


def _choice(values: tuple[str | bool, ...], data: Data, keys: Keys) -> str | bool:
    choices = [str(value).lower() if isinstance(value, bool) else value for value in values]
    if isinstance(data, str) and _BOOLEANS.get(data.lower()) in values:
        return _BOOLEANS[data.lower()]
    if not isinstance(data, str):
        raise _wrong_shape(f"one of {', '.join(choices)}", data, keys)
    if data in choices:
        return data
    # Tools that rewrite YAML turn a bare `off` into `false`.
    if "off" in choices and _BOOLEANS.get(data.lower()) is False:
        return "off"
    raise BadValue(keys, f"{_name(keys)} has the {unknown('value', data, choices)}")


def _text(data: Data, keys: Keys) -> str:
    if not isinstance(data, str):
        raise _wrong_shape("text", data, keys)
    return data


def _number(data: Data, keys: Keys) -> int:
    if not isinstance(data, str) or not re.fullmatch(r"-?[0-9]{1,18}", data):
        raise _wrong_shape("a whole number", data, keys)
    return int(data)


def _boolean(data: Data, keys: Keys) -> bool:
    if not isinstance(data, str) or data.lower() not in _BOOLEANS:
        raise _wrong_shape("true or false", data, keys)
    return _BOOLEANS[data.lower()]


def _wrong_shape(wanted: str, data: Data, keys: Keys) -> BadValue:
    if isinstance(data, str):
        found = f"`{data[:60]}`"
    else:
        found = "empty" if data is None else "a list" if isinstance(data, list) else "`key: value` pairs"
    advice = " Put text that holds `: `, `{` or `[` in quotes." if wanted == "text" and data is not None else ""
    return BadValue(keys, f"{_name(keys)} must be {wanted}, not {found}.{advice}")


def _name(keys: Keys) -> str:
    named = [key for key in keys if isinstance(key, str)]
    if not named:
        return "the file"
    return f"`{named[-1]}`" if isinstance(keys[-1], str) else f"each item of `{named[-1]}`"
