"""Who may decide what."""

from typing import get_args
from urllib.parse import quote

from loose_ends.core.decisions import at_least, is_allowed
from loose_ends.core.finding import Decision, Role
from loose_ends.core.settings import Waivers
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull, Repo, User


class Declined(Exception):
    """A command is not carried out. The message is the reply, in Markdown."""


class _Permission(Reply):
    permission: str = "none"  # reports maintain as write
    role_name: str | None = None  # may be a custom role, which ranks as the permission that it is built on


def role_of(client: Client, repo: Repo, login: str) -> Role | None:
    held = client.find(f"{repo.api}/collaborators/{quote(login, safe='')}/permission", _Permission) or _Permission()
    return next((role for role in reversed(get_args(Role)) if role in (held.permission, held.role_name)), None)


def has_role(client: Client, repo: Repo, login: str, role: Role) -> bool:
    return at_least(role_of(client, repo, login), role)


def require_role(client: Client, pull: Pull, user: User, needed: Role) -> Role:
    """The role that they have, which may be higher."""
    role = role_of(client, pull.repo, user.login)
    if role is None or not at_least(role, needed):
        raise Declined(f"That takes the {needed} role on this repository.")
    return role


def needs_click(decision: Decision, waivers: Waivers, *, required: bool, buttons: bool) -> bool:
    """Whether the author's decision only proposes. Declines one that no click could carry out."""
    if is_allowed(decision, waivers, required=required):
        return False
    if required:
        why = "The organisation requires this rule"
    elif not waivers.allow_author:
        why = "The settings say `allow_author: false`"
    elif not buttons:
        why = "The Action has no button with which to confirm it, and the settings do not say `allow_author: true`"
    else:
        return True
    raise Declined(f"{why}, so someone other than the author has to decide.")


def is_author(pull: Pull, user: User) -> bool:
    return user.login.casefold() == pull.author.casefold()
