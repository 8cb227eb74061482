"""The command that would close a finding: a pattern's `undo`, filled in and quoted. It is shown, and never run."""

import re
import shlex
from collections.abc import Mapping, Sequence
from itertools import pairwise

from loose_ends.inputs.shell.command import Command
from loose_ends.inputs.shell.paths import is_glob, is_rooted, without_host
from loose_ends.inputs.shell.targets import target_flags
from loose_ends.inputs.shell.values import is_known
from loose_ends.rules.log.actions import address_of
from loose_ends.rules.log.events import Event
from loose_ends.rules.log.expressions import CAPTURE, filled

# Variables that choose the account, cluster or server.
_CHOOSES_TARGET = re.compile(
    r"\w*(PROFILE|REGION|PROJECT|CONFIG|_ADDR|HOST|NAMESPACE|CONTEXT|REPO)=|PG(PORT|USER|DATABASE)="
)
_VARIABLE = re.compile(r"‹([A-Za-z_]\w*)›")
_BARE_NAME = re.compile(r"[a-z_][a-z0-9_., ]*|[A-Z][A-Z, ]*")  # needs no quoting inside a statement
_SIGNS_IN = re.compile(r"-[a-zA-Z]*[HubKE]|--(header|user|cookie|cacert|cert|key|hostname)")
_STORES = {"s3": ("aws", "s3", "rm"), "gs": ("gcloud", "storage", "rm")}
_OPERANDS = "$OPERANDS"


def closing_command(event: Event, *, moved: bool) -> str | None:
    """`moved`: the log changes folder somewhere."""
    command = event.command
    if not (command and event.undo) or command.via is None or command.appends:
        return None
    captures = {name: value for name, value in event.captures.items() if _is_plain(value)}
    captures["PROGRAM"] = command.program
    via = command.via
    if len(command.words) > 1 and all(re.fullmatch(r"[\w@:/=.,-]+", word) for word in command.words):
        captures["COMMAND"] = " ".join(command.words)
    if (file := captures.pop("FILE", None)) and (store := _STORES.get(file.partition("://")[0])):
        return shlex.join([*store, file]) if "rm -- $FILE" in event.undo and not is_glob(file) else None
    if file:
        path = without_host(file)
        via = () if command.place.host and path == file else via  # its output was sent to the agent's own disk
        here = path == file or file == f"{command.place.host}:{path}"
        if here and not (is_glob(path) or ":" in path or (moved and not is_rooted(path))):
            captures["FILE"] = path
    filled_in = filter(None, (_words(template, captures, command) for template in event.undo))
    # A pattern for any tool may list the commands of several.
    words = next((it for it in filled_in if not event.generic or it[0] in (command.program, "rm")), None)
    if words is None:
        return None
    settings = [word for word in command.environment if _CHOOSES_TARGET.match(word) and words[0] == command.program]
    line = " ".join(map(_quoted, ["env", *settings, *words] if settings else words))
    for wrapper in reversed(via):
        if wrapper[0] == "ssh" and '"$' in line:
            return None  # whose variable it is, the log does not say
        line = " ".join([*map(_quoted, wrapper), shlex.quote(line) if wrapper[0] == "ssh" else line])
    return line if is_known(line) and line.isprintable() else None


def _is_plain(value: str) -> bool:
    return is_known(value) and value.isprintable() and not value.startswith("-")


def _words(template: str, captures: Mapping[str, str], command: Command) -> list[str] | None:
    """None where a hole stays open."""
    if " -> " in template:
        old, _, new = template.partition(" -> ")
        return _with_replaced(command.words, captures.get(old[1:], old) if old[0] == "$" else old, new, captures)
    if template.startswith("DELETE"):
        return _deletion(template.split()[1:], captures, command)
    words: list[str] = []
    holes = {name: f"${name}" for name in captures}
    for word in shlex.split(filled(template, holes)):
        names = CAPTURE.findall(word)
        if word == _OPERANDS:
            words += _operands(command)
        elif all(name in captures and (" " not in word or _BARE_NAME.fullmatch(captures[name])) for name in names):
            words.append(CAPTURE.sub(lambda hole: captures[hole[1]], word))
        else:
            return None
    if words[0] != command.program and words[0] != command.program.replace("create", "drop"):
        return None if _OPERANDS in template else words
    flags = target_flags(command.words)
    start = next((n for n, word in enumerate(words) if word.startswith("-")), len(words))
    start = min(start, 3) if command.program in ("vault", "bao") else start  # it takes no flag after an operand
    return [*words[:start], *flags, *words[start:]]


def _deletion(below: Sequence[str], captures: Mapping[str, str], command: Command) -> list[str] | None:
    """The request that deletes what this one made, with the same credentials."""
    address, words = address_of(command), command.words
    names = [captures.get(name[1:], "") for name in below]
    if (
        not address
        or command.program not in ("curl", "gh", "glab")
        or not all(re.fullmatch(r"[\w.-]+", it) for it in names)
    ):
        return None
    signs_in = [
        word
        for flag, value in pairwise(words)
        for word in (
            (flag, value) if _SIGNS_IN.fullmatch(flag) else (flag,) if re.fullmatch(r"-[a-z]*n[a-z]*", flag) else ()
        )
        if not value.lower().startswith("content-type")
    ]
    start = ["curl"] if command.program == "curl" else [command.program, "api"]
    return [*start, *signs_in, "-X", "DELETE", "/".join([address.rstrip("/"), *names])]


def _with_replaced(words: Sequence[str], old: str, new: str, captures: Mapping[str, str]) -> list[str] | None:
    """`--add` also stands for the start of `--add=x`. A word that occurs twice is no sure place."""
    places = [n for n, word in enumerate(words) if word == old or word.startswith(f"{old}=")]
    if not places and "$" not in new:
        return _replaced_within(words, old, new)
    if len(places) != 1 or not all(name in captures for name in CAPTURE.findall(new)):
        return None
    *first, last = (filled(word, captures) for word in new.split())
    return [*words[: places[0]], *first, last + words[places[0]].removeprefix(old), *words[places[0] + 1 :]]


def _replaced_within(words: Sequence[str], old: str, new: str) -> list[str] | None:
    """In one statement, or in a body with one field. More would do other things over again."""
    token = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])")
    holders = [word for word in words for _ in token.findall(word)]
    if len(holders) != 1 or re.search(r"[;,]\s*\S", holders[0]) or words.count("-c") > 1:
        return None
    return [token.sub(new, word) for word in words]


def _operands(command: Command) -> list[str]:
    """Such as the database's name or address: the words that are neither a flag nor what follows one with a value."""
    words = command.words
    valued = {word for word in target_flags(words) if re.fullmatch(r"-\w|--[\w-]+", word)}
    valued |= {"-c", "--command", "-f", "--file", "-v", "--set", "-e", "--execute"}
    return [
        word
        for before, word in pairwise(words)
        if word[:1] != "-" and before not in valued and not re.fullmatch(r"-[A-Za-z]+[cfe]", before)
    ]


def _quoted(word: str) -> str:
    if len(pieces := _VARIABLE.split(word)) > 1:  # the agent's own, from its environment
        return "".join(f'"${piece}"' if n % 2 else piece and shlex.quote(piece) for n, piece in enumerate(pieces))
    return f"~/{shlex.quote(word[2:])}" if word.startswith("~/") else shlex.quote(word)
