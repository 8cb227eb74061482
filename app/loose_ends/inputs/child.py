"""Running a parser in a child process, where hostile input can crash, hang or swell without harm."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar, cast

from loose_ends.core.frozen import frozen

Item = TypeVar("Item")
Result = TypeVar("Result")

_START = "import sys; sys.path += sys.argv[1:]; from loose_ends.inputs.child_loop import serve; serve()"


@frozen
class Crashed:
    reason: str


class Child:
    """Starts at the first call, and again after each item that kills it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, function: Callable[[Item], Result], item: Item) -> Result | Crashed:
        """`function` is a module-level function; it, the item and the result travel by pickle."""
        process = self._process = self._process or _start()
        assert process.stdin and process.stdout
        try:
            pickle.dump((function, item), process.stdin)
            process.stdin.flush()
            return cast(Result, pickle.load(process.stdout))
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            return Crashed("the parser crashed on it, or ran out of time or memory")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            # Closing a pipe to a dead process raises, if something was still to be written.
            with suppress(OSError), process:
                process.kill()


def run_in_child(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result | Crashed]:
    with closing(Child()) as child:
        return [child.run(function, item) for item in items]


def _start() -> subprocess.Popen[bytes]:
    # The working folder may be the checkout under review, so nothing is imported from it.
    search_path = [
        str(Path(__file__).parents[2]),
        *(entry for entry in sys.path if Path(entry).resolve() != Path.cwd()),
    ]
    return subprocess.Popen(
        [sys.executable, "-I", "-S", "-c", _START, *search_path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
