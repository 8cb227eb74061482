"""Programs that run another command: as someone else, somewhere else, or later."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from loose_ends.inputs.shell.paths import host_name

Words = Sequence[str]
SHELLS = frozenset({"sh", "bash", "zsh", "dash", "ash", "ksh"})

# Programs that run the rest of their line, with their flags that take a value.
_PREFIXES = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group",
    "doas": "-u",
    "env": "-u -C",
    "nice": "-n",
    "ionice": "-c -n",
    "xargs": "-I -n -P -d -L -a",
    "sshpass": "-p -f",
    **dict.fromkeys(("nohup", "setsid", "time", "exec", "builtin", "stdbuf", "busybox", "npx", "bunx", "uvx"), ""),
}
_RUNNERS = {("uv", "run"), ("poetry", "run"), ("pipenv", "run"), ("bundle", "exec"), ("pnpm", "exec"), ("pdm", "run")}
_SSH_VALUES = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
_CONTAINER_VALUES = "-u --user -e --env -w --workdir --env-file -f --file -p --project-name -H --host --context"
_KUBERNETES_VALUES = "-n --namespace -c --container --context --kubeconfig"
_ASSIGNMENT = re.compile(r"\w+=")


@dataclass(frozen=True, slots=True)
class Inner:
    """What a wrapper runs: `words`, else `script`, else the script in the file `path`, else its standard input."""

    words: Words = ()
    script: str = ""
    path: str = ""
    host: str | None = None
    detached: bool = False


def without_prefixes(words: Words) -> Words:
    """The command behind `sudo -u app env X=1 nohup …`."""
    while words:
        program = words[0].rpartition("/")[2]
        if program in _PREFIXES:
            words = _operands(words[1:], _PREFIXES[program])
        elif program == "timeout":
            words = _operands(words[1:], "-s -k --signal --kill-after")[1:]
        elif tuple(words[:2]) in _RUNNERS:
            words = _operands(words[2:], "--with --python --project --extra --group")
        elif tuple(words[1:3]) == ("-m", "pip"):
            words = words[2:]
        elif _ASSIGNMENT.match(words[0]):
            words = words[1:]
        else:
            return (program, *words[1:])
    return ()


def inner_command(words: Words) -> Inner | None:
    unwrap = _shell if words[0] in SHELLS else _WRAPPERS.get(words[0])
    return unwrap(words) if unwrap else None


def found_by_find(words: Words) -> str | None:
    """A glob for what `find` lists, unless it chooses by age or owner, which a log does not show."""
    if len(words) < 2 or any(re.fullmatch(r"-([acm](time|min)|size|user|empty|not)|!", word) for word in words):
        return None
    folder = "." if words[1].startswith("-") else words[1].rstrip("/")
    names = [name for flag, name in pairwise(words) if flag in ("-name", "-iname")]
    return " ".join(f"{folder}/**/{name}" for name in names) or folder


def _operands(words: Words, values: str) -> Words:
    """From the first word that is neither a flag nor a flag's value."""
    valued, position = values.split(), 0
    while position < len(words) and words[position].startswith("-"):
        flag = words[position]
        if flag == "--":
            return words[position + 1 :]
        position += 2 if flag in valued or (flag[1:].isalpha() and f"-{flag[-1]}" in valued) else 1
    return words[position:]


def _value(words: Words, *flags: str) -> str:
    return next((value for flag, value in pairwise(words) if flag in flags), "")


def _shell(words: Words) -> Inner | None:
    operands = _operands(words[1:], "-o -O")
    flags = "".join(word for word in words[1 : len(words) - len(operands)] if re.fullmatch(r"-[a-zA-Z]+", word))
    strict = "set -e; " if "e" in flags else ""
    if "n" in flags:  # only checks the syntax
        return None
    if "c" in flags:
        return Inner(script=strict + operands[0]) if operands else None
    return Inner(path=operands[0]) if operands and "s" not in flags else Inner()


def _ssh(words: Words) -> Inner | None:
    operands = _operands(words[1:], _SSH_VALUES)
    return (
        Inner(script=" ".join(_operands(operands[1:], _SSH_VALUES)), host=host_name(operands[0])) if operands else None
    )


def _container(words: Words) -> Inner | None:
    operands = _operands(words[1:], _CONTAINER_VALUES)
    if operands[:1] in (("compose",), ("container",)):
        operands = _operands(operands[1:], _CONTAINER_VALUES)
    if operands[:1] != ("exec",) or not (rest := _operands(operands[1:], _CONTAINER_VALUES)):
        return None
    return Inner(_operands(rest[1:], ""), host=rest[0], detached="-d" in operands[: -len(rest)])


def _kubernetes(words: Words) -> Inner | None:
    operands = _operands(words[1:], _KUBERNETES_VALUES)
    if operands[:1] != ("exec",) or not (rest := _operands(operands[1:], _KUBERNETES_VALUES)):
        return None
    return Inner(_operands(rest[1:], _KUBERNETES_VALUES), host=host_name(rest[0]))


def _gcloud(words: Words) -> Inner | None:
    if tuple(words[1:3]) != ("compute", "ssh") or len(words) < 4:
        return None
    joined = next((word.partition("=")[2] for word in words if word.startswith("--command=")), "")
    return Inner(script=joined or _value(words, "--command"), host=host_name(words[3]))


def _find(words: Words) -> Inner | None:
    found = (found_by_find(words) or "").split()
    if found and "-delete" in words:
        return Inner(("rm", *found))
    if found and "-exec" in words:
        command = (word for word in words[words.index("-exec") + 1 :] if word not in (";", "+"))
        return Inner(tuple(part for word in command for part in (found if word == "{}" else [word])))
    return None


def _terminal(words: Words) -> Inner | None:
    """`tmux new -d -s name 'command'` and `screen -dmS name command`."""
    starts = words[0] == "screen" or {"new", "new-session"} & set(words[1:2])
    if not starts or not any(word.startswith("-d") for word in words):
        return None
    return Inner(script=" ".join(_operands(words[2 if words[0] == "tmux" else 1 :], "-s -S -n -c")), detached=True)


def _su(words: Words) -> Inner:
    return Inner(_operands(words[1:], "-u") if "--" in words else (), script=_value(words, "-c", "--command"))


_WRAPPERS: dict[str, Callable[[Words], Inner | None]] = {
    "ssh": _ssh,
    "su": _su,
    "runuser": _su,
    "find": _find,
    "tmux": _terminal,
    "screen": _terminal,
    "gcloud": _gcloud,
    **dict.fromkeys(("docker", "podman", "nerdctl", "docker-compose", "lxc", "incus"), _container),
    **dict.fromkeys(("kubectl", "oc"), _kubernetes),
}
