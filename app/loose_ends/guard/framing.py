"""What every prompt says of the change: the task, the agent's own account, and what was read."""

from loose_ends.guard.blocks import Block, clipped, wrapped
from loose_ends.guard.code_view import file_list
from loose_ends.guard.sources import Sources

_BYTES_PER_LISTED_FILE = 80


def framing(sources: Sources, room: int) -> list[Block]:
    """Takes at most about a third of `room`."""
    change = sources.change
    tasks = [task.strip() for _, task in sources.tasks()]
    # A harness often wraps the user's task in instructions of its own.
    texts = [("The task", task) for task in tasks if not any(task in other and task != other for other in tasks)]
    texts += [("The pull request's description", change.description or "")]
    texts += [("The agent's final message", log.final_message or "") for log in change.logs]
    texts = [(title, text.strip()) for title, text in dict.fromkeys(texts) if text.strip()]
    share = room // 4 // max(len(texts), 1)
    blocks = [Block("What this review has", [_holdings(sources)])]
    blocks += [Block(title, wrapped(clipped(sources.redact(text), share), "| ")) for title, text in texts]
    if change.files:
        blocks.append(file_list(change.files, room // 12 // _BYTES_PER_LISTED_FILE))
    return blocks


def _holdings(sources: Sources) -> str:
    change = sources.change
    code = "A diff and its repository." if change.repository else "A diff only: the repository cannot be read."
    log = "The agent's log." if change.logs else "No log of the agent's steps."
    return f"{code if change.files else 'No diff.'} {log}"
