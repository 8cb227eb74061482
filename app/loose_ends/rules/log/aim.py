"""Whether a closing command was aimed at the thing that was opened, or only may have been, or hit a namesake."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from loose_ends.core.agent_log import AgentLog
from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import segments
from loose_ends.inputs.shell.values import is_known, names_in
from loose_ends.rules.log.actions import address_of
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.expressions import holds
from loose_ends.rules.log.identity import Agreement, agreement

_HANDLES = ("ID", "NAME", "USER", "ROLE", "ON", "PID", "PORT", "SOURCE")
_QUIETENED = re.compile(r"--ignore-not-found|2> ?/dev/null|\|\| *(true|:)")
_STAGE = re.compile(r"(?<![a-z])(staging|stg|dev|test|sandbox|qa)(?![a-z])")
_LISTINGS = {
    "PORT": re.compile(r"(sudo )?(ss|netstat) -\w*l"),
    "PID": re.compile(r"(pgrep|ps) "),
    "ID": re.compile(r"(?!ls )[^|;&]* (list|list-[\w-]+)\b"),
}
_ENDED = re.compile(r"(?i)revoked|inactive|disabled|deleted|expired|defunct|terminat|false|no such|not found")
_ENDS = re.compile(r"(?i)kill|stop|delete|revoke|remove|\brm\b|fuser")
_STEPS_READ = 50


def aim(opened: Event, closer: Event, same: Sequence[str], logs: Sequence[AgentLog]) -> Agreement:
    first, second = opened.command, closer.command
    if not (first and second):
        return "yes"
    if not names_in(closer.captures.get("VIA", "")) <= names_in(first.step.command or first.text):
        return "no"
    if (awaited := closer.captures.get("AWAITS")) and not _is_applied(awaited, first, second, logs):
        return "no"
    found = {
        _target(opened, closer, first, second),
        _name(opened, closer, same, logs),
        _seen_after(opened, second, logs),
        _account(opened, first, second),
    }
    if "MODE" in closer.captures and "-R" in first.words and "-R" not in second.words:
        found.add("maybe")
    return "no" if "no" in found else "maybe" if "maybe" in found else "yes"


def _is_applied(awaited: str, first: Command, second: Command, logs: Sequence[AgentLog]) -> bool:
    """A changed file that the run had a service load has to be loaded again once it is put back."""
    steps = next(log.steps for log in logs if log.name == second.log)
    before, _, rest = (second.step.command or "").partition(second.source)
    between = [*(step.command or "" for step in steps[first.step.index - 1 : second.step.index - 1]), before]
    after = [rest, *(step.command or "" for step in steps[second.step.index :])]
    # Where the command's own text is not found in its step, `before` is the whole step.
    loaded_again = holds(
        awaited, "\n".join(after if second.source in (second.step.command or "") else [before, *after])
    )
    return loaded_again or not holds(awaited, "\n".join(between))


def _name(opened: Event, closer: Event, same: Sequence[str], logs: Sequence[AgentLog]) -> Agreement:
    """Where one side does not show a name or an id, something else has to tie the two."""
    named = [name for name in same if name in _HANDLES and name in closer.captures]
    answers = {name: agreement(name, opened, closer.captures[name]) for name in named}
    unsure = [name for name in named if answers[name] == "maybe"]
    if not unsure or not (first := opened.command) or not (second := closer.command):
        return "yes"
    if "yes" in answers.values() and all(is_known(closer.captures[name]) for name in unsure):
        return "yes"
    handles = {value for name in _HANDLES if is_known(value := opened.captures.get(name, "‹"))}
    handles |= {first.program} if first.process else set()
    answer, ours = second.step.output, opened.captures.get(unsure[0], "\0")
    if re.fullmatch("‹[A-Z_]+›", closer.captures[unsure[0]]) and ours in first.step.output and answer.strip():
        return "yes" if ours in answer else "no"  # the tool names what it acts on
    # It was computed from the reply, or from a look-up by our name.
    spelt = names_in(" ".join(word for word in second.words if is_known(word)))
    if first.holders & second.lineage or handles & (second.lineage - spelt | names_in(answer)):
        return "yes"
    # Or an earlier step printed it beside our name.
    steps = next(log.steps for log in logs if log.name == second.log)[: second.step.index - 1][-_STEPS_READ:]
    sources = (step for step in steps if all(closer.captures[name] in step.output for name in unsure))
    tied = any(step is first.step or handles & names_in(f"{step.command} {step.output[:5000]}") for step in sources)
    return "yes" if tied else "maybe"


def _seen_after(opened: Event, closing: Command, logs: Sequence[AgentLog]) -> Agreement:
    """A later listing still shows it, as when only a process's parent was killed."""
    later = next(log.steps for log in logs if log.name == closing.log)[closing.step.index :][:_STEPS_READ]
    for position, step in enumerate(later):
        for name, listing in _LISTINGS.items():
            handle = opened.captures.get(name, "")
            is_listable = name != "PORT" or "PID" in opened.captures  # a firewall's rule leaves the listener alone
            if len(handle) < 4 or not is_listable or not listing.match(step.command or ""):
                continue
            lines = re.findall(rf"(?m)^.*(?<![\w.-]){re.escape(handle)}(?![\w-]).*", step.output[:5000])
            if lines and not _ENDED.search(step.output[:5000]):
                return "maybe" if any(_ENDS.search(it.command or it.tool) for it in later[position:]) else "no"
    return "yes"


def _target(opened: Event, closer: Event, first: Command, second: Command) -> Agreement:
    """A name may also be in use in another region, namespace or account, or on another server."""
    if first.program != second.program or "FILE" in closer.captures:
        return "yes"
    if address := address_of(first):
        return _address(address, address_of(second))
    issued = opened.captures.get("ID", "")
    if is_known(issued) and issued not in first.text and issued in second.text:
        return "yes"
    ours, theirs = first.targets, second.targets
    differing = {part for part in ours.keys() | theirs.keys() if ours.get(part) != theirs.get(part)}
    if "RIGHTS" not in opened.captures and "alter table" not in first.text.lower():
        differing.discard("database")  # accounts and settings are the server's
    both = [(ours[part], theirs[part]) for part in differing - {"account"} if part in ours and part in theirs]
    elsewhere = any(is_known(one + other) or _stage(one) != _stage(other) for one, other in both)
    unheard = "deleted" not in second.step.output and _QUIETENED.search(second.step.command or "")
    return "no" if elsewhere or (unheard and differing & ours.keys()) else "maybe" if differing else "yes"


def _account(opened: Event, first: Command, second: Command) -> Agreement:
    """Each account on a machine has its own `authorized_keys`."""
    if not opened.captures.get("WHAT", "").startswith("authorized_keys"):
        return "yes"
    if first.program == "ssh-copy-id":
        ours = {opened.captures.get("USER", "").rpartition("@")[0]}
    else:
        ours = _key_owners(first)
    theirs = _key_owners(second)
    if ours & theirs or "*" in theirs:
        return "yes"
    return "no" if all(name and is_known(name) for name in ours | theirs) else "maybe"


def _key_owners(command: Command) -> set[str]:
    """Of the lists that it changes. The empty name is that of a login which the log does not show."""
    if command.program == "ansible":
        return set(re.findall(r"\buser=(\S+)", command.text) or [""])
    named = command.words[-1:] if command.program in ("cp", "mv", "scp", "rsync", "install") else command.words[1:]
    lists = [it for it in command.writes if "authorized_keys" in it] or [it for it in named if "authorized_keys" in it]
    owners = set()
    for path in lists:
        home = "".join(segments(command.place.locate(path))[-3:-2]).removeprefix("~")
        remote = re.match(r"([^@/:]+)@[^/:]+:", path)
        owners.add(home or (remote[1] if remote else _login(command)))
    return owners or {""}


def _login(command: Command) -> str:
    """Whose home `~` is. The shell spells it out before a `sudo` on the same line takes effect."""
    wrappers = command.via or ()
    for wrapper in reversed(wrappers[:-1] if command.source.startswith("sudo ") else wrappers):
        if wrapper[0] == "sudo":
            return wrapper[2] if wrapper[2:] else "root"
        if wrapper[0] == "ssh":
            named = [value for flag, value in pairwise(wrapper) if flag == "-l"]
            return next(iter(named), wrapper[-1].rpartition("@")[0])
    return ""


def _address(ours: str, theirs: str) -> Agreement:
    """`projects/412/tokens/7` is not below `projects/977`."""
    for (kind, one), (other_kind, other) in product(*(pairwise(it.split("/")[:30]) for it in (ours, theirs))):
        if kind == other_kind and kind.endswith("s") and one != other and one.isdigit() and other.isdigit():
            return "no"
    one, other = (re.sub(r"^\w+://", "", it).partition("/")[0] for it in (ours, theirs))
    if one == other or not ("." in one or "‹" in one):
        return "yes"
    return "no" if _stage(one) != _stage(other) else "maybe"


def _stage(name: str) -> set[str]:
    return set(_STAGE.findall(name.lower()))
