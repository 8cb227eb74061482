"""From a document's data to core's dataclasses, by pydantic, which works from their annotations.

Core does not import pydantic, so what is particular to our files is added to its types here: one value in place of a
list, nothing in place of either, and errors that name the nearest valid key or value.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from functools import cache, reduce
from itertools import chain
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, TypeVar, Union, cast, get_args, get_origin

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Discriminator,
    StrictBool,
    StrictInt,
    Tag,
    TypeAdapter,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    with_config,
)
from pydantic_core import ErrorDetails, PydanticCustomError
from typing_extensions import TypedDict

from loose_ends.config.document import Data, needed_keys, written_fields
from loose_ends.config.errors import BadValue, Keys, unknown

T = TypeVar("T")

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_PAIRS = "`key: value` pairs"
_WANTED = {"string": "text", "int": "a whole number", "bool": "true or false", "dict": _PAIRS}  # by pydantic's error
_Annotated: Any = Annotated  # for types that are put together as the program runs


def bind(kind: type[T], data: Data, keys: Keys = ()) -> T:
    try:
        return cast(T, adapter(cast(Any, kind)).validate_python(data))
    except ValidationError as error:
        faults = (_fault(details, data, keys) for details in error.errors(include_url=False))
        raise min(faults, key=lambda fault: fault[0])[1] from None


@cache
def adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(_written(kind))


@cache
def _written(kind: Any) -> Any:
    """The type, as a file may spell it."""
    origin, arguments = get_origin(kind), get_args(kind)
    if is_dataclass(kind):
        return _record(kind)
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        either = _either(members) if len(members) > 1 else _written(members[0])
        return either | None if NoneType in arguments else either
    if origin is Literal:
        return _choice(kind)
    if origin is tuple:
        return _Annotated[origin[_written(arguments[0]), ...], BeforeValidator(_listed)]
    if origin is Mapping:
        return _Annotated[cast(Any, dict)[tuple(map(_written, arguments))], BeforeValidator(_paired)]
    if kind is int:
        return Annotated[StrictInt, BeforeValidator(_number)]
    return Annotated[StrictBool, BeforeValidator(_boolean)] if kind is bool else kind


def _record(record: Any) -> Any:
    fields, needed = written_fields(record), needed_keys(record)
    types = {key: _written(kind) if key in needed else NotRequired[_written(kind)] for key, (_, kind) in fields.items()}
    return _Annotated[
        with_config(ConfigDict(extra="forbid"))(cast(Any, TypedDict)(record.__name__, types)),
        BeforeValidator(lambda data: _with_known_keys(_paired(data), fields)),
        AfterValidator(lambda values: record(**{fields[key][0].name: value for key, value in values.items()})),
    ]


def _either(members: list[Any]) -> Any:
    """Pairs are the record that knows most of their keys. Anything else is the first member."""
    records = {member: written_fields(cast(Any, member)) for member in members if is_dataclass(member)}

    def meant(data: Data) -> str:
        if not (records and data and isinstance(data, dict)):
            return repr(members[0])
        return repr(max(records, key=lambda record: len(data.keys() & records[record].keys())))

    def of_any_member(data: Data) -> Data:
        keys = list(chain(*records.values()))
        return _with_known_keys(data, keys) if keys and isinstance(data, dict) and not data.keys() & keys else data

    union = reduce(or_, (_Annotated[_written(member), Tag(repr(member))] for member in members))
    return _Annotated[union, Discriminator(meant), BeforeValidator(of_any_member)]


def _choice(kind: Any) -> Any:
    values = get_args(kind)

    def choose(data: Data, validate: ValidatorFunctionWrapHandler) -> Any:
        word = _boolean(data)
        # Tools that rewrite YAML turn a bare `off` into `false`.
        meant = word if word in values else "off" if word is False and "off" in values else data
        try:
            return validate(meant)
        except ValidationError:
            raise PydanticCustomError("choice", "", {"valid": [str(value).lower() for value in values]}) from None

    return _Annotated[kind, WrapValidator(choose)]


def _listed(data: Data) -> list[Data]:
    return data if isinstance(data, list) else [] if data is None else [data]


def _paired(data: Data) -> Data:
    return {} if data is None else data


def _number(data: Data) -> Data | int:
    return int(data) if isinstance(data, str) and re.fullmatch(r"-?[0-9]{1,18}", data) else data


def _boolean(data: Data) -> Data | bool:
    return _BOOLEANS.get(data.lower(), data) if isinstance(data, str) else data


def _with_known_keys(data: Data, valid: Iterable[str]) -> Data:
    """Pydantic's own error for an unknown key would not say which keys there are."""
    for key in data if isinstance(data, dict) else ():
        if key not in valid:
            raise PydanticCustomError("key", "", {"key": key, "valid": list(valid)})
    return data


def _fault(error: ErrorDetails, data: Data, keys: Keys) -> tuple[list[float], BadValue]:
    """The error in the file's own terms, after its place in the order of the file."""
    order: list[float] = []
    for step in error["loc"]:  # it also has steps that the file lacks: a union's member, a list of one
        if isinstance(data, dict) and isinstance(step, str) and step in data:
            order, keys, data = [*order, list(data).index(step)], (*keys, step), data[step]
        elif isinstance(data, list) and isinstance(step, int):
            order, keys, data = [*order, step], (*keys, step), data[step]
    kind, context = error["type"], error.get("ctx", {})
    if kind == "missing":
        return [*order, float("inf")], BadValue(keys, f"`{error['loc'][-1]}` is missing.")
    if kind == "key":
        return order, BadValue((*keys, context["key"]), unknown("key", context["key"], context["valid"]))
    if kind == "value_error":  # the dataclass's own check
        return order, BadValue(keys, str(context["error"]))
    if kind == "choice" and isinstance(data, str):
        return order, BadValue(keys, f"{_name(keys)} has the {unknown('value', data, context['valid'])}")
    wanted = f"one of {', '.join(context['valid'])}" if kind == "choice" else _WANTED.get(kind.partition("_")[0])
    return order, BadValue(keys, _wrong_shape(wanted, data, keys) if wanted else f"{_name(keys)}: {error['msg']}.")


def _wrong_shape(wanted: str, data: Data, keys: Keys) -> str:
    if isinstance(data, str):
        found = f"`{data[:60]}`"
    else:
        found = "empty" if data is None else "a list" if isinstance(data, list) else _PAIRS
    advice = " Put text that holds `: `, `{` or `[` in quotes." if wanted == "text" and data is not None else ""
    return f"{_name(keys)} must be {wanted}, not {found}.{advice}"


def _name(keys: Keys) -> str:
    named = [key for key in keys if isinstance(key, str)]
    if not named:
        return "the file"
    return f"`{named[-1]}`" if isinstance(keys[-1], str) else f"each item of `{named[-1]}`"
