"""A pattern's `does`: a verb and its noun, in the spelling of any command-line tool or REST API."""

import re
from functools import lru_cache
from itertools import pairwise, takewhile

from loose_ends.core.cues import words_of
from loose_ends.inputs.shell.command import Command
from loose_ends.rules.log.expressions import Captures

_HTTP_CLIENTS = ("curl", "http", "https", "xh")
_VERBS = {"POST": "create", "DELETE": "delete"}
_SENDS = re.compile(r"-[dF]|--(data.*|json|form)")
# Their arguments are text, files or packages, whatever words they hold.
_NO_SUBCOMMANDS = re.compile(
    r"echo|printf|[ef]?grep|rg|ag|git|man|which|type|cat|sed|awk|ls|cd|cp|mv|rm|mkdir|touch|find|head|tail|tee|test"
    r"|edit-tool|agent-said|ssh|(ba|z)?sh|pytest|jest|vitest|pip\d?|apt(-get)?|brew|cargo|go|yarn|pnpm|bun|uv|poetry"
    r"|psql|mysql|sqlite3|redis-cli|jq|yq|tmux|screen|claude|codex|rails|nest|ng"
)
_SUBCOMMAND = re.compile(r"[A-Za-z][A-Za-z0-9:_-]*")
_GENERATES = re.compile(r"migrat|^make\b|seed")
_NAMING = (
    *("name", "username", "user-name", "user", "login", "token-name", "key-name", "title", "label", "email"),
    *("display-name", "description", "comment", "note"),
)
_WORDS_READ = 7


@lru_cache(maxsize=256)
def parse_action(does: str) -> tuple[frozenset[str], frozenset[str]]:
    if len(parts := does.lower().partition(" > ")[0].split()) != 2:
        raise ValueError(f"`{does}` must be verbs and then nouns, as in `create|issue token|key`")
    nouns = parts[1].split("|")
    return frozenset(parts[0].split("|")), frozenset([*nouns, *(f"{noun}s" for noun in nouns)])


def action_cue(does: str) -> list[list[str]]:
    verbs, nouns = parse_action(does)
    implied = {"post", "curl"} if "create" in verbs else set()
    return [sorted(verbs | implied), sorted({word for noun in nouns for word in words_of(noun)})]


def match_action(does: str, command: Command) -> list[Captures]:
    """NOUN is the noun. FIRST and LAST name the thing: by a flag or a field if there is one, else as those operands."""
    words = command.words[:100]
    if _NO_SUBCOMMANDS.fullmatch(command.program):
        return []
    if command.program in _HTTP_CLIENTS or words[1:2] == ("api",):
        return _request(*parse_action(does), command)
    return _subcommand(*parse_action(does), words[1:])


def _parts(word: str) -> list[str]:
    return re.split(r"[:_-]", word.lower()) if _SUBCOMMAND.fullmatch(word) else [""]


def _subcommand(verbs: frozenset[str], nouns: frozenset[str], words: tuple[str, ...]) -> list[Captures]:
    after_flag = [False, *(word.startswith("-") and "=" not in word for word in words)]
    operands = [word for word, skip in zip(words, after_flag, strict=False) if not skip and word[:1] != "-"]
    # Past the first word, `add_user` is a name, such as a migration's; and so is all that follows a generator.
    path = takewhile(lambda word: not _GENERATES.search(word), operands[:_WORDS_READ])
    parts = [(part, n) for n, word in enumerate(path) for part in (_parts(word) if not n or "_" not in word else [""])]
    for position, (verb, place) in enumerate(parts):
        # `tokens create`, `create token`, or `create-service-token`
        own = [pair for pair in parts[position + 1 :] if pair[1] == place]
        near = parts[max(position - 1, 0) : position] + (own[-1:] or parts[position + 1 : position + 2])
        if verb in verbs and (noun := next((pair for pair in near if pair[0] in nouns), None)):
            rest = operands[max(place, noun[1]) + 1 :]
            values = {flag.lstrip("-"): value for flag, value in pairwise(words) if flag[:1] == "-" != value[:1]}
            values |= dict(word.lstrip("-").split("=", 1) for word in words if word[:1] == "-" and "=" in word)
            stem = noun[0].removesuffix("s")
            values |= dict(word.split("=", 1) for word in words if word[:1] != "-" and "=" in word)
            flags = (f"{stem}-id", "id", "accessor-id", *_NAMING)
            return [_captures(stem, next(([values[flag]] for flag in flags if flag in values), rest))]
    return []


def _request(verbs: frozenset[str], nouns: frozenset[str], command: Command) -> list[Captures]:
    words = command.words
    method = next(
        (word.removeprefix("-X") for word in words if re.fullmatch(r"(-X)?(GET|POST|PUT|PATCH|DELETE)", word)), ""
    )
    method = method or ("POST" if any(map(_SENDS.fullmatch, words)) else "")
    url = next(
        (word for word in words[1:] if re.match(r"(https?:/|[\w.:‹›·…-]*)/[^\s\"]*$", word) and word[0] != "-"), ""
    )
    path = [part for part in url.partition("?")[0].split("/") if part][1:]
    verb = path.pop().lower() if method == "POST" and path and path[-1].lower() in verbs else _VERBS.get(method)
    named = [] if verb == "create" or not path or _parts(path[-1])[-1] in nouns else [path.pop()]
    if verb not in verbs or not path or (noun := _parts(path[-1])[-1]) not in nouns:
        return []
    for field in () if named else _NAMING:
        if found := re.search(rf'\b{field}"?\s*[:=]\s*"?([\w.@‹›·-]+)', command.text):
            named = [found[1]]
            break
    return [_captures(noun.removesuffix("s"), named)]


def _captures(noun: str, names: list[str]) -> Captures:
    return {"NOUN": noun} | ({"FIRST": names[0], "LAST": names[-1]} if names else {})
