"""What a patch may not touch. Each check raises `Refused`."""

import posixpath
import re
from collections.abc import Sequence

from loose_ends.core.change import Change
from loose_ends.core.fix import Refused
from loose_ends.core.globs import path_matches
from loose_ends.core.repository import Unreadable
from loose_ends.core.settings import Config
from loose_ends.inputs.diff.patching import Edit, text_of
from loose_ends.inputs.files.roles import UNREVIEWED, Roles

_OUR_NAME = re.compile(r"loose[-_]ends", re.IGNORECASE)
_OUR_FILES = re.compile(r"\.github/\.?loose[-_]ends|(.*/)?\.git(attributes|ignore|modules)$")
_AUTOMATION = re.compile(r"\.[^/]+/|\.pre-commit-config\.ya?ml$")  # workflows, and agents' hooks
_TEST_SETTINGS = re.compile(
    r"(.*/)?(pytest\.ini|tox\.ini|\.coveragerc|\.rspec|\.mocharc\.\w+|phpunit\.xml.*"
    r"|(jest|vitest|playwright|cypress|karma)\.(conf|config|setup)\.\w+)$"
)
# Where a file that is not a test goes on to hold tests, or to say how they are run.
_TEST_SECTION = re.compile(r"\s*#\[cfg\(test\)\]|\[(tool[.:])?(pytest|coverage)\b")
_TEST_SCRIPT = re.compile(r'\s*"(pre)?test[\w:-]*"\s*:')
_NO_NAME = re.compile(r"|[. ]+|\.git[. ]*|git~1|.*[\x00-\x1f\x7f\\:\ud800-\udfff\ufffd].*", re.IGNORECASE | re.DOTALL)


def check_path(path: str, change: Change, config: Config) -> None:
    assert change.repository is not None
    repository, parts = change.repository, path.split("/")
    folders = {"/".join(parts[:count]).lower() for count in range(1, len(parts))}
    paths = {it.lower(): it for it in repository.paths()}
    submodules = re.findall(r"^\s*path\s*=\s*(.+?)\s*$", text_of(repository, ".gitmodules").lower(), re.MULTILINE)
    if any(map(_NO_NAME.fullmatch, parts)) or not folders.isdisjoint([*paths, *submodules]):
        raise Refused(f"{path!r} is not a path inside the checkout.")
    content = repository.read(path)
    if content is None and any(f"{it}/".startswith(f"{path.lower()}/") for it in (*paths, *submodules)):
        raise Refused(f"{path} is the name of a folder, or of another file but for its case.")
    if _sets_up_review(path.lower(), text_of(repository, path), config):
        raise Refused(f"{path} decides how changes are reviewed, and a patch may not touch it.")
    role = Roles(change.files).of(path)
    if role == "test" or _TEST_SETTINGS.match(path):
        raise Refused(f"{path} belongs to the tests, and a patch may not touch them.")
    is_log = any(file.path == path for file in change.log_files)
    is_odd = role in UNREVIEWED or isinstance(content, Unreadable) or path in repository.links()
    if is_log or is_odd or path_matches(path, config.settings.ignore):
        raise Refused(f"{path} is not reviewed as source, so a patch to it could not be checked.")


def check_edit(path: str, lines: Sequence[str], edits: Sequence[Edit]) -> None:
    """Tests can lie inside a source file, and their settings inside the project's."""
    inside, of_tests = False, set[int]()
    for number, line in enumerate(lines):
        inside = bool(_TEST_SECTION.match(line)) or (inside and not line.startswith("["))
        if inside or (posixpath.basename(path) == "package.json" and _TEST_SCRIPT.match(line)):
            of_tests.add(number)
        inside = inside and line.rstrip() != "}"
    for edit in edits:
        if not of_tests.isdisjoint(range(edit.start, edit.end)) or {edit.start - 1, edit.start} <= of_tests:
            raise Refused(f"It changes the tests in {path}, and a patch may not touch them.")


def _sets_up_review(path: str, text: str, config: Config) -> bool:
    packs = [posixpath.normpath(name).lower() for name in config.settings.packs if name.startswith("./")]
    in_pack = path.endswith((".yml", ".yaml")) and any(it == "." or f"{path}/".startswith(f"{it}/") for it in packs)
    is_context = path in map(str.lower, config.settings.context)
    return in_pack or is_context or bool(_OUR_FILES.match(path) or (_AUTOMATION.match(path) and _OUR_NAME.search(text)))
