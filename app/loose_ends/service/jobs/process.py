"""The process in which `serve` runs its jobs, so that no review can slow the reply to a webhook.

Each of the two ends with the other, even after `kill -9`, so to a supervisor they are one.
"""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection, wait

from dbos import DBOS
from prometheus_client import generate_latest

from loose_ends.core.errors import InputError
from loose_ends.service.metrics import JOB_FIGURES
from loose_ends.service.telemetry import report_fault, warn

# A fork saves seconds of imports, but macOS's own libraries do not survive one.
_PROCESSES = multiprocessing.get_context("fork") if sys.platform == "linux" else multiprocessing.get_context("spawn")
_FIGURES_SECONDS = 1
_BAD_SETTING = 2


class JobProcess:
    """Make it while there is one thread and no open connection. `start_jobs` must pickle."""

    def __init__(self, start_jobs: Callable[[], None]) -> None:
        self.figures = b""  # the jobs' metrics, as Prometheus reads them
        self.started = threading.Event()
        wakings, self._waking = _PROCESSES.Pipe(duplex=False)
        reports, reporting = _PROCESSES.Pipe(duplex=False)
        self._process = _PROCESSES.Process(target=_run, args=(start_jobs, wakings, reporting))
        with wakings, reporting:
            self._process.start()
        atexit.register(self._process.kill)
        os.set_blocking(self._waking.fileno(), False)
        threading.Thread(target=self._follow, args=(reports,), daemon=True).start()

    def wake(self, queue: str) -> None:
        """It polls its queues too, so a call that is lost costs only a moment."""
        with suppress(OSError):
            self._waking.send_bytes(queue.encode())

    def _follow(self, reports: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.figures = reports.recv_bytes()
                self.started.set()
        self._process.join()
        if (status := self._process.exitcode) != 0:
            warn("the jobs' process ended", status=status)
            os._exit(max(status or 0, 1))
        os.kill(os.getpid(), signal.SIGTERM)  # it was told to stop, so the requests that have begun are finished


def _run(start_jobs: Callable[[], None], wakings: Connection, reporting: Connection) -> None:
    threading.Thread(target=_heed_parent, args=(wakings,), daemon=True).start()
    try:
        start_jobs()
        while True:
            with suppress(BrokenPipeError):
                reporting.send_bytes(generate_latest(JOB_FIGURES))
            time.sleep(_FIGURES_SECONDS)
    except InputError as error:
        warn("cannot start", cause=str(error))
        os._exit(_BAD_SETTING)
    except Exception as error:
        report_fault(error)
        os._exit(1)


def _heed_parent(wakings: Connection) -> None:
    parent = multiprocessing.parent_process()
    assert parent
    with suppress(EOFError):
        while parent.sentinel not in wait([parent.sentinel, wakings]):
            DBOS.wake_queue(wakings.recv_bytes().decode())
    os._exit(0)
