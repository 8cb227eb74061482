"""Logs, metrics and Sentry, and the limits on what a request can make the service hold."""

import gzip
import json
import resource
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from examples import story
from loose_ends.core.limits import LOG_BYTES, MB, WEBHOOK_BYTES
from tests.support.service import Service, eventually
from tests.support.service_steps import database_of, opened


@pytest.fixture
def sentry():
    envelopes = []

    class Collector(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            envelopes.append(gzip.decompress(body).decode())
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Collector) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://key@127.0.0.1:{server.server_port}/1", envelopes
        server.shutdown()


def test_each_log_line_of_a_review_carries_its_delivery(service, shop):
    pull = shop.open_pull(story.ADD_REMEMBER_ME)
    service.deliver(event := pull.event("opened"))

    def messages():
        lines = map(json.loads, service.output().splitlines())
        return {line["message"] for line in lines if line.get("delivery") == event.id}

    eventually(lambda: messages() == {"delivery accepted", "reviewed", "published"})


def test_a_delivery_with_a_wrong_signature_is_logged(service):
    assert httpx.post(service.webhook_url, content=b"{}").status_code == 401

    assert "not signed with the App's webhook secret" in service.output()


def test_it_is_ready_and_counts_its_work(service, shop):
    opened(service, shop)

    text = eventually(
        lambda: 'kind="rules",outcome="done"' in (got := httpx.get(f"{service.url}/metrics").text) and got
    )

    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    figures = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert figures["loose_ends_deliveries_total", "202"] >= 1
    assert figures["loose_ends_jobs_total", "rules", "done"] >= 1
    assert figures["loose_ends_workers",] == 1
    assert "acme" not in text
    assert httpx.get(f"{service.url}/readyz").status_code == 200


def test_a_fault_reaches_sentry_without_code_logs_or_secrets(github, shop, sentry, tmp_path):
    dsn, envelopes = sentry
    with Service(github, tmp_path, sentry_dsn=dsn) as service:
        # The fault comes with the change and its log in hand, and its own message quotes the code.
        with database_of(service) as database:
            refusal = "SELECT RAISE(ABORT, 'remember_token')"
            database.exec_driver_sql(f"CREATE TRIGGER broken BEFORE INSERT ON logs BEGIN {refusal}; END")
        pull = shop.open_pull({**story.ADD_REMEMBER_ME, **story.ADD_LOG})
        service.deliver(event := pull.event("opened"))

        assert pull.wait_for_check()["conclusion"] == "action_required"
        (envelope,) = eventually(lambda: envelopes)

    captured = json.loads(envelope.splitlines()[-1])
    assert captured["tags"]["delivery"] == event.id
    assert captured["exception"]["values"][-1]["type"] == "IntegrityError"
    private = ("remember_token", "create-access-key", story.SECRET_ACCESS_KEY, github.webhook_secret, *github.tokens)
    assert not [text for text in (*private, "PRIVATE KEY") if text in envelope + service.output()]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's memory")
def test_input_past_a_limit_is_refused_under_a_memory_cap(github, shop, tmp_path):
    def more_than(limit):
        """Sent in chunks, so that no header announces the size."""
        return (b" " * MB for _ in range(limit // MB + 1))

    with Service(github, tmp_path) as service:
        opened(service, shop)
        token = service.run("token", "create", shop.full_name).stdout.strip()
        data_pages = int(Path(f"/proc/{service.process.pid}/statm").read_text().split()[5])
        cap = data_pages * resource.getpagesize() + 200 * MB
        resource.prlimit(service.process.pid, resource.RLIMIT_DATA, (cap, cap))
        logs, headers = f"{service.url}/logs/{shop.full_name}?branch=work", {"Authorization": f"Bearer {token}"}
        bomb = gzip.compress(b'{"role": "user", "content": "hello"}\n' * 30_000) * 4096

        refusals = [
            httpx.post(service.webhook_url, content=more_than(WEBHOOK_BYTES), timeout=60),
            httpx.post(logs, headers=headers, content=more_than(LOG_BYTES), timeout=60),
            httpx.post(logs, headers=headers, content=bomb, timeout=60),
        ]

        assert [refusal.status_code for refusal in refusals] == [413, 413, 400]
        for refusal, limit in zip(refusals, ("25 MB", "256 MB", "256 MB"), strict=True):
            assert limit in refusal.json()["detail"]
        assert opened(service, shop, story.ADD_AGE_CHECK).wait_for_check()["conclusion"] == "neutral"
