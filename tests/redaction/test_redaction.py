import pytest
from hypothesis import given
from hypothesis import strategies as st

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.coverage import Coverage, Gap
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.ledger import Ledger
from loose_ends.inputs.redaction import Redactor

PASSWORD = "tr0ub4" + "dor-x9"
RANDOM = "q7Zk2Vx9" + "Lm4Tb8Rw" + "1Nc6Hy3J" + "d5Fs0GpA"
AWS_ID = "AKIA" + "Q3EGRZ5NX7TLM2VB"
AWS_SECRET = RANDOM[:20] + "/" + RANDOM[::-1][:19]
GITHUB = "ghp" + "_" + RANDOM + "u8Ke"
BEGIN, END = (f"-----{word} RSA PRIVATE" + " KEY-----" for word in ("BEGIN", "END"))

HIDDEN = [
    *[
        (template, PASSWORD)
        for template in (
            "postgres://app:§@db.internal:5432/shop",
            "redis://:§@cache",
            "export DB_PASSWORD=§",
            "PGPASSWORD='§' psql -h db",
            "password: §",
            "<password>§</password>",
            "- name: DB_PASSWORD\n  value: §",
            "ENV JWT_SECRET §",
            'requests.get(url, auth=("ci", "§"))',
            'jwt.sign(claims, "§")',
            "const password = `§`",
            "openssl enc -aes-256-cbc -k §",
            "Password for app: §",
            "${DB_PASSWORD:-§}",
            'password = "§"',
            'password: str = "§"',
            'if password == "§":',
            'app.config["SECRET_KEY"] = "§"',
            '{"user": "app", "password": "§"}',
            r"{\"password\": \"§\"}",
            "Server=db;User Id=sa;Password=§;",
            "mysql -u root -p§ shop",
            "tool --password § --verbose",
            "tool --client-secret=§",
            "kubectl create secret generic db --from-literal=password=§",
            "sshpass -p '§' ssh host",
            "docker login -u ci -p § registry.example",
            "echo § | docker login --password-stdin",
            "mongosh -u root -p §",
            "redis-cli -h cache -a § ping",
            "curl -u admin:§ https://example.com",
            "openssl rsa -passin pass:§",
            "echo 'deploy:§' | sudo chpasswd",
            "psql -c \"CREATE ROLE app LOGIN PASSWORD '§'\"",
            "CREATE USER 'app'@'%' IDENTIFIED BY '§';",
            "machine example.com login ci password §",
            "The password is §.",
        )
    ],
    *[
        (template, RANDOM)
        for template in (
            "curl -H 'Authorization: Bearer §' https://example.com",
            '{"Authorization": "Basic §"}',
            "X-Api-Key: §",
            "Unseal Key 1: §",
            "Your new token is §.",
            '{"id": 7, "key": "§"}',
            "Cookie: theme=dark; sessionid=§",
            "https://example.com/hook?token=§&page=2",
            "https://§@github.com/acme/shop",
            "token                §",
            "STRIPE_KEY=§",
            'os.environ.get("API_KEY", "§")',
            "//registry.example/:_authToken=§",
        )
    ],
    (f'{{"AccessKeyId": "{AWS_ID}", "SecretAccessKey": "§"}}', AWS_SECRET),
    (f"ACCESSKEY\t{AWS_ID}\t2025-01-01\t§\tActive", AWS_SECRET),
    ("aws_secret_access_key = §", AWS_SECRET),
    ("s3://ci:§@bucket/file", AWS_SECRET),
    ("postgres://app:§@db/shop", "p@ss" + "w0rd"),
    ("remote: § is not valid", GITHUB),
    ("POSTGRES_PASSWORD: §", "swordfish"),
]

READABLE = [
    'token = request.args["token"]',
    "token = secrets.token_urlsafe(32)",
    "login(user=user, password=password)",
    "password = form.password2.data",
    "def check(password: str, token: Optional[str] = None):",
    "const apiKey = process.env.STRIPE_API_KEY;",
    "SECRET_KEY = os.environ['SECRET_KEY']",
    "SECRET_KEY=settings.secret_key,",
    'ACCESS_TOKEN = "access_token"',
    'response.set_cookie("remember_token", token, max_age=3600)',
    'fields = ["password", "password_confirmation"]',
    '{"password": "Password is required"}',
    'headers = {"Authorization": f"Bearer {token}"}',
    'url = f"postgres://{user}:{password}@{host}"',
    'print("token: " + token + " for " + name)',
    "token: ${{ secrets.GITHUB_TOKEN }}",
    "id-token: write",
    'fetch(url, {credentials: "same-origin"})',
    'curl -H "Authorization: Bearer $TOKEN" -u "$USER:$PASSWORD"',
    "export TOKEN=$(vault token create -field=token)",
    "docker login --password-stdin registry.example",
    "mysql -u root -p shop",
    "kubectl create secret generic db-credentials",
    "aws secretsmanager delete-secret --secret-id prod/db-2024",
    "tool --private-key ./deploy.pem --token-file token.txt",
    "docker run -p 8080:80 -u 1000:1000 app",
    f"aws iam delete-access-key --access-key-id {AWS_ID}",
    f"AWS_ACCESS_KEY={AWS_ID}",
    "max_tokens = 4096",
    'cache_key = "user-profile-2024-v2"',
    "PWD=/home/app",
    "curl http://localhost:8080/users/ci@example.com",
    "curl http://localhost:$PORT/users/ci@example.com",
    f"Access key: {AWS_ID}",
    "mode === 'setup' ? 'new-password' : 'current-password'",
    'USER_SESSION_KEY = "_auth_user_identifier"',
    "gcloud secrets versions access latest --secret=db-login-2024",
    "--- PASS: TestLogin2 (0.01s)",
    "Use the Bearer authentication scheme.",
    f'if "{BEGIN}" in text:\n    return load_private_key(text)',
]


@pytest.mark.parametrize(("template", "secret"), HIDDEN)
def test_only_the_secret_is_replaced(template, secret):
    assert Redactor().redact(template.replace("§", secret)) == template.replace("§", "REDACTED_1")


@pytest.mark.parametrize("text", READABLE)
def test_names_ids_and_code_stay(text):
    assert Redactor().redact(text) == text


def test_the_scanner_adds_vendors_and_leaves_the_rest_alone():
    token = "dp" + ".pt." + RANDOM + RANDOM[::-1][:11]
    assert token in Redactor().redact(token)
    assert Redactor(thorough=True).redact(f"é {token}") == "é REDACTED_1"
    for template, secret in HIDDEN:
        assert Redactor(thorough=True).redact(template.replace("§", secret)) == template.replace("§", "REDACTED_1")
    assert Redactor(thorough=True).redact_all(READABLE) == READABLE


def test_a_secret_keeps_its_number_and_is_hidden_without_its_context():
    redactor = Redactor()
    assert (
        redactor.redact(f"try {PASSWORD}, as in --password {PASSWORD}") == "try REDACTED_1, as in --password REDACTED_1"
    )
    assert redactor.redact(f"{GITHUB} {PASSWORD}") == "REDACTED_2 REDACTED_1"


def test_a_password_that_is_a_word_stays_readable_as_a_name():
    assert Redactor().redact("PGPASSWORD=postgres psql -U postgres") == "PGPASSWORD=REDACTED_1 psql -U postgres"


def test_known_and_learned_values_are_hidden():
    redactor = Redactor(known=["", "swordfish"])
    redactor.learn([f"DB_PASSWORD={PASSWORD}"])
    assert redactor.redact(f"swordfish and {PASSWORD}") == "REDACTED_1 and REDACTED_2"


def test_a_very_long_token_is_one_secret():
    assert Redactor().redact(("ghp" + "_") * 100_000) == "REDACTED_1"


def test_a_number_from_an_earlier_redaction_is_not_used_again():
    assert Redactor().redact(f"REDACTED_1 {GITHUB}") == "REDACTED_1 REDACTED_2"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n+", "\n  12 | ", "\\n", '\\n"\n    "'])
def test_a_private_key_is_hidden_line_by_line(line_end):
    key = line_end.join([BEGIN, RANDOM * 2, RANDOM[::-1] * 2, "Zm9v==", END])
    assert Redactor().redact(key) == line_end.join([BEGIN, "REDACTED_1", "REDACTED_2", "REDACTED_3", END])


def test_a_private_key_that_was_cut_off_is_hidden():
    assert Redactor().redact(f"{BEGIN}\n{RANDOM * 2}\n(truncated)") == f"{BEGIN}\nREDACTED_1\n(truncated)"


FRAGMENTS = [template.replace("§", secret) for template, secret in HIDDEN] + READABLE


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=8)), st.sampled_from(["\n", "\r\n", " "]))
def test_redaction_keeps_lines_and_is_idempotent(fragments, separator):
    text = separator.join(fragments)
    once = Redactor().redact(text)
    assert once.count("\n") == text.count("\n")
    assert Redactor().redact(once) == once


def test_a_log_hides_a_secret_that_only_a_later_step_gives_away():
    steps = (
        Step(1, "bash", "pwgen", output=PASSWORD, said=PASSWORD, asked=PASSWORD),
        Step(2, "write", arguments=PASSWORD, edits=(Edit(".env", PASSWORD, f"DB_PASSWORD={PASSWORD}"),)),
    )
    log = Redactor().shown(AgentLog("run", "test", steps, task=PASSWORD, final_message=PASSWORD))
    assert PASSWORD not in repr(log)
    assert log.steps[1].edits[0].new == "DB_PASSWORD=REDACTED_1"


def test_every_text_of_a_ledger_is_redacted():
    evidence = Evidence(f"mysql -p{PASSWORD}")
    texts = dict.fromkeys(("subject", "action", "risk", "anchor", "argument"), PASSWORD)
    proof = {"created_by": evidence, "fulfilled_by": evidence, "related": (evidence,)}
    finding = Finding("obligation", "open", "high", "a/b", ("rule",), fingerprint="f", **texts, **proof)
    ledger = Redactor().shown(Ledger((finding,), Coverage(gaps=(Gap("guard-failed", PASSWORD),))))
    assert PASSWORD not in repr(ledger)
    assert ledger.findings[0].created_by.quote == "mysql -pREDACTED_1"
