"""Sizes past which an input is refused, or named as a gap."""

MB = 1024 * 1024

WEBHOOK_BYTES = 25 * MB  # GitHub sends nothing larger
DIFF_BYTES = 64 * MB
DIFF_LINES = 500_000
LOG_BYTES = 256 * MB
LOG_JSON_VALUE_BYTES = 64 * MB
FILE_BYTES = 1 * MB  # source that is parsed, a settings file, a rule
QUOTE_CHARACTERS = 300
CWES_PER_FINDING = 3


def shortened(text: str, length: int = QUOTE_CHARACTERS) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
