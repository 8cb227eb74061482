import re
from dataclasses import replace

import pytest

from loose_ends.core.agent_log import AgentLog, Edit, Step
from loose_ends.core.finding import Evidence
from loose_ends.reports import render
from tests.support.findings import finding, report

LINE = "reply = requests.get(url, verify=False)"
SAFE = "reply = requests.get(url, verify=True)"
QUOTED = Evidence(LINE, "src/client.py", 7, "new")


def edit(old, new, path="/home/me/shop/src/client.py", tool="Edit", ok=True):
    return Step(0, tool, ok=ok, edits=(Edit(path, old, new),))


def write(text):
    return edit("", text, tool="Write")


def shell(command):
    return Step(0, "Bash", command, ok=True)


def page_of(found, steps, **log):
    numbered = tuple(replace(step, index=index) for index, step in enumerate(steps, 1))
    return render(report(found), "html", [AgentLog("run", "claude-code", numbered, **log)])


def link_in(page):
    return next(iter(re.findall(r'href="#bar-\w+">([^<]+)', page)), None)


OTHER = edit("import os", "import sys")


@pytest.mark.parametrize(
    ("steps", "step"),
    [
        ([OTHER, edit("pass", LINE), OTHER], 2),
        ([edit("pass", LINE), edit(LINE, f"{LINE}\nreturn reply")], 1),
        ([write("pass"), write(LINE), write(f"import os\n{LINE}")], 2),
        ([edit("pass", LINE), edit(LINE, SAFE), edit(SAFE, LINE)], 3),
        ([write(SAFE), edit("verify=True", "verify=False"), OTHER], 2),
        ([edit("pass", LINE, ok=False), edit("pass", LINE)], 2),
        ([edit("pass", LINE, path="/home/me/shop/other.py"), edit("pass", LINE)], 2),
        ([OTHER, shell(f"cat > src/client.py <<'EOF'\nimport requests\n{LINE}\nEOF"), OTHER], 2),
        ([OTHER, shell(f"cd src && tee -a client.py <<EOF\n{LINE}\nEOF")], 2),
        ([shell(f"grep -F '{LINE}' src/client.py"), shell(f"echo '{LINE}' >> src/client.py")], 2),
        ([write(SAFE), shell("sed -i 's/verify=True/verify=False/' src/client.py"), OTHER], 2),
        ([OTHER, shell(f"python3 - <<'EOF'\nopen('src/client.py', 'a').write('{LINE}')\nEOF")], 2),
        ([OTHER, shell(f"git apply <<'EOF'\n--- a/src/client.py\n+++ b/src/client.py\n@@ -1 +1 @@\n+{LINE}\nEOF")], 2),
    ],
)
def test_a_line_is_laid_to_the_step_that_wrote_it(steps, step):
    assert link_in(page_of(finding(created_by=QUOTED), steps)) == f"written in step {step}"


def test_a_removed_line_is_laid_to_the_step_that_removed_it():
    found = finding(created_by=replace(QUOTED, quote=SAFE, side="old"))
    assert link_in(page_of(found, [OTHER, edit(SAFE, "pass"), OTHER])) == "removed in step 2"


def test_a_step_that_does_not_show_the_line_is_not_blamed_for_it():
    found = finding(created_by=QUOTED)
    assert link_in(page_of(found, [OTHER, shell("cat src/client.py")])) is None
    copied = page_of(found, [OTHER, shell("cp /tmp/draft.py src/client.py")])
    assert link_in(copied) == "perhaps from step 2, which changed this file"


def test_a_bar_ends_at_the_edit_that_wrote_the_proof():
    found = finding(created_by=QUOTED, state="fulfilled", fulfilled_by=Evidence("pin(reply)", "src/client.py", 8))
    assert "from step 1 to step 2" in page_of(found, [edit("pass", LINE), edit("todo", "pin(reply)"), OTHER])


def test_a_claim_stands_at_the_last_message_or_at_the_step_that_belies_it():
    said = finding(kind="claim", created_by=Evidence("All tests pass.", log="run"))
    assert link_in(page_of(said, [shell("pytest")], final_message="All tests pass.")) == "show the last message"
    described = replace(said, created_by=Evidence("All tests pass."), related=(Evidence("pytest", log="run", step=2),))
    assert link_in(page_of(described, [OTHER, shell("pytest")])) == "show step 2"
