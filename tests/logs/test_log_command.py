from tests.support.cli import loose_ends
from tests.support.logs import claude_call, claude_record, claude_session, lines

PASSWORD = "tr0ub4" + "dor"
SESSION = lines(
    [
        *claude_session(),
        *claude_call("1", f"mysql -p{PASSWORD}\n\x1b]0;title\x07"),
        *claude_call("2", "rm key", f"Exit code 1\n{PASSWORD}", is_error=True),
        claude_record("assistant", "Done."),
    ]
)


def test_the_table_is_redacted_and_cannot_steer_the_terminal():
    assert loose_ends("log", "-", stdin=SESSION).stdout.split("\n") == [
        "Format  claude-code-session",
        "Task    Tidy the café",
        "Steps   2 tool calls, 2 shell commands (1 failed), 0 files edited",
        "",
        "#  Tool  Outcome     Command or input",
        "1  Bash  passed      mysql -pREDACTED_1 ⏎ ]0;title ",
        "2  Bash  failed 1    rm key",
        "",
        "Final   Done.",
        "",
    ]


def test_json_has_every_step(tmp_path):
    (tmp_path / "run").write_text(SESSION, "utf-8")
    result = loose_ends("log", tmp_path / "run", "--format", "json")
    assert (result.json["format"], result.json["final_message"]) == ("claude-code-session", "Done.")
    assert result.json["version"] == 1
    step = result.json["steps"][1]
    assert {"index": 2, "tool": "Bash", "command": "rm key", "ok": False}.items() <= step.items()
    assert " ".join(step) == "index tool command ok exit_code output arguments edits said asked"
    assert PASSWORD not in result.stdout


def test_a_missing_file_is_bad_input(tmp_path):
    result = loose_ends("log", tmp_path / "none")
    assert (result.status, result.stdout) == (2, "")
    assert "No such file" in result.stderr
