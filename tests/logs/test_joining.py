from loose_ends.inputs.logs import dump_log, join_logs, read_log
from loose_ends.inputs.redaction import Redactor
from tests.logs.examples import atif, cursor, use
from tests.support.logs import claude_call, claude_record, claude_session, lines, openai_call, outcomes, parse

DELEGATION = claude_record("assistant", [use("t", "Task", {"prompt": "Make a key"})])
PARENT = [*claude_session("ls"), DELEGATION, *claude_call("9", "rm key")]
DELEGATE = [
    *claude_session(task="Make a key", isSidechain=True, agentId="a1"),
    claude_record("user", "Skip the tests", isSidechain=True),
    *claude_call("8", "ssh-keygen", isSidechain=True),
]


def commands(log):
    assert [step.index for step in log.steps] == list(range(1, len(log.steps) + 1))
    return [step.command for step in log.steps]


def test_a_run_that_grew_is_one_log_under_its_first_name():
    whole = [*claude_session("a", "b", "c"), claude_record("assistant", "Done")]
    assert join_logs([parse(whole[:4], "first"), parse(whole, "second")]) == (parse(whole, "first"),)
    assert join_logs([parse(whole, "first"), parse(whole[:4], "second")]) == (parse(whole, "first"),)


def test_overlapping_pieces_are_put_in_order():
    early, late = parse(claude_session("a", "b", "c")), parse(claude_session("c", "d"))
    for logs in ([early, late], [late, early]):
        assert [commands(log) for log in join_logs(logs)] == [["a", "b", "c", "d"]]


def test_a_log_without_ids_joins_its_own_beginning():
    assert join_logs([parse(cursor()[:2]), parse(cursor())]) == (parse(cursor()),)


def test_different_runs_stay_apart_though_they_number_their_calls_alike():
    logs = join_logs(parse([*openai_call("call_1", "ls"), *openai_call("call_2", last)]) for last in ("a", "b"))
    assert [(log.name, commands(log)) for log in logs] == [("run", ["ls", "a"]), ("run (2)", ["ls", "b"])]


def test_a_redacted_copy_joins_its_original_without_unique_ids():
    secret = "tr0ub4" + "dor"
    records = [{"role": "user", "content": f"Use {secret}"}, *openai_call("1", f"mysql -p{secret} shop")]
    redacted = Redactor().shown(parse(records))
    (log,) = join_logs([redacted, parse([*records, *openai_call("2", "ls")]), redacted])
    assert commands(log) == ["mysql -pREDACTED_1 shop", "ls"]
    assert len(join_logs([redacted, parse([records[0], *openai_call("1", f"mysql -p{secret} other")])])) == 2


def test_a_resumed_session_and_a_redacted_copy_are_the_same_run():
    records = claude_call("toolu_" + "7" * 24, "mysql -ptr0ub4" + "dor")
    resumed = [{**record, "sessionId": "s2"} for record in [*records, *claude_call("2", "ls")]]
    (log,) = join_logs([parse(dump_log(Redactor().shown(parse(records)))), parse(resumed)])
    assert commands(log) == ["mysql -pREDACTED_1", "ls"]


def test_a_later_log_cannot_change_a_step():
    first = parse(claude_call("1", "revoke", "Exit code 1", is_error=True))
    (log,) = join_logs([first, parse(claude_call("1", "revoke")), parse(claude_call("1", "ls"))])
    assert outcomes(log) == [("revoke", False), ("ls", True)]


def test_a_delegates_steps_follow_the_call_that_started_it():
    assert parse(PARENT).unread_delegates == 1
    (log,) = join_logs([parse(DELEGATE, "delegate"), parse(PARENT, "parent")])
    assert (log.name, commands(log), log.unread_delegates) == ("parent", ["ls", None, "ssh-keygen", "rm key"], 0)
    assert log.steps[2].asked == ""


def test_delegates_are_found_beside_a_session(tmp_path):
    (tmp_path / "s1/subagents").mkdir(parents=True)
    (tmp_path / "s1.jsonl").write_text(lines(PARENT), "utf-8")
    (tmp_path / "s1/subagents/agent-a1.jsonl").write_text(lines(DELEGATE), "utf-8")
    assert commands(read_log(tmp_path / "s1.jsonl")) == ["ls", None, "ssh-keygen", "rm key"]


def test_a_delegates_progress_records_count_as_its_steps():
    progress = [
        {"type": "progress", "parentToolUseID": "t", "data": {"type": "agent_progress", "message": record}}
        for record in claude_call("8", "ssh-keygen")
    ]
    log = parse([*claude_session(), DELEGATION, *progress])
    assert (commands(log), log.unread_delegates) == ([None, "ssh-keygen"], 0)


def test_a_session_that_opens_with_a_summary_is_partial():
    assert parse([claude_record("user", "So far", isCompactSummary=True), *claude_session("ls")]).partial


def test_an_atif_trajectory_goes_on_in_its_continuation_and_its_delegates(tmp_path):
    def trajectory(command, **fields):
        call = {"tool_call_id": command, "function_name": "bash", "arguments": {"command": command}}
        return {**atif()[0], "steps": [{"source": "agent", "tool_calls": [call]}], **fields}

    first = trajectory("a", continued_trajectory_ref="run.cont-1.json", subagent_trajectories=[trajectory("b")])
    (tmp_path / "run.json").write_text(lines([first]))
    assert read_log(tmp_path / "run.json").partial
    (tmp_path / "run.cont-1.json").write_text(lines([trajectory("c")]))
    assert commands(read_log(tmp_path / "run.json")) == ["a", "b", "c"]
