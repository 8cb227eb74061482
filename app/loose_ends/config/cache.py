"""Validated settings and packs, kept between runs in the user's own cache folder. Losing them costs only time."""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import fields, is_dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from threading import get_ident
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from loose_ends.core.finding import digest

T = TypeVar("T")

_PACKAGES = ("core", "config")  # their dataclasses are what is kept
_KEEPS_USERS_FILES = ContextVar("keeps_users_files", default=False)


def remembered(subject: str, content: str, compute: Callable[[], T]) -> T:
    """What `compute` gave when `subject` last had this content. One file a subject keeps the folder small."""
    file = user_cache_path("loose-ends") / "packs" / f"{digest(__file__, subject)}.pickle"
    key = digest(_program(), content).encode()
    with suppress(Exception), file.open("rb") as kept:  # a damaged pickle can raise anything
        if kept.read(len(key)) == key:
            return cast(T, unpickled(kept.read()))
    value = compute()
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}-{get_ident()}")
        draft.write_bytes(key + pickled(value))
        draft.replace(file)
    return value


@contextmanager
def keeping_validated() -> Iterator[None]:
    """Users' own files are kept too, so that a hook need not import pydantic. The service keeps nobody's here."""
    token = _KEEPS_USERS_FILES.set(True)
    try:
        yield
    finally:
        _KEEPS_USERS_FILES.reset(token)


def validated(kind: str, content: str, validate: Callable[[], T]) -> T:
    return remembered(f"{kind} {digest(content)[:2]}", content, validate) if _KEEPS_USERS_FILES.get() else validate()


def stamp_of(folder: Path, suffix: str) -> str:
    """It changes with any such file below the folder, and is found without reading one."""
    paths = sorted(f"{inner}/{name}" for inner, _, names in os.walk(folder) for name in names if name.endswith(suffix))
    return repr([(it.st_size, it.st_mtime_ns, it.st_ctime_ns) for it in map(os.stat, paths)]) + "".join(paths)


def pickled(value: object) -> bytes:
    _WithoutDefaults(buffer := BytesIO()).dump(value)
    return buffer.getvalue()


def unpickled(data: bytes) -> Any:
    return _DataOnly(BytesIO(data)).load()


@cache
def _program() -> str:
    """What was kept holds only for the code that made it."""
    return digest(*(stamp_of(Path(__file__).parents[1] / name, ".py") for name in _PACKAGES))


class _WithoutDefaults(pickle.Pickler):
    """A field that is left out is read from the class. A pattern sets a few of its thirty."""

    def reducer_override(self, value: Any) -> Any:
        if not is_dataclass(value) or not hasattr(value, "__dict__") or isinstance(value, type):
            return NotImplemented
        held = ((it, getattr(value, it.name)) for it in fields(value))
        empty: Any = value.__reduce_ex__(pickle.DEFAULT_PROTOCOL)[:2]
        return *empty, {it.name: its for it, its in held if its is not it.default}


class _DataOnly(pickle.Unpickler):
    """Builds our own dataclasses and nothing else, so that the cache cannot name a function to run."""

    def find_class(self, module: str, name: str) -> Any:
        ours = module.startswith(tuple(f"loose_ends.{package}." for package in _PACKAGES))
        found = getattr(sys.modules.get(module), name, None) if ours else None
        if not (isinstance(found, type) and is_dataclass(found)):
            raise pickle.UnpicklingError(f"{module}.{name} is not data")
        return found
