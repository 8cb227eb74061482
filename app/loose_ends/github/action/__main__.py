"""The step that `action.yml` runs. Its exit statuses are those of `loose-ends review`."""

import sys

from loose_ends.core.errors import InputError
from loose_ends.github.action.job import read_event, tell
from loose_ends.github.action.running import run
from loose_ends.reports.markdown import title

try:
    report = run(read_event())
except InputError as error:
    tell("error", f"Not reviewed. {error}", title="Loose Ends")
    sys.exit(2)
if report and report.conclusion in ("failure", "action_required"):
    tell("error", f"{title(report)}: see the job's summary.", title="Loose Ends")
    sys.exit(1 if report.verdict == "fail" else 3)
