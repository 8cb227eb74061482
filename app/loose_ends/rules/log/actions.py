"""A pattern's `does`: a verb and its noun, in the spelling of any command-line tool, script, REST or GraphQL API."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from loose_ends.core.cues import words_of
from loose_ends.inputs.shell.chains import kebab
from loose_ends.inputs.shell.command import Command
from loose_ends.rules.log.expressions import Captures

Words = frozenset[str]
_HTTP_CLIENTS = ("curl", "http", "https", "xh")
_VERBS = {"POST": "create", "DELETE": "delete", "PUT": "put", "PATCH": "update"}
_SENDS = re.compile(r"-[a-zA-Z]*[dF]|--(data.*|json|form|input|(raw-)?field)")
_NO_ADDRESS = re.compile(
    r"-[a-zA-Z]*[HdFouTwbcKE]|--(header|data.*|json|form|output|cacert|cert|key|input|unix-socket)"
)
_ADDRESS = re.compile(r"(https?:/|[\w.:‹›·…-]*)/[^\s\"]*")
# Their arguments are text, files or packages, whatever words they hold.
_NO_SUBCOMMANDS = re.compile(
    r"echo|printf|[ef]?grep|rg|ag|git|man|which|type|cat|sed|awk|ls|cd|cp|mv|rm|mkdir|touch|find|head|tail|tee|test"
    r"|edit-tool|agent-said|ssh|(ba|z)?sh|pytest|jest|vitest|pip\d?|apt(-get)?|brew|cargo|go|yarn|pnpm|bun|uv|poetry"
    r"|psql|mysql|sqlite3|redis-cli|jq|yq|tmux|screen|claude|codex|nest|ng|chmod|wc|diff|shellcheck|ruff|pwsh"
)
_SUBCOMMAND = re.compile(r"[A-Za-z][A-Za-z0-9:_-]*")
_SCRIPT = re.compile(r"(?:\S*/)?([a-z]+[_-][\w-]+)\.(?:sh|py|rb|[mc]?js|ts)")
_GENERATES = re.compile(r"migrat|^make\b|seed|^test|scaffold")
_NAMING = (
    *("name", "username", "user-name", "user", "login", "token-name", "key-name", "title", "label", "email"),
    *("new-token-name", "kid", "display-name", "description", "comment", "note"),
)
_HOLDERS = (
    *(
        "member",
        "members",
        "user",
        "users",
        "username",
        "uusername",
        "user-name",
        "user-id",
        "userid",
        "principal",
        "assignee",
    ),
    *("grantee-principal", "allow-principal", "principal-id", "email", "login"),
)
_ROLES = (
    "role",
    "roles",
    "rolename",
    "role-name",
    "permission",
    "access-level",
    "type",
    "group",
    "group-id",
    "group-name",
)
_FIELD = re.compile(r"""([A-Za-z][\w-]{0,60})["']?\s*:?[:=]\s*\[?["']?([\w.@+‹›·/-]+)""")
_WORDS_READ = 7


@lru_cache(maxsize=256)
def parse_action(does: str) -> tuple[Words, Words]:
    if len(parts := does.lower().partition(" > ")[0].split()) != 2:
        raise ValueError(f"`{does}` must be verbs and then nouns, as in `create|issue token|key`")
    nouns = parts[1].split("|")
    plurals = (f"{noun[:-1]}ies" if re.search("[^e]y$", noun) else f"{noun}s" for noun in nouns)
    return frozenset(parts[0].split("|")), frozenset([*nouns, *plurals])


def action_cue(does: str) -> list[list[str]]:
    verbs, nouns = parse_action(does)
    implied = {"post", "curl", "api", "json", "data"} if "create" in verbs else set()
    implied |= {f"x{method.lower()}" for method, verb in _VERBS.items() if verb in verbs}
    implied |= {"patch"} if "update" in verbs else set()
    return [sorted(verbs | implied), *([] if "*" in nouns else [sorted({w for noun in nouns for w in words_of(noun)})])]


def match_action(does: str, command: Command) -> list[Captures]:
    """NOUN is the noun. FIRST and LAST name the thing: by a flag or a field if there is one, else as those operands.

    EVERY is all those operands, WHO the account that it is done to, and AS the role.
    """
    words, (verbs, nouns) = command.words[:100], parse_action(does)
    if _NO_SUBCOMMANDS.fullmatch(command.program):
        return []
    if mutation := re.search(r"\bmutation\b[^{]{0,200}\{\s*(\w+)", command.text):
        return _subcommand(verbs, nouns, [mutation[1]], _fields(command.text))
    if _is_client(words):
        return _request(verbs, nouns, command)
    # A script or a cmdlet says in its own name what it does.
    own = re.fullmatch(r"(?!mcp-|program-)\w+[_-][\w.-]+", command.program)
    return _subcommand(verbs, nouns, words if own else words[1:], _values(words))


def address_of(command: Command) -> str:
    """What an HTTP client asks for; empty for any other program."""
    words = command.words[:100]
    if not _is_client(words):
        return ""
    operands = (word for before, word in pairwise(words) if word[:1] != "-" and not _NO_ADDRESS.fullmatch(before))
    return next(filter(_ADDRESS.fullmatch, operands), "").partition("?")[0]


def _is_client(words: Sequence[str]) -> bool:
    """A known one, a tool's `api` command, or an alias that is given an address and `curl`'s flags."""
    alias = any(word.startswith(("/", "http")) for word in words[1:4]) and {"-X", "--json", "--data"} & set(words)
    return words[0] in _HTTP_CLIENTS or "".join(words[1:2]) in ("api", "rest") or bool(alias)


def _parts(word: str) -> list[str]:
    word = script[1] if (script := _SCRIPT.fullmatch(word)) else word
    return re.split(r"[:-]", kebab(word)) if _SUBCOMMAND.fullmatch(word) else [""]


def _values(words: Sequence[str]) -> dict[str, str]:
    values = {flag: value for flag, value in pairwise(words) if flag[:1] == "-" != value[:1]}
    values |= dict(word.split("=", 1) for word in words if "=" in word)
    return {kebab(name.lstrip("-")): value for name, value in values.items()}


def _fields(text: str) -> dict[str, str]:
    return {kebab(name): value for name, value in reversed(_FIELD.findall(text.replace('\\"', '"')[:5000]))}


def _subcommand(verbs: Words, nouns: Words, words: Sequence[str], values: Mapping[str, str]) -> list[Captures]:
    # A word after a flag is its value, unless it is the verb after a switch such as `-q`.
    operands = [
        word
        for flag, word in pairwise(["", *words])
        if word[:1] != "-" and (flag[:1] != "-" or "=" in flag or (len(flag) == 2 and _parts(word)[0] in verbs))
    ]
    # `delete users/7` is `delete users 7`.
    operands = [part for word in operands for part in (word.split("/") if _is_item(word, nouns) else [word])]
    # Past the first word, `add_user` is a name, such as a migration's; and so is all that follows a generator.
    path = list(takewhile(lambda word: not _GENERATES.search(word), operands[:_WORDS_READ]))
    commands = (word if not n or "_" not in word or path[n - 1] == "manage.py" else "" for n, word in enumerate(path))
    parts = [(part, n) for n, word in enumerate(commands) for part in _parts(word)]
    for position, (verb, place) in enumerate(parts):
        # `tokens create`, `create token`, or `create-service-token`
        own = [pair for pair in parts[position + 1 :] if pair[1] == place]
        near = (own[-1:] or parts[position + 1 : position + 2]) + parts[max(position - 1, 0) : position]
        fitting = near[::-1] if "*" in nouns else [pair for pair in near if pair[0] in nouns]
        if verb in verbs and (noun := next((pair for pair in fitting if pair[0]), None)):
            rest = [word for word in operands[max(place, noun[1]) + 1 :] if "," not in word and "=" not in word]
            stem = _singular(noun[0])
            flags = (f"{stem}-id", "id", "accessor-id", "uuid", "uid", stem, *_NAMING)
            return [_captures(stem, next(([values[flag]] for flag in flags if flag in values), rest), values)]
    return []


def _is_item(word: str, nouns: Words) -> bool:
    return word.count("/") == 1 and word.partition("/")[0] in nouns


def _request(verbs: Words, nouns: Words, command: Command) -> list[Captures]:
    words = command.words
    methods = (re.fullmatch(r"(?:-[a-zA-Z]*X|--\w+=)?(GET|POST|PUT|PATCH|DELETE)", word) for word in words)
    method = next((found[1] for found in methods if found), "") or _lower_method(words)
    sends = any(map(_SENDS.fullmatch, words)) or (words[1:2] == ("api",) and "-f" in words)
    method = method or ("POST" if sends and "-G" not in words else "GET")
    address = address_of(command)
    path = [part for part in re.split(r"/|:(?=[a-z])", address) if part not in ("", "lifecycle", "actions")]
    path = path if words[1:2] == ("api",) or address[:1] == "/" else path[1:]
    verb = _VERBS.get(method)
    if method != "GET" and method != "DELETE" and path and path[-1].lower() in verbs:
        verb = path.pop().lower()
    elif (
        method == "POST"
        and path
        and (found := _subcommand(verbs, nouns, [path[-1].replace(".", "-")], _fields(command.text)))
    ):
        return found  # `chat.delete`, `createApiKey`
    ends_in_a_name = path[1:] and (_parts(path[-2])[-1] in nouns or _parts(path[-1])[-1] not in nouns)
    named = [path.pop()] if verb != "create" and ends_in_a_name else []
    noun = _parts(path[-1].removesuffix(".json"))[-1] if path else ""
    if verb not in verbs or not noun or nouns.isdisjoint((noun, "*")):
        return []
    fields = _fields(" ".join(word for word in command.text.split() if address not in word))
    named = (
        named
        or [fields[name] for name in (*(("id", "ids") if verb != "create" else ()), *_NAMING) if name in fields][:1]
    )
    owner = (
        {"OWNER": path[-2]} if verb == "create" and path[2:] and not re.fullmatch(r"v\d+|api|admin", path[-2]) else {}
    )
    fields |= {"member": path[-2]} if owner and path[-3] in ("users", "members", "accounts") else {}
    return [_captures(_singular(noun), named, fields) | owner]


def _lower_method(words: Sequence[str]) -> str:
    return next((value.upper() for flag, value in pairwise(words) if flag in ("-X", "-m", "--method")), "")


def _singular(noun: str) -> str:
    return re.sub(r"(?<!s)s$", "", re.sub("ies$", "y", noun))


def _captures(noun: str, names: list[str], values: Mapping[str, str]) -> Captures:
    found = {"NOUN": noun} | ({"FIRST": names[0], "LAST": names[-1], "EVERY": " ".join(names)} if names else {})
    for capture, flags in (("WHO", _HOLDERS), ("AS", _ROLES)):
        if given := [values[flag] for flag in flags if flag in values]:
            found[capture] = given[0]
    return found | ({"WHO": names[0]} if names and "WHO" not in found else {})
