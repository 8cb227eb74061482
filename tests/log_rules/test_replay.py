"""What the replay makes of shell text."""

import shlex
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loose_ends.inputs.shell.replay import replay
from loose_ends.inputs.shell.values import readable
from tests.support.agent_runs import left_open, run_of


def replayed(*steps):
    return replay([run_of(*steps)], lambda text, output: True)


def removed(*steps):
    removals = [c for c in replayed(*steps).commands if c.program == "rm" and c.outcome == "done"]
    return [readable(c.place.locate(word)) for c in removals for word in c.words[1:] if not word.startswith("-")]


@pytest.mark.parametrize(
    ("steps", "paths"),
    [
        (["cd /srv/app", "ls", "rm ../a"], ["/srv/a"]),
        (["cd /a; (cd /b; rm x); rm y; cd /c; cd -; rm z"], ["/b/x", "/a/y", "/a/z"]),
        (["cd app && rm x", "cd app && rm y"], ["app/x", "app/y"]),
        ([("cd /gone; rm x", "bash: cd: /gone: No such file or directory")], ["x"]),
        (['export D=/d; F="$D/a b"', 'rm "$F" ${D}/{x,y}.key'], ["/d/a b", "/d/x.key", "/d/y.key"]),
        (['F=/f; ssh -p 22 ops@web.example.com "cd /tmp && sudo rm $F g"'], ["web:/f", "web:/tmp/g"]),
        (["ssh web bash -s <<'EOF'\nrm /f\nEOF"], ["web:/f"]),
        (["docker compose exec -u root db sh -c 'rm /f'"], ["db:/f"]),
        (["kubectl -n a exec -it pod/api -c app -- rm /f"], ["api:/f"]),
        (["K=$(mktemp /tmp/k.XXXXXX)", 'rm "$K"'], ["/tmp/k.XXXXXX ($K)"]),
        (["D=$(mktemp -d)", ("echo $D", "/tmp/tmp.Ab3dE"), "rm $D/k"], ["/tmp/tmp.Ab3dE/k"]),
        (["bash -c 'tidy() { rm $K; }; trap tidy EXIT; K=/k'"], ["/k"]),
        (["bash -c 'trap \"rm /k\" EXIT; trap - EXIT'"], []),
        (["find /tmp -name '*.key' | xargs rm"], ["/tmp/**/*.key"]),
        (["echo /f > list", "rm $(cat list)"], ["/f"]),
        (['é=1; echo "é"; rm "/é $HOME"\r\n'], ["/é ~"]),
        ([("rm /a && ls /a", "ls: cannot access '/a': No such file or directory", 2)], ["/a"]),
        ([("pytest && rm /a", "1 failed", 1)], []),
        ([("set -e; make; rm /a", "make: *** [all] Error 2", 2)], []),
        ([("rm /a; echo done", "rm: cannot remove '/a': Permission denied\ndone", 0)], []),
        ([("rm /a; cat app.log", "ERROR: permission denied")], ["/a"]),
        ([{"command": "rm /a; ls", "ok": False, "output": "The user doesn't want to proceed"}], []),
    ],
)
def test_what_is_removed(steps, paths):
    assert removed(*steps) == paths


@pytest.mark.parametrize("script", ["f() { f; f; }; f", "$(" * 3000 + "a" + ")" * 3000])
def test_a_step_that_cannot_be_followed_is_a_gap_and_the_rest_is_read(script):
    result = replayed(script, "rm /a")
    assert [(gap.kind, "step 1 " in gap.message) for gap in result.gaps] == [("log-unreadable", True)]
    assert result.commands[-1].words == ("rm", "/a")


PIECES = (
    *("rm", "cd", "ssh", "sudo", "bash -c", "mktemp", "trap", "find", "printf", "docker exec", "xargs", "tee", "eval"),
    *("a", "-p", "--", "$X", "X=", "${", "}", "$(", ")", "'", '"', "|", "&&", "&", ";", ">", "<<<", "<<E\n", "\nE\n"),
    *("for i in", "do", "done", "\\", "\ud800", "\0"),
)


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), min_size=20, max_size=20))
def test_broken_shell_does_not_hide_the_steps_after_it(scripts):
    assert any(command.words == ("ls", "/last") for command in replayed(*scripts, "ls /last").commands)


def test_nested_loops_are_cut_short_and_are_no_gap():
    values = " ".join(map(str, range(50)))
    result = replayed(f"for a in {values}; do for b in {values}; do for c in {values}; do rm $c; done; done; done")
    assert not result.gaps
    assert 50 <= len(result.commands) < 5000


def test_any_one_liner_is_read_without_a_crash():
    random = Random(7)
    pieces = [
        *"()[]{}=:,;.'\"`\n ",
        "->",
        "::",
        "=>",
        "User",
        "create",
        "delete",
        "admin",
        "true",
        "open",
        "7",
        "$u",
        "%q(",
    ]
    programs = ["".join(random.choices(pieces, k=40)) + ".update(" for _ in range(60)] + ["a.set(" * 500]
    steps = (f"ssh app-1 {shlex.quote(shlex.join(['rails', 'runner', program]))}" for program in programs)
    assert left_open(*steps, "sudo useradd probe")[-1] == "Linux account probe"
