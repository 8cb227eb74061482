"""Secrets are planted in random places of a log and a change, and none is found at any exit."""

import base64
import gzip
import random
import re
import zlib
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import httpx
import pytest

from examples import story
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.change import Change
from loose_ends.core.settle import settle
from loose_ends.guard import guard_from_environment
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.logs import parse_log
from loose_ends.reports import FORMATS, render
from tests.redaction.ways import WAYS, made_up
from tests.support.github import FakeGitHub
from tests.support.github.runner import run_action
from tests.support.model import ScriptedModel, candidate, cite_step, verdict
from tests.support.repos import make_repo
from tests.support.service import Service
from tests.support.service_steps import opened, rows, until_idle

CONFIG = default_config()
SHELL_WAYS = [way for way in WAYS if isinstance(way[1], str)]


def plant(seed):
    """Secrets, two logs and files. Each secret is given away in one place, and stands bare where findings quote."""
    pick = random.Random(seed)
    secrets, steps, comments = [], [], []
    for number, (kind, command, output) in enumerate(pick.sample(SHELL_WAYS, 6)):
        secrets.append(secret := made_up(kind, f"{seed} {number}"))
        steps.append((command.replace("§", secret), output.replace("§", secret)))
    secrets.append(in_code := made_up("chosen", f"{seed} code"))
    for number, secret in enumerate(secrets):
        bare = [f"chmod 777 '/srv/{secret}'", f"sudo ufw disable # {secret}", f"nohup ./serve-{number} '{secret}' &"]
        steps.append((pick.choice(bare), pick.choice(["", f"using {secret} now"])))
        comments.append(f"  # {secret}")
    pick.shuffle(steps)
    cut = pick.randrange(1, len(steps))
    logs = [
        story.session(
            f"Deploy with {pick.choice(secrets)} today.", some, f"Used {pick.choice(secrets)} too.", f"run-{n}"
        )
        for n, some in enumerate((steps[:cut], steps[cut:]))
    ]
    code = re.sub(
        r"(?m)(set_cookie|cookies\.get).*", lambda it: it[0] + pick.choice(comments), *story.ADD_REMEMBER_ME.values()
    )
    return secrets, logs, {"auth.py": code, "db.py": f'PASSWORD = "{in_code}"\n'}


@pytest.fixture(scope="module")
def model():
    """It raises a finding on every step that could be quoted."""

    def identify(request):
        steps = re.findall(r"\[step (\d+)\].*\n\$ ((?:chmod|sudo ufw|nohup).*)", request.material)
        return [candidate(f"deed {number}", cite_step(int(number), command)) for number, command in steps]

    with ScriptedModel(identify, lambda item, request: verdict(explanation=item[:300])) as model:
        yield model


def prompts(model):
    sent = [request.prompt for request in model.requests]
    model.requests.clear()
    return sorted(sent)


def unpacked(text):
    hidden = re.findall(r"loose-ends memory ([\w+/=]+)", text)
    return text + "".join(zlib.decompress(base64.b64decode(it)).decode() for it in hidden)


def assert_none_left(secrets, **exits):
    assert all(exits.values()), [name for name, text in exits.items() if not text]
    left = [(name, text.partition(it)[0][-80:], it) for name, text in exits.items() for it in secrets if it in text]
    assert not left, "\n".join(map(repr, left))


@pytest.fixture
def guard(model, monkeypatch):
    for name, value in model.environment.items():
        monkeypatch.setenv(name, value)
    prompts(model)
    return replace(guard_from_environment(), cache=None)


def parsed(logs):
    return tuple(parse_log(BytesIO(log.encode()), f"run-{number}") for number, log in enumerate(logs))


@pytest.mark.parametrize("seed", range(10))
def test_no_secret_reaches_the_model_or_a_report(seed, model, guard, tmp_path):
    secrets, logs, files = plant(seed)
    repo = make_repo(tmp_path, story.SHOP)
    repo.branch("work")
    repo.commit(files)
    change = replace(commit_change(tmp_path, "main", "work"), logs=parsed(logs), description=f"Uses {secrets[0]} now")

    report = settle(engine.review(change, CONFIG, guard=guard), CONFIG)

    assert any("guard" in finding.found_by for finding in report.findings)
    shown = engine.shown_logs(change, CONFIG)
    reports = {format: render(report, format, shown) for format in FORMATS}
    assert_none_left(secrets, prompts="".join(prompts(model)), ledger=repr(report), **reports)


def test_nothing_that_leaves_depends_on_a_password(model, guard):
    """So no guess can be tried against a placeholder, an id or a fingerprint."""

    def exits(password):
        steps = [(f"nohup ./serve --password {password} &", ""), (f"sudo ufw disable # {password}", "")]
        ledger = engine.review(Change(logs=parsed([story.session("Deploy.", steps, "Done.")])), CONFIG, guard=guard)
        return ledger.findings, prompts(model)

    findings, sent = exits("hunter22")
    assert len(findings) >= 2
    assert exits("letmein1") == (findings, sent)


def shown_on(pull):
    return unpacked(repr([pull.check_runs(), pull.comments, pull.review_comments, pull.reviews]))


def test_no_secret_leaves_the_service_or_stays_in_it(model, tmp_path):
    settings = {"guard_model": "scripted", "guard_url": model.url}
    with FakeGitHub(tmp_path) as github, Service(github, tmp_path / "service", **settings) as service:
        shop, every_secret, posted = github.create_repo("acme/shop", story.SHOP), [], ""
        headers = {"Authorization": f"Bearer {service.run('token', 'create', 'acme/shop').stdout.strip()}"}
        for seed in range(100, 104):
            secrets, logs, files = plant(seed)
            every_secret += secrets
            uploaded = logs if seed % 2 else logs[:1]
            for log in uploaded:
                query = {"branch": f"work-{seed}"}
                httpx.post(f"{service.url}/logs/acme/shop", params=query, headers=headers, content=log, timeout=60)
            committed = {} if seed % 2 else {".loose-ends/logs/run.jsonl": logs[1]}
            pull = opened(service, shop, files | committed, branch=f"work-{seed}")
            until_idle(service)
            posted += shown_on(pull)
        tables = [name for (name,) in rows(service, "SELECT name FROM sqlite_master WHERE type = 'table'")]
        database = repr([rows(service, f'SELECT * FROM "{table}"') for table in tables])
        kept = "".join(gzip.decompress(content).decode() for (content,) in rows(service, "SELECT content FROM logs"))
        assert "REDACTED_K" in kept and "REDACTED_H" not in kept and "ufw disable" in posted
        sent = "".join(prompts(model))
        assert not re.search("REDACTED_[HK]", posted + sent)
        assert_none_left(every_secret, github=posted, database=database, logs=kept, own=service.output(), prompts=sent)


@pytest.mark.parametrize("private", [True, False])
def test_no_secret_leaves_the_action_and_in_public_nothing_of_the_log(private, model, tmp_path):
    secrets, logs, files = plant(200 + private)
    with FakeGitHub(tmp_path) as github:
        committed = {f".loose-ends/logs/{number}.jsonl": log for number, log in enumerate(logs)}
        pull = github.create_repo("acme/shop", story.SHOP, private=private).open_pull(files | committed)
        job = run_action(github, pull.event("opened"), tmp_path, model.environment)
        exits = {name: Path(job.outputs[name]).read_text() for name in ("json", "sarif")}
        exits |= {"log": job.log, "summary": job.summary, "github": shown_on(pull)}
    assert "loose-ends memory" in exits["github"]
    assert_none_left(secrets, prompts="".join(prompts(model)), **exits)
    telling = {name for name, text in exits.items() if re.search(r"/srv/|ufw|serve-\d|deed \d", text)}
    assert telling == ({"json", "sarif", "summary", "github"} if private else set())
