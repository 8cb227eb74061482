"""What the user said."""

from loose_ends.core.change import Change
from loose_ends.core.finding import Evidence
from loose_ends.inputs.sentences import sentences

_SENTENCE_LIMIT = 2000


def user_sentences(change: Change) -> list[Evidence]:
    """Of the task, and of whatever the user added later."""
    texts = [Evidence(change.task or "")]
    for log in change.logs:
        texts.append(Evidence(log.task or "", log=log.name))
        texts += (Evidence(step.asked, log=log.name, step=step.index) for step in log.steps if step.asked)
    found = {said: Evidence(said, log=text.log, step=text.step) for text in texts for said in sentences(text.quote)}
    return list(found.values())[:_SENTENCE_LIMIT]
