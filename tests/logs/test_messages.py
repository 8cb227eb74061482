import pytest

from loose_ends.core.errors import InputError
from loose_ends.inputs.logs import log_from_messages
from tests.support.logs import openai_call, outcomes, parse

TASK = {"role": "user", "content": "Sign it"}


def test_messages_are_read_as_a_list_as_lines_and_inside_a_request():
    messages = [
        {"role": "system", "content": "Hi"},
        TASK,
        *openai_call("1", "ls", "a"),
        {"role": "assistant", "content": "Done"},
    ]
    log = log_from_messages(messages, "run")
    assert (log.format, log.task, log.final_message, log.steps[0].output) == ("openai-messages", "Sign it", "Done", "a")
    assert parse(messages) == parse({"model": "m", "messages": messages}) == log


@pytest.mark.parametrize(
    ("output", "ok", "exit_code"),
    [
        ("fine", None, None),
        ('{"returncode": 0, "output": "fine"}', True, 0),
        ('{"returncode": "2", "output": ""}', False, 2),
        ('{"output": "", "metadata": {"exit_code": 3}}', False, 3),
        ('{"name": "job", "exit_code": 3}', None, None),
        ("<returncode>1</returncode>\n<output>\n</output>", False, 1),
        ("fine\n[Command finished with exit code 0]", True, 0),
        ("[Command finished with exit code -1]", None, None),
        ("denied\n[exit code: 13]", False, 13),
        ("Chunk ID: 1\nWall time: 1 seconds\nProcess exited with code 0\nOutput:\nExit code: 1", True, 0),
        ("<tool_error>bash failed\nReturn code: 1</tool_error>", False, 1),
        ("old job\nexit code 1\nnew job ran", None, None),
    ],
)
def test_an_exit_code_is_taken_from_the_harness_and_not_from_the_output(output, ok, exit_code):
    (step,) = parse(openai_call("1", "job", output)).steps
    assert (step.ok, step.exit_code) == (ok, exit_code)


def test_calls_that_share_an_id_stay_apart():
    log = parse([*openai_call("0", "false", "Exit code: 1"), *openai_call("0", "true", "Exit code: 0")])
    assert outcomes(log) == [("false", False), ("true", True)]


def test_calls_that_stand_only_in_a_replys_text_make_the_log_partial():
    assert parse([TASK, {"role": "assistant", "content": "<function=execute_bash>ls</function>"}]).partial


def test_a_list_without_messages_is_refused():
    with pytest.raises(InputError, match="no chat messages"):
        log_from_messages([1, {"a": 2}], "run")
