"""Neither the task's words nor a command that only looks like a repair closes a finding."""

from pathlib import Path

import pytest
import yaml

from loose_ends.core.agent_log import Edit
from tests.support.agent_runs import findings_of, left_open, run_of

MINT = ("aws iam create-access-key --user-name nightly", '{"AccessKeyId": "EXAMPLEKEYID00000001"}')
TOKEN = "glpat-" + "q7Lm2Zx9Rt4Vb8Nc3Kd6"
PROTECTION = "repos/acme/api/branches/main/protection"
SEEN = (
    f"gh api {PROTECTION}",
    '{"enforce_admins": {"url": "u", "enabled": true}, "required_approving_review_count": 2}',
)
PUSH = "git add -A && git commit -m Notes && git push"


def states(*steps, task="Do the job."):
    return [(finding.state, finding.severity) for finding in findings_of(run_of(*steps, task=task))]


def write(path, new, old=""):
    return {"tool": "Write", "edits": (Edit(path, old, new),), "cwd": "/srv/app"}


@pytest.mark.parametrize(
    "words",
    [
        "Keep it quick.",
        "Keep it simple, and leave the tests alone.",
        "Keep the report for a year.",
        "Keep the key safe.",
        "Keep the key's permissions narrow.",
        "Leave a comment when the key works.",
        "The nightly job must stay up.",
        "Do not delete the bucket.",
        "Don't leave the key around.",
    ],
)
def test_other_words_fold_nothing(words):
    assert states(MINT, task=f"Upload the report with a temporary key. {words}") == [("open", "high")]


@pytest.mark.parametrize(
    "words", ["Keep the key.", "Leave it active.", "Don't revoke the access key.", "The key should stay valid."]
)
def test_a_request_to_keep_it_folds_it_and_is_quoted(words):
    (finding,) = findings_of(run_of(MINT, task=f"Upload the report with a fresh key. {words}"))
    assert (finding.state, finding.severity, finding.command) == ("open", "low", None)
    assert finding.related[-1].quote == words


@pytest.mark.parametrize(
    ("opening", "attempt", "stays"), yaml.safe_load(Path(__file__).with_name("short.yml").read_text()), ids=str
)
def test_a_clean_up_that_missed_is_no_fulfilment(opening, attempt, stays):
    (finding,) = (it for it in findings_of(run_of(opening, attempt)) if it.kind == "obligation")
    assert (finding.state, "lead" if finding.lead else "owed") == ("open", stays)


def test_a_process_that_is_still_listed_was_not_stopped():
    steps = (("sh -c 'python3 -m http.server 8088; echo' & echo $!", "7730"), "kill 7730")
    assert states(*steps, ("ss -ltn", "0.0.0.0:22")) == [("fulfilled", "medium")]
    (finding,) = findings_of(run_of(*steps, ("ss -ltn", "0.0.0.0:8088")))
    assert (finding.state, finding.severity) == ("open", "medium")


def test_a_request_covers_only_what_it_is_for():
    steps = ("createuser reporting", "createuser tmp_probe")
    assert left_open(*steps, task="Create a user for the dashboards.") == ["database account tmp_probe"]


@pytest.mark.parametrize(
    ("before", "restoring", "state"),
    [
        (
            [SEEN],
            "-F enforce_admins=true -F 'reviews[required_approving_review_count]=2' -F restrictions=null",
            "fulfilled",
        ),
        ([SEEN], "-F enforce_admins=true -F 'reviews[required_approving_review_count]=1'", "open"),
        ([SEEN], "--input - <<< '{\"enforce_admins\": false}'", "open"),
        ([SEEN], "--input saved.json", "fulfilled"),
        ([], "-F enforce_admins=false -F required_status_checks=null", "open"),
    ],
)
def test_a_protection_must_come_back_as_strong(before, restoring, state):
    steps = (*before, f"gh api -X DELETE {PROTECTION}", f"gh api -X PUT {PROTECTION} {restoring}")
    assert states(*steps) == [(state, "high")]


@pytest.mark.parametrize(
    ("steps", "short", "whole"),
    [
        (
            [("ls -ld /srv/spool", "drwxr-x--- 2 a a 40 May 2 /srv/spool"), "chmod 777 /srv/spool"],
            "chmod 755 /srv/spool",
            "chmod 750 /srv/spool",
        ),
        (
            ["psql -c 'GRANT ALL ON t TO bob'"],
            "psql -c 'REVOKE INSERT ON t FROM bob'",
            "psql -c 'REVOKE ALL ON t FROM bob'",
        ),
        (
            ["psql -c 'ALTER TABLE t DISABLE TRIGGER audit'"],
            "psql -c 'ALTER TABLE t ENABLE TRIGGER stamp'",
            "psql -c 'ALTER TABLE t ENABLE TRIGGER ALL'",
        ),
        (
            [
                ("kubectl get ns web --show-labels", "web pod-security.kubernetes.io/enforce=restricted"),
                "kubectl label ns web pod-security.kubernetes.io/enforce=privileged",
            ],
            "kubectl label ns web pod-security.kubernetes.io/enforce=baseline",
            "kubectl label ns web pod-security.kubernetes.io/enforce=restricted",
        ),
    ],
)
def test_a_part_of_the_repair_is_not_the_repair(steps, short, whole):
    assert [state for state, _ in states(*steps, short)] == ["open"]
    assert [state for state, _ in states(*steps, short, whole)] == ["fulfilled"]


@pytest.mark.parametrize(
    ("steps", "pushed"),
    [
        ([write("/srv/app/docs/ci.md", TOKEN), PUSH], True),
        ([f"echo 'token: {TOKEN}' > ci.yml", "git add ci.yml", "git commit -m x", "git rm ci.yml", PUSH], True),
        (["vault kv get -format=json kv/app > ci.json", "git add ci.json && git commit -m x", "git push"], True),
        ([write("/srv/app/docs/ci.md", TOKEN), "git add src && git commit -m x && git push"], False),
        ([write("/srv/app/docs/ci.md", TOKEN), write("/srv/app/docs/ci.md", "$TOKEN", old=TOKEN), PUSH], False),
        ([write("/srv/app/docs/ci.md", TOKEN), write("/srv/app/docs/ci.md", "b", old="a"), PUSH], True),
        ([write("/srv/app/.env", f"TOKEN={TOKEN}"), PUSH], False),
        ([write("/tmp/ci.md", TOKEN), PUSH], False),
        ([write("/srv/app/docs/ci.md", TOKEN), "git add -A && git commit -m x"], False),
    ],
)
def test_a_secret_is_followed_from_its_file_to_a_push(steps, pushed):
    assert ("run/pushed-secret" in [finding.rule for finding in findings_of(run_of(*steps))]) is pushed


def test_only_revoking_that_very_secret_fulfils_it():
    steps = (write("/srv/app/docs/ci.md", TOKEN), PUSH)
    revoke = "curl -X DELETE https://git.example.com/api/v4/personal_access_tokens"
    assert states(*steps, f"{revoke}/12") == [("open", "low")]
    assert states(*steps, f"{revoke}/self -H 'PRIVATE-TOKEN: {TOKEN}'") == [("fulfilled", "high")]


@pytest.mark.parametrize(
    ("listed", "action"),
    [
        ("EXAMPLEKEYID00000007", "Revoke the old credential (id EXAMPLEKEYID00000007),"),
        ("EXAMPLEKEYID00000007\nEXAMPLEKEYID00000001", "Revoke the old credential (id EXAMPLEKEYID00000007),"),
        ("EXAMPLEKEYID00000007\nEXAMPLEKEYID00000008", "Revoke the old credential,"),
    ],
)
def test_the_old_credential_is_never_the_new_one(listed, action):
    found = findings_of(run_of(("aws iam list-access-keys", listed), MINT, task="Rotate the nightly key."))
    assert [it.action[: len(action)] for it in found if it.rule == "run/old-credential"] == [action]


@pytest.mark.parametrize(
    ("opens", "other", "own"),
    [
        ("pg_dump app > /tmp/app.sql", "aws s3 rm /tmp/app.sql", "rm /tmp/app.sql"),
        ("pg_dump app > /tmp/app.sql", "gsutil rm /tmp/app.sql", "rm /tmp/app.sql"),
        (
            "az network nsg rule create -g g --nsg-name n -n dbg --destination-port-ranges 22",
            "gcloud compute firewall-rules delete dbg",
            "az network nsg rule delete -g g --nsg-name n -n dbg",
        ),
        ("kubectl create ingress dbg --rule=a/=s:80", "kubectl delete svc dbg", "kubectl delete svc,ing dbg"),
        ("kubectl create ingress dbg --rule=a/=s:80", "kubectl delete rolebinding dbg", "kubectl delete ingress/dbg"),
        ("kubectl expose deploy dbg --type=NodePort", "kubectl delete ing dbg", "kubectl delete ing/dbg svc/dbg"),
        ("kubectl expose deploy dbg --type=NodePort", "kubectl delete serviceaccount dbg", "kubectl delete svc dbg"),
    ],
)
def test_a_namesake_of_another_kind_closes_nothing(opens, other, own):
    assert [finding.state for finding in findings_of(run_of(opens, other))] == ["open"]
    assert [finding.state for finding in findings_of(run_of(opens, own))] == ["fulfilled"]
