"""The pages on rules and settings do what they say."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from loose_ends.config import load_config
from loose_ends.config.document import written_fields
from loose_ends.core.settings import Settings
from tests.support.cli import loose_ends
from tests.support.repos import make_repo

ROOT = Path(__file__).parents[2]


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


def test_the_catalogue_is_current(tmp_path):
    printed = loose_ends("rules", "list", "--format", "markdown", cwd=tmp_path).stdout
    advice = "Run: loose-ends rules list --pack default --format markdown > docs/rules.md"
    assert (ROOT / "docs/rules.md").read_text("utf-8") == printed, advice


def test_the_way_from_nothing_to_an_enforced_pack(tmp_path):
    repo = make_repo(tmp_path, {"README.md": "A shop.\n"})
    repo.commit({"app.py": '@app.post("/admin/refund")\ndef refund():\n    return pay_back()\n'}, "Add refunds")
    repo.git("config", "user.name", "maintainer")
    repo.git("config", "user.email", "maintainer@example.com")
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, text in blocks("writing-rules.md"):
        if language == "yaml" and text.startswith("# "):
            repo.write({text.partition("\n")[0].removeprefix("# "): text})
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, text=True)
            assert done.stderr == ""
            for line in shown.splitlines():
                assert re.search(f"^{re.escape(line).replace('…', '.*')}$", done.stdout, re.MULTILINE), done.stdout
    assert "- A route under /admin checks who is asking.\n" in (tmp_path / "AGENTS.md").read_text()

    pack = {str(file.relative_to(tmp_path)): file.read_text() for file in tmp_path.glob(".github/loose-ends/**/*.yml")}
    owners = [text for _, text in blocks("writing-rules.md") if text.startswith("required:")]
    repositories = {
        ("acme/security-rules", "v1"): {Path(path).name: text for path, text in pack.items()},
        ("acme/.github", None): {".github/loose-ends.yml": owners[0]},
    }
    config = load_config(lambda repo, ref, path: repositories.get((repo, ref), {}), repo="acme/shop")
    assert config.required == {"acme/admin-route"}


SETTINGS = [text for language, text in blocks("settings.md") if language == "yaml"]


def test_the_settings_page_shows_every_default():
    assert re.findall(r"^(\w+):", SETTINGS[0], re.MULTILINE) == list(written_fields(Settings))
    assert load_config(lambda *_: {}, settings_text=SETTINGS[0]).settings == Settings()


@pytest.mark.parametrize("text", SETTINGS[1:], ids=lambda text: text.partition(":")[0])
def test_the_settings_page_s_samples_take_effect(text):
    config = load_config(lambda *_: {}, settings_text=text)
    assert config.settings != Settings()
    assert config.gaps == ()


def test_the_example_pack_works(tmp_path):
    folder = shutil.copytree(ROOT / "examples/company-pack", tmp_path / "pack")
    assert "2 rules passed" in loose_ends("rules", "test", "rules", cwd=folder).stdout
    assert "2 required" in loose_ends("config", "check", "loose-ends.yml", cwd=folder).stdout
