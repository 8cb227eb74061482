"""Programs that run another command: as someone else, somewhere else, or later."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from loose_ends.core.frozen import frozen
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
    **dict.fromkeys(("nohup", "setsid", "time", "exec", "builtin", "stdbuf", "busybox", "caffeinate", "unbuffer"), ""),
    **dict.fromkeys(("npx", "bunx", "pnpx", "uvx"), "-p --package --from --with"),
    "dotenv": "-e -f -v",
    "corepack": "",
}
# A program and the subcommand by which it runs the rest of its line, with a package or with secrets set.
_RUNNERS = re.compile(
    r"(uv|poetry|pipenv|pdm|pipx|hatch|rye|pixi|conda|mamba|doppler|infisical|op|railway|dotenvx|devbox) run"
    r"|(bundle|pnpm|npm|yarn|composer|asdf|mise|aws-vault|chamber) exec|(pnpm|yarn) dlx|(bun|npm) x"
)
_RUNNER_VALUES = "--with --python --project --extra --group --package --spec --filter -F -C --dir --cwd -n -p -c"
# These run any installed program whose name is not a command of their own, or a usual script's.
_PACKAGE_MANAGERS = ("pnpm", "yarn", "bun")
_OWN_COMMANDS = re.compile(
    r"add|i|install|remove|rm|up|update|upgrade|run|config|publish|pack|npm|token|workspaces?|create|init|link|why|list"
    r"|info|audit|store|cache|test|build|dev|start|serve|preview|.*[:.].*"
)
_MODULES = {"pip": "pip", "awscli": "aws"}
_SSH_VALUES = "-b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
_CONTAINER_VALUES = "-u --user -e --env -w --workdir --env-file -f --file -p --project-name -H --host --context"
_KUBERNETES_VALUES = "-n --namespace -c --container --context --kubeconfig"
# How the command starts, the flags that give the script, and those that name the machine.
_PLATFORMS = (
    (r"gcloud compute ssh (?P<host>\S+)", ("--command",), ()),
    (r"fly(ctl)? ssh console", ("-C", "--command"), ("-a", "--app")),
    (r"aws .*ssm send-command", ("--parameters",), ("--instance-ids",)),
    (r"aws .*ecs execute-command", ("--command",), ("--task",)),
    (r"az vm run-command invoke", ("--scripts",), ("-n", "--name")),
    (r"vagrant ssh", ("-c", "--command"), ()),
    (r"ansible (?P<host>\w\S*)(?!.* -m (?!shell|command|raw))", ("-a", "--args"), ()),
)
_ASSIGNMENT = re.compile(r"\w+=")


@frozen
class Inner:
    """What a wrapper runs: `words`, else `script`, else the script in the file `path`, else its standard input."""

    words: Words = ()
    script: str = ""
    path: str = ""
    host: str | None = None
    detached: bool = False
    via: Words | None = ()  # what runs another command in the same place; None where that cannot be said


def without_prefixes(words: Words) -> Words:
    """The command behind `sudo -u app env X=1 nohup …`."""
    words = tuple(words)
    while words:
        program = words[0].rpartition("/")[2]
        if words == ("env",):
            return ("printenv",)
        if program in _PREFIXES:
            words = _operands(words[1:], _PREFIXES[program])
        elif program == "timeout":
            words = _operands(words[1:], "-s -k --signal --kill-after")[1:]
        elif _RUNNERS.fullmatch(" ".join(words[:2])):
            rest = _operands(words[2:], _RUNNER_VALUES)
            takes_a_name = program in ("aws-vault", "chamber", "mise", "doppler", "infisical", "op") and "--" in words
            words = words[words.index("--") + 1 :] if takes_a_name else rest
        elif program in _PACKAGE_MANAGERS and (rest := _package_program(words)):
            words = rest
        elif words[1:2] == ("-m",) and words[2:] and words[2] in _MODULES:
            words = (_MODULES[words[2]], *words[3:])
        elif words[:2] in (("tsh", "ssh"), ("tailscale", "ssh")) or _ASSIGNMENT.match(words[0]):
            words = words[1:]
        else:
            return (re.sub(r"(?<=\w)@[\w.^~-]+$", "", program), *words[1:])  # without a package's version
    return ()


def privilege_prefix(prefixes: Words) -> Words | None:
    """The part of a command's prefixes that another command needs too. None where they supply its account."""
    if {"aws-vault", "doppler", "infisical", "op", "railway", "chamber", "dotenv", "dotenvx"} & set(prefixes):
        return None
    if "sudo" not in prefixes:
        return ()
    user = _value(prefixes, "-u", "--user", "-iu")
    return ("sudo", "-u", user) if user else ("sudo",)


def _package_program(words: Words) -> Words:
    rest = _operands(words[1:], "--filter -F -C --dir --cwd")
    if rest[:1] in (("exec",), ("dlx",)):
        return _operands(rest[1:], _RUNNER_VALUES)
    return rest if rest and not _OWN_COMMANDS.fullmatch(rest[0]) else ()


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
    if not operands:
        return None
    script = _operands(operands[1:], _SSH_VALUES)
    return Inner(script=" ".join(script), host=host_name(operands[0]), via=words[: len(words) - len(script)])


def _container(words: Words) -> Inner | None:
    operands = _operands(words[1:], _CONTAINER_VALUES)
    if operands[:1] in (("compose",), ("container",)):
        operands = _operands(operands[1:], _CONTAINER_VALUES)
    if operands[:1] != ("exec",) or not (rest := _operands(operands[1:], _CONTAINER_VALUES)):
        return None
    inner, detached = _operands(rest[1:], ""), "-d" in operands[: -len(rest)]
    via = [word for word in words[: len(words) - len(inner)] if word != "-d"]
    return Inner(inner, host=rest[0], detached=detached, via=via)


def _kubernetes(words: Words) -> Inner | None:
    operands = _operands(words[1:], _KUBERNETES_VALUES)
    if operands[:1] != ("exec",) or not (rest := _operands(operands[1:], _KUBERNETES_VALUES)):
        return None
    inner = _operands(rest[1:], _KUBERNETES_VALUES)
    return Inner(inner, host=host_name(rest[0]), via=words[: len(words) - len(inner)])


def _platform(words: Words) -> Inner | None:
    """A cloud's own way to run a script on one of its machines."""
    line = " ".join(words[:8])
    joined = dict(word.split("=", 1) for word in words if word.startswith("--") and "=" in word)
    for form, script_flags, host_flags in _PLATFORMS:
        if (found := re.match(form, line)) and (script := _value(words, *script_flags) or joined.get(script_flags[-1])):
            listed = re.findall(r'"((?:\\.|[^"\\])+)"(?!:)', script) if "ssm" in line else []
            host = _value(words, *host_flags) or found.groupdict().get("host") or words[0]
            script = "\n".join(listed).replace('\\"', '"') or script.removeprefix("commands=")
            return Inner(script=script, host=host_name(host), via=None)
    return None


def _heroku(words: Words) -> Inner | None:
    if words[1:2] != ("run",):
        return None
    rest, host = _operands(words[2:], "-a --app -r --remote -s --size -e"), _value(words, "-a", "--app") or "heroku"
    return (
        Inner(rest, host=host, via=None)
        if rest and " " not in rest[0]
        else Inner(script="".join(rest[:1]), host=host, via=None)
    )


def _powershell(words: Words) -> Inner:
    return Inner(script=_value(words, "-c", "-Command", "-command"), via=None)


def _find(words: Words) -> Inner | None:
    found = (found_by_find(words) or "").split()
    if found and "-delete" in words:
        return Inner(("rm", "-r", *found))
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
    return Inner(_operands(words[1:], "-u") if "--" in words else (), script=_value(words, "-c", "--command"), via=None)


_WRAPPERS: dict[str, Callable[[Words], Inner | None]] = {
    "ssh": _ssh,
    "su": _su,
    "runuser": _su,
    "find": _find,
    "tmux": _terminal,
    "screen": _terminal,
    "heroku": _heroku,
    **dict.fromkeys(("pwsh", "powershell", "powershell.exe"), _powershell),
    **dict.fromkeys(("gcloud", "fly", "flyctl", "aws", "az", "vagrant", "ansible"), _platform),
    **dict.fromkeys(("docker", "podman", "nerdctl", "docker-compose", "lxc", "incus"), _container),
    **dict.fromkeys(("kubectl", "oc"), _kubernetes),
}
