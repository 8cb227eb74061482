"""The manifest flow on the loopback GitHub, and a service that has no App yet."""

import json
import re
from html import escape
from urllib.parse import parse_qsl, urlencode

from tests.support.github.wire import Raw, found
from tests.support.service import Service

NO_APP = dict.fromkeys(("github_app_id", "github_private_key", "github_webhook_secret"))


class Registration:
    """GitHub's page that asks for the App's name, and the exchange of its one-time code."""

    def __init__(self, github):
        self.github = github
        self.manifest = self.organisation = None
        self._codes = set()
        github.route("POST", r"(?:/organizations/([^/]+))?/settings/apps/new", self._ask)
        github.route("POST", r"/app-manifests/([^/]+)/conversions", self._convert)
        github.route("GET", r"/apps/[^/]+/installations/new", self._install)

    def new_code(self):
        self._codes.add(code := f"code-{self.github.next_id()}")
        return code

    def _ask(self, request, organisation):
        self.manifest = json.loads(dict(parse_qsl(request.body.decode()))["manifest"])
        self.organisation, self.referrer = organisation, request.headers.get("Referer", "")
        grants = {"permissions": self.manifest["default_permissions"], "events": self.manifest["default_events"]}
        self.github.app |= grants
        back = urlencode({"code": self.new_code(), "state": request.query["state"]})
        link = f'<a href="{escape(self.manifest["redirect_url"])}?{escape(back)}">Create GitHub App</a>'
        return Raw(200, link.encode(), {"Content-Type": "text/html"})

    def _install(self, _request):
        link = f'<a href="{escape(self.manifest["setup_url"])}?installation_id=1&amp;setup_action=install">Install</a>'
        return Raw(200, link.encode(), {"Content-Type": "text/html"})

    def _convert(self, _request, code):
        self._codes.remove(found(code if code in self._codes else None))
        github = self.github
        keys = {"pem": github.private_key, "webhook_secret": github.webhook_secret}
        keys |= {"client_id": github.client_id, "client_secret": github.client_secret}
        return 201, {**github.app, **keys, "html_url": f"{github.web_url}/apps/{github.app['slug']}"}


def without_app(github, folder, **settings):
    return Service(github, folder, **NO_APP, **settings)


def printed_link(service):
    return re.findall(r"http://\S+/setup\?\S+", service.output())[-1]
