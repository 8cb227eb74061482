"""Results kept between runs in the user's own cache folder, as JSON. Losing them costs only time."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from threading import get_ident
from typing import Any

from platformdirs import user_cache_path

from loose_ends.core.finding import digest

_VERSION = "1"


def remembered(subject: str, content: str, compute: Callable[[], Any]) -> Any:
    """What `compute` gave when `subject` last had this content. One file a subject keeps the folder small."""
    file = user_cache_path("loose-ends") / "packs" / f"{digest(__file__, subject)}.json"
    key = digest(_VERSION, content)
    with suppress(OSError, ValueError, KeyError, TypeError):
        return json.loads(file.read_bytes())[key]
    value = compute()
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = file.with_suffix(f".{os.getpid()}-{get_ident()}")
        draft.write_text(json.dumps({key: value}))
        draft.replace(file)
    return value
