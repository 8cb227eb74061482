"""The server's address and the organisation, as people type or paste them. Nothing here connects to anything."""

import re
from ipaddress import ip_address
from typing import Literal

from pydantic import HttpUrl, ValidationError

from loose_ends.core.errors import InputError

Reach = Literal["machine", "network", "internet"]

_OUR_PAGES = re.compile(r"/(setup(/done)?|webhooks/github)$")
# Reserved for private use or for examples, or never given out for that reason: public DNS has no name in them.
_PRIVATE_DOMAINS = ("local", "localdomain", "internal", "intranet", "private", "lan", "home", "corp", "arpa")
_UNUSED_DOMAINS = ("test", "example", "invalid")
_ORGANISATION = re.compile(
    r"""(?: (?:https?://[^/]+ | [\w-]+(?:\.[\w-]+)+) / (?:orgs/|organizations/)? | @ )?
        (?!(?:enterprises|settings|orgs|organizations)(?:/|$))
        (?P<name>[A-Za-z0-9][\w-]{0,38}) (?:/[\w-].*|/|[?#].*)?""",
    re.VERBOSE | re.ASCII,
)


def server_address(typed: str) -> str:
    """Without a last slash. The webhook's address, or the set-up link, stands for the server's."""
    try:
        url = HttpUrl(typed if "://" in typed else f"https://{typed}")
    except ValidationError:
        raise InputError("Give a web address, such as https://loose-ends.example.com.") from None
    if url.username or url.password:
        raise InputError("Give the address without a user or password.")
    return _OUR_PAGES.sub("", re.split(r"[?#]", str(url))[0].rstrip("/"))


def require_reachable(address: str, api_url: str) -> None:
    reach = reach_of(address)
    if reach == "internet" or reach_of(api_url) == "machine":
        return
    host = HttpUrl(address).host
    if reach == "machine":
        why = "which leads only to the machine that asks for it"
    elif api_url.endswith("/api/v3"):  # Enterprise Server is often inside the same network
        return
    else:
        why = "which is known only inside a private network"
    raise InputError(f"GitHub cannot reach {host}, {why}. Give a public address, or that of a tunnel to this server.")


def reach_of(address: str) -> Reach:
    """From where the address can be used, going by its host alone."""
    host = str(HttpUrl(address).host).strip("[]").rstrip(".")
    try:
        number = ip_address(host)
    except ValueError:
        rest, _, domain = host.rpartition(".")
        if domain == "localhost":
            return "machine"
        return "internet" if rest and domain not in (*_PRIVATE_DOMAINS, *_UNUSED_DOMAINS) else "network"
    number = getattr(number, "ipv4_mapped", None) or number
    if number.is_loopback or number.is_unspecified:
        return "machine"
    return "internet" if number.is_global else "network"


def organisation_name(typed: str) -> str:
    """Empty for the person's own account."""
    if typed and not (found := _ORGANISATION.fullmatch(typed)):
        raise InputError("Give its name as GitHub's addresses have it, such as acme, or paste the address of its page.")
    return found["name"] if typed and found else ""
