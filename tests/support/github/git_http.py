"""Fetching over HTTP, served by git itself."""

import re
import subprocess
from urllib.parse import urlencode

from tests.support.github.access import caller_of, visible_repo
from tests.support.github.repository import GIT_ENVIRONMENT
from tests.support.github.wire import Raw

_FETCH = re.compile(r"/([^/]+/[^/]+)\.git/(info/refs|git-upload-pack)")


def is_git(request):
    return _FETCH.fullmatch(request.path)


def serve_git(request):
    request.caller = caller_of(request)
    visible_repo(request, is_git(request)[1])
    environment = GIT_ENVIRONMENT | {
        "GIT_PROJECT_ROOT": str(request.github.folder),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "REQUEST_METHOD": request.method,
        "PATH_INFO": request.path,
        "QUERY_STRING": urlencode(request.query),
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
    }
    output = subprocess.run(["git", "http-backend"], env=environment, input=request.body, capture_output=True).stdout
    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    return Raw(int(headers.pop("Status", "200").split()[0]), body, headers)
