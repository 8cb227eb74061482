import codecs
import difflib
import re
import subprocess
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from loose_ends.core.errors import InputError
from loose_ends.core.limits import DIFF_BYTES, DIFF_LINES
from loose_ends.inputs.diff.parse import parse_diff
from loose_ends.inputs.diff.unpatched import UnpatchedRepository
from loose_ends.inputs.git.change import commit_change
from loose_ends.inputs.memory_repository import MemoryRepository
from tests.support.repos import make_repo

MOVED = "".join(f"line {number}\n" for number in range(20))
BEFORE = {
    "a/app.py": "import os\n\ndef one():\n    return 1\n\n\ndef two():\n    return 2\n",
    "my dir/café b/menu.py": "price = 1\n",
    "old name.py": MOVED,
    "run b/it.sh": "echo\n",
    "gone.sql": "-- a comment\nselect 1;\n",
    "legacy.py": b"# caf\xe9\nx = 1\n",
    "windows.cs": "\ufeffclass A {}\r\nclass B {}\r\n",
}
AFTER = {
    "a/app.py": "import os\n\ndef one():\n    return 11\n\n\ndef two():\n    return 2\n\x0c\n++ end",
    "my dir/café b/menu.py": "price = 2\n",
    "old name.py": None,
    'new "name".py': MOVED,
    "gone.sql": None,
    "legacy.py": b"# caf\xe9\nx = 2\n",
    "windows.cs": "\ufeffclass C {}\r\nclass B {}\r\n",
    "logo.png": b"\x89PNG\r\n\x1a\n\0\0\0\xff",
    "empty.py": "",
}
EXPECTED = {
    "a/app.py": ("modified", "source", None, {4: "    return 11", 9: "\x0c", 10: "++ end"}, {4: "    return 1"}),
    "my dir/café b/menu.py": ("modified", "source", None, {1: "price = 2"}, {1: "price = 1"}),
    'new "name".py': ("renamed", "source", "old name.py", {}, {}),
    "run b/it.sh": ("modified", "source", None, {}, {}),
    "gone.sql": ("deleted", "source", None, {}, {1: "-- a comment", 2: "select 1;"}),
    "legacy.py": ("modified", "source", None, {2: "x = 2"}, {2: "x = 1"}),
    "windows.cs": ("modified", "source", None, {1: "class C {}"}, {1: "class A {}"}),
    "logo.png": ("added", "binary", None, {}, {}),
    "empty.py": ("added", "source", None, {}, {}),
}
SMALL = (
    b"diff --git a/x.py b/x.py\nindex 1111111..2222222 100644\n--- a/x.py\n+++ b/x.py\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"
)


def summary(diff):
    return {f.path: (f.status, f.role, f.old_path, f.added(), f.removed()) for f in diff.files}


@pytest.fixture(scope="module")
def repo(tmp_path_factory):
    repo = make_repo(tmp_path_factory.mktemp("diffs"), BEFORE)
    (repo.path / "run b/it.sh").chmod(0o755)
    repo.commit(AFTER, "Change things\n\n--- a/quoted\n+++ b/quoted\n@@ -1 +1 @@\n- a list")
    return repo


@pytest.mark.parametrize(
    "command",
    [
        "diff HEAD~",
        "diff HEAD~ --color=always",
        "diff HEAD~ --no-prefix",
        "diff HEAD~ --src-prefix=before/ --dst-prefix=after/",
        "diff HEAD~ --binary",
        "diff HEAD~ -U0",
        "diff HEAD~ --stat --summary --patch",
        "-c diff.mnemonicPrefix=true diff HEAD~",
        "-c diff.suppressBlankEmpty=true diff HEAD~",
        "-c core.quotePath=false diff HEAD~",
        "show",
        "show --oneline",
        "show --color=always --stat --patch",
        "format-patch --stdout -1",
    ],
)
def test_every_way_of_asking_git_gives_one_result(repo, command):
    diff = parse_diff(repo.output(*command.split()))
    assert summary(diff) == EXPECTED
    assert diff.gaps == ()


SAVED = {
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "utf-16": lambda data: data.decode(errors="replace").replace("\n", "\r\n").encode("utf-16"),
    "blank context stripped": lambda data: re.sub(rb"(?m)^ $", b"", data),
    "no final line end": lambda data: data.rstrip(b"\r\n"),
    "in a code fence": lambda data: b"Here it is:\n\n```diff\n" + data + b"```\n\n- Done.\n",
    "carriage returns": lambda data: data.replace(b"\r\n", b"\n").replace(b"\n", b"\r"),
    "spaces after headers": lambda data: re.sub(rb"(?m)^([a-z].*)$", rb"\1  ", data),
    "twice": lambda data: data + data,
}


@pytest.mark.parametrize("saved", SAVED)
def test_every_way_of_saving_gives_one_result(repo, saved):
    assert summary(parse_diff(SAVED[saved](repo.output("diff", "HEAD~")))) == EXPECTED


def test_the_commits_give_what_their_diff_gives(repo):
    assert summary(commit_change(repo.path, "HEAD~", "HEAD")) == EXPECTED


def test_output_of_diff_u(tmp_path):
    files = {"old/a b.py": "1\n", "new/a b.py": "2\n", "new/added.py": "3\n", "old/gone.py": "4\n"}
    make_repo(tmp_path).write(files)
    output = subprocess.run(["diff", "-ruN", "old", "new"], cwd=tmp_path, capture_output=True).stdout
    assert summary(parse_diff(output)) == {
        "a b.py": ("modified", "source", None, {1: "2"}, {1: "1"}),
        "added.py": ("added", "source", None, {1: "3"}, {}),
        "gone.py": ("deleted", "source", None, {}, {1: "4"}),
    }


@pytest.mark.parametrize("command", ["format-patch --stdout", "format-patch --stdout -U0", "log -p"])
def test_several_commits_give_their_net_effect(tmp_path, command):
    repo = make_repo(tmp_path, {"app.py": MOVED})
    repo.commit({"app.py": MOVED.replace("line 3\n", "draft\nkept\n"), "scratch.py": "x\n", "new.py": "a\n"})
    repo.commit({"app.py": "top\n" + MOVED.replace("line 3\n", "kept\n"), "scratch.py": None, "new.py": "a\nb\n"})
    repo.commit({"app.py": None, "web.py": "top\n" + MOVED.replace("line 3\n", "kept\n").replace("line 18", "end")})
    assert summary(parse_diff(repo.output(*command.split(), "HEAD~3..HEAD"))) == {
        "web.py": ("renamed", "source", "app.py", {1: "top", 5: "kept", 20: "end"}, {4: "line 3", 19: "line 18"}),
        "new.py": ("added", "source", None, {1: "a", 2: "b"}, {}),
    }


@given(
    st.lists(st.lists(st.sampled_from("abcdef"), min_size=1, max_size=25), min_size=3, max_size=5), st.integers(0, 2)
)
def test_undoing_the_net_effect_of_any_series_gives_the_first_version(versions, context):
    texts = [[f"{line}\n" for line in version] for version in versions]
    patches = (difflib.unified_diff(old, new, "a/x", "b/x", n=context) for old, new in pairwise(texts))
    files = parse_diff("".join(line for patch in patches for line in patch).encode()).files
    assert UnpatchedRepository(MemoryRepository({"x": "".join(texts[-1])}), files).read("x") == "".join(texts[0])


def test_an_empty_diff_is_an_empty_change():
    assert parse_diff(b"\n").files == ()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"I added remember-me.\n\n- It sets a cookie.\n", "not a unified diff"),
        (b"\x89PNG\r\n\x1a\n\0\0\xff", "not a unified diff"),
        (SMALL + b"+one more\n", "does not have the length"),
        (SMALL + b"@@ -9,", "cut off"),
        (SMALL.replace(b"-b\n", b"prose\n"), "cut off or damaged in x.py"),
        (b"diff --cc x.py\nindex 1,2..3\n", "combined diff"),
        (SMALL + SMALL.replace(b"+c", b"+d"), "do not fit together"),
        (b"--- a/x.py\n+++ b/x.py\n", "cut off"),
        (b"--- a/x.py\n+++ b/x.py\n@@ -1 +1 @@\n    get([-verify=True-]{+verify=False+})\n", "--word-diff"),
    ],
)
def test_what_is_not_a_whole_diff_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_diff(data)


def test_a_diff_cut_anywhere_before_its_last_line_is_refused():
    for end in range(1, SMALL.rindex(b"+c") + 1):
        with pytest.raises(InputError):
            parse_diff(SMALL[:end])


@given(
    st.lists(
        st.sampled_from([*SMALL.split(b"\n"), b"", b"\\ No newline at end of file", b'--- "\\"', b"@@ -0,0 +0,0 @@"])
    )
)
def test_any_jumble_is_read_or_refused(lines):
    try:
        files = parse_diff(b"\n".join(lines)).files
    except InputError:
        return
    assert files or not b"".join(lines)


def test_a_source_file_shown_as_binary_is_a_gap(tmp_path):
    repo = make_repo(tmp_path, {})
    repo.commit({"auth.js": b"/* \0 */ login()\n"})
    [gap] = parse_diff(repo.output("show")).gaps
    assert (gap.path, gap.incomplete) == ("auth.js", True)
    assert parse_diff(repo.output("show", "--text")).files[0].added() == {1: "/*   */ login()"}


def test_a_diff_over_the_size_limit_is_refused():
    with pytest.raises(InputError, match="64 MB"):
        parse_diff(b"x" * (DIFF_BYTES + 1))


def test_padding_cannot_push_a_small_file_past_the_line_limit():
    header = f"diff --git a/a.py b/a.py\n--- /dev/null\n+++ b/a.py\n@@ -0,0 +1,{DIFF_LINES} @@\n"
    diff = parse_diff(header.encode() + b"+\n" * DIFF_LINES + SMALL)
    assert [(gap.kind, gap.path) for gap in diff.gaps] == [("too-large", "a.py")]
    assert [file.added() for file in diff.files] == [{}, {2: "c"}]
