"""Examples of every code rule, edited in ways that should change nothing or should spoil the protection."""

import random
import re
from dataclasses import replace
from itertools import product

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find
from tests.code import transformations as edits
from tests.code.test_twins import twins, versions
from tests.code.transformations import Guarded

CONFIG = default_config()
RULES = {rule.id: replace(rule, doubts={}) for rule in CONFIG.rules}
pytestmark = pytest.mark.usefixtures("shared_parser")


def examples(*groups):
    for rule in CONFIG.rules:
        for group in groups:
            for number, example in enumerate(getattr(rule.examples, group), 1):
                if rule.opens and any(edits.suffix(path) in edits.COMMENTS for path in example.files):
                    yield pytest.param(rule.id, example, id=f"{rule.id} {group} {number}")


def findings(rule, before, files):
    found = find(change_between(before, {**before, **files}), [RULES[rule]], CONFIG.vocabulary)
    assert not [gap for gap in found.gaps if gap.incomplete], files
    return found.findings


def states(rule, before, files):
    return sorted("lead" if finding.lead else finding.state for finding in findings(rule, before, files))


def edited(files):
    for edit in reversed(edits.HARMLESS):
        files = edit(files)
    return files


@pytest.mark.parametrize(("rule", "example"), list(examples("open", "unsure", "closed")))
def test_names_layout_and_decoys_change_no_result(rule, example):
    files = edited(example.files)
    assert states(rule, edited(example.before), files) == states(rule, example.before, example.files), files


@pytest.mark.parametrize(("rule", "text"), [it for it in twins("frameworks") if " lead: " not in it.id])
def test_nor_do_they_in_frameworks_that_protect_from_afar(rule, text):
    for twin in "-+":
        before, after = versions(text, twin)
        assert states(rule, edited(before), edited(after)) == states(rule, before, after), edited(after)


def pairs():
    """Of each rule that can be fulfilled, the open and closed examples that differ only by added lines."""
    for rule in (it for it in CONFIG.rules if it.opens and it.fulfilled):
        for number, closed in enumerate(rule.examples.closed, 1):
            for other in (it for it in rule.examples.open if it.files.keys() == closed.files.keys()):
                added = {path: _added(other.files[path] or "", text or "") for path, text in closed.files.items()}
                is_read = all(edits.suffix(path) in edits.COMMENTS for path in added)
                if closed.before == other.before and is_read and None not in added.values() and any(added.values()):
                    yield pytest.param(rule.id, closed, added, id=f"{rule.id} {number}")


def _added(old, new):
    """The numbers of the lines that make one text the other, or None where more was changed."""
    remaining, added = old.splitlines(), set()
    for number, line in enumerate(new.splitlines(), 1):
        if remaining and line == remaining[0]:
            remaining.pop(0)
        else:
            added.add(number)
    return None if remaining else added


@pytest.mark.parametrize(("rule", "example", "added"), list(pairs()))
def test_a_protection_that_is_commented_out_fulfils_nothing(rule, example, added):
    files = {path: edits.commented_out(text, edits.suffix(path), added[path]) for path, text in example.files.items()}
    assert "open" in states(rule, example.before, files), files


@pytest.mark.parametrize(
    ("rule", "example", "added"), [it for it in pairs() if RULES[it.values[0]].same and ".sql" in "".join(it.values[2])]
)
def test_nor_does_one_for_another_table(rule, example, added):
    def repointed(path, text):
        lines = enumerate(text.splitlines(keepends=True), 1)
        named = r"(?i)\b(table|view|function|on) (public\.)?(?!function|table)(\w+)"
        return "".join(re.sub(named, r"\1 \2other_\3", line) if n in added[path] else line for n, line in lines)

    files = {path: repointed(path, text) for path, text in example.files.items()}
    assert "open" in states(rule, example.before, files), files


def checks():
    """The closed examples in which an `if` may be the protection."""
    for case in examples("closed"):
        rule, texts = RULES[case.values[0]], case.values[1].files.values()
        if ("guards" in rule.fulfilled.values() or rule.about) and any(
            re.search(r"(?m)^\s*if ", it or "") for it in texts
        ):
            yield case


OTHERS = {
    ".py": 'request.args["other"]',
    ".js": "req.query.other",
    ".ts": "req.query.other",
    ".go": 'r.FormValue("other")',
}


@pytest.mark.parametrize(("rule", "example"), list(checks()))
def test_a_check_may_be_extracted_but_not_spoiled(rule, example):
    fulfilled = [it for it in findings(rule, example.before, example.files) if it.fulfilled_by]
    cited = fulfilled[-1].fulfilled_by if fulfilled else None
    kind = edits.suffix(cited.path) if cited else ""
    if kind not in OTHERS or not (check := edits.Check(example.files[cited.path], kind, cited.line)).test:
        pytest.skip("its protection is no `if`")

    def is_fulfilled(text):
        found = findings(rule, example.before, {**example.files, cited.path: text})
        return any(it.fulfilled_by for it in found if it.anchor == fulfilled[-1].anchor)

    assert is_fulfilled(check.extracted()), check.extracted()
    spoiled = [check.inverted(), check.only_logged(), check.never_called(), check.moved_beside()]
    if "guards" in RULES[rule].fulfilled.values() or RULES[rule].deed:
        spoiled.append(check.moved_to_the_end())
    if RULES[rule].about:
        spoiled.append(check.pointed_elsewhere(OTHERS[kind]))
    for text in spoiled:
        assert not is_fulfilled(text), text


_STATEMENT = re.compile(
    r"^\+\|\s+(if \(.*;|.* unless .*|abort_unless.*|authorize .*|Gate::.*)\n( {4}.*\n)", re.MULTILINE
)


@pytest.mark.parametrize(("rule", "text"), [it for it in twins("frameworks") if _STATEMENT.search(it.values[1])])
def test_a_frameworks_check_that_is_delayed_or_sidelined_fulfils_nothing(rule, text):
    found = _STATEMENT.search(text)
    before, check, deed, rest = text[: found.start()], f"{found[1]}\n", found[2], text[found.end() :]
    fulfilled = states(rule, *versions(text, "+")).count("fulfilled")
    branch = "if preview?\n{}return\nend\n" if ".rb" in text else "if (preview()) {{\n{}return null;\n}}\n"
    for spoiled in (deed + check, branch.format(check) + deed):
        assert states(rule, *versions(before + spoiled + rest, "+")).count("fulfilled") < fulfilled, spoiled


QUERY = '"SELECT * FROM item ORDER BY " + sort'
HANDLERS = [
    Guarded(
        "views.py",
        'HELPERS\n@bp.get("/items")\ndef items():\n    sort = request.args["sort"]\n    CHECK\n',
        fails="sort not in COLUMNS",
        answer='Response("no", 400)',
        deed=f"db.execute({QUERY})",
        other='request.args["other"]',
    ),
    Guarded(
        "items.js",
        "HELPERS\nrouter.get('/items', (req, res) => {\n  const { sort } = req.query;\n  CHECK\n});\n",
        fails="!COLUMNS.includes(sort)",
        answer="res.sendStatus(400)",
        deed=f"db.query({QUERY})",
        other="req.query.other",
    ),
    Guarded(
        "items.go",
        "package a\nHELPERS\nfunc items(w http.ResponseWriter, r *http.Request) {\n"
        '\tsort := r.FormValue("sort")\n\tCHECK\n}\n',
        fails="!slices.Contains(columns, sort)",
        answer='http.Error(w, "no", 400)',
        deed=f"db.Query({QUERY})",
        other='r.FormValue("other")',
    ),
    Guarded(
        "app/controllers/items_controller.rb",
        "class ItemsController < ApplicationController\n"
        "  def index\n    sort = params[:sort]\n    CHECK\n  end\n  private\n  HELPERS\nend\n",
        fails="!COLUMNS.include?(sort)",
        answer="head(:bad_request)",
        deed='Item.order("#{sort} asc")',
        other="params[:other]",
    ),
    Guarded(
        "app/Http/Controllers/ItemController.php",
        "<?php\nclass ItemController {\n  public function index(Request $request) {\n"
        "    $sort = $request->input('sort');\n    CHECK\n  }\n  HELPERS\n}\n",
        fails="!in_array($sort, COLUMNS)",
        answer="response('no', 400)",
        deed='DB::select("SELECT * FROM item ORDER BY $sort")',
        other="$request->input('other')",
        value="$sort",
    ),
    Guarded(
        "Items.java",
        'class Items {\n  @GetMapping("/items")\n'
        "  public Object all(@RequestParam String sort, @RequestParam String other) {\n    CHECK\n  }\n  HELPERS\n}\n",
        fails="!COLUMNS.contains(sort)",
        answer="ResponseEntity.badRequest()",
        deed=f"jdbc.queryForList({QUERY})",
    ),
    Guarded(
        "ItemsController.cs",
        "class ItemsController : Controller {\n  [HttpGet]\n"
        "  public IActionResult All(string sort, string other) {\n    CHECK\n  }\n  HELPERS\n}\n",
        fails="!Columns.Contains(sort)",
        answer="BadRequest()",
        deed=f"_db.Items.FromSqlRaw({QUERY})",
    ),
]


def forms():
    for handler in HANDLERS:
        for state, texts in zip(("fulfilled", "open"), handler.forms(), strict=True):
            for name, text in texts.items():
                yield pytest.param({handler.path: text}, state, id=f"{edits.suffix(handler.path)} {name}")


@pytest.mark.parametrize(("files", "state"), list(forms()))
def test_in_every_language_a_check_may_be_rewritten_but_must_refuse(files, state):
    assert states("access/query-injection", {}, files) == [state], files


def formula(chance, terms):
    """In Python's spelling, with each term once."""
    cut = chance.randrange(1, len(terms)) if terms[1:] else 0
    sides = [formula(chance, it) for it in (terms[:cut], terms[cut:])] if cut else []
    text = f"({sides[0]} {chance.choice(['and', 'or'])} {sides[1]})" if sides else terms[0]
    return f"(not {text})" if chance.random() < 0.4 else text


@pytest.mark.parametrize("handler", HANDLERS, ids=lambda it: edits.suffix(it.path))
def test_a_condition_fulfils_just_where_every_failure_is_refused(handler):
    chance, syntax = random.Random(handler.path), edits.PROGRAMS[edits.suffix(handler.path)]
    for _ in range(10):
        test = formula(chance, chance.sample(["FAILS", "first", "second"], 3))
        settings = ({"FAILS": True, "first": a, "second": b} for a, b in product((True, False), repeat=2))
        is_refused = all(eval(test, values) for values in settings)
        if not handler.path.endswith(".py"):
            test = test.replace("not ", "!").replace(" and ", " && ").replace(" or ", " || ")
        test = test.replace("first", "first()").replace("second", "second()").replace("FAILS", f"({handler.fails})")
        text = handler.text(syntax.form("branch", test, syntax.raises + syntax.end), handler.deed + syntax.end)
        assert (states("access/query-injection", {}, {handler.path: text}) == ["fulfilled"]) == is_refused, text
