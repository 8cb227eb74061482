"""A finding's fix on a pull request: a suggestion where it fits one hunk, and else a patch to copy."""

from dataclasses import dataclass, field

from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.fix import Fix, Patch, Replacement
from loose_ends.core.settle import Report
from loose_ends.github.api.client import Client, Reply
from loose_ends.github.api.replies import Pull
from loose_ends.github.publish.comments import Comment, conversation, inline_comments, marked, ours
from loose_ends.github.publish.threads import anchors_for, fix_marker, link_to, thread_marker
from loose_ends.reports import fixes as words


@dataclass(frozen=True, slots=True)
class FixComments:
    """What we have posted about fixes. `cause` tells this request from every other."""

    client: Client
    pull: Pull
    report: Report
    cause: str
    posted: dict[str, Comment]
    offered: list[Fix] = field(default_factory=list)  # since they were read

    @classmethod
    def read(cls, client: Client, pull: Pull, report: Report, cause: str) -> "FixComments":
        posted = ours(client, [*conversation(client, pull), *inline_comments(client, pull)])
        return cls(client, pull, report, cause, posted)

    def is_answered(self, finding: Finding) -> bool:
        return self._marker(finding) in self.posted or self._reply_marker(finding) in self.posted

    def link(self, finding: Finding, *, any_commit: bool) -> str | None:
        """To a fix of the finding's code as it stands."""
        start = fix_marker(finding) + ("" if any_commit else f"{self.report.head}:")
        return next((link_to(it, self.pull) for marker, it in self.posted.items() if marker.startswith(start)), None)

    def offer(self, fix: Fix, patch: Patch) -> None:
        marker = self._marker(fix.finding)
        self.offered.append(fix)
        if (lines := patch.replacement) and self._fits_a_hunk(lines):
            start = {"start_line": lines.first, "start_side": "RIGHT"} if lines.first < lines.last else {}
            body = marked(marker, words.suggestion(fix, lines))
            comment = {"path": lines.path, **start, "line": lines.last, "side": "RIGHT", "body": body}
            review = {"commit_id": self.report.head, "event": "COMMENT", "body": "A fix.", "comments": [comment]}
            self.client.send("POST", f"{self.pull.repo.api}/pulls/{self.pull.number}/reviews", review, Reply)
        else:
            self._post(fix.finding, marked(marker, words.patch_to_copy(fix, patch)))

    def reply(self, finding: Finding, text: str) -> None:
        self._post(finding, marked(self._reply_marker(finding), text))

    def _post(self, finding: Finding, body: str) -> None:
        """In the finding's thread, if it has one."""
        api, number = self.pull.repo.api, self.pull.number
        thread = self.posted.get(thread_marker(finding))
        path = f"{api}/pulls/{number}/comments/{thread.id}/replies" if thread else f"{api}/issues/{number}/comments"
        self.client.send("POST", path, {"body": body}, Reply)

    def _fits_a_hunk(self, lines: Replacement) -> bool:
        wanted = {Evidence("", lines.path, number, "new") for number in range(lines.first, lines.last + 1)}
        return words.can_suggest(lines) and anchors_for(self.client, self.pull, wanted).keys() == wanted

    def _marker(self, finding: Finding) -> str:
        return f"{fix_marker(finding)}{self.report.head}:{self.cause}"

    def _reply_marker(self, finding: Finding) -> str:
        return f"reply:{self.cause}:{finding.id}"
