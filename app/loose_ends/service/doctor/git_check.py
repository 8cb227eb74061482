"""Whether git is new enough, and reaches GitHub with the App's token."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from loose_ends.github.api.app import App
from loose_ends.github.api.client import Client
from loose_ends.github.api.errors import GitHubError
from loose_ends.github.api.replies import Repo
from loose_ends.github.read.clones import Clones
from loose_ends.inputs.git.run import GitError, ask_git
from loose_ends.service.doctor.app_checks import Installation
from loose_ends.service.doctor.results import Result

_OLDEST = (2, 31)  # the first with --config-env, which keeps the token out of the command line
_INSTALL = f"Install git {_OLDEST[0]}.{_OLDEST[1]} or later, on the service's PATH."


def check_git(app: App | None) -> Result:
    with TemporaryDirectory() as folder:
        try:
            version = ask_git(folder, "version")
        except GitError as error:
            return Result("FAIL", "git", str(error), _INSTALL)
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < _OLDEST:
            return Result("FAIL", "git", f"{version} is too old.", _INSTALL)
        if not (app and (sample := _some_repository(app))):
            return Result("ok", "git", f"{version}. There was no repository to try it on.")
        return _try_fetching(version, Clones(Path(folder)), *sample)


def _some_repository(app: App) -> tuple[Client, Repo] | None:
    try:
        for installation in app.client.pages("/app/installations", Installation):
            client = app.installation(installation.id)
            if not installation.suspended_at:
                for repo in client.pages("/installation/repositories", Repo, "repositories"):
                    return client, repo
    except GitHubError:  # no fault of git's
        pass
    return None


def _try_fetching(version: str, clones: Clones, client: Client, repo: Repo) -> Result:
    try:
        with clones.open(client, repo) as clone:
            clone.fetch_ref("refs/loose-ends/absent")  # signs in, and downloads nothing
    except GitHubError as error:
        mend = "Let git reach that host: it reads HTTPS_PROXY, and GIT_SSL_CAINFO for a private certificate authority."
        return Result("FAIL", "git", str(error), mend)
    return Result("ok", "git", f"{version} can fetch {repo.full_name}.")
