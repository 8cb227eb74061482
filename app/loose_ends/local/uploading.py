"""Sending a log to the service. Only the environment and the user's own list can say where that is."""

import gzip
import os
import re
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog
from loose_ends.core.errors import InputError
from loose_ends.core.frozen import frozen
from loose_ends.inputs.logs import dump_log
from loose_ends.inputs.redaction import Redactor
from loose_ends.local.checkout import Checkout, find_checkout
from loose_ends.local.remote import remote_of
from loose_ends.local.upload_list import Destination
from loose_ends.rules.secrets import learn_logs

_SERVICE_URL = "LOOSE_ENDS_SERVICE_URL"
_TOKEN = "LOOSE_ENDS_TOKEN"
_AUDIENCE = "loose-ends"
_TIMEOUT_SECONDS = 60
_REPOSITORY = re.compile(r"[\w-]+/(?!\.+$)[\w.-]+", re.ASCII)


@frozen
class Receipt:
    repo: str
    branch: str
    new: bool  # False where the service already had these steps


def service_is_set() -> bool:
    return bool(_variable(_SERVICE_URL))


def in_environment(repo: str) -> Destination:
    return Destination(repo, _variable(_SERVICE_URL), _variable(_TOKEN))


def try_destination(to: Destination) -> None:
    """Raises what an upload would. The service checks the token first, and then refuses an upload with no branch."""
    _call("The service", f"{_service(to)}/logs/{to.repo}", _token(to), {}, b"", expected=400)


def upload_log(log: AgentLog, folder: Path, *, to: Destination | None = None, branch: str | None = None) -> Receipt:
    """The repository and branch default to those of the workflow run, else of the checkout at `folder`."""
    service, checkout = _service(to), find_checkout(folder)
    repo, branch = to.repo if to else _repository(checkout), branch or _branch(checkout)
    if not _REPOSITORY.fullmatch(repo):
        raise InputError(f"'{repo}' is not a repository's name, which has the form OWNER/NAME.")
    token = _token(to)
    redactor = learn_logs(Redactor(thorough=True, known=[token]), [log], default_config().vocabulary)
    redacted = redactor.tagged(replace(log, name=PurePath(log.name).name))
    body = gzip.compress(dump_log(redacted), compresslevel=1)
    reply = _call("The service", f"{service}/logs/{repo}", token, {"branch": branch}, body)
    if not isinstance(reply.get("new"), bool):
        raise InputError(f"The answer is not that of a Loose Ends service. Check {_SERVICE_URL}.")
    return Receipt(repo, branch, reply["new"])


def _service(to: Destination | None) -> str:
    service = ((to and to.service) or _variable(_SERVICE_URL)).rstrip("/")
    if not service.startswith(("https://", "http://")):
        raise InputError(f"Set {_SERVICE_URL} to the service's address, such as https://loose-ends.example.com.")
    return service


def _token(to: Destination | None) -> str:
    return (to and to.token) or _variable(_TOKEN) or _workflow_token()


def _repository(checkout: Checkout | None) -> str:
    if name := _variable("GITHUB_REPOSITORY"):
        return name
    if checkout and (remote := remote_of(checkout)):
        return remote.name
    raise InputError("No git remote says which repository this is. Name it with `attach --repo OWNER/NAME`.")


def _branch(checkout: Checkout | None) -> str:
    if branch := _variable("GITHUB_HEAD_REF") or (checkout.branch if checkout else None):
        return branch
    raise InputError("No branch is checked out here. Name the pull request's with `attach --branch NAME`.")


def _workflow_token() -> str:
    """GitHub Actions vouches for a job that has `id-token: write`."""
    url, key = _variable("ACTIONS_ID_TOKEN_REQUEST_URL"), _variable("ACTIONS_ID_TOKEN_REQUEST_TOKEN")
    if not (url and key):
        raise InputError(
            f"Set {_TOKEN} to a token from `loose-ends token create`, or give the Actions job `id-token: write`."
        )
    return str(_call("GitHub Actions", url, key, {"audience": _AUDIENCE}).get("value"))


def _call(
    who: str, url: str, token: str, query: dict[str, str], body: bytes | None = None, expected: int | None = None
) -> dict[str, Any]:
    import httpx

    if not (token.isascii() and token.isprintable()):
        raise InputError(f"{who} was not asked: the token holds a character that no token has.")
    try:
        response = httpx.request(
            "GET" if body is None else "POST",
            httpx.URL(url).copy_merge_params(query),
            content=body,
            headers={"Authorization": f"Bearer {token}"},
            timeout=_TIMEOUT_SECONDS,
        )
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"{who} could not be reached: {error or type(error).__name__}.") from error
    try:
        reply = dict(response.json())
    except (ValueError, TypeError):
        reply = {}
    if response.status_code != expected if expected else not response.is_success:
        raise InputError(f"{who} answered {response.status_code}: {reply.get('detail') or response.reason_phrase}")
    return reply


def _variable(name: str) -> str:
    return os.environ.get(name, "").strip()
