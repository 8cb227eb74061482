"""Who may decide what."""

from urllib.parse import quote

from loose_ends.core.settings import Waivers
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull, Repo, User

_RANK = {"write": 1, "maintain": 2, "admin": 3}


class Declined(Exception):
    """A command is not carried out. The message is the reply, in Markdown."""


class _Permission(Reply):
    permission: str = "none"  # reports maintain as write
    role_name: str | None = None  # may be a custom role, which ranks as the permission that it is built on


def has_role(client: Client, repo: Repo, login: str, role: str) -> bool:
    held = client.find(f"{repo.api}/collaborators/{quote(login, safe='')}/permission", _Permission) or _Permission()
    return max(_RANK.get(held.permission, 0), _RANK.get(held.role_name or "", 0)) >= _RANK[role]


def require_role(client: Client, pull: Pull, user: User, role: str) -> None:
    if not has_role(client, pull.repo, user.login, role):
        raise Declined(f"That takes the {role} role on this repository.")


def require_second_person(pull: Pull, user: User, waivers: Waivers, *, required_rule: bool) -> None:
    """An agent often works under its owner's login, so the author's word may be the agent's own."""
    if is_author(pull, user) and (required_rule or not waivers.allow_author):
        why = "The organisation requires this rule" if required_rule else "The settings say `allow_author: false`"
        raise Declined(f"{why}, so someone other than the pull request's author has to decide.")


def is_author(pull: Pull, user: User) -> bool:
    return user.login.casefold() == pull.author.casefold()
