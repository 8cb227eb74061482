"""Every check in turn. One that fails stops only those that depend on it."""

from collections.abc import Generator, Iterator

from loose_ends.core.errors import InputError
from loose_ends.github.app import App
from loose_ends.service.doctor.app_checks import check_app
from loose_ends.service.doctor.git_check import check_git
from loose_ends.service.doctor.model_check import check_model
from loose_ends.service.doctor.results import Result, Subject
from loose_ends.service.settings import Credentials, ServiceSettings, credentials_of, load_settings
from loose_ends.service.setup.saved import HOW_TO_SET_UP, saved_credentials
from loose_ends.service.store.database import Database, open_database

_NEED_A_KEY: tuple[Subject, ...] = ("permissions", "events", "installed", "webhook")


def checkup() -> Iterator[Result]:
    app = None
    try:
        settings = load_settings()
    except InputError as error:
        yield Result("FAIL", "settings", str(error), "Correct it, or unset it.")
    else:
        database = yield from _check_database(settings)
        credentials = yield from _find_credentials(settings, database)
        if credentials:
            app = yield from check_app(App(settings.api_url, credentials.app_id, credentials.private_key), settings)
    if app is None:
        yield from (Result("skip", subject, "Not checked without a key that works.") for subject in _NEED_A_KEY)
    yield check_git(app)
    yield check_model()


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
