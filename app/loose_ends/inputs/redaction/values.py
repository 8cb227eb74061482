"""Tells a secret's value from the names, references and code that stand in the same places."""

import re

_STAND_IN = re.compile(
    r"""REDACTED | \$[{(] | \{\{ | \#\{ | \{[\w.\[\]'"]*\} | %\(?\w*\)?s$ | ^%\w+%$ | ^<.*>$ | ^[`<]
      | ^\$(?:env:)?(?:[A-Za-z_]\w*|\d)(?:$|[-.:/\[]) | ^(?:[*xX.•…_?-]+)$""",
    re.VERBOSE,
)
_LOCATION = re.compile(r"(?:~|\.{0,2})/[a-z._][\w.-]*(?:/[\w.@-]*)*$|[a-z+]+://|arn:|(?:env|file|fd):|@[\w./~-]+$")
_FILE = re.compile(r"[\w./-]+\.(?:json|ya?ml|txt|pem|key|env|py|[jt]sx?|html|conf|toml)$")
_CONSTANT = re.compile(r"[A-Z]+\d{0,3}(?:_[A-Z]+\d{0,3})+")
_EXPRESSION = re.compile(r"[-+*&!@:$]{0,2}[A-Za-z_][\w$]*+(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*+)*+[!?.:]?")
_SECRET_WORD = re.compile(r"pass|pwd|secret|token|key|hash|cred", re.IGNORECASE)
_NUMBERED_TYPE = re.compile(r"(?:[ui]|u?int|float|bytes|base|b|sha|md|utf|argon|oauth|uuid|v)\d+", re.IGNORECASE)
_LONG_HEX = re.compile(r"(?=.*\d)(?=.*[a-f])[0-9a-f]{32,}")
_ID_WORD = re.compile(
    r"(?:uu|gu|o|u|p|k)?ids?|identifier|arn|name|accessor|sha\d*|md5|h1|hash|digest|checksum|integrity|etag|fingerprint|"
    r"thumbprint|serial|commit|rev|revision|ref|version|trace|request|container|image|cursor|public|pub|pubkey"
)
# fmt: off
_KEYWORDS = frozenset({
    "true", "false", "null", "none", "nil", "undefined", "yes", "no", "on", "off", "str", "string", "bytes", "int",
    "bool", "boolean", "number", "any", "text", "required", "optional", "read", "write", "include", "omit", "await",
    "new", "stdin", "prompt", "bearer", "basic",
})
# fmt: on


def is_stand_in(value: str) -> bool:
    """A variable, a template's slot or a mask."""
    return bool(_STAND_IN.search(value[:200]))


def is_literal(value: str) -> bool:
    """In a place where only a secret belongs, whether this is the secret itself and not a pointer to it."""
    if is_stand_in(value) or value.lower() in _KEYWORDS or not any(map(str.isalnum, value)):
        return False
    return looks_random(value) or not (_LOCATION.match(value) or _FILE.match(value) or _CONSTANT.fullmatch(value))


def words_in(label: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+\d*|[A-Z]+(?![a-z])\d*", label)]


def names_an_id(label: str) -> bool:
    """Whether what follows `AccessKeyId`, `commit` or `public_key` only names something. A session's id is its key."""
    words = words_in(label)
    if {"session", "password"}.intersection(words):
        return False
    return "public" in words or any(map(_ID_WORD.fullmatch, words[-1:]))


def is_expression(value: str) -> bool:
    """Whether unquoted text reads as code: `token`, `form.password2`, `sha256`, but not `hunter2`."""
    if not _EXPRESSION.fullmatch(value) or looks_random(value):
        return False
    digits = sum(map(str.isdigit, _NUMBERED_TYPE.sub("", value)))
    return digits == 0 or "." in value[:-1] or (digits == 1 and bool(_SECRET_WORD.search(value)))


def looks_random(value: str) -> bool:
    """Whether some long run switches between digits, capitals and small letters more often than words do."""
    if "://" in value:
        return False
    for run in re.findall(r"[A-Za-z0-9]{12,}", value):
        if len(re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", run)) * 3 > len(run) or _LONG_HEX.fullmatch(run):
            return True
    return False


def is_distinctive(secret: str) -> bool:
    """A password such as `postgres` is hidden only where it is given as one: elsewhere it is a name."""
    if re.fullmatch(r"[A-Za-z][a-z]*(?:[ _.-][a-z]+)?|\d+", secret):
        return len(secret) >= (10 if secret.isalpha() else 16)
    return len(secret) >= 6
