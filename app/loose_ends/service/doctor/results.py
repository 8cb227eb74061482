"""What one check found."""

from dataclasses import dataclass
from typing import Literal

Subject = Literal[
    "settings", "database", "key", "permissions", "events", "installed", "webhook", "git", "model", "budget", "agent"
]


@dataclass(frozen=True, slots=True)
class Result:
    state: Literal["ok", "note", "FAIL", "skip"]  # a note is about something that the service can run without
    subject: Subject
    found: str
    mend: str = ""

    def __str__(self) -> str:
        lead = f"{self.state:6}{self.subject:13}"
        lines = [*self.found.splitlines(), *([f"To mend: {self.mend}"] if self.mend else [])]
        return lead + ("\n" + " " * len(lead)).join(lines)
