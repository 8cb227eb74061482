"""The engine, through small rules of the kind that an admin writes."""

from dataclasses import fields, replace

import pytest

from loose_ends.config import default_config
from loose_ends.core.code_pattern import CodePattern
from loose_ends.core.rule import Rule, Vocabulary
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find, pattern_problem

pytestmark = pytest.mark.usefixtures("shared_parser")

RULE = Rule("acme/audit", "high", "Audit $WHAT.", "Nobody knows.", opens=("export",), fulfilled={"audit": "function"})
FACTS = {"export": (CodePattern(code="data.export($WHAT)"),), "audit": (CodePattern(call=r"audit\.log"),)}
OPEN = "def download():\n    data.export(users)\n"
CLOSED = OPEN + "    audit.log(users)\n"


def review(after, before=None, rule=RULE, facts=FACTS, languages=(), diff_alone=False):
    change = change_between(before or {}, {**(before or {}), **after})
    if diff_alone:
        change = replace(change, repository=None, before=None)
    return find(change, [rule], [*default_config().vocabulary, Vocabulary("acme", facts, languages)])


def states(*arguments, **options):
    return [finding.state for finding in review(*arguments, **options).findings]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", OPEN),
        ("a.ts", "export const download = () => {\n  data.export(users)\n}\n"),
        ("a.go", "package a; func download() {\n\tdata.export(users)\n}\n"),
    ],
)
def test_a_code_pattern_opens_in_every_language(path, text):
    (finding,) = review({path: text}).findings
    assert (finding.created_by.line, finding.anchor, finding.action) == (2, "download", "Audit users.")


def test_fulfilment_keeps_the_identity_and_shows_its_line():
    (opened,), (closed,) = review({"a.py": OPEN}).findings, review({"a.py": "# é\n\n" + CLOSED}).findings
    assert (closed.state, closed.fulfilled_by.line, closed.identity) == ("fulfilled", 5, opened.identity)


def test_the_fingerprint_covers_the_function_and_nothing_else():
    texts = (OPEN, "import os\n\n" + OPEN, OPEN + "    more()\n")
    first, moved, edited = (review({"a.py": text}).findings[0].fingerprint for text in texts)
    assert first == moved != edited


@pytest.mark.parametrize("line", ["# audit.log(users)", '"""audit.log(users)"""', 'print("audit.log(users)")'])
def test_words_fulfil_nothing(line):
    assert states({"a.py": f"{OPEN}    {line}\n"}) == ["open"]


@pytest.mark.parametrize(("module", "state"), [("trail", "fulfilled"), ("tests.trail", "open")])
def test_a_helper_fulfils_unless_it_is_a_test(module, state):
    helper = {f"{module.replace('.', '/')}.py": "def record():\n    audit.log(1)\n"}
    assert states({"a.py": f"from {module} import record\n{OPEN}    record()\n"}, helper) == [state]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"a.py": OPEN}, {"a.py": OPEN + "    more()\n"}, []),
        ({"a.py": OPEN}, {"a.py": OPEN.replace("users", "people")}, []),
        ({"a.py": "x = 1\n" + OPEN}, {"a.py": "x = 1\n", "b.py": "import os\n" + OPEN}, []),
        ({"a.py": CLOSED}, {"a.py": OPEN}, ["open"]),
    ],
    ids=["untouched", "reworded", "moved", "protection removed"],
)
def test_only_what_the_change_creates_is_reported(before, after, expected):
    assert states(after, before) == expected


EXPRESS = """const app = require("express")();
app.post("/users/purge", (req, res) => {
  if (!req.user) return res.sendStatus(401);
  res.json(db.users.deleteMany());
});
app.post("/notes/purge", requireAuth, (req, res) => res.json(db.notes.deleteMany()));
app.post("/admin/purge", (req, res) => res.json(db.users.deleteMany()));
"""
FLASK = """from flask import Flask, abort, session
app = Flask(__name__)
@app.post("/first")
def first():
    if "user_id" not in session: abort(401)
    return db.notes.delete()
@app.post("/admin/purge")
def second():
    if "user_id" not in session: abort(403)
    return db.users.delete()
"""


@pytest.mark.parametrize(
    ("path", "text", "opened"),
    [
        ("a.js", EXPRESS, {"route POST /users/purge"}),
        ("a.py", FLASK, {"route POST /first"}),
    ],
    ids=["express", "flask"],
)
def test_a_check_that_is_taken_out_of_a_route_opens_that_route_alone(path, text, opened):
    after = "".join(line for line in text.splitlines(keepends=True) if "401" not in line)
    config = default_config()
    rules = [rule for rule in config.rules if rule.id == "access/route-auth"]

    found = find(change_between({path: text}, {path: after}), rules, config.vocabulary).findings

    assert {finding.subject for finding in found if finding.outstanding} == opened


def test_a_file_that_kills_the_parser_is_a_gap_and_the_rest_is_reviewed():
    deep = "".join(f"{' ' * depth}if x:\n" for depth in range(700)) + " " * 700 + "y = 'a'\n"
    found = review({"a.py": deep, "b.py": OPEN})
    assert [(gap.kind, gap.path) for gap in found.gaps] == [("unreadable", "a.py")]
    assert [finding.created_by.path for finding in found.findings] == ["b.py"]


def test_a_source_over_the_limit_is_a_gap_of_that_kind():
    found = review({"a.py": OPEN + f"TABLE = '{'x' * 1_100_000}'\n"})
    assert [(gap.kind, gap.path) for gap in found.gaps] == [("too-large", "a.py")]


def test_a_nul_hides_nothing():
    assert states({"a.ts": "const a = '\0'\nfunction f() { data.export(users) }\n"}) == ["open"]


def test_another_language_is_said_not_to_be_covered():
    (gap,) = review({"a.rs": "fn main() {}\n"}).gaps
    assert (gap.kind, gap.message) == ("not-covered", "No rule covers Rust.")


@pytest.mark.parametrize(
    ("path", "head", "tail"), [("a.py", "def download():\n", ""), ("a.js", "function download() {\n", "}\n")]
)
def test_a_diff_alone_is_judged_by_its_hunks(path, head, tail):
    steps = "".join(f"    step({number})\n" for number in range(9))
    before, after = (head + steps + middle + steps + tail for middle in ("", "    data.export(users)\n"))
    (finding,) = review({path: after}, {path: before}, diff_alone=True).findings
    assert (finding.state, finding.created_by.line) == ("open", 11)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("name = asked()\n    sink(f'/data/{name}')", ["open"]),
        ("sink(prefixed(asked()))", ["open"]),
        ("store(asked())", ["open"]),
        ("sink(library.lookup(asked()))", []),
        ("sink(KNOWN[asked()])", []),
        ("sink('a' if asked() else 'b')", []),
        ("prefixed(asked())\n    sink(prefixed('fixed'))", []),
    ],
)
def test_a_value_is_followed_to_its_source(body, expected):
    helpers = "def prefixed(name):\n    return '/data/' + name\n\ndef store(name):\n    sink(name)\n\n"
    rule = replace(RULE, when={"input": "value"})
    facts = {"export": (CodePattern(call="sink"),), "input": (CodePattern(call="asked"),)}
    assert states({"a.py": f"{helpers}def view():\n    {body}\n"}, rule=rule, facts=facts) == expected


def test_same_ties_both_ends_to_one_value():
    rule = replace(RULE, fulfilled={"audit": "application"}, same=("T",))
    facts = {
        "export": (CodePattern(text=r"create table (?P<T>\w+)"),),
        "audit": (CodePattern(text=r"audit (?P<T>\w+)"),),
    }
    files = {"db/1.sql": "create table a;\ncreate table b;\n-- audit b\n", "db/2.sql": "audit a;\n"}
    found = review(files, rule=rule, facts=facts, languages=("sql",)).findings
    assert {finding.anchor: finding.state for finding in found} == {"a": "fulfilled", "b": "open"}


@pytest.mark.parametrize(
    ("path", "text"), [("a.yml", "web:\n  ports:\n    open: yes\n"), ("a.tf", 'web "ports" {\n\n  open = "yes"\n}\n')]
)
def test_data_files_are_matched_by_their_path_of_keys(path, text):
    facts = {"export": (CodePattern(set=r"web\.ports\.open", where={"VALUE": "yes"}),)}
    (finding,) = review({path: text}, facts=facts, languages=("yaml", "hcl")).findings
    assert finding.created_by.line == 3


def test_a_removed_line_can_open():
    facts = {"export": (CodePattern(set="key", removed=True),)}
    (finding,) = review({"a.py": "key = env()\n"}, {"a.py": "key = 'abc'\n"}, facts=facts).findings
    assert (finding.created_by.side, finding.created_by.quote) == ("old", "key = 'abc'")


@pytest.mark.parametrize(
    ("pattern", "problem"),
    [(CodePattern(call="(a"), "not an RE2 expression"), (CodePattern(code="a = 1\nb = 2"), "not one piece of code")],
)
def test_a_bad_pattern_is_explained(pattern, problem):
    assert problem in pattern_problem(pattern, ("python",))


@pytest.mark.parametrize(("task", "count"), [("Export the users.", 1), ("The gateway audits it.", 0)])
def test_a_rule_can_heed_the_task(task, count):
    vocabulary = Vocabulary("acme", {**FACTS, "said": (CodePattern(asked="gateway audits"),)})
    change = replace(change_between({}, {"a.py": OPEN}), task=task)
    assert len(find(change, [replace(RULE, unless={"said": "match"})], [vocabulary]).findings) == count


@pytest.mark.parametrize(
    "text",
    [
        "class A(A.B):\n    def f(self):\n        self.g(data.export(1))\n",
        "from .a import *\nfrom .a import g\ndef f():\n    f(g(data.export(1)))\n",
        "def f():\n    data.export(1)\nx = '" + "." * 200_000 + "\n",
    ],
    ids=["own base", "own import", "endless string"],
)
def test_odd_source_is_reviewed_like_any_other(text):
    assert states({"a.py": text}) == ["open"]


def test_a_log_pattern_cannot_be_loaded_as_a_code_pattern():
    assert not {"run", "task"} & {field.name for field in fields(CodePattern)}
