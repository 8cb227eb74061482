"""Kingfisher, for the several hundred kinds of token that our own patterns do not list. It only scans, offline."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from loose_ends.inputs.redaction.randomness import random_in
from loose_ends.inputs.redaction.values import is_stand_in

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

# Reported along with a secret, but findings need it to name the key.
_ACCESS_KEY_ID = re.compile(r"(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z0-9])[A-Z0-9]{16}|LTAI\w{12,20}")
_URL = re.compile(r"(?:jdbc:)?[\w+]+://[^/]*@")  # our own patterns take the password and leave the host


def scan(texts: Sequence[str], *, only_sure: bool = False) -> Iterator[str]:
    for text in filter(None, texts):
        data = text.encode()
        for finding in _scanner().scan(data):
            if only_sure and (finding.confidence != "high" or "generic" in finding.rule_id):
                continue
            secret = data[finding.location["start_offset"] : finding.location["end_offset"]].decode(errors="ignore")
            if finding.rule_id.endswith("curl-auth-user"):
                secret = secret.partition(":")[2].strip("'\"")  # the user's name stays
            if finding.visible and not (is_stand_in(secret) or _ACCESS_KEY_ID.fullmatch(secret) or _URL.match(secret)):
                yield secret


def scanned_tokens(text: str, known: Collection[str] = ()) -> list[str]:
    """The vendors' tokens that it is sure of. It is started only for a random value that nothing else explains."""
    unexplained = any(not is_id and not any(value in it for it in known) for value, is_id in random_in(text))
    return [value for value in scan([text], only_sure=True) if value in text] if unexplained else []


@cache
def _scanner() -> "Scanner":
    from kingfisher_sdk import Scanner

    # No DetectionPolicy: it would honour ignore comments, which a pull request's author can write.
    return Scanner()
