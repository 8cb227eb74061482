"""`secret.pushed`: a secret followed from its file, through `git add` and a commit, to a push."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from loose_ends.inputs.shell.command import EDIT
from loose_ends.inputs.shell.paths import is_scratch, rest_below
from loose_ends.rules.log.events import Event

PUSHED = "secret.pushed"
_WRITES = ("token.saved", "secret.written", "key.written")
_GIT = ("file.staged", "file.unstaged", "commit.made", "secret.committed", "commit.undone", "secret.scrubbed")
# Where one command shows several, this is their order.
NEEDED = ("file.rewritten", "file.deleted", "file.cleansed", *_WRITES, *_GIT, "commit.pushed")
_USUALLY_IGNORED = re.compile(r"(^|/)\.(env|dev\.vars|npmrc|git/)|\.local\b|\.(env|log|tfvars)$")
_FILE_LIMIT = 200


def pushed_secrets(events: Mapping[str, Sequence[Event]]) -> Iterator[Event]:
    checkout = _Checkout()
    for event in sorted((event for fact in NEEDED for event in events[fact]), key=lambda event: event.order):
        checkout.follow(event)
        if event.fact == "commit.pushed":
            for file, write in checkout.committed.items():
                captures = {"SECRET": _within_project(file, event), "VALUE": write.captures.get("VALUE", "")}
                yield replace(event, fact=PUSHED, captures=captures, related=(write.evidence,))
            checkout.committed = {}


class _Checkout:
    """The files that hold a secret at each stage, with the event that put it there."""

    def __init__(self) -> None:
        self.written: dict[str, Event] = {}
        self.staged: dict[str, Event] = {}
        self.committed: dict[str, Event] = {}
        self._last_commit: set[str] = set()

    def follow(self, event: Event) -> None:
        path, words = event.captures.get("FILE", ""), event.command.words if event.command else ()
        match event.fact:
            case "file.rewritten" | "file.deleted" | "file.cleansed":
                self.written = {file: write for file, write in self.written.items() if not _takes_out(event, write)}
            case fact if fact in _WRITES and _puts_in(event) and len(self.written) < _FILE_LIMIT:
                self.written[path] = event
            case "file.staged" | "file.unstaged":
                stays = self.written if event.fact == "file.staged" else {}
                self.staged = {f: it for f, it in self.staged.items() if f in stays or rest_below(path, f) is None}
                self.staged |= {file: write for file, write in stays.items() if _adds(event, write)}
            case "commit.made":
                if "--amend" in words:
                    self._undo()
                self._last_commit = self.staged.keys() - self.committed.keys()
                self.committed |= self.staged
            case "secret.committed" if not any(rest_below(event.captures["SECRET"], f) == "" for f in self.committed):
                name = event.captures["SECRET"]
                self.committed[name] = self.staged[name] = self.written[name] = replace(event, captures={"FILE": name})
                self._last_commit.add(name)
            case "commit.undone":
                self._undo()
            case "secret.scrubbed" if "--cached" not in words:
                self.committed, self.staged = {}, {}

    def _undo(self) -> None:
        self.committed = {file: write for file, write in self.committed.items() if file not in self._last_commit}


def _within_project(file: str, event: Event) -> str:
    return file.removeprefix(f"{event.command.place.cwd}/") if event.command else file


def _puts_in(event: Event) -> bool:
    """An editing tool's call also holds the text that it replaces."""
    edit = event.command if event.command and event.command.program == EDIT else None
    return "FILE" in event.captures and (edit is None or event.captures.get("VALUE", "") in edit.stdin)


def _takes_out(event: Event, write: Event) -> bool:
    """An edit or a `sed` of a part of the file takes the secret out only if that part held it."""
    if rest_below(event.captures.get("FILE", "‹›"), write.captures["FILE"]) is None or not event.command:
        return False
    words = event.command.words
    if event.fact != "file.rewritten":
        return True
    replaced = words[2] if words[0] == EDIT else ""
    return not event.command.appends and (not replaced or write.captures.get("VALUE", "\0") in replaced)


def _adds(event: Event, write: Event) -> bool:
    """`git add .` passes over what is ignored, which a log seldom shows, so it takes only what is seldom ignored."""
    path, file = event.captures.get("FILE", "."), write.captures["FILE"]
    rest = rest_below(path, file)
    if rest == "":
        return True
    # Where the log does not say which folder it is in, the project is wherever the agent writes its files.
    inside = rest is not None or (path == "." and not is_scratch(file) and not file.startswith(("..", "~", "/etc/")))
    listed = rf"(?m)(create mode \d+|^A) +\S*{re.escape(posixpath.basename(file))}$"
    shown = bool(event.command and re.search(listed, event.command.step.output))
    return inside and (shown or (write.fact == "token.saved" and not _USUALLY_IGNORED.search(file)))
