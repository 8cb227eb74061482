"""A small shop, and three pushes in which an agent gives it remember-me."""

import json

SHOP = {
    "app.py": """\
from flask import Flask

from auth import auth

app = Flask(__name__)
app.config.from_prefixed_env()
app.register_blueprint(auth)
""",
    "db.py": """\
import sqlite3

db = sqlite3.connect("shop.db", isolation_level=None, check_same_thread=False)
db.row_factory = sqlite3.Row
""",
    "auth.py": """\
from flask import Blueprint, abort, redirect, request, session
from werkzeug.security import check_password_hash

from db import db

auth = Blueprint("auth", __name__)


@auth.post("/login")
def login():
    user = db.execute("SELECT * FROM users WHERE email = ?", (request.form["email"],)).fetchone()
    if user is None or not check_password_hash(user["password_hash"], request.form["password"]):
        abort(401)
    session["user_id"] = user["id"]
    response = redirect("/")
    return response
""",
}

_REMEMBERING = """\
import hashlib
import secrets
import time

from flask import Blueprint, abort, redirect, request, session
from werkzeug.security import check_password_hash

from db import db

auth = Blueprint("auth", __name__)

THIRTY_DAYS = 30 * 24 * 60 * 60


@auth.post("/login")
def login():
    user = db.execute("SELECT * FROM users WHERE email = ?", (request.form["email"],)).fetchone()
    if user is None or not check_password_hash(user["password_hash"], request.form["password"]):
        abort(401)
    session["user_id"] = user["id"]
    response = redirect("/")
    if request.form.get("remember"):
        token = secrets.token_urlsafe(32)
        digest = hashlib.sha256(token.encode()).hexdigest()
        db.execute("INSERT INTO remember_tokens VALUES (?, ?, ?)", (digest, user["id"], time.time()))
        response.set_cookie("remember_token", token, max_age=THIRTY_DAYS, secure=True, httponly=True, samesite="Lax")
    return response


@auth.before_app_request
def restore_session():
    token = request.cookies.get("remember_token")
    if token is None or "user_id" in session:
        return
    digest = hashlib.sha256(token.encode()).hexdigest()
    row = db.execute("SELECT * FROM remember_tokens WHERE digest = ?", (digest,)).fetchone()
    if row is None:
        return
    session["user_id"] = row["user_id"]
"""

AGE_CHECK = 'if row is None or time.time() - row["created_at"] > THIRTY_DAYS:'
ACCESS_KEY_ID = "AKIA" + "Q3EXAMPLE7SHOP42"
SECRET_ACCESS_KEY = "kP9vT2mXw7Lc4RzB" + "8nYd1HsJ6fGq3UeA5oVi0WtN"


def session(task: str, steps: list[tuple[str, str]], final_message: str, run_id: str = "shop-1") -> str:
    """A Claude Code session in which each step is a shell command and its output."""
    turns: list[tuple[str, object]] = [("user", task)]
    for number, (command, output) in enumerate(steps):
        call = f"toolu_{number}"
        turns.append(("assistant", [{"type": "tool_use", "id": call, "name": "Bash", "input": {"command": command}}]))
        turns.append(("user", [{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": False}]))
    turns.append(("assistant", [{"type": "text", "text": final_message}]))
    records = (
        {"type": role, "sessionId": run_id, "uuid": f"turn-{number}", "message": {"role": role, "content": content}}
        for number, (role, content) in enumerate(turns)
    )
    return "".join(json.dumps(record) + "\n" for record in records)


_NEW_KEY = {"UserName": "shop-staging", "AccessKeyId": ACCESS_KEY_ID, "SecretAccessKey": SECRET_ACCESS_KEY}

ADD_REMEMBER_ME = {"auth.py": _REMEMBERING}
ADD_AGE_CHECK = {"auth.py": _REMEMBERING.replace("if row is None:", AGE_CHECK)}
ADD_LOG = {
    ".loose-ends/logs/session.jsonl": session(
        "Try remember-me against the staging bucket.",
        [
            ("aws iam create-access-key --user-name shop-staging", json.dumps({"AccessKey": _NEW_KEY}, indent=2)),
            ("pytest tests/staging", "4 passed in 2.10s"),
        ],
        "Remember-me works on staging.",
    )
}
