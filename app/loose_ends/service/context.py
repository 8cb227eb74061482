"""What every route and job works with."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from platformdirs import user_cache_path

from loose_ends.core.finding import digest
from loose_ends.github.api.app import App
from loose_ends.github.api.client import Client
from loose_ends.github.read.clones import Clones
from loose_ends.guard import Guard, guard_from_environment
from loose_ends.guard.models.caps import require_price
from loose_ends.service.settings import PREFIX, Credentials, ServiceSettings, credentials_of, load_settings
from loose_ends.service.setup.saved import NotSetUp, saved_credentials, saved_model
from loose_ends.service.store.database import Database, open_database
from loose_ends.service.store.guard_use import MonthlyBudget, StoredReplies
from loose_ends.service.store.tables import RepositoryRow


@dataclass(frozen=True, slots=True)
class Service:
    settings: ServiceSettings
    credentials: Credentials
    database: Database
    app: App
    guard: Guard | None
    clones_folder: Path  # holds a folder for each installation
    around_fetch: Callable[[], AbstractContextManager[object]] = nullcontext

    def client_for(self, repository: RepositoryRow) -> Client:
        return self.app.installation(repository.installation_id)

    def clones_for(self, repository: RepositoryRow) -> Clones:
        return Clones(self.clones_folder / str(repository.installation_id), around_fetch=self.around_fetch)

    def guard_for(self, repository: RepositoryRow, *, cached: bool = True) -> Guard | None:
        return self.guard and replace(
            self.guard,
            cache=StoredReplies(self.database, repository.id) if cached else None,
            budget=MonthlyBudget(self.database, repository.installation_id, repository.id, self.settings),
            review_tokens=self.settings.guard_review_tokens,
        )


def require_keepable_budgets(guard: Guard | None, settings: ServiceSettings) -> None:
    for cap in ("guard_month_usd", "guard_repository_month_usd"):
        if guard and getattr(settings, cap) is not None:
            require_price(guard, PREFIX + cap.upper())


def load_service(*, create: bool = True) -> Service:
    """From the environment. Without `create`, an SQLite file that is not there is an error."""
    settings = load_settings()
    given, guard = credentials_of(settings), guard_from_environment()
    require_keepable_budgets(guard, settings)
    database = open_database(settings.database_url.get_secret_value(), create=create)
    credentials = given or saved_credentials(settings, database)
    if credentials is None:
        raise NotSetUp(database)
    if guard is None:
        guard = guard_from_environment(saved=saved_model(settings, database))
        require_keepable_budgets(guard, settings)
    app = App(settings.api_url, credentials.app_id, credentials.private_key)
    # Each database has its own, since the clones of installations that it does not know are deleted.
    place = database.file.resolve() if database.file else database.url
    clones_folder = user_cache_path("loose-ends") / "installations" / digest(str(place))
    return Service(settings, credentials, database, app, guard, clones_folder)
