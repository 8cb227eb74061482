"""Starting the service's processes."""

import uvicorn

from loose_ends.core.errors import InputError
from loose_ends.service.context import build_service
from loose_ends.service.settings import credentials_of, load_settings
from loose_ends.service.store.database import open_database
from loose_ends.service.telemetry import note, start_telemetry
from loose_ends.service.web import create_app
from loose_ends.service.worker import running_jobs


def serve(host: str, port: int) -> None:
    settings = load_settings()
    credentials = credentials_of(settings)
    if credentials is None:
        raise InputError(
            "Set LOOSE_ENDS_GITHUB_APP_ID, LOOSE_ENDS_GITHUB_PRIVATE_KEY and LOOSE_ENDS_GITHUB_WEBHOOK_SECRET."
        )
    start_telemetry()
    service = build_service(settings, credentials, open_database(settings.database_url.get_secret_value()))
    with running_jobs(service):
        note("serving", host=host, port=port)
        uvicorn.run(create_app(service), host=host, port=port, log_config=None, access_log=False)
