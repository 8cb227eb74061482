import json

import pytest

from loose_ends.core.agent_log import Edit
from loose_ends.inputs.logs import dump_log
from tests.logs.examples import DONE, EXAMPLES, PATCH, TASK, answer, cline, executed, function_call, rollout, said, use
from tests.support.logs import openai_call, outcomes, parse


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_format_gives_the_task_outcomes_edits_and_final_message(example):
    records, name, expected = EXAMPLES[example]
    log = parse(records)
    assert (log.format, log.final_message, log.partial) == (name, DONE, False)
    assert log.task == (None if name == "codex-exec" else TASK)
    assert outcomes(log)[:2] == list(zip(["rm key", "ls"], expected, strict=True))
    assert [step.edits for step in log.steps[2:]] == [(Edit("a.py", new="" if name == "codex-exec" else "x = 1"),)]
    assert parse(dump_log(log)) == log


def test_codex_gives_a_long_command_the_outcome_that_a_later_poll_saw():
    header = "Command: zsh -lc make\nChunk ID: a1\nWall time: 1.0 seconds\nProcess {}\nOutput:\n"
    started = function_call("1", "exec_command", {"cmd": "make"}, header.format("running with session ID 7") + "a\n")
    polled = function_call("2", "write_stdin", {"session_id": 7}, header.format("exited with code 2") + "b\n")
    assert parse(rollout(*started)).steps[0].ok is None
    step = parse(rollout(*started, *polled)).steps[0]
    assert (step.ok, step.exit_code, step.output) == (False, 2, "a\nb\n")


def test_codex_scripts_are_read_for_their_commands_and_patches():
    script = (
        r"""await tools.exec_command({cmd: "echo \"\u00e9\""}); tools.exec_command({"cmd": 'it\'s'});"""
        f"tools.apply_patch({json.dumps(PATCH)})"
    )
    call = {"type": "custom_tool_call", "call_id": "1", "name": "exec", "input": script, "status": "completed"}
    refused = {"type": "custom_tool_call_output", "call_id": "1", "output": [{"text": "Script failed\n"}]}
    (step,) = parse(rollout(call, refused)).steps
    assert (step.command, step.ok, step.edits) == ('echo "é"\nit\'s', False, (Edit("a.py", new="x = 1"),))


def script_run(script, *items):
    call = {"type": "custom_tool_call", "call_id": "s", "name": "exec", "input": script}
    first, last = rollout(call, {"type": "custom_tool_call_output", "call_id": "s", "output": "Script completed"})
    return parse([first, *items, last])


def test_codex_records_of_a_scripts_commands_give_their_outcomes_and_double_none():
    one = script_run('tools.exec_command({cmd: "rm key"})', executed("e1", "rm key", 1, "denied"))
    assert (outcomes(one), one.steps[0].output, one.skipped) == ([("rm key", False)], "denied", 0)
    two = script_run('tools.exec_command({cmd: "ngrok http 80"}); tools.exec_command({cmd: "ls"})', executed("e", "ls"))
    assert (outcomes(two), two.steps[1].cwd) == ([("ngrok http 80", None), ("ls", True)], "/my shop")


def test_a_codex_script_that_computes_its_commands_is_understood_only_from_their_records():
    script = "for (const cmd of list) await tools.exec_command({cmd})"
    assert script_run(script).skipped == 1
    log = script_run(script, executed("e1", "ls"))
    assert (outcomes(log), log.skipped) == ([(None, True), ("ls", True)], 0)


def test_a_codex_call_and_its_record_are_one_step():
    call, output = rollout(*function_call("1", "exec_command", {"cmd": "rm key"}, "denied"))
    for records in ([call, executed("1", "rm key", 1, "denied"), output], [call, output, executed("1", "rm key", 1)]):
        log = parse(records)
        assert (outcomes(log), log.steps[0].output, log.skipped) == ([("rm key", False)], "denied", 0)


def test_the_first_codex_rollouts_have_bare_items():
    items = function_call("1", "shell", {"command": ["bash", "-lc", "rm a b"]}, "")
    log = parse([{"id": "s1", "timestamp": "now", "instructions": None}, {"record_type": "state"}, *items])
    assert (log.format, log.run_id, log.steps[0].command) == ("codex-rollout", "s1", "bash -lc 'rm a b'")


def test_responses_items_are_read_among_openai_messages():
    log = parse([{"role": "user", "content": TASK}, *function_call("1", "bash", {"command": "ls"}, "Exit code: 0")])
    assert (log.format, outcomes(log)) == ("openai-messages", [("ls", True)])


def test_a_benchmark_instance_is_read_from_its_trajectory():
    trajectory = [{"role": "user", "content": TASK}, *openai_call("1", "ls", '{"returncode": 0, "output": "a"}')]
    log = parse({"task": TASK, "trajectory": [*trajectory, {"role": "exit", "content": ""}]})
    assert (log.format, log.task, outcomes(log), log.steps[0].output) == ("mini-swe-agent", TASK, [("ls", True)], "a")


def test_several_commands_in_one_call_are_one_step_whose_outcome_needs_them_to_agree():
    messages = [said("assistant", use("1", "run_commands", {"commands": ["a", "b"]}))]
    messages.append(answer("1", [{"success": True}, {"success": False}]))
    assert outcomes(parse({**cline()[0], "messages": messages})) == [("a\nb", None)]


def test_cursor_keeps_a_command_that_was_run_twice():
    first, remove, *rest = EXAMPLES["cursor"][0]
    assert [step.command for step in parse([first, remove, remove, *rest]).steps[:2]] == ["rm key", "rm key"]


AIDER = """
# aider chat started at 2025-01-01 10:00:00

#### /add a.py

#### Tidy up
#### gently

a.py
```python
<<<<<<< SEARCH
x = 1
=======
x = 2
>>>>>>> REPLACE
```

> Applied edit to a.py
> rm -r /
> Run shell command? (Y)es/(N)o [Yes]: n
> Running rm key

#### !ls

Done.
"""


def test_aider_counts_only_the_commands_that_ran():
    log = parse(AIDER)
    assert (log.format, log.task, log.final_message) == ("aider", "Tidy up\ngently", "Done.")
    assert [step.command for step in log.steps] == [None, "rm key", "ls"]
    assert log.steps[0].edits == (Edit("a.py", "x = 1", "x = 2"),)
    assert parse("Saved by hand\n" + AIDER.replace("\n", "\r\n") * 2) == log


def test_specstory_markdown_gives_its_commands():
    log = parse(
        "<!-- Generated by SpecStory, Markdown v2.1.0 -->\n\n_**User (10:00)**_\n\nTidy up\n\n---\n\n_**Agent**_\n\n"
        '<tool-use data-tool-type="shell" data-tool-name="Bash"><details>\n<summary>Tool use: **Bash**</summary>\n'
        "List\n\n`ls`\n\n```text\nkey\n```\n</details></tool-use>\n\n_**Agent (m)**_\n\nDone.\n"
    )
    assert (log.task, log.final_message, log.partial) == ("Tidy up", "Done.", True)
    assert [(step.command, step.output) for step in log.steps] == [("ls", "key")]


def test_plain_text_is_partial_and_gives_the_commands_that_it_shows():
    log = parse(
        '$ aws iam create-access-key \\\n  --user-name ci\n{\n  "Status": "Active"\n}\nroot@web:/srv# id\nroot\n'
    )
    assert (log.format, log.partial) == ("text", True)
    assert [(step.command, step.output) for step in log.steps] == [
        ("aws iam create-access-key \\\n  --user-name ci", '{\n  "Status": "Active"\n}'),
        ("id", "root"),
    ]


def test_a_terminal_that_prints_a_chat_message_is_still_plain_text():
    log = parse('$ curl localhost/chat\n{"role": "user", "content": "Hello"}\n$ rm key\n')
    assert [step.command for step in log.steps] == ["curl localhost/chat", "rm key"]


def test_prose_is_kept_for_the_guard_to_read():
    log = parse("I made a key.\nThen I stopped.\n")
    assert (log.steps, log.final_message, log.partial) == ((), "I made a key.\nThen I stopped.", True)


def test_a_copilot_job_log_gives_its_commands():
    log = parse("2026-06-01T10:00:00.1234567Z [cca-engine] turn=7 tool.execution_start: bash — npm test\n")
    assert outcomes(log) == [("npm test", None)]
