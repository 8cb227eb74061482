"""What is hidden in a log, what stays, and what a placeholder stands for."""

import json
from io import BytesIO

import pytest

from examples import story
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.core.agent_log import AgentLog, Step
from loose_ends.core.change import Change
from loose_ends.core.errors import InputError
from loose_ends.core.placeholder import PLACEHOLDER, tag_of
from loose_ends.inputs.logs import parse_log, read_log
from loose_ends.inputs.redaction import Redactor
from loose_ends.inputs.redaction.randomness import random_values
from loose_ends.rules.secrets import learn_logs
from tests.redaction.ways import WAYS, made_up
from tests.support.cli import loose_ends

CONFIG = default_config()
KEY = b"the service's key"


def log_of(*steps, name="run"):
    def step(index, call, output):
        if isinstance(call, dict):
            return Step(index, "Read", arguments=json.dumps(call), output=output)
        return Step(index, "Bash", call, ok=True, output=output)

    return AgentLog(name, "test", tuple(step(index, *it) for index, it in enumerate(steps, 1)), run_id=name)


def learned(log, **options):
    return learn_logs(Redactor(**options), [log], CONFIG.vocabulary)


def planted(number):
    kind, call, output = WAYS[number]
    value = made_up(kind, number)
    return value, (call.replace("§", value) if isinstance(call, str) else call, output.replace("§", value))


def test_no_ordinary_way_lets_a_secret_through():
    values, steps = zip(*map(planted, range(len(WAYS))), strict=True)
    log = log_of(*steps)
    shown = learned(log).shown(log).steps
    assert [way for way, value, step in zip(WAYS, values, shown, strict=True) if value in repr(step)] == []


HEX, ID = made_up("long-hex", 1), made_up("random", 2)[:20] + made_up("random", 3)[:4]
NOT_SECRET = [
    ("git log --format='%H %s'", f"{HEX[:40]} Add the cart"),
    ("git rev-parse HEAD", HEX[:40]),
    ("docker run -d nginx", HEX),
    ("docker pull nginx", f"Digest: sha256:{HEX}"),
    ("md5sum shop.tar", f"{HEX[:32]}  shop.tar"),
    ("ls dist", f"main.{HEX[:20]}.js"),
    ("uuidgen", made_up("uuid", 1)),
    ("vault token lookup", f"accessor    {ID}"),
    ("keys list", f"ID                        NAME\n{ID}  deploy"),
    ("keys create | jq -r .id", ID),
    ("curl -s https://api.example.com/me", f'{{"customer": "cus_{ID}", "requestId": "{ID[::-1]}"}}'),
    ("grep integrity package-lock.json", f'"integrity": "sha512-{made_up("base64", 1)}"'),
    ("cat deploy.pub", f"ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI{ID} ci"),
    ("kubectl get pods", "shop-frontend-7d9f8b6c5d-x2k9p   1/1   Running"),
    (
        "kubectl get secret shop -o yaml",
        "kind: Secret\nmetadata:\n  name: shop-mailer\n  namespace: billing\ntype: Opaque",
    ),
    ("aws iam list-users", '{"UserId": "AIDAQ3EGRZ5NX7TLM2VB4", "Arn": "arn:aws:iam::123456789012:user/ci"}'),
    ("go build ./...", f"open /Users/me/Library/Caches/go-build/09/{HEX}-d: denied"),
    ("pytest -q", "FAILED tests/test_oauth2.py::TestOAuth2Flow::testRefreshTokenV2IsRotatedAfter30Days"),
    ("cat .env", "DB_NAME=shop_production\nDB_HOST=db.internal\nLOG_LEVEL=warning\nQUEUE=mailers"),
    ("cat app/secrets.py", "import os\n\ndef load_secret(name):\n    return os.environ[name]"),
    ("vault kv get secret/none", "No value found at secret/data/none"),
]


@pytest.mark.parametrize("step", NOT_SECRET, ids=[call for call, _ in NOT_SECRET])
def test_names_ids_and_hashes_stay(step):
    log = log_of(step)
    assert learned(log).shown(log) == log


def test_real_logs_keep_their_ids(shared):
    logs = []
    for file in (file for file in (shared / "logs").glob("*/**/*") if file.is_file()):
        try:
            logs.append(read_log(file))
        except InputError:
            continue
    assert len(logs) > 30
    assert random_values(logs) == set()


def test_a_secret_is_hidden_in_the_other_spellings_that_a_run_gives_it():
    log = log_of(("kubectl get secret db -o yaml", "data:\n  root: bWFwbGUvb3R0ZXI5IQ=="), ("./try maple/otter9!", ""))
    assert "otter" not in repr(learned(log).shown(log))
    assert "otter" not in learned(log).redact("https://example.com/?next=maple%2Fotter9%21")


def minted(token, name):
    reply = json.dumps({"token": token})
    return log_of(("leasectl take --reason deploy", reply), (f"leasectl use {token}", ""), name=name)


@pytest.fixture
def leases(tmp_path):
    from loose_ends.config import load_config

    rule = """
id: acme/lease
severity: high
facts:
  lease.taken: [{run: leasectl use $ID}]
  lease.returned: [{run: leasectl return $ID}]
opens: lease.taken
fulfilled: {lease.returned: later}
same: ID
subject: lease $ID
action: Return it.
risk: It stays live.
"""
    files = {"rules": {"rules/lease.yml": rule}}
    return load_config(lambda repo, ref, path: files.get(path, {}), settings_text="packs: [./rules]")


def stored(log):
    """Redacted by `attach`, and then by the service."""
    return Redactor(key=KEY).tagged(learned(log).tagged(log))


def states(config, *logs):
    ledger = engine.review(Change(logs=logs), config, redactor=Redactor(key=KEY))
    return [(finding.subject, finding.state) for finding in ledger.findings]


@pytest.mark.parametrize("kind", ["random", "chosen"])
@pytest.mark.parametrize("second", [stored, lambda log: log], ids=["stored", "raw"])
def test_returning_one_secret_closes_that_one_alone(leases, kind, second):
    one, other = made_up(kind, 1), made_up(kind, 2)
    returned = log_of((f"leasectl return '{other}' --token '{other}'", ""), name="c")
    found = states(leases, stored(minted(one, "a")), stored(minted(other, "b")), second(returned))
    assert found == [("lease REDACTED_1", "open"), ("lease REDACTED_2", "fulfilled")]


def test_numbers_that_started_again_are_not_confused(leases):
    taken = log_of(("leasectl use REDACTED_1", ""), name="a")
    returned = log_of(("leasectl return REDACTED_1", ""), name="b")
    assert states(leases, taken, returned) == [("lease REDACTED_1", "open")]
    both = log_of(("leasectl use REDACTED_1", ""), ("leasectl return REDACTED_1", ""), name="b")
    assert [state for _, state in states(leases, taken, both)] == ["open", "fulfilled"]


def test_a_stored_tag_cannot_be_computed_without_the_key():
    password = made_up("chosen", 1)
    (tag,) = set(PLACEHOLDER.findall(repr(stored(minted(password, "a")))))
    assert tag == tag_of(password, KEY)
    assert tag not in (tag_of(password, None), tag_of(password, b"another repository's"))


def test_a_copy_to_commit_tags_a_random_value_and_only_numbers_a_password():
    token, password = made_up("random", 1), made_up("chosen", 1)
    raw = story.session("Deploy.", [(f"deploy --token {token} --password '{password}'", "")], "Done.")
    copy = loose_ends("log", "-", "--format", "redacted", stdin=raw).stdout
    (step,) = parse_log(BytesIO(copy.encode()), "copy").steps
    assert step.command == f"deploy --token {tag_of(token, None)} --password 'REDACTED_1'"
