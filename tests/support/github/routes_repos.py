"""Repositories, their pull requests and their history."""

import base64
import subprocess

from tests.support.github.events import user
from tests.support.github.wire import REPO, Failure, found, route

_MOST_FILES = 3000
_MOST_COMMITS = 250
_MOST_PATCH_LINES = 3000


@route("GET", REPO)
def repository(request):
    return request.repo.payload()


@route("GET", f"{REPO}/collaborators/([^/]+)/permission")
def permission(request, login):
    if login == "Copilot":
        raise Failure(404, "Copilot is not a user")
    role = request.repo.roles.get(login, "none" if request.repo.private else "read")
    return {
        "permission": {"maintain": "write", "triage": "read"}.get(role, role),
        "role_name": role,
        "user": user(login),
    }


@route("GET", f"{REPO}/contents/(.+)")
def contents(request, path):
    try:
        text = request.repo.git("show", f"main:{path}")
    except subprocess.CalledProcessError as error:
        raise Failure(404, "Not Found") from error
    return {"type": "file", "encoding": "base64", "content": base64.encodebytes(text.encode()).decode()}


@route("GET", f"{REPO}/pulls")
def pulls(request):
    state = request.query.get("state", "open")
    return request.page(pull.payload() for pull in request.repo.pulls.values() if state in (pull.state, "all"))


@route("GET", rf"{REPO}/pulls/(\d+)")
def pull(request, number):
    return pull_of(request, number).payload()


@route("GET", rf"{REPO}/pulls/(\d+)/files")
def files(request, number):
    return request.page(changed_files(pull_of(request, number))[:_MOST_FILES])


@route("GET", rf"{REPO}/compare/([^.]+)\.\.\.([^.]+)")
def compare(request, base, head):
    try:
        merge_base = request.repo.git("merge-base", base, head)
    except subprocess.CalledProcessError as error:
        raise Failure(404, "No common ancestor") from error
    log = request.repo.git("log", "--reverse", "-z", "--format=%H %P%n%an%n%ae%n%B", f"{base}..{head}")
    entries = [entry.split("\n", 3) for entry in log.split("\0") if entry]
    commits = [
        {
            "sha": shas.split()[0],
            "parents": [{"sha": sha} for sha in shas.split()[1:]],
            "commit": {"message": message.strip(), "author": {"name": name, "email": email}},
        }
        for shas, name, email, message in entries
    ]
    return {
        "merge_base_commit": {"sha": merge_base},
        "total_commits": len(commits),
        "commits": commits[-_MOST_COMMITS:],
    }


def pull_of(request, number):
    return found(request.repo.pulls.get(int(number)))


def changed_files(pull, head=None):
    """As on GitHub, a binary or very large file has no `patch`."""
    span = f"{pull.base_sha}...{head or pull.head}"
    names = [name for name in pull.repo.git("diff", "--name-only", "-z", span).split("\0") if name]
    entries = []
    for name, section in zip(names, f"\n{pull.repo.git('diff', span)}".split("\ndiff --git ")[1:], strict=True):
        _, mark, hunks = section.partition("\n@@")
        shown = mark and hunks.count("\n") < _MOST_PATCH_LINES
        entries.append({"filename": name} | ({"patch": f"@@{hunks}"} if shown else {}))
    return entries
