"""What every route and job works with."""

from dataclasses import dataclass

from platformdirs import user_cache_path

from loose_ends.github.app import App
from loose_ends.github.clones import Clones
from loose_ends.guard import Guard, guard_from_environment
from loose_ends.service.settings import Credentials, ServiceSettings
from loose_ends.service.store.database import Database


@dataclass(frozen=True, slots=True)
class Service:
    settings: ServiceSettings
    credentials: Credentials
    database: Database
    app: App
    clones: Clones
    guard: Guard | None


def build_service(settings: ServiceSettings, credentials: Credentials, database: Database) -> Service:
    app = App(settings.github_api_url, credentials.app_id, credentials.private_key)
    clones = Clones(user_cache_path("loose-ends") / "clones")
    return Service(settings, credentials, database, app, clones, guard_from_environment())
