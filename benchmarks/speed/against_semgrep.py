"""The rules on a 20-file change, against Semgrep with as many local rules on the same files."""

import json
import os
import statistics
from collections.abc import Iterator
from itertools import islice, product
from pathlib import Path

from benchmarks.speed import workloads
from benchmarks.speed.measuring import LOOSE_ENDS, Bench, Row
from loose_ends import engine
from loose_ends.config import default_config
from loose_ends.inputs.git.change import commit_change

_TITLE, _TARGET = "Rules on a 20-file change, against Semgrep", "10× faster"

# Semgrep's rules have the shape of ours, a call that lacks a safeguard, and each looks at one function only.
_OPENINGS = {
    "python": (
        *("send_file(...)", "redirect(...)", "$R.set_cookie(...)", "jwt.encode(...)", "jwt.decode(...)"),
        *("requests.get(...)", "$F.save(...)", "$A.extractall(...)", "secrets.token_urlsafe(...)", "$DB.execute(...)"),
        *("login_user(...)", "$W.writerow(...)"),
    ),
    "javascript": (
        *("$R.sendFile(...)", "$R.redirect(...)", "$R.cookie(...)", "jwt.sign(...)", "jwt.decode(...)"),
        *("fetch(...)", "multer(...)", "tar.extract(...)", "crypto.randomBytes(...)", "$DB.query(...)"),
        *("$R.login(...)", "fs.writeFile(...)"),
    ),
}
_SAFEGUARDS = ("authorize", "validate", "throttle", "audit", "expire", "sanitize", "verify", "revoke")
_AFTER_SAFEGUARD = {"python": "{}(...)\n...", "javascript": "{}(...);\n..."}


def measure(bench: Bench) -> Iterator[Row]:
    if bench.semgrep is None:
        yield Row(_TITLE, _TARGET, "not measured", False, "Install Semgrep in another environment, and give --semgrep.")
        return
    checkout, rules = workloads.checkout(bench.folder / "shop", 20), _semgrep_rules(len(default_config().rules))
    assert len(rules) == len(default_config().rules), "add a safeguard, so that Semgrep has as many rules"
    (bench.folder / "rules.yml").write_text(json.dumps({"rules": rules}))
    commands = (
        [LOOSE_ENDS, "review", checkout, "--base", "main", "--no-guard", "--format", "json"],
        [bench.semgrep, "scan", "--config=rules.yml", "--metrics=off", "--disable-version-check", "--json", checkout],
    )
    bench.costs(*commands, rounds=1)  # fills both tools' caches
    ours, theirs = bench.costs(*commands, rounds=5)
    report, scan = json.loads(ours.output), json.loads(theirs.output)
    assert report["findings"] and scan["results"] and not scan["errors"], "one of them did not do the work"
    assert report["coverage"]["files"] == len(scan["paths"]["scanned"]) == 20
    ratio = theirs.cpu / ours.cpu
    basis = (
        f"{ours.cpu:.2f} and {theirs.cpu:.2f} s of CPU ({ours.wall:.2f} and {theirs.wall:.2f} s on the clock); "
        f"{len(rules)} rules each; Semgrep {scan['version']}"
    )
    yield Row(_TITLE, _TARGET, f"{ratio:.1f}× faster", ratio >= 10, basis)
    alone = _rules_alone(checkout)
    basis = f"{alone:.2f} s of CPU; Semgrep's start-up is still counted"
    title = "The same without our start-up, as in the service"
    yield Row(title, "none", f"{theirs.cpu / alone:.1f}× faster", None, basis)


def _rules_alone(checkout: Path) -> float:
    def cpu_seconds() -> float:
        start = sum(os.times()[:4])
        engine.review(commit_change(checkout, "main", "work"), default_config())
        return sum(os.times()[:4]) - start

    return statistics.median(cpu_seconds() for _ in range(7))


def _semgrep_rules(number: int) -> list[dict]:
    openings = [(language, pattern) for language, patterns in _OPENINGS.items() for pattern in patterns]
    return [
        {
            "id": f"rule-{index}",
            "languages": [language],
            "severity": "WARNING",
            "message": f"Call {safeguard} first.",
            "patterns": [{"pattern": pattern}, {"pattern-not-inside": _AFTER_SAFEGUARD[language].format(safeguard)}],
        }
        for index, (safeguard, (language, pattern)) in enumerate(islice(product(_SAFEGUARDS, openings), number))
    ]
