"""Which account, cluster, server or project a command acts on, as far as it says so."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

_KUBERNETES = {"namespace": "-n --namespace", "context": "--context --kube-context", "account": "--kubeconfig"}
# For each program, the flags that choose each part of its target. Others may be the same `account` by another name.
_BY_PROGRAMS = {
    "aws": {"account": "--profile", "region": "--region", "server": "--endpoint-url"},
    "gcloud": {
        "project": "--project",
        "region": "--region --zone",
        "account": "--configuration",
        "": "--account --impersonate-service-account",
    },
    "az": {"account": "--subscription", "group": "-g --resource-group", "scope": "--scope"},
    "psql": {"server": "-h --host", "database": "-d --dbname", "": "-p --port -U --username"},
    "docker": {"server": "-H --context"},
    "rabbitmqctl": {"server": "-n --node", "namespace": "-p --vhost"},
    "kcadm.sh": {"namespace": "-r"},
    "createdb dropdb createuser dropuser": {"server": "-h --host", "": "-p --port -U"},
    "mysql mariadb": {"server": "-h --host", "": "-P --port -u --user"},
    "redis-cli valkey-cli": {"server": "-h", "": "-p"},
    "kubectl oc helm flux": _KUBERNETES,
    "vault bao": {"server": "-address", "namespace": "-namespace"},
    "heroku fly flyctl": {"project": "-a --app"},
    "gh glab": {"project": "-R --repo"},
}
_FLAGS = {program: flags for programs, flags in _BY_PROGRAMS.items() for program in programs.split()}
_VARIABLES = {
    "aws": {"AWS_PROFILE": "account", "AWS_DEFAULT_REGION": "region", "AWS_REGION": "region"},
    "gcloud": {"CLOUDSDK_CORE_PROJECT": "project"},
    "az": {"az subscription": "account"},
    "psql": {"PGHOST": "server", "PGDATABASE": "database"},
    "docker": {"DOCKER_HOST": "server"},
    "vault": {"VAULT_ADDR": "server", "VAULT_NAMESPACE": "namespace"},
    "kubectl": {"KUBECONFIG": "account", "kubectl context": "context", "kubectl namespace": "namespace"},
}
# Commands that choose for those that follow, as if they set a variable.
_CHOOSES = {
    "kubectl context": re.compile(r"(?:kubectl config use-context|kubectx) (\S+)"),
    "kubectl namespace": re.compile(r"(?:kubectl config set-context .*--namespace|kubens)[ =](\S+)"),
    "CLOUDSDK_CORE_PROJECT": re.compile(r"gcloud config set project (\S+)"),
    "az subscription": re.compile(r"az account set (?:-s|-n|--subscription)[ =](\S+)"),
}
# What belongs to a whole cluster or account, whatever namespace or region is named.
_EVERYWHERE = re.compile(r"clusterrole\w*(/.*)?|\w*webhookconfiguration\S*|ns|namespace|iam|s3|s3api|cloudfront")


def chosen_by(words: Sequence[str]) -> dict[str, str]:
    line = " ".join(words[:12])
    return {name: found[1] for name, form in _CHOOSES.items() if (found := form.match(line))}


def targets_of(words: Sequence[str], environment: Sequence[str], variables: Mapping[str, str]) -> dict[str, str]:
    own = dict(word.split("=", 1) for word in environment)
    found = {
        part: value
        for name, part in _VARIABLES.get(words[0], {}).items()
        if (value := own.get(name) or variables.get(name))
    }
    for part, flags in _FLAGS.get(words[0], {}).items():
        for given in _given(words, flags.split()) if part else ():
            found[part] = given[-1] if given[1:] else re.sub(r"^-[^=]+=|^-\w", "", given[0])
    if words[0] == "psql":
        found = _connection(found.pop("database", "") or _database_operand(words)) | found
    if words[:2] == ("git", "config"):
        found["scope"] = next((word for word in words if word in ("--global", "--system")), "--local")
    if any(map(_EVERYWHERE.fullmatch, words[1:8])):
        return {part: value for part, value in found.items() if part not in ("namespace", "region")}
    return found


def _database_operand(words: Sequence[str]) -> str:
    valued = re.compile(r"-[A-Za-z]*[cdfhpUvoFPL]|--(command|file|host|port|username|dbname|set)")
    return next((word for flag, word in pairwise(words) if word[:1] != "-" and not valued.fullmatch(flag)), "")


def _connection(name: str) -> dict[str, str]:
    """A database's name, its address, or a variable that holds one."""
    if address := re.match(r"\w+://(?:[^@/]*@)?([^/:?]+)[^/]*/?([\w-]*)", name):
        return {"server": address[1], "database": address[2]}
    return {"database" if name.isidentifier() else "server": name} if name else {}


def target_flags(words: Sequence[str]) -> list[str]:
    """What another command of the same program needs, to act on the same target."""
    flags = " ".join(_FLAGS.get(words[0], {}).values()).split()
    return [word for given in _given(words, flags) for word in given]


def _given(words: Sequence[str], flags: Sequence[str]) -> Iterator[Sequence[str]]:
    for position, word in enumerate(words[: words.index("--")] if "--" in words else words):
        if word in flags:
            yield words[position : position + 2]
        elif word.partition("=")[0] in flags or (word[:2] in flags and not word.startswith("--")):
            yield [word]
