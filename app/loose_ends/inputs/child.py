"""Running a parser in a child process, where hostile input can crash, hang or swell without harm."""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, NamedTuple, TypeVar, cast

from loose_ends.core.frozen import frozen
from loose_ends.inputs.child_loop import MEMORY_BYTES, serve

Item = TypeVar("Item")
Result = TypeVar("Result")

_START = "import sys; sys.path += sys.argv[1:]; from loose_ends.inputs.child_loop import serve; serve()"


@frozen
class Crashed:
    reason: str


class _Process(NamedTuple):
    pid: int
    calls: IO[bytes]
    answers: IO[bytes]
    wait: Callable[[], object]


class Child:
    """Starts at the first call, and again after each item that kills it."""

    def __init__(self) -> None:
        self._process: _Process | None = None

    def start(self) -> _Process:
        self._process = self._process or (_fork() if _may_fork() else _spawn())
        return self._process

    def run(self, function: Callable[[Item], Result], item: Item) -> Result | Crashed:
        """`function` is a module-level function; it, the item and the result travel by pickle."""
        process = self.start()
        try:
            pickle.dump((function, item), process.calls)
            process.calls.flush()
            return cast(Result, pickle.load(process.answers))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return Crashed("the parser crashed on it, or ran out of time or memory")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            # Closing a pipe to a dead process raises, if something was still to be written.
            with suppress(OSError), process.answers, process.calls:
                os.kill(process.pid, signal.SIGKILL)
                process.wait()


def run_in_child(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result | Crashed]:
    with closing(Child()) as child:
        return [child.run(function, item) for item in items]


def _may_fork() -> bool:
    """A copy of this process has nothing to import. It is sound only of one thread, and counts against the limit."""
    if sys.platform != "linux" or not (status := Path("/proc/self/status")).exists():
        return False
    about = dict(line.split(":", 1) for line in status.read_text(errors="replace").splitlines())
    return int(about["Threads"]) == 1 and int(about["VmSize"].split()[0]) * 1024 < MEMORY_BYTES / 8


def _fork() -> _Process:
    (its_input, calls), (answers, its_output) = os.pipe(), os.pipe()
    if pid := os.fork():
        os.close(its_input)
        os.close(its_output)
        return _Process(pid, os.fdopen(calls, "wb"), os.fdopen(answers, "rb"), lambda: os.waitpid(pid, 0))
    try:
        gc.freeze()  # none of the parent's clean-up is the child's to do, now or as it ends
        for number, stream in enumerate((its_input, its_output, os.open(os.devnull, os.O_WRONLY))):
            os.dup2(stream, number)
        os.closerange(3, max(int(it.name) for it in Path("/proc/self/fd").iterdir()) + 1)
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        serve()
    finally:
        os._exit(0)


def _spawn() -> _Process:
    # The working folder may be the checkout under review, so nothing is imported from it.
    search_path = [
        str(Path(__file__).parents[2]),
        *(entry for entry in sys.path if Path(entry).resolve() != Path.cwd()),
    ]
    process = subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _START, *search_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    assert process.stdin and process.stdout
    return _Process(process.pid, process.stdin, process.stdout, process.wait)
