"""Every check in turn. One that fails stops only those that depend on it."""

from collections.abc import Generator, Iterator

from loose_ends.core.errors import InputError
from loose_ends.core.money import dollars
from loose_ends.github.api.app import App
from loose_ends.guard import guard_from_environment, names_a_model
from loose_ends.service.context import require_keepable_budgets
from loose_ends.service.doctor.app_checks import check_app
from loose_ends.service.doctor.git_check import check_git
from loose_ends.service.doctor.model_check import check_model
from loose_ends.service.doctor.results import Result, Subject
from loose_ends.service.settings import Credentials, ServiceSettings, credentials_of, load_settings
from loose_ends.service.setup.saved import HOW_TO_SET_UP, saved_credentials, saved_model
from loose_ends.service.store.database import Database, open_database

_NEED_A_KEY: tuple[Subject, ...] = ("permissions", "events", "installed", "webhook")


def checkup() -> Iterator[Result]:
    app = model = None
    try:
        settings = load_settings()
    except InputError as error:
        yield Result("FAIL", "settings", str(error), "Correct it, or unset it.")
    else:
        database = yield from _check_database(settings)
        credentials = yield from _find_credentials(settings, database)
        if database:
            model = yield from _find_model(settings, database)
        if credentials:
            app = yield from check_app(App(settings.api_url, credentials.app_id, credentials.private_key), settings)
    if app is None:
        yield from (Result("skip", subject, "Not checked without a key that works.") for subject in _NEED_A_KEY)
    yield check_git(app)
    yield check_model(saved=model)
    yield from _check_budget(model)


def _find_model(settings: ServiceSettings, database: Database) -> Generator[Result, None, dict[str, str] | None]:
    try:
        return None if names_a_model() else saved_model(settings, database)
    except InputError as error:
        yield Result("FAIL", "model", str(error))
        return None


def _check_budget(model: dict[str, str] | None) -> Iterator[Result]:
    try:
        settings, guard = load_settings(), guard_from_environment(saved=model)
    except InputError:
        return  # the checks of the settings and the model have said why
    if guard is None:
        return
    try:
        require_keepable_budgets(guard, settings)
    except InputError as error:
        yield Result("FAIL", "budget", str(error))
        return
    if not (price := guard.price):
        mend = "Set LOOSE_ENDS_GUARD_INPUT_PRICE and LOOSE_ENDS_GUARD_OUTPUT_PRICE, in US dollars for a million tokens."
        yield Result("note", "budget", f"The price of {guard.model} is unknown, so only tokens are capped.", mend)
        return
    limits = {
        "a review": guard.review_usd,
        "a repository's month": settings.guard_repository_month_usd,
        "an installation's month": settings.guard_month_usd,
    }
    caps = ", ".join(f"{dollars(usd)} for {what}" for what, usd in limits.items() if usd is not None) or "none"
    prices = f"A million tokens cost {dollars(price.input)} in and {dollars(price.output)} out."
    yield Result("ok", "budget", f"{prices} Caps in money: {caps}.")


def _check_database(settings: ServiceSettings) -> Generator[Result, None, Database | None]:
    try:
        database = open_database(settings.database_url.get_secret_value())
    except InputError as error:
        mend = "Correct the URL. Postgres must be running and have that database; a file's folder must be writable."
        yield Result("FAIL", "database", str(error), mend)
        return None
    place = database.file.resolve() if database.file else database.url.set(drivername="postgresql", query={})
    yield Result("ok", "database", f"{place} is open, and its tables are up to date.")
    return database


def _find_credentials(
    settings: ServiceSettings, database: Database | None
) -> Generator[Result, None, Credentials | None]:
    try:
        credentials = credentials_of(settings) or (saved_credentials(settings, database) if database else None)
    except InputError as error:
        yield Result("FAIL", "key", str(error), "Correct that setting. If its value is lost, see docs/setup.md.")
        return None
    if credentials is None:
        yield Result("FAIL", "key", "No GitHub App has been set up.", HOW_TO_SET_UP)
    return credentials
