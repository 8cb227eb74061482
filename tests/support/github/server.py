"""The server: who is calling, which route answers, and the faults that a test has ordered."""

import hashlib
import hmac
import json
import re
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import httpx

from tests.support.github import routes_actions, routes_app, routes_checks, routes_comments, routes_repos, routes_users  # noqa: F401
from tests.support.github.access import Token, authorise, private_key
from tests.support.github.events import now
from tests.support.github.faults import Fault
from tests.support.github.git_http import is_git, serve_git
from tests.support.github.repository import FakeRepo
from tests.support.github.wire import ROUTES, Failure, Raw, Request

_TLS = httpx.create_ssl_context()  # made once: it takes longer than a delivery


class FakeGitHub:
    """With `api_path="/api/v3"` it is laid out like GitHub Enterprise Server."""

    app_id = 4242
    installation_id = 77
    webhook_secret = "loopback-webhook-secret"
    client_id = "Iv1.loopback"
    client_secret = "loopback-client-secret"

    def __init__(self, folder, api_path=""):
        self.folder, self.api_path = Path(folder) / "github", api_path
        self.app = {"id": self.app_id, "slug": "loose-ends", "name": "Loose Ends", **routes_app.GRANTS}
        self.private_key = private_key()
        self.next_id = partial(next, count(1000))
        self.lock = threading.RLock()
        self.repos, self.tokens = {}, {}
        self.requests = []  # "METHOD /path", of REST requests only
        self.rejected = []  # those that broke a schema or a limit
        self.deliveries = []
        self.service_url = None  # where the App's webhook and its callback URL point
        self.codes = {}  # of sign-ins that have yet to be finished
        self._routes, self._faults = list(ROUTES), []
        self._servers = [_Server(("127.0.0.1", 0), partial(_Handler, self))]
        self.web_url = f"http://127.0.0.1:{self._servers[0].server_port}"
        self.url = self.web_url + api_path
        self.token = self.issue_token("github-actions[bot]")

    def __enter__(self):
        self._servers[0].start()
        return self

    def __exit__(self, *_):
        for fault in self._faults:
            fault.release()
        for server in self._servers:
            server.shutdown()
            server.server_close()

    def another_url(self):
        """The same API on a port of its own, by which one process's requests can be told from another's."""
        self._servers.append(server := _Server(("127.0.0.1", 0), partial(_Handler, self)))
        server.start()
        return f"http://127.0.0.1:{server.server_port}{self.api_path}"

    def create_repo(self, full_name, files, private=True, installation_id=None):
        self.repos[full_name] = repo = FakeRepo(self, full_name, private, installation_id or self.installation_id)
        repo.commit("main", files, "Start")
        return repo

    def issue_token(self, login, read_only=False, installation_id=None):
        text = f"loopback-token-{self.next_id()}"
        self.tokens[text] = Token(login, read_only, installation_id)
        return text

    def route(self, method, pattern, handler):
        """Takes precedence over the built-in routes; see `wire.route` for what a handler returns."""
        self._routes.insert(0, (method, pattern, handler))

    def fail(self, pattern, **how):
        """Spoils requests whose "METHOD /path" holds `pattern`, git's included; see Fault."""
        self._faults.append(fault := Fault(pattern, **how))
        return fault

    def headers(self, event):
        signature = hmac.new(self.webhook_secret.encode(), event.body, hashlib.sha256).hexdigest()
        return {
            "Content-Type": "application/json",
            "X-GitHub-Event": event.name,
            "X-GitHub-Delivery": event.id,
            "X-Hub-Signature-256": f"sha256={signature}",
        }

    def deliver(self, url, event):
        """Sends a signed event, and records the attempt. Returns None where nobody answered."""
        try:
            response = httpx.post(url, content=event.body, headers=self.headers(event), timeout=10, verify=_TLS)
        except httpx.TransportError:
            response = None
        attempt = {"id": self.next_id(), "guid": event.id, "event": event.name, "delivered_at": now()}
        attempt |= {"status_code": response.status_code if response else 0}
        attempt |= {"redelivery": any(earlier.id == event.id for _, _, earlier in self.deliveries)}
        self.deliveries.append((attempt, url, event))
        return response

    def respond(self, request):
        """None drops the connection."""
        line = f"{request.method} {request.path}"
        with self.lock:
            if not is_git(request) and not request.path.startswith("/storage/"):
                self.requests.append(line)
            fault = next((fault for fault in self._faults if fault.strikes(line)), None)
            if fault:
                fault.host = request.headers["Host"]
        answer = partial(self._answer, request)
        return fault.spoil(answer) if fault else answer()

    def _answer(self, request):
        try:
            if is_git(request):
                return serve_git(request)
            with self.lock:
                return _encoded(self._dispatch(request))
        except Failure as failure:
            if failure.status == 422:
                self.rejected.append(f"{request.method} {request.path}: {failure.message}")
            return _encoded((failure.status, {"message": failure.message}))

    def _dispatch(self, request):
        for method, pattern, handler in self._routes:
            if method == request.method and (match := re.fullmatch(pattern, request.path)):
                authorise(request)
                return handler(request, *match.groups())
        raise Failure(404, "Not Found")


def _encoded(answer):
    if isinstance(answer, Raw):
        return answer
    status, value = answer if isinstance(answer, tuple) else (200, answer)
    return Raw(status, json.dumps(value).encode(), {"Content-Type": "application/json"})


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, github, *arguments):
        self.github = github
        super().__init__(*arguments)

    def answer(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path = unquote(url.path).removeprefix(self.github.api_path)
        reply = self.github.respond(
            Request(self.github, self.command, path, dict(parse_qsl(url.query)), self.headers, body)
        )
        if reply is None:
            return
        try:
            self.send_response(reply.status)
            for name, value in {**reply.headers, "Content-Length": len(reply.body)}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(reply.body)
        except ConnectionError:  # the caller was killed
            pass

    do_GET = do_POST = do_PATCH = do_DELETE = answer

    def log_message(self, *_):
        pass
