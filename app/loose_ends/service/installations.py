"""Finding a repository by its name, for which no event has to have come yet."""

from loose_ends.core.errors import InputError
from loose_ends.github.api.replies import get_repo
from loose_ends.service.context import Service
from loose_ends.service.events import Identified
from loose_ends.service.store.pulls import record_repository
from loose_ends.service.store.tables import RepositoryRow


def installed_repository(service: Service, name: str) -> RepositoryRow:
    """GitHub is asked each time, because a name can pass from one repository to another."""
    if not service.settings.allows(name):
        raise InputError(f"The owner of {name} is not in LOOSE_ENDS_ALLOWED_OWNERS.")
    installation = service.app.client.find(f"/repos/{name}/installation", Identified)
    if installation is None:
        raise InputError(f"The App is not installed on {name}.")
    repo = get_repo(service.app.installation(installation.id), name)
    with service.database.writing.begin() as session:
        return record_repository(session, installation.id, repo)
