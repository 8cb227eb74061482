"""The work in a checkout, committed or not, as a change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from loose_ends.core.change import Change
from loose_ends.core.settings import Config
from loose_ends.inputs.agents import agent_sign
from loose_ends.inputs.git.change import commit_change, logs_along
from loose_ends.inputs.git.run import ask_git
from loose_ends.inputs.logs import join_logs
from loose_ends.local.checkout import Base, Checkout
from loose_ends.local.snapshot import snapshot_of


@contextmanager
def checkout_change(checkout: Checkout, base: Base | None, config: Config) -> Iterator[Change]:
    """The change's repositories can be read until the block ends."""
    with snapshot_of(checkout.top) as snapshot:
        start = base.start if base else snapshot.empty_tree()
        change = commit_change(snapshot.directory, start, snapshot.tree, trust_marks=not config.required)
        earlier = logs_along(checkout.top, base.start, checkout.head) if base and checkout.head else ()
        yield replace(
            change,
            base=base.start if base else None,
            head=_head_name(checkout, snapshot.tree),
            logs=join_logs([*earlier, *change.logs]),
            agent=_sign_of_agent(checkout, base, config),
            gaps=(*change.gaps, *snapshot.gaps),
        )


def _sign_of_agent(checkout: Checkout, base: Base | None, config: Config) -> str | None:
    log = ""
    if base and checkout.head:
        log = ask_git(checkout.top, "log", "-z", "--format=%an <%ae>%n%B", f"{base.start}..{checkout.head}", "--")
    commits = [commit.partition("\n") for commit in log.split("\0")]
    return agent_sign(
        branch=checkout.branch,
        commit_authors=[author for author, _, _ in commits],
        commit_messages=[message for _, _, message in commits],
        extra=config.settings.agents,
    )


def _head_name(checkout: Checkout, tree: str) -> str | None:
    """As `git describe --dirty` has it: a report must not vouch for a commit by work that the commit lacks."""
    if checkout.head is None or tree == ask_git(checkout.top, "rev-parse", f"{checkout.head}^{{tree}}"):
        return checkout.head
    return f"{checkout.head}-dirty"
