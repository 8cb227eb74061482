"""A queue of files for the child process to parse, while this one does other work."""

from collections import deque
from contextlib import suppress
from threading import Condition, Thread

from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.code.outline import Outline
from loose_ends.inputs.code.syntax.parse import Job, load_grammars, parse

_READY: deque[Child] = deque()


def keep_a_child_ready() -> None:
    """For the service, so that a review need not wait for Python to start. Each child still serves one review."""

    def start() -> None:
        (child := Child()).run(load_grammars, None)
        _READY.append(child)

    Thread(target=start, daemon=True).start()


class Parser:
    """Not an executor, whose imports take as long as parsing ten files."""

    def __init__(self) -> None:
        self._child = Child()
        self._waiting: deque[Job] = deque()
        # None until it is parsed. Most files are the same before and after a change.
        self._outlines: dict[Job, Outline | Crashed | Exception | None] = {}
        self._news = Condition()
        self._feeder: Thread | None = None
        self._is_closed = self._was_ready = False

    def submit(self, job: Job) -> None:
        if self._feeder is None:
            with suppress(IndexError):
                self._child, self._was_ready = _READY.pop(), True
            self._child.start()  # before there is a second thread
            self._feeder = Thread(target=self._feed)
            self._feeder.start()
        with self._news:
            if job not in self._outlines:
                self._outlines[job] = None
                self._waiting.append(job)
                self._news.notify_all()

    def outline(self, job: Job) -> Outline | Crashed:
        self.submit(job)
        with self._news:
            while (outline := self._outlines[job]) is None:
                self._news.wait()
        if isinstance(outline, Exception):
            raise outline
        return outline

    def close(self) -> None:
        with self._news:
            self._is_closed = True
            self._news.notify_all()
        if self._feeder:
            self._feeder.join()
        self._child.close()
        if self._was_ready:
            keep_a_child_ready()

    def _feed(self) -> None:
        if self._was_ready:
            self._child.run(load_grammars, None)  # if it was killed as it waited, no file takes the blame
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._is_closed)
                if self._is_closed:
                    return
                job = self._waiting.popleft()
            outline: Outline | Crashed | Exception
            try:
                outline = self._child.run(parse, job)
            except Exception as error:  # such as that no process could be started
                outline = error
            with self._news:
                self._outlines[job] = outline
                self._news.notify_all()
