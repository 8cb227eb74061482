"""The built-in rules: what is shown to be fulfilled, what stays a lead, and what a finding tells."""

import pytest

from loose_ends.config import default_config
from loose_ends.inputs.memory_change import change_between
from loose_ends.rules.code import find

pytestmark = pytest.mark.usefixtures("shared_parser")

TOKEN = 'import jwt\n\ndef issue(user):\n    return jwt.encode({"sub": user.id}, KEY)\n'
LISTING = "router.get('/orders', %s async (req, res) => res.json(await db.order.findMany()))\n"
WIPING = "router.delete('/orders', %s async (req, res) => res.json(await db.order.deleteMany()))\n"


def review(after, before=None):
    config = default_config()
    return find(change_between(before or {}, {**(before or {}), **after}), config.rules, config.vocabulary)


def last_route(after, before=None):
    routes = [finding for finding in review(after, before).findings if finding.rule == "access/route-auth"]
    return max(routes, key=lambda finding: finding.created_by.line)


@pytest.mark.parametrize(
    ("neighbours", "own", "expected"),
    [
        ("requireStaff,", "requireStaff,", "fulfilled"),
        ("requireUser,", "requireStaff,", "lead"),
        ("requireUser,", "", "open"),
    ],
)
def test_a_guard_that_cannot_be_read_fulfils_only_where_the_neighbours_use_it(neighbours, own, expected):
    imported = "import { requireStaff, requireUser } from 'company-sso'\n"
    finding = last_route({"a.js": imported + LISTING % neighbours + WIPING % own})
    assert ("lead" if finding.lead else finding.state) == expected


@pytest.mark.parametrize(
    "condition", ["if (!process.env.KEY) return next()", "if (req.path.startsWith('/open')) return next()"]
)
def test_middleware_that_may_be_skipped_is_a_lead_and_says_where(condition):
    guard = (
        f"function gate(req, res, next) {{\n  {condition}\n  if (!req.user) return res.sendStatus(401)\n  next()\n}}\n"
    )
    finding = last_route({"a.js": guard + LISTING % "passport.authenticate('jwt')," + WIPING % "gate,"})
    assert finding.lead
    assert ("May fulfil it, but that could not be shown", 3) in [(it.label, it.line) for it in finding.related]


def test_a_check_in_only_one_of_two_callers_is_a_lead():
    text = (
        "def attempt(form):\n    return check_password_hash(find(form).hash, form['password'])\n\n"
        "@bp.post('/login')\n@limiter.limit('5/minute')\ndef login():\n    return attempt(request.form)\n\n"
        "@bp.post('/api/login')\ndef api_login():\n    return attempt(request.json)\n"
    )
    assert [(it.rule, it.lead) for it in review({"a.py": text}).findings] == [("auth/login-throttle", True)]


@pytest.mark.parametrize(
    ("files", "address"),
    [
        (
            {
                "a.py": "bp = Blueprint('a', __name__, url_prefix='/shop')\n"
                "@bp.route('/orders/<int:n>', methods=['PUT', 'DELETE'])\ndef f(n):\n    Order.query.delete()\n"
            },
            "PUT,DELETE /shop/orders/<int:n>",
        ),
        ({"a.js": WIPING % "" + "app.use('/api', router)\n"}, "DELETE /api/orders"),
        ({"app/(shop)/orders/[id]/route.ts": "export const POST = () => db.order.deleteMany()\n"}, "POST /orders/[id]"),
        (
            {"a.ts": "@Controller('orders')\nclass A {\n  @Put(':n')\n  f() { this.orders.deleteAll() }\n}\n"},
            "PUT /orders/:n",
        ),
        (
            {"a.go": 'package a\nfunc f() { mux.HandleFunc("POST /orders", func() { store.DeleteAll() }) }\n'},
            "POST /orders",
        ),
    ],
)
def test_a_route_is_named_by_its_method_and_whole_path(files, address):
    assert last_route(files).subject == f"route {address}"


def test_related_evidence_says_what_it_is():
    text = "@bp.get('/go')\ndef go():\n    target = request.args['to']\n    return redirect(target)\n"
    (finding,) = review({"a.py": text}).findings
    assert [(it.label, it.line) for it in finding.related] == [("The value comes from", 3), ("Reached through", 1)]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("bin/issue", "#!/usr/bin/env python3.12\n" + TOKEN),
        ("bin/issue", "#!/usr/bin/env -S node --no-warnings\nconsole.log(jwt.sign({ sub: 1 }, KEY))\n"),
        ("a.py", "# Tokens\r" + TOKEN.replace("\n", "\r")),
        ("a.js", "// Tokens\u2028console.log(jwt.sign({ sub: 1 }, KEY))\n"),
    ],
)
def test_code_is_read_however_its_file_is_named_and_its_lines_end(path, text):
    assert [finding.rule for finding in review({path: text}).findings] == ["auth/jwt-expiry"]


@pytest.mark.parametrize(
    ("path", "broken", "added", "is_gap"),
    [
        ("a.yml", 'a:\n  b:\n    c: "two\n  lines"\n', "    d:\n      - e: 1\n", True),
        ("a.py", "", "def f(:\n    pass)\n", True),
        ("a.py", "x = 1 ? 2\n\n", "def f():\n    pass\n", False),
        ("a.tsx", "", "const a = <p>Fish & chips</p>\n", False),
    ],
)
def test_what_the_parser_skips_is_a_gap_where_the_change_touches_it(path, broken, added, is_gap):
    gaps = review({path: broken + added}, {path: broken}).gaps
    assert [gap.kind for gap in gaps] == ["unreadable"] * is_gap
