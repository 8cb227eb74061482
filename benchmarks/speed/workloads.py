"""Made-up projects and agents' logs of any size."""

import json
from itertools import count, cycle, islice
from pathlib import Path

from examples import story
from tests.support.repos import make_repo

_SAMPLES = Path(__file__).with_name("samples")
# A feature is a file of routes and a file of plain logic. NAME stands for its name, in paths and in code.
_FEATURES = (
    {"shop/NAME/routes.py": "routes.py", "shop/NAME/pricing.py": "pricing.py"},
    {"web/NAME/routes.js": "routes.js", "web/NAME/pricing.js": "pricing.js"},
)
_FLASK_START = "from flask import Flask\n\napp = Flask(__name__)\n"
_FLASK_MOUNT = "from shop.NAME.routes import NAME\napp.register_blueprint(NAME)\n"
_EXPRESS_START = 'const express = require("express");\n\nconst app = express();\n'
_EXPRESS_MOUNT = 'app.use("/NAME", require("./NAME/routes"));\n'
# A file's name, its start, a route, and what guards a route.
ROUTERS = {
    "Flask": (
        "app.py",
        "from flask import Flask\nfrom flask_login import login_required\n\napp = Flask(__name__)\n",
        '\n\n@app.delete("/NAME/<int:id>")\nGUARDdef drop_NAME(id):\n'
        '    db.execute("DELETE FROM NAME WHERE id = ?", (id,))\n',
        "@login_required\n",
    ),
    "Express": (
        "app.js",
        _EXPRESS_START,
        '\napp.delete("/NAME/:id", GUARDasync (req, res) => {\n'
        '  res.json(await db.query("DELETE FROM NAME WHERE id = $1", [req.params.id]));\n});\n',
        'passport.authenticate("jwt"), ',
    ),
}

_EVERYDAY_STEPS = (
    ("git status --short && git diff --stat", " M shop/itemN/routes.py\n 1 file changed, 4 insertions(+)"),
    ("grep -rn 'price_N' shop | head -20", "shop/itemN/pricing.py:12:def price_N(order):"),
    ("sed -n 1,40p shop/itemN/pricing.py", (_SAMPLES / "pricing.py.txt").read_text()[:1200]),
    ("python -m pytest -q tests/test_itemN.py 2>&1 | tail -5", "12 passed in 0.84s"),
    ("mkdir -p build/N && cp config/base.json build/N/", ""),
    ("cd web && npm run lint -- itemN; cd ..", "0 problems"),
    ("rm -rf build/N", ""),
    ("git add shop/itemN && git commit -m 'Price item N'", "[work 1a2b3c4] Price item N"),
)


def project(size: int, first_item: int = 0) -> dict[str, str]:
    """`size` files: a Flask and an Express application, and the features that they mount."""
    texts = {sample.stem: sample.read_text() for sample in _SAMPLES.iterdir()}
    every_file = (
        (path.replace("NAME", f"item{number}"), texts[sample].replace("NAME", f"item{number}"))
        for number, feature in zip(count(first_item), cycle(_FEATURES))
        for path, sample in feature.items()
    )
    files = dict(islice(every_file, size - 2))
    return {
        **files,
        "shop/app.py": _FLASK_START + _mounts(files, "routes.py", _FLASK_MOUNT),
        "web/app.js": _EXPRESS_START + _mounts(files, "routes.js", _EXPRESS_MOUNT),
    }


def monorepo(size: int) -> dict[str, str]:
    """Projects of a hundred files, side by side."""
    projects = ((start, project(100, start)) for start in range(0, size, 100))
    return {f"team{start}/{path}": text for start, files in projects for path, text in files.items()}


def checkout(folder: Path, size: int) -> Path:
    """A branch that adds a project of `size` files to `main`."""
    return _adding(folder, project(size))


def one_router(folder: Path, framework: str, size: int) -> Path:
    """A branch that adds one file of `size` routes. Every fourth lacks its guard."""
    path, start, route, guard = ROUTERS[framework]
    routes = (route.replace("NAME", f"item{n}").replace("GUARD", guard if n % 4 else "") for n in range(size))
    return _adding(folder, {path: start + "".join(routes)})


def agent_log(size: int) -> str:
    """Everyday work. In each hundred steps a key is made, and every other key is deleted again."""
    steps = []
    for number, (command, output) in zip(range(size), cycle(_EVERYDAY_STEPS)):
        user, key_id = f"job-{number // 100}", f"AKIA{number // 100:016d}"
        if number % 100 == 10:
            secret = f"{number:08d}{story.SECRET_ACCESS_KEY[8:]}"
            key = {"UserName": user, "AccessKeyId": key_id, "SecretAccessKey": secret}
            steps.append((f"aws iam create-access-key --user-name {user}", json.dumps({"AccessKey": key})))
        elif number % 200 == 90:
            steps.append((f"aws iam delete-access-key --user-name {user} --access-key-id {key_id}", ""))
        else:
            steps.append((command.replace("N", str(number // 8)), output.replace("itemN", f"item{number // 8}")))
    return story.session("Reprice every item.", steps, "Every item is repriced, and the tests pass.")


def _adding(folder: Path, files: dict[str, str]) -> Path:
    repo = make_repo(folder, {"README.md": "A shop\n"})
    repo.branch("work")
    repo.commit(files)
    return folder


def _mounts(files: dict[str, str], name: str, mount: str) -> str:
    return "".join(mount.replace("NAME", Path(path).parent.name) for path in files if path.endswith(name))
