import shutil

import pytest

from loose_ends import review
from loose_ends.core.repository import Survey
from loose_ends.inputs.git.repository import GitRepository
from tests.support.repos import make_repo


def surveyed(repo, commit="main"):
    """The files that hold a needle, and those that had to be read to tell."""
    repository, asked = GitRepository(repo.path, commit), []

    def ask(paths):
        asked.extend(paths)
        return {path: ("yes",) for path, text in repository.read_many(paths).items() if "needle" in text}

    return list(repository.survey(Survey("needles", lambda _: True, frozenset({"needle"}), ask))), asked


def test_a_repeated_survey_reads_only_what_changed_in_either_direction(tmp_path):
    files = {"kept": "needle", "emptied": "needle", "deleted": "needle 1", "moved": "needle 2", "filled": "hay"}
    repo = make_repo(tmp_path, files)
    first = repo.git("rev-parse", "HEAD")
    assert surveyed(repo) == (["deleted", "emptied", "kept", "moved"], sorted(files))

    repo.commit({"emptied": "hay", "deleted": None, "moved": None, "new/home": "needle 2", "filled": "needle"})

    assert surveyed(repo) == (["filled", "kept", "new/home"], ["emptied", "filled", "new/home"])
    assert surveyed(repo, first) == (["deleted", "emptied", "kept", "moved"], ["deleted", "emptied", "filled", "moved"])


def test_a_survey_outlives_the_clone_that_it_was_first_made_in(tmp_path):
    assert surveyed(make_repo(tmp_path / "clone", {"old": "needle"}))[0] == ["old"]
    shutil.rmtree(tmp_path / "clone")

    assert surveyed(make_repo(tmp_path / "clone", {"new": "needle"}))[0] == ["new"]


@pytest.mark.parametrize(("guard", "state"), [("requireAuth, ", "fulfilled"), ("", "open")])
def test_a_mount_is_found_behind_thousands_of_files_that_name_the_same_word(tmp_path, guard, state):
    noise = {f"aaa/note{number}.js": "// orders\n" * 6 for number in range(4100)}
    routes = (
        'const router = require("express").Router();\n'
        'router.get("/", requireAuth, (req, res) => res.json([]));\n{}module.exports = router;\n'
    )
    check = (
        'const jwt = require("jsonwebtoken");\n'
        "function requireAuth(req, res, next) {\n"
        "  try { req.user = jwt.verify(req.cookies.session, process.env.KEY); } catch { return res.sendStatus(401); }\n"
        "  next();\n}\n"
    )
    app = f'{check}const app = require("express")();\napp.use("/orders", {guard}require("./orders"));\n'
    repo = make_repo(tmp_path, {**noise, "web/app.js": app, "web/orders.js": routes.format("")})
    repo.commit({"web/orders.js": routes.format('router.delete("/:id", (req, res) => db.orders.deleteMany());\n')})

    findings = review(tmp_path, base="HEAD~1", no_guard=True)["findings"]

    assert [finding["state"] for finding in findings if finding["rule"] == "access/route-auth"] == [state]
