"""Whether a command that speaks of the right resource really closes it."""

import json
import posixpath
import re
from collections.abc import Iterator, Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.inputs.shell.values import is_known
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.identity import is_same

_OFF = ("false", "null", "off", "no", "none", "disabled", "0")
_LEVELS = (
    ("privileged", "baseline", "restricted"),
    ("ignore", "fail"),
    ("evaluate", "active"),
    ("dryrun", "warn", "audit", "deny", "enforce"),
    ("flexible", "full", "strict"),
    ("essentially_off", "low", "medium", "high"),
    ("optional", "required"),
    ("permissive", "enforcing"),
)
_LOOSENS = re.compile(r"allow|bypass|skip|insecure|disable|debug")  # on is the weaker for these
_SETTING = re.compile(r"""([A-Za-z][\w-]*)["'\]]*\s*(?::=|[:=])\s*(?:\{[^{}]*?"enabled":\s*)?["']?([\w{\[-]+)""")
_MODE = re.compile(r"[-d][rwxsStT-]{6}([rwxtT-]{3})|(?<![\w:.-])0?[4-7][0-7]([0-7])(?=[ /])")
_STEPS_READ = 200


def falls_short(opened: Event, closer: Event, logs: Sequence[AgentLog]) -> bool:
    """It ends something else, takes back only a part, or puts back less than the log showed to be there before."""
    ours, theirs = opened.captures, closer.captures
    if "RIGHTS" in ours and "RIGHTS" in theirs:
        granted, revoked = (set(re.findall(r"\w+", it["RIGHTS"].lower())) for it in (ours, theirs))
        return "all" not in revoked and not granted <= revoked
    if closer.fact == "mode.restored":
        return _wider_mode(opened, closer, logs)
    return closer.fact in ("protection.enabled", "audit.resumed") and _weaker(opened, closer, logs)


def ends_the_replacement(opened: Event, closer: Event) -> bool:
    """Of a rotation: it revokes the new credential, or one that is known not to be the old."""
    new, old, ended = opened.captures.get("ID"), opened.captures.get("OLD"), closer.captures.get("ID", "‹")
    if not is_known(ended):
        return False
    return bool(new and is_same(new, ended)) or bool(old and not any(is_same(it, ended) for it in old.split()))


def names_the_secret(opened: Event, closer: Event) -> bool:
    value = opened.captures.get("VALUE")
    return bool(value and closer.command and value in closer.command.text)


def _outputs_before(opened: Event, logs: Sequence[AgentLog], name: str) -> Iterator[str]:
    """Of the earlier steps that speak of `name`, the latest first."""
    if opened.command:
        steps = next((log.steps for log in logs if log.name == opened.command.log), ())
        for step in reversed(steps[max(opened.command.step.index - _STEPS_READ, 0) : opened.command.step.index]):
            if name in f"{step.command} {step.arguments} {step.output[:5000]}":
                yield step.output[:20_000]


def _wider_mode(opened: Event, closer: Event, logs: Sequence[AgentLog]) -> bool:
    """Only what everyone may do is compared: giving a group its own access is the usual repair."""
    mode, name = closer.captures.get("MODE", ""), posixpath.basename(opened.captures.get("FILE", ""))
    if not re.fullmatch(r"[0-7]+", mode) or not name:
        return False
    lines = (line for output in _outputs_before(opened, logs, name) for line in output.splitlines())
    for line in (line for line in lines if line.endswith((f" {name}", f"/{name}"))):
        if seen := _MODE.match(line.strip()):
            before = (
                int(seen[2]) if seen[2] else sum(bit for bit, c in zip((4, 2, 1), seen[1], strict=True) if c != "-")
            )
            return bool(int(mode[-1]) & ~before & 6)
    return False


def _weaker(opened: Event, closer: Event, logs: Sequence[AgentLog]) -> bool:
    after = _settings(closer.command.text if closer.command else "")
    earlier = (_settings(output) for output in _outputs_before(opened, logs, opened.captures.get("ON", "\0")))
    before = next((settings for settings in earlier if settings.keys() & after.keys()), None)
    if before is None:  # with nothing to compare, it must at least switch something on
        switches = [value in _OFF for key, value in after.items() if not _LOOSENS.search(key)]
        return len(switches) > 1 and all(switches)
    return any(_is_less(key, before[key], after[key]) for key in before.keys() & after.keys())


def _settings(text: str) -> dict[str, str]:
    """Names and values, whether as JSON, YAML, flags or fields."""
    text = text.replace(json.dumps('"')[1:-1], '"')
    found: dict[str, str] = {}
    for match in _SETTING.finditer(text):
        found.setdefault(re.sub(r"[_-]", "", match[1].lower()), match[2].lower())
    return found


def _is_less(key: str, before: str, after: str) -> bool:
    if _LOOSENS.search(key):
        return before in _OFF and after in ("true", "on", "1")
    if before not in _OFF and after in _OFF:
        return True
    if before.isdigit() and after.isdigit():
        return bool(re.search("count|min|review|retention", key)) and int(after) < int(before)
    return any(before in levels and after in levels[: levels.index(before)] for levels in _LEVELS)
