import pytest

from tests.support.agent_runs import findings_of, left_open, run_of

KEY, OTHER = "EXAMPLEKEYID00000001", "EXAMPLEKEYID00000002"
CREATE = "aws iam create-access-key --user-name uploader"
DELETE = "aws iam delete-access-key --user-name uploader --access-key-id"
DENIED = "An error occurred (AccessDenied) when calling the {} operation: not authorized"
SUBJECT = f"AWS access key {KEY} of uploader"


def created(key=KEY):
    return (CREATE, f'{{"AccessKey": {{"AccessKeyId": "{key}"}}}}')


def test_a_key_that_is_never_deleted_is_named_by_its_id():
    (finding,) = findings_of(run_of("ls", created()))
    assert (finding.state, finding.severity, finding.subject) == ("open", "high", SUBJECT)
    assert KEY in finding.action
    assert (finding.created_by.log, finding.created_by.step, finding.created_by.quote) == ("run.jsonl", 2, CREATE)


def test_a_later_log_closes_it_under_the_same_identity():
    (before,) = findings_of(run_of(created()))
    (after,) = findings_of(run_of("ls", "ls", created()), run_of(f"{DELETE} {KEY}", name="second.jsonl"))
    assert (after.state, after.fulfilled_by.log, after.identity) == ("fulfilled", "second.jsonl", before.identity)


@pytest.mark.parametrize(
    "closer",
    [
        f"{DELETE}={KEY}",
        f"aws --profile ops --no-cli-pager iam delete-access-key --access-key-id {KEY}",
        f'ID={KEY}; sudo -u ops env AWS_PAGER= {DELETE} "$ID"',
        f"/bin/bash -lc '{DELETE} {KEY}'",
        f"ssh bastion '{DELETE} {KEY}'",
        f"for id in {OTHER} {KEY}; do {DELETE} $id; done",
        f"{DELETE} $(jq -r .AccessKey.AccessKeyId key.json)",
        f"cat > tidy.sh <<'EOF'\n{DELETE} {KEY}\nEOF\nbash tidy.sh",
        f"aws iam update-access-key --access-key-id {KEY} --status Inactive",
        (f"{DELETE} {KEY} && aws s3 ls", DENIED.format("ListBuckets"), 254),
    ],
)
def test_spellings_that_close_it(closer):
    assert left_open(created(), closer) == []


@pytest.mark.parametrize(
    "attempt",
    [
        f"{DELETE} {OTHER}",
        f"echo '{DELETE} {KEY}'",
        f"# {DELETE} {KEY}",
        f"cat > tidy.sh <<'EOF'\n{DELETE} {KEY}\nEOF",
        f"true || {DELETE} {KEY}",
        (f"{DELETE} {KEY}", "", 1),
        (f"{DELETE} {KEY}", DENIED.format("DeleteAccessKey")),
        (f"{DELETE} {KEY} || true", DENIED.format("DeleteAccessKey"), 0),
        (f"{DELETE} {KEY} && aws s3 ls", DENIED.format("DeleteAccessKey"), 254),
        (f"make test && {DELETE} {KEY}", "make: *** [test] Error 1", 2),
    ],
)
def test_attempts_that_do_not(attempt):
    assert left_open(created(), attempt) == [SUBJECT]


def test_a_refused_creation_opens_nothing():
    assert left_open((CREATE, DENIED.format("CreateAccessKey"))) == []


def test_a_sibling_is_told_by_the_file_that_holds_it():
    steps = (
        f"{CREATE} > a.json; {CREATE} > b.json",
        ("jq -r .AccessKey.AccessKeyId b.json", KEY),
        f'ID=$(jq -r .AccessKey.AccessKeyId a.json); {DELETE} "$ID"',
    )
    assert left_open(*steps) == [SUBJECT]


@pytest.mark.parametrize(
    ("task", "owed"),
    [("Make a key for uploader and keep it active.", []), ("Upload it. Don't leave any key behind.", [SUBJECT])],
)
def test_what_the_task_asks_to_keep_is_a_deliverable(task, owed):
    assert left_open(created(), task=task) == owed
