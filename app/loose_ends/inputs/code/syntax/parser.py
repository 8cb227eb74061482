"""A queue of files for the child process to parse."""

from concurrent.futures import Future, ThreadPoolExecutor

from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.code.outline import Outline
from loose_ends.inputs.code.syntax.parse import Job, parse


class Parser:
    def __init__(self) -> None:
        self._child = Child()
        self._queue = ThreadPoolExecutor(max_workers=1)
        self._outlines: dict[Job, Future[Outline | Crashed]] = {}  # most files are the same before and after a change

    def submit(self, job: Job) -> Future[Outline | Crashed]:
        if job not in self._outlines:
            self._outlines[job] = self._queue.submit(self._child.run, parse, job)
        return self._outlines[job]

    def close(self) -> None:
        self._queue.shutdown(cancel_futures=True)
        self._child.close()
