"""A queue of files for the child process to parse, while this one does other work."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from itertools import accumulate
from threading import Condition, Lock, Thread

from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.code.outline import Outline
from loose_ends.inputs.code.syntax.parse import Job, load_grammars, parse

_KEPT_CHARACTERS = 1_000_000  # their outlines take some thirty times as many bytes


class _Spares:
    """What a service has ready for its next review: a fresh child, and the outlines of the files met lately."""

    def __init__(self) -> None:
        self.children: deque[Child] = deque()
        self.outlines: dict[Job, Outline] = {}  # the latest last
        self._lock = Lock()

    def start_child(self) -> None:
        def start() -> None:
            (child := Child()).run(load_grammars, None)
            self.children.append(child)

        Thread(target=start, daemon=True).start()

    def keep(self, outlines: Mapping[Job, Outline]) -> None:
        with self._lock:
            jobs = [*outlines, *(job for job in reversed(self.outlines) if job not in outlines)]
            sizes = accumulate(len(job.text) for job in jobs)
            kept = [job for job, size in zip(jobs, sizes, strict=True) if size <= _KEPT_CHARACTERS]
            known = {**self.outlines, **outlines}
            self.outlines = {job: known[job] for job in reversed(kept)}


_spares: _Spares | None = None


def keep_spares() -> None:
    """For a process that reviews one push after another. Each child still serves one review alone."""
    global _spares
    _spares = _Spares()
    _spares.start_child()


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
        if _spares and (known := _spares.outlines.get(job)):
            self._outlines.setdefault(job, known)
            return
        if self._feeder is None:
            if _spares:
                with suppress(IndexError):
                    self._child, self._was_ready = _spares.children.pop(), True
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
        if _spares:
            _spares.keep({job: it for job, it in self._outlines.items() if isinstance(it, Outline)})
            if self._was_ready:
                _spares.start_child()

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
