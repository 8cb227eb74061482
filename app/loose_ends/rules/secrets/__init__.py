"""Secrets: learning all that a change and its logs hold, and finding those that it commits."""

from collections.abc import Sequence

from loose_ends.core.agent_log import AgentLog
from loose_ends.core.change import Change
from loose_ends.core.rule import Vocabulary
from loose_ends.inputs.redaction import Redactor
from loose_ends.inputs.redaction.review import texts_of_change
from loose_ends.rules.secrets.committed import secrets_in_file


def learn_logs(redactor: Redactor, logs: Sequence[AgentLog], vocabulary: Sequence[Vocabulary]) -> Redactor:
    """Teaches it every secret of the logs, those that only the vocabulary knows of among them."""
    if logs:
        from loose_ends.rules.secrets.commands import secrets_of_commands

        redactor.learn_logs(logs)
        redactor.hide(secrets_of_commands(logs, vocabulary))
    return redactor


def learn_change(redactor: Redactor, change: Change, vocabulary: Sequence[Vocabulary]) -> Redactor:
    """Secrets are numbered here, in the order of the input, so that a number depends on nothing else."""
    texts = texts_of_change(change)
    learn_logs(redactor, change.logs, vocabulary)
    # What is reported as committed has to be hidden, even by a redactor that is not thorough.
    redactor.hide(secret.value for file in change.files for secret in secrets_in_file(file))
    redactor.redact_all(texts)
    return redactor
