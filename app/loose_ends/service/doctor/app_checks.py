"""What GitHub says about the App: its key, what it is granted, and whether its webhooks arrive."""

from collections.abc import Generator, Iterator

from pydantic import AliasChoices, AliasPath, Field

from loose_ends.github.api.app import App, recent_attempts
from loose_ends.github.api.client import Reply
from loose_ends.github.api.errors import GitHubError, Refused
from loose_ends.service.doctor.results import Result
from loose_ends.service.settings import PREFIX, ServiceSettings
from loose_ends.service.setup.grants import GRANTS, Grant
from loose_ends.service.setup.manifest import WEBHOOK_PATH, web_url

# An App that may write checks gets these without subscribing.
_AUTOMATIC_EVENTS = ("check_run", "check_suite")
_WRONG_KEY = (
    f"Check that {PREFIX}GITHUB_APP_ID and {PREFIX}GITHUB_PRIVATE_KEY belong to the same App, "
    "that the key has not been deleted, and that this machine's clock is right."
)
_WRONG_PLACE = f"Check the network, and {PREFIX}GITHUB_API_URL: for Enterprise Server it is https://HOST/api/v3."


class _Profile(Reply):
    id: int
    slug: str
    html_url: str | None = None
    owner: str = Field("", validation_alias=AliasPath("owner", "login"))
    owner_type: str = Field("", validation_alias=AliasPath("owner", "type"))
    permissions: dict[str, str] = Field(default_factory=dict)
    events: tuple[str, ...] = ()


class Installation(Reply):
    id: int
    account: str = Field("", validation_alias=AliasChoices(AliasPath("account", "login"), AliasPath("account", "slug")))
    permissions: dict[str, str]
    suspended_at: str | None = None


def check_app(app: App, settings: ServiceSettings) -> Generator[Result, None, App | None]:
    """Gives the App back where its key works."""
    try:
        profile = app.client.get("/app", _Profile)
    except GitHubError as error:
        refused_key = isinstance(error, Refused) and (error.status == 401 or "Integration" in str(error))
        yield Result("FAIL", "key", str(error), _WRONG_KEY if refused_key else _WRONG_PLACE)
        return None
    yield Result("ok", "key", f"{app.client.api_url} accepts it for {profile.slug} (App {profile.id}).")
    site = web_url(app.client.api_url)
    owner = f"/organizations/{profile.owner}" if profile.owner_type == "Organization" else ""
    page = f"{site}{owner}/settings/apps/{profile.slug}"
    yield from list(_permissions(profile, page)) or [Result("ok", "permissions", "All are granted, and no others.")]
    yield from list(_events(profile, page)) or [Result("ok", "events", "The App subscribes to all that it uses.")]
    yield from _installations(app, settings, profile, profile.html_url or f"{site}/apps/{profile.slug}")
    yield _webhook(app, page)
    return app


def _permissions(profile: _Profile, page: str) -> Iterator[Result]:
    for grant in GRANTS:
        if not grant.is_met_by(profile.permissions):
            found = f"Without {grant.permission}: {grant.level}, the App cannot {grant.purpose}."
            mend = f"Give {grant.label} {grant.level} access at {page}/permissions"
            yield Result("note" if grant.optional else "FAIL", "permissions", found, mend)
    needed = {grant.permission: grant.level for grant in GRANTS}
    spare = [f"{name}: {had}" for name, had in profile.permissions.items() if needed.get(name) not in (had, "write")]
    if spare:
        found = f"The App has more than it needs ({', '.join(spare)})."
        yield Result("note", "permissions", found, f"Lower or remove that at {page}/permissions")


def _events(profile: _Profile, page: str) -> Iterator[Result]:
    for grant in GRANTS:
        missing = [event for event in grant.events if event not in (*profile.events, *_AUTOMATIC_EVENTS)]
        if missing and (not grant.optional or grant.is_met_by(profile.permissions)):
            found = f"The App does not subscribe to {' or '.join(missing)}."
            mend = f'Tick it under "Subscribe to events" at {page}/permissions'
            yield Result("note" if grant.optional else "FAIL", "events", found, mend)


def _installations(app: App, settings: ServiceSettings, profile: _Profile, public_page: str) -> Iterator[Result]:
    try:
        installations = list(app.client.pages("/app/installations", Installation))
    except GitHubError as error:
        yield Result("skip", "installed", str(error))
        return
    if not installations:
        yield Result("note", "installed", "Nowhere yet.", f"Install the App at {public_page}/installations/new")
        return
    held = [grant for grant in GRANTS if grant.is_met_by(profile.permissions)]
    faults = [fault for installation in installations if (fault := _installation_fault(installation, held))]
    if strangers := [each.account for each in installations if not settings.allows(each.account)]:
        found = f"The events of {', '.join(strangers)} are ignored."
        faults.append(Result("note", "installed", found, f"If that is not meant, add to {PREFIX}ALLOWED_OWNERS."))
    yield from faults or [Result("ok", "installed", f"On {', '.join(each.account for each in installations)}.")]


def _installation_fault(installation: Installation, held: list[Grant]) -> Result | None:
    where = f"in the settings of {installation.account}, under GitHub Apps."
    if installation.suspended_at:
        return Result("note", "installed", f"{installation.account} has suspended the App.", f"Unsuspend it {where}")
    if pending := [grant for grant in held if not grant.is_met_by(installation.permissions)]:
        found = f"{installation.account} has not accepted {', '.join(grant.permission for grant in pending)}."
        mend = f"An owner accepts the App's request {where}"
        return Result("note" if all(grant.optional for grant in pending) else "FAIL", "installed", found, mend)
    return None


def _webhook(app: App, page: str) -> Result:
    """Only a delivery can show that the address and the secret are right: GitHub never reveals the secret."""
    try:
        last = next(recent_attempts(app.client), None)
    except GitHubError as error:
        return Result("skip", "webhook", str(error))
    if last is None:
        return Result("skip", "webhook", "GitHub has sent nothing lately.")
    sent = f"GitHub's last delivery, at {last.delivered_at:%Y-%m-%d %H:%M %Z},"
    if 200 <= last.status_code < 300:
        return Result("ok", "webhook", f"{sent} was accepted.")
    if last.status_code == 401:
        mend = f"Make the webhook secret at {page} the same as {PREFIX}GITHUB_WEBHOOK_SECRET."
        return Result("FAIL", "webhook", f"{sent} was refused for its signature.", mend)
    mend = f"Start `loose-ends serve`, and check that the webhook URL at {page} leads to its {WEBHOOK_PATH}."
    return Result("note", "webhook", f"{sent} got {last.status_code or 'no answer'}.", mend)
