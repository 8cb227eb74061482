"""The App, its installations and its webhook's deliveries."""

import json
import threading
from datetime import UTC, datetime, timedelta

from tests.support.github.wire import REPO, Raw, found, route

GRANTS = {
    "permissions": {
        "checks": "write",
        "pull_requests": "write",
        "contents": "read",
        "metadata": "read",
        "issues": "read",
        "merge_queues": "read",
        "actions": "read",
    },
    "events": ["pull_request", "pull_request_review_comment", "issue_comment", "merge_group", "workflow_run"],
}


@route("GET", "/app")
def app(request):
    return request.github.app


@route("GET", "/app/installations")
def installations(request):
    return request.page({repo.installation_id: _installation(repo) for repo in request.github.repos.values()}.values())


@route("GET", f"{REPO}/installation")
def installation_of_repo(request):
    return _installation(request.repo)


@route("POST", r"/app/installations/(\d+)/access_tokens")
def access_token(request, installation_id):
    request.checked("AppInstallationsInstallationIdAccessTokensPostBody")
    github = request.github
    found(next((repo for repo in github.repos.values() if repo.installation_id == int(installation_id)), None))
    token = github.issue_token(f"{github.app['slug']}[bot]", installation_id=int(installation_id))
    return 201, {"token": token, "expires_at": f"{datetime.now(UTC) + timedelta(hours=1):%Y-%m-%dT%H:%M:%SZ}"}


@route("GET", "/installation/repositories")
def repositories(request):
    repos = [r.payload() for r in request.github.repos.values() if r.installation_id == request.caller.installation_id]
    return {"total_count": len(repos), "repositories": request.page(repos)}


@route("GET", "/app/hook/config")
def webhook(request):
    return {"url": f"{found(request.github.service_url)}/webhooks/github", "content_type": "json"}


@route("GET", "/app/hook/deliveries")
def deliveries(request):
    """Paged by a cursor: `page` is ignored."""
    before, size = float(request.query.get("cursor", "inf")), min(int(request.query.get("per_page", 30)), 100)
    older = [attempt for attempt, _, _ in reversed(request.github.deliveries) if attempt["id"] < before]
    headers = {"Content-Type": "application/json"}
    if len(older) > size:
        following = f"{request.github.url}{request.path}?per_page={size}&cursor={older[size - 1]['id']}"
        headers["Link"] = f'<{following}>; rel="next"'
    return Raw(200, json.dumps(older[:size]).encode(), headers)


@route("POST", r"/app/hook/deliveries/(\d+)/attempts")
def redeliver(request, delivery_id):
    sent = {attempt["id"]: (url, event) for attempt, url, event in request.github.deliveries}
    threading.Thread(target=request.github.deliver, args=found(sent.get(int(delivery_id))), daemon=True).start()
    return 202, {}


def _installation(repo):
    grants = {key: repo.github.app[key] for key in GRANTS}
    return {"id": repo.installation_id, "account": repo.payload()["owner"], **grants}
