"""The decorator for frozen data that a review or a hook loads."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """As `dataclass(frozen=True)`, but it is mypy that refuses an assignment.

    That one compiles six methods for each class at import, which took a tenth of a review. This compiles `__init__`.
    """
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` writes one
    made: Any = dataclass(eq=False, repr=False)(cls)
    compared = attrgetter(*(it.name for it in fields(made) if it.compare))
    made.__eq__ = lambda self, other: compared(self) == compared(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(compared(self))
    made.__repr__ = _shown
    return made  # type: ignore[no-any-return]


def _shown(self: Any) -> str:
    values = ", ".join(f"{it.name}={getattr(self, it.name)!r}" for it in fields(self) if it.repr)
    return f"{type(self).__qualname__}({values})"
