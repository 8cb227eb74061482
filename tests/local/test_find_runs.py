import os
import re
import time

import pytest

from loose_ends.inputs.logs.lines import zstd
from loose_ends.local.checkout import find_base, require_checkout
from loose_ends.local.find_runs import find_runs
from tests.logs import examples
from tests.support.logs import claude_call, claude_record, claude_session, lines
from tests.support.repos import make_repo


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def repo(tmp_path, home):
    repo = make_repo(tmp_path / "shop", {"a.py": "", "api/b.py": ""})
    repo.branch("feature")
    return repo


def save(file, content, age=-5):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content if isinstance(content, str) else lines(content), "utf-8")
    os.utime(file, (time.time() - age,) * 2)


def slug(folder):
    return re.sub(r"[^A-Za-z0-9]", "-", str(folder))


def save_claude(home, name, folder, branch="feature", age=-5, more=()):
    fields = {"sessionId": name, "cwd": str(folder), "gitBranch": branch}
    records = [{**record, **fields} for record in [*claude_session(name), *more]]
    save(home / ".claude/projects" / slug(folder) / f"{name}.jsonl", records, age)


def runs(repo, paths=()):
    checkout = require_checkout(repo.path)
    return find_runs(checkout, find_base(checkout, None), paths)


def test_only_runs_of_this_checkout_and_this_work_are_found(repo, home):
    edit = claude_record("assistant", [examples.use("e", "Write", {"file_path": str(repo.path / "a.py")})])
    save_claude(home, "ours", repo.path)
    save_claude(home, "subfolder", repo.path / "api")
    save_claude(home, "begun-on-main", repo.path, "main", more=[edit])
    save_claude(home, "other-job-on-main", repo.path, "main")
    save_claude(home, "other-branch", repo.path, "hotfix", more=[edit])
    save_claude(home, "old", repo.path, age=3600)
    save_claude(home, "sibling", make_repo(repo.path.with_name("shop-admin")).path)
    save_claude(home, "nested", make_repo(repo.path / "vendor").path)
    logs = runs(repo, ["a.py"]).logs
    assert {log.run_id for log in logs} == {"ours", "subfolder", "begun-on-main"}
    assert all(log.name.startswith("~/.claude/projects/") and log.source == "auto" for log in logs)


def test_each_agents_folder_is_searched(repo, home):
    top = str(repo.path)
    meta = {"type": "session_meta", "payload": {"id": "c1", "cwd": top}}
    start = {"type": "session.start", "data": {"context": {"cwd": top}}}
    save(home / ".codex/sessions/2026/01/01/rollout-1.jsonl", [meta, *examples.codex_rollout()])
    save(home / ".copilot/session-state/1/events.jsonl", [start, *examples.copilot_cli()])
    save(home / ".gemini/tmp/shop/.project_root", top)
    save(home / ".gemini/tmp/shop/chats/session-1.jsonl", examples.gemini_cli())
    save(home / ".cursor/projects" / slug(top).strip("-") / "agent-transcripts/1/1.jsonl", examples.cursor())
    save(home / ".cline/data/sessions/1/1.json", [{"cwd": top}])
    save(home / ".cline/data/sessions/1/1.messages.json", examples.cline())
    for folder, records in [
        (".qwen/projects/shop/chats", examples.qwen_code()),
        (".factory/sessions/shop", examples.droid()),
        (".pi/agent/sessions/--shop--", examples.pi()),
    ]:
        save(home / folder / "1.jsonl", [{**record, "cwd": top} for record in records])
    formats = sorted(log.format for log in runs(repo).logs)
    assert formats == ["cline", "codex-rollout", "copilot-cli", "cursor", "droid", "gemini-cli", "pi", "qwen-code"]


def test_a_rollout_that_codex_has_compressed_is_found(repo, home):
    file = home / ".codex/sessions/2026/01/01/rollout-1.jsonl.zst"
    save(file, "")
    meta = {"type": "session_meta", "payload": {"id": "c1", "cwd": str(repo.path)}}
    file.write_bytes(zstd.compress(lines([meta, *examples.codex_items()]).encode()))
    assert [len(log.steps) for log in runs(repo).logs] == [3]


@pytest.mark.parametrize("place", ["../shop-fix", ".claude/worktrees/fix"])
def test_a_run_that_began_in_the_main_checkout_and_moved_into_a_worktree_is_found(repo, home, place):
    repo.git("worktree", "add", "-b", "fix", place)
    tree = (repo.path / place).resolve()
    edit = claude_record("assistant", [examples.use("e", "Write", {"file_path": str(tree / "a.py")})])
    save_claude(home, "changed-folder", repo.path, more=claude_call("2", f"cd {place} && make"))
    save_claude(home, "edited", repo.path, more=[edit])
    save_claude(home, "stayed", repo.path, more=claude_call("2", "cd api; cd ~nobody-here; git worktree list"))
    for name, folder in [("moved", repo.path), ("took-its-log", tree)]:
        records = [*claude_session(name, cwd=str(repo.path)), *claude_call("2", "make", cwd=str(tree))]
        save(home / ".claude/projects" / slug(folder) / f"{name}.jsonl", [it | {"sessionId": name} for it in records])
    checkout = require_checkout(tree)
    found = find_runs(checkout, find_base(checkout, None), ())
    assert {log.run_id for log in found.logs} == {"changed-folder", "edited", "moved", "took-its-log"}


def test_a_log_that_names_no_branch_belongs_to_the_one_that_was_checked_out(repo, home, monkeypatch):
    save(home / ".cursor/projects" / slug(repo.path).strip("-") / "agent-transcripts/1/1.jsonl", examples.cursor())
    assert len(runs(repo).logs) == 1
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 60} +0000")
    repo.branch("next")
    assert runs(repo).logs == ()


def test_a_rebase_does_not_lose_the_runs_before_it(repo, home, monkeypatch):
    save_claude(home, "ours", repo.path)
    repo.commit({"a.py": "x = 1"})
    monkeypatch.setenv("GIT_COMMITTER_DATE", f"{int(time.time()) + 60} +0000")
    repo.git("switch", "main")
    repo.commit({"c.py": ""})
    repo.git("rebase", "main", "feature")
    assert len(runs(repo).logs) == 1


def test_only_aiders_recent_sessions_count(repo):
    history = "".join(
        f"# aider chat started at {year}-01-01 10:00:00\n\n#### !echo {year}\n\n" for year in (2001, 2999)
    )
    save(repo.path / ".aider.chat.history.md", history)
    assert [step.command for log in runs(repo).logs for step in log.steps] == ["echo 2999"]


def test_a_damaged_log_is_a_gap_and_an_unused_session_is_nothing(repo, home):
    folder = home / ".claude/projects" / slug(repo.path)
    save(folder / "unused.jsonl", [{"type": "attachment", "sessionId": "s1", "cwd": str(repo.path)}])
    save(folder / "damaged.jsonl", f'{{"cwd": "{repo.path}", "type": "us')
    found = runs(repo)
    assert (found.logs, [gap.kind for gap in found.gaps]) == ((), ["log-unreadable"])
