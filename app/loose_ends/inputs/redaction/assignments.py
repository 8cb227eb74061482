"""Secrets that a name gives away: `DB_PASSWORD=…`, `"token": "…"`, `--api-key …`."""

import re
import string
from collections.abc import Iterable, Iterator

from loose_ends.inputs.redaction.values import is_expression, is_literal, looks_random

KEYWORDS = ("pass", "pwd", "secret", "token", "key", "credential")

_ASSIGNMENT = re.compile(
    r"""(?: (?P<password> pass(?:word|wd|phrase|code)? | pwd ) | secret(?:[_-]?(?:string|text|id))? | token
          | key(?:[_-]?(?:base|data))? | credentials? )
        (?: [_-]?(?:value|hex|b64|base64|prod|old|new|\d) )?
        (?P<sign>
            (?:\\?["']\]?)? [ \t]{0,40}
            (?: :[ ]?(?:str|string)[ ]?= | := | => | [!=]==? | = | (?<!["'][ ]):(?!:)-? ) [ \t]{0,40}
          | \\?["'],[ ]?(?=\\?["'])
          | [ \t]{1,40}
        )
        (?: [bu]?(?P<quote>\\?["']|(?<=[=:][ ])`) (?P<quoted>(?:(?!(?P=quote))[^\r\n]){1,4000}+) (?P=quote)
          | (?![a-z_.]{1,80}[(\[])  # a call or a look-up
            (?P<bare>[^\s"'`\\,;&|()\[\]{}<>=][^\s"'`\\,;&|()\[\]{}<>=]{0,4000}+ (?:=[\w+/=!@\#$%^*.-]{0,80}+)?)
            (?P<after>.?)
        )""",
    re.VERBOSE | re.IGNORECASE,
)
_NAME_CHARACTERS = string.ascii_letters + string.digits + "_.-"
# Most keys and some tokens are no secret: a cache's key, a public key, a page's token.
_SECRET_KEY = re.compile(
    r"(?:api|secret|access|private|signing|encryption|master|account|auth|license|app|hmac|jwt|session|unseal|shared"
    r"|client|service|servicerole|admin|deploy)key"
)
_HARMLESS = re.compile(r"(?:next|page|continuation|pagination)token$|(?:by|com)pass$|^oldpwd$")
_ACCESS_KEY_ID = re.compile(r"A[KS]IA[A-Z0-9]{12,}")
_LONGEST_NAME = 60


def assigned_secrets(text: str, keywords: Iterable[int]) -> Iterator[tuple[int, int]]:
    """`keywords` are the places, in order, where one of `KEYWORDS` starts."""
    done = 0
    for place in keywords:
        if place >= done and (match := _ASSIGNMENT.match(text, place)) and _holds_secret(match):
            start, done = match.span("quoted" if match["quoted"] else "bare")
            yield start, done


def _holds_secret(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - _LONGEST_NAME) : match.start("sign")]
    if match["sign"].isspace() and "--" not in before and not looks_random(match["bare"] or ""):
        return False
    name = before[len(before.rstrip(_NAME_CHARACTERS)) :]
    value = match["quoted"] or match["bare"]
    if not is_literal(value) or _ACCESS_KEY_ID.fullmatch(value) or not _names_secret(name, value):
        return False
    if "," in match["sign"] or (match["sign"].isspace() and not name.startswith("--")):
        return looks_random(value) and " " not in value  # a default, as in getenv("KEY", "…"), or a table's row
    if not match["password"] and not _could_be_token(value, name):
        return False
    return _is_quoted_secret(name, value) if match["quoted"] else _is_bare_secret(name, match)


def _names_secret(name: str, value: str) -> bool:
    letters = _letters(name.rpartition(".")[2])
    if letters.endswith("secretid"):  # Vault's is a secret, and AWS's is a name
        return "-" in value and looks_random(value.replace("-", ""))
    if letters in ("pass", "pwd"):  # also a test's result, and the working directory
        return bool(re.fullmatch(r"(?![Tt]est)(?=.*\d)(?=.*[a-z])[^/]{6,100}", value))
    if name == "--secret" or letters.endswith("sessionkey"):  # more often the name under which one is kept
        return looks_random(value)
    if _HARMLESS.search(letters):
        return False
    if re.search(r"key(?:base|data|value|hex|b|prod|old|new)?$", letters) and not _SECRET_KEY.search(letters):
        return name.isupper() and "_" in name and "PUB" not in name and looks_random(value)
    return True


def _could_be_token(value: str, name: str) -> bool:
    """People choose passwords and secrets, but a token or a key is long and is no dictionary word."""
    if "secret" in name.lower():
        return len(value) >= 6
    if re.fullmatch(r"[a-z_]*_(?:key|token)|\d+\.\d+", value):
        return False
    return len(value) >= 16 or (len(value) >= 8 and any(map(str.isdigit, value)))


def _is_quoted_secret(name: str, value: str) -> bool:
    if value[0] in " ,;:)]}+" or value[-1] in " (,+":  # the text between two strings
        return False
    if " " in value:  # a passphrase, unless it is a message or a label
        return bool(re.fullmatch(r"[a-z0-9 ]+", value)) and not re.search(r"pass|secret|token|key|required", value)
    return len(value) >= 3 and (any(map(str.isdigit, value)) or _letters(value) not in _letters(name))


def _is_bare_secret(name: str, match: re.Match[str]) -> bool:
    value, sign, after = match["bare"], match["sign"], match["after"]
    if len(value) < 4 or not value.isascii() or (after in ("(", "[", "<", "{") and not looks_random(value)):
        return False
    if not is_expression(value):
        return not re.fullmatch(r"[a-z]+(?:-[a-z]+)?[.:]?|[\d.:+-]{1,5}", value) or _is_setting(name, sign)
    return _is_setting(name, sign) and after not in (",", ")") and "." not in value and value != name


def _is_setting(name: str, sign: str) -> bool:
    """After a flag or an environment variable's name, a bare word is the value and not a variable."""
    return name.startswith("--") or (name.isupper() and sign in ("=", ": "))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
