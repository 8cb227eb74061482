"""Replaces secrets with placeholders, and leaves names, ids and code readable."""

from loose_ends.inputs.redaction.redactor import Redactor

__all__ = ["Redactor"]
