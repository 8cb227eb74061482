"""Forgiving access to a log's JSON, where any field may be missing or of another type in another version."""

import json
import re
from typing import Any

Record = dict[str, Any]

_TEXT_BLOCKS = ("text", "input_text", "output_text", "Text", None)
_WHOLE_NUMBER = re.compile(r"(-?\d{1,18})(?:\.0)?")
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def at(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def string(value: object, *keys: str) -> str:
    found = at(value, *keys)
    return found if isinstance(found, str) else ""


def integer(value: object, *keys: str) -> int | None:
    """Also where a converter has written 1 as 1.0 or "1"."""
    found = at(value, *keys)
    whole = _WHOLE_NUMBER.fullmatch(str(found)) if isinstance(found, int | float | str) else None
    return int(whole[1]) if whole else None


def objects(value: object, *keys: str) -> list[Record]:
    found = at(value, *keys)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def first_string(value: object, *names: str) -> str:
    return next(filter(None, (string(value, name) for name in names)), "")


def texts(content: object) -> list[str]:
    """The text of a message's content, which is a string or a list of blocks."""
    blocks = content if isinstance(content, list) else [content]
    found = (block if isinstance(block, str) else string(block, "text") for block in blocks if _is_text(block))
    return [text for text in found if text]


def text_of(content: object) -> str:
    return "\n".join(texts(content))


def decoded(value: object) -> object:
    """The object that a string holds as JSON, else the value as it is."""
    if isinstance(value, str) and value.lstrip().startswith("{"):
        try:
            return json.loads(value, strict=False)
        except (ValueError, RecursionError):
            return value
    return value


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    return json.dumps(value, ensure_ascii=False) if value else ""


def clean(text: str) -> str:
    """Without colour codes, and without the halves of surrogate pairs that cut-off output leaves in JSON."""
    if not text.isascii():
        text = text.encode(errors="replace").decode()
    return _COLOUR.sub("", text) if "\x1b" in text else text


def _is_text(block: object) -> bool:
    return at(block, "type") in _TEXT_BLOCKS and not at(block, "thought")
