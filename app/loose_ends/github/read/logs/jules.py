"""The activities of the Jules session that a pull request's description names, where the operator gives a key."""

import json
import os
import re
from collections.abc import Iterator
from io import BytesIO

import httpx

from loose_ends.core.coverage import Gap
from loose_ends.core.errors import InputError
from loose_ends.core.limits import LOG_BYTES, MB
from loose_ends.github.api.replies import Pull
from loose_ends.github.read.logs.search import Found, Search
from loose_ends.inputs.logs import parse_log
from loose_ends.inputs.logs.fields import Record, objects, string

KEY = "LOOSE_ENDS_JULES_API_KEY"
_URL = "LOOSE_ENDS_JULES_API_URL"
_PUBLIC_URL = "https://jules.googleapis.com/v1alpha"
_LINK = re.compile(r"jules\.google(?:\.com)?/(?:task|session)/(\d{1,30})\b")
_MOST_SESSIONS = 5
_MOST_PAGES = 200
_TIMEOUT_SECONDS = 20


class _NotOurs(Exception):
    """The key cannot see the session, or it did other work. The two are not told apart to whoever named it."""


def find(search: Search) -> Iterator[Found]:
    key = os.environ.get(KEY, "").strip()
    if not key or search.pull.fork:
        return
    for session in list(dict.fromkeys(_LINK.findall(search.pull.body)))[:_MOST_SESSIONS]:
        name = f"Jules session {session}"
        try:
            yield parse_log(_fetched(session, key, search.pull), name, source="jules")
        except _NotOurs:
            yield Gap("partial-log", f"{KEY} shows no such session for this pull request.", name)
        except InputError as error:
            yield Gap("log-unreadable", str(error), name)


def _fetched(session_id: str, key: str, pull: Pull) -> BytesIO:
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{KEY} holds a character that no key has.")
    url = f"{(os.environ.get(_URL) or _PUBLIC_URL).rstrip('/')}/sessions/{session_id}"
    with httpx.Client(headers={"X-Goog-Api-Key": key}, timeout=_TIMEOUT_SECONDS) as client:
        page = _get(client, url)
        if not _made(page, pull):
            raise _NotOurs
        log, token = BytesIO(), ""
        log.write(json.dumps(page).encode() + b"\n")
        for _ in range(_MOST_PAGES):
            page = _get(client, f"{url}/activities", pageSize="100", **({"pageToken": token} if token else {}))
            log.writelines(json.dumps(activity).encode() + b"\n" for activity in objects(page, "activities"))
            if log.tell() > LOG_BYTES:
                break
            if not (token := string(page, "nextPageToken")):
                log.seek(0)
                return log
    raise InputError(f"The session is over the limit of {LOG_BYTES // MB} MB or {_MOST_PAGES} pages.")


def _made(session: Record, pull: Pull) -> bool:
    """Anyone can write a description, and the key sees sessions of other repositories too."""
    repo = pull.repo.full_name.lower()
    opened = [url.lower() for output in objects(session, "outputs") if (url := string(output, "pullRequest", "url"))]
    if opened:
        return any(url.endswith(f"/{repo}/pull/{pull.number}") for url in opened)
    return string(session, "sourceContext", "source").lower() == f"sources/github/{repo}"


def _get(client: httpx.Client, url: str, **params: str) -> Record:
    try:
        response = client.get(url, params=params)
        if response.status_code in (403, 404) and not params:
            raise _NotOurs
        return dict(response.raise_for_status().json())
    except httpx.HTTPStatusError as error:
        status = error.response.status_code
        way_on = f"Check {KEY}" if status in (400, 401, 403) else "Run the check again"
        raise InputError(f"Jules answered {status}. {way_on}.") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError) as error:
        raise InputError(f"Jules gave no usable answer ({type(error).__name__}). Run the check again.") from None
