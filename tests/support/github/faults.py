"""The ways in which GitHub fails."""

import json
import re
import threading
import time
from dataclasses import dataclass, field

from tests.support.github.wire import Raw


@dataclass
class Fault:
    pattern: str
    times: float = 1  # math.inf for always
    every: int = 1  # strike only each nth matching request
    status: int = 502
    rate_limit: float | None = None  # answer 403, and ask for a wait of this many seconds
    drop: bool = False  # apply the request, then close the connection with no reply
    hang: bool = False  # apply the request, then hold the reply until `release`
    late: bool = False  # hold the request itself until `release`, as if its sender had frozen just before sending it
    host: str | None = None  # to which the request last struck was sent; see `FakeGitHub.another_url`
    struck: threading.Event = field(default_factory=threading.Event)
    _released: threading.Event = field(default_factory=threading.Event)
    _seen: int = 0

    def release(self):
        self.times = 0
        self._released.set()

    def strikes(self, line):
        if self.times <= 0 or not re.search(self.pattern, line):
            return False
        self._seen += 1
        if self._seen % self.every:
            return False
        self.times -= 1
        return True

    def spoil(self, answer):
        if self.late:
            self.struck.set()
            self._released.wait()
            return answer()
        reply = answer() if self.drop or self.hang else self._refusal()
        self.struck.set()
        if self.hang:
            self._released.wait()
        return None if self.drop else reply

    def _refusal(self):
        if self.rate_limit is None:
            return Raw(self.status, json.dumps({"message": "Something went wrong"}).encode())
        headers = {"retry-after": int(self.rate_limit), "x-ratelimit-reset": int(time.time() + self.rate_limit)}
        return Raw(403, json.dumps({"message": "You have exceeded a secondary rate limit."}).encode(), headers)
