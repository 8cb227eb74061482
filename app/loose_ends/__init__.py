"""Finds the security follow-ups that a change leaves undone. `review` and `InputError` are all that is public."""

# Agents' hooks import this package before every command, so it imports nothing until it is used.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from loose_ends.local.api import InputError, review

__all__ = ["InputError", "review"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from loose_ends.local import api

    return getattr(api, name)
