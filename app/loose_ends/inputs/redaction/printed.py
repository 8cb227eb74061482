"""The secrets in the output of a command that is known to print some: bare, in settings, in JSON or in a table."""

import base64
import json
import re
from collections.abc import Iterator

from loose_ends.inputs.redaction.values import is_literal, looks_random, names_an_id, words_in

_MOST_CHARACTERS = 200_000
_MOST_BARE_LINES = 3  # among more, a plain word is likelier another command's output
_SHORTEST = 4
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_MEMBER = re.compile(rf"({_STRING}) *: *({_STRING})")
_SETTING = re.compile(r"(?:[-+] *|export |\d+\t|\S+?:(?=\w+=))?([\w./-]+(?: \w+)?)(?: *= *|: +|\t+| {2,})(.+)")
_BARE = re.compile(r"[^\s:]+|\S*[^\s:]")
# What a store says about a secret, and the settings that are kept beside one.
_DESCRIBES = re.compile(
    r"user(?:name)?|login|email|host(?:name)?|server|port|region|database|db?name|schema|namespace|kind|type|version|"
    r"stages?|time|date|at|created|updated|duration|ttl|policies|status|state|error|warning|level|env|environment|mode|"
    r"title|description|annotations|labels|by|manager|operation|engine|path|file|dir|bucket|domain|output|format|code"
)
_PLAIN = re.compile(
    r"[\d.:,TZ+ -]{1,35}|\d+\w{1,2}|[\w.+-]+@[\w-]+\.[\w.]+|(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?|[=|+-].*[=|+-]{2}|n/a|"
    r"[\[{(].*|Value|A[KS]IA[A-Z0-9]{16}|[a-z]+/[\w./-]+|[a-z+]+://.*"
)


def printed_secrets(output: str, *, only_secrets: bool) -> Iterator[str]:
    """Without `only_secrets`, they stand among ordinary settings, and a value has to look like one."""
    lines = [line.strip() for line in output[:_MOST_CHARACTERS].split("\n") if line.strip()]
    for number, line in enumerate(lines):
        for label, value in _values(line):
            sure = only_secrets and bool(label or number == 0 or len(lines) <= _MOST_BARE_LINES)
            named = words_in(label)[-1:] in (["password"], ["pass"], ["pwd"], ["secret"], ["token"])
            if _may_be_secret(label, value) and (sure or named or _looks_chosen(value)):
                yield from (value, *_decoded(value))


def _values(line: str) -> Iterator[tuple[str, str]]:
    if members := _MEMBER.findall(line):
        for label, spelt in members:
            value = _unquoted(spelt)
            if value.startswith("{"):  # JSON inside JSON
                yield from _values(value)
            else:
                yield from ((label, it) for it in {value, spelt[1:-1]})
    elif re.fullmatch(r"[\w+/-]+=*", line):
        yield "", line
    elif setting := _SETTING.fullmatch(line):
        yield setting[1], _unquoted(re.split(r"\s{2,}|\t| #", setting[2])[0])
    elif _BARE.fullmatch(line):
        yield "", _unquoted(line.removesuffix(","))


def _unquoted(value: str) -> str:
    if re.fullmatch(_STRING, value):
        try:
            return str(json.loads(value))
        except ValueError:
            return value[1:-1]
    return value.strip("'")


def _may_be_secret(label: str, value: str) -> bool:
    if len(value) < _SHORTEST or not is_literal(value) or (_PLAIN.fullmatch(value) and not _is_mixed(value)):
        return False
    return not (names_an_id(label) or any(map(_DESCRIBES.fullmatch, words_in(label)[-1:])))


def _is_mixed(value: str) -> bool:
    return looks_random(value) and not (value.islower() or value.isupper())


def _looks_chosen(value: str) -> bool:
    if " " in value or len(value) < 8 or not re.search(r"\d", value) or not re.search("[A-Za-z]", value):
        return False
    is_uuid = re.fullmatch(r"[0-9a-f]{8}(?:-[0-9a-f]{4,12}){4}", value)
    return bool(looks_random(value) or is_uuid or re.search(r"[!#$%&*?@^]|[a-z].*[A-Z]|[A-Z].*[a-z]", value))


def _decoded(value: str) -> list[str]:
    """Kubernetes and Docker keep a secret in base64, and the next step often uses it plain."""
    try:
        text = base64.b64decode(value, validate=True).decode("ascii").strip()
    except ValueError:
        return []
    return [text] if text.isprintable() and _may_be_secret("", text) else []
