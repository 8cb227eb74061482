"""A log that was not understood is never taken for a quiet run."""

import pytest

from loose_ends.inputs.logs import dump_log, join_logs
from tests.support.cli import loose_ends
from tests.support.logs import claude_call, claude_record, claude_session, lines, outcomes, parse

MINT = "aws iam create-access-key --user-name report-job"
CALLS = {
    "a new kind of block": claude_record("assistant", [{"type": "invoke", "name": "Bash", "args": {"command": MINT}}]),
    "a new kind of record": {"type": "shell_exec", "id": "9", "command": MINT},
    "a call with no name": {"type": "tool_call", "id": "9", "input": "mint"},
    "a renamed argument": claude_record("assistant", [{"type": "tool_use", "name": "Bash", "input": {"line": MINT}}]),
}


def review(tmp_path, *contents):
    (tmp_path / "settings.yml").write_text("require_log: true\n")
    options = []
    for number, content in enumerate(contents):
        (tmp_path / f"{number}.log").write_text(content if isinstance(content, str) else lines(content))
        options += ["--log", f"{number}.log"]
    return loose_ends("review", *options, "--config", "settings.yml", "--format", "json", cwd=tmp_path)


@pytest.mark.parametrize("call", CALLS)
def test_a_call_that_was_skipped_is_counted_and_stays_counted(call):
    log = parse([*claude_session("ls"), CALLS[call]])
    assert (log.skipped, log.partial) == (1, True)
    assert parse(dump_log(log)).skipped == join_logs([parse(claude_session("ls")), log])[0].skipped == 1


def test_a_call_on_a_damaged_line_is_counted_unless_it_is_still_being_written():
    whole, cut = lines(claude_session("ls")), lines(claude_call("2", "id")[:1])[:-9]
    assert (parse(f"{cut}\n{whole}").skipped, parse(whole + cut).skipped) == (1, 0)
    last = lines(claude_call("2", "id")[:1]).strip()
    assert parse(f"{whole}{last[:-1]},}}").skipped == 1
    assert not any(parse(whole + last[:length]).partial for length in range(len(last)))


def test_a_shell_under_a_new_name_is_still_a_shell():
    block = {"type": "tool_use", "id": "1", "name": "RunProcess", "input": {"command": MINT}}
    assert outcomes(parse([claude_record("assistant", [block])])) == [(MINT, None)]


def test_results_definitions_and_hooks_are_no_calls():
    shaped_like_one = {"name": "deploy", "arguments": {"command": "make deploy"}}
    records = [
        *claude_call("1", "ls", toolUseResult=shaped_like_one),
        {"type": "system", "offered": [{"name": "Bash", "parameters": {"type": "object", "properties": {}}}]},
        {"type": "progress", "data": {"type": "hook_progress", "command": "make lint"}},
    ]
    assert parse(records).skipped == 0


@pytest.mark.parametrize(
    "content",
    [
        "<html><title>404 Not Found</title></html>\n",
        "It all went well.\n",
        [{"type": "permission-mode", "sessionId": "s1"}],
        [{"type": "result", "session_id": "s1", "result": "Done."}],
        [*claude_session("ls"), CALLS["a new kind of record"]],
    ],
    ids=["error page", "prose", "header", "result alone", "skipped call"],
)
def test_a_log_that_yields_nothing_or_hides_a_call_leaves_the_review_incomplete(tmp_path, content):
    result = review(tmp_path, content)
    assert (result.status, "log-unreadable" in result.stdout) == (3, True)


def test_a_run_with_no_call_and_an_unused_session_beside_a_used_one_are_complete(tmp_path):
    assert review(tmp_path, [claude_record("user", "Hi"), claude_record("assistant", "Hello")]).status == 0
    assert review(tmp_path, claude_session("ls"), [{"type": "permission-mode", "sessionId": "s2"}]).status == 0


def test_what_a_partial_log_cannot_show_is_unverified(tmp_path):
    results = [review(tmp_path, content) for content in (claude_session(MINT), f"$ {MINT}\n")]
    assert [(it.status, it.json["findings"][0]["state"]) for it in results] == [(1, "open"), (1, "unverified")]
