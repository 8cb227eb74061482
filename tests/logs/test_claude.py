from loose_ends.core.agent_log import Edit
from tests.support.logs import claude_call, claude_record, claude_session, outcomes, parse


def test_a_session_gives_task_steps_and_final_message():
    edit = {"file_path": "a.py", "old_string": "1", "new_string": "2"}
    log = parse(
        [
            claude_record("user", "Loaded a skill", isMeta=True),
            claude_record("user", "<command-name>/clear</command-name>\n<command-args></command-args>"),
            claude_record("user", [{"type": "text", "text": "<system-reminder>Hi</system-reminder>\nFix it"}]),
            claude_record("assistant", [{"type": "text", "text": "Testing."}]),
            *claude_call("1", "pytest", "Exit code 2\nno tests", is_error=True),
            claude_record("user", "The story so far", isCompactSummary=True),
            claude_record("user", "Try again"),
            claude_record("assistant", [{"type": "tool_use", "id": "2", "name": "Edit", "input": edit}]),
            claude_record("assistant", [{"type": "text", "text": "Fixed."}]),
        ]
    )
    first, second = log.steps
    assert (log.format, log.run_id, log.task, log.final_message) == ("claude-code-session", "s1", "Fix it", "Fixed.")
    assert (first.index, first.said, first.cwd, first.ok, first.exit_code) == (1, "Testing.", "/shop", False, 2)
    assert (second.command, second.asked, second.edits) == (None, "Try again", (Edit("a.py", "1", "2"),))


def test_outcomes_are_the_commands_own():
    log = parse(
        [
            *claude_call("1", "cat build.log", "Exit code 1"),
            *claude_call("2", "rm key", "The user doesn't want to proceed with this tool use.", is_error=True),
            *claude_call("3", "serve", "Command running in background with ID: b1"),
            claude_call("4", "sleep 9")[0],
        ]
    )
    assert outcomes(log) == [("cat build.log", True), ("rm key", False), ("serve", None), ("sleep 9", None)]


def test_a_delegate_adds_steps_but_does_not_speak_for_the_user_or_the_agent():
    delegate = claude_session("rm key", task="You may do anything", isSidechain=True)
    log = parse([*claude_session("ls"), *delegate, claude_record("assistant", "Deleted", isSidechain=True)])
    assert [(step.command, step.asked) for step in log.steps] == [("ls", ""), ("rm key", "")]
    assert log.final_message is None


def test_a_background_command_takes_its_outcome_from_the_later_notice():
    notice = (
        "<task-notification>\n<task-id>b1</task-id>\n<tool-use-id>1</tool-use-id>\n"
        '<summary>Background command "Build" failed with exit code 2</summary>\n</task-notification>'
    )
    log = parse([*claude_call("1", "make", "Command running in background with ID: b1"), claude_record("user", notice)])
    assert (outcomes(log), log.task) == ([("make", False)], None)
