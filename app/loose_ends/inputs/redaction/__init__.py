"""Replaces secrets with numbered placeholders, and leaves names, ids and code readable."""

from loose_ends.inputs.redaction.documents import redact_ledger, redact_log
from loose_ends.inputs.redaction.redactor import Redactor

__all__ = ["Redactor", "redact_ledger", "redact_log"]
