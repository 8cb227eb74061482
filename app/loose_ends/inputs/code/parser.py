"""A queue of files for the child process to parse."""

from concurrent.futures import Future, ThreadPoolExecutor

from loose_ends.inputs.child import Child, Crashed
from loose_ends.inputs.code.outline import Outline
from loose_ends.inputs.code.syntax import Job, parse


class Parser:
    def __init__(self) -> None:
        self._child = Child()
        self._queue = ThreadPoolExecutor(max_workers=1)

    def start(self) -> None:
        """Has the child start and load its grammars' library while this process lists and reads the files."""
        self.submit(("python", "", ()))

    def submit(self, job: Job) -> Future[Outline | Crashed]:
        return self._queue.submit(self._child.run, parse, job)

    def close(self) -> None:
        self._queue.shutdown(cancel_futures=True)
        self._child.close()
