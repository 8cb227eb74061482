"""Every text of a log, a ledger or any other frozen data, found by its type, so that no field can be forgotten."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

Document = TypeVar("Document")

# Digests and ids that the program compares. They quote nobody.
_OPAQUE = frozenset({"id", "identity", "fingerprint", "base", "head", "guard_memory", "call_id", "run_id"})
# Fields by which something is looked up. A password that is also a folder's name must not break them.
_NAMES = frozenset({"path", "log", "name", "rule", "format", "source", "packs", "branches"})


def texts_of(document: object) -> list[str]:
    found: dict[str, str] = {}
    rewritten(document, lambda text: found.setdefault(text, text))
    return list(found)


def rewritten(document: Document, text: Callable[[str], str], name: Callable[[str], str] | None = None) -> Document:
    """The same data with `text` applied to each string, or `name` where the string names a file, a log or a rule."""

    def visit(value: Any, new: Callable[[str], str]) -> Any:
        if isinstance(value, str):
            return value and new(value)
        if isinstance(value, tuple | list | frozenset | set):
            return type(value)(visit(item, new) for item in value)
        if isinstance(value, Mapping):
            return {visit(key, new): visit(item, new) for key, item in value.items()}
        if is_dataclass(value) and not isinstance(value, type):
            olds = ((field, getattr(value, field)) for field in _open_fields(type(value)))
            news = ((field, old, visit(old, (name or text) if field in _NAMES else text)) for field, old in olds if old)
            changes = {field: changed for field, old, changed in news if changed != old}
            return replace(value, **changes) if changes else value
        if value is None or isinstance(value, int | float):
            return value
        raise TypeError(f"a {type(value).__name__} cannot be redacted")

    result: Document = visit(document, text)
    return result


@cache
def _open_fields(kind: type) -> tuple[str, ...]:
    hints = get_type_hints(kind)
    return tuple(it.name for it in fields(kind) if it.name not in _OPAQUE and any(_open_types(hints[it.name])))


def _open_types(hint: Any) -> Iterator[Any]:
    """The parts of a type that are more than a fixed choice of words."""
    if get_origin(hint) is None:
        if hint not in (type(None), ..., bool, int, float):
            yield hint
    elif get_origin(hint) is not Literal:
        for part in get_args(hint):
            yield from _open_types(part)
