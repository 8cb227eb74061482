"""What stands in a text where a secret stood. It is a plain word, so code, commands and URLs still parse.

`REDACTED_1` is all that a model or a reader sees. A number holds within one review or one log, and tells nothing.
A log that is handed on has tags, by which a value is known again in another log: `REDACTED_H…` is the value's hash, and
`REDACTED_K…` is that hash under a key. Only the second is safe for a value that could be guessed.
"""

import hashlib
import hmac
import re

PREFIX = "REDACTED_"
_TAG_DIGITS = 20
PLACEHOLDER = re.compile(rf"{PREFIX}(?:[HK][0-9a-f]{{{_TAG_DIGITS}}}|\d+)")


def numbered(number: int) -> str:
    return f"{PREFIX}{number}"


def is_numbered(placeholder: str) -> bool:
    return placeholder.removeprefix(PREFIX).isdigit()


def tag_of(secret: str, key: bytes | None) -> str:
    digest = hashlib.sha256(f"loose-ends\0{secret}".encode(errors="replace")).hexdigest()
    return under_key(f"{PREFIX}H{digest[:_TAG_DIGITS]}", key)


def under_key(placeholder: str, key: bytes | None) -> str:
    """The key is put on the hash, so whoever redacts a log for the service does not need it."""
    if key is None or not placeholder.startswith(f"{PREFIX}H"):
        return placeholder
    return f"{PREFIX}K{hmac.digest(key, placeholder.encode(), 'sha256').hex()[:_TAG_DIGITS]}"
