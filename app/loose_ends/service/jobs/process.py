"""The process in which `serve` runs its jobs, so that no review can slow the reply to a webhook.

Each of the two ends with the other, even after `kill -9`, so to a supervisor they are one.
"""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NoReturn

from dbos import DBOS
from prometheus_client import generate_latest

from loose_ends.core.errors import InputError
from loose_ends.service.metrics import JOB_FIGURES
from loose_ends.service.telemetry import report_fault, warn

_FIGURES_SECONDS = 1
_BAD_SETTING = 2


class JobProcess:
    """A fork, which saves it seconds of imports. So make it while there is one thread and no open connection."""

    def __init__(self, start_jobs: Callable[[], None]) -> None:
        self.figures = b""  # the jobs' metrics, as Prometheus reads them
        self.started = threading.Event()
        wakings, self._waking = os.pipe()
        reports, reporting = Pipe(duplex=False)
        self._pid = os.fork()
        if self._pid == 0:
            os.close(self._waking)
            reports.close()
            _run(start_jobs, wakings, reporting)
        os.close(wakings)
        reporting.close()
        os.set_blocking(self._waking, False)
        threading.Thread(target=self._follow, args=(reports,), daemon=True).start()

    def wake(self, queue: str) -> None:
        """It polls its queues too, so a call that is lost costs only a moment."""
        with suppress(OSError):
            os.write(self._waking, f"{queue}\n".encode())

    def _follow(self, reports: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                self.figures = reports.recv_bytes()
                self.started.set()
        status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        if status != 0:
            warn("the jobs' process ended", status=status)
            os._exit(max(status, 1))
        os.kill(os.getpid(), signal.SIGTERM)  # it was told to stop, so the requests that have begun are finished


def _run(start_jobs: Callable[[], None], wakings: int, reporting: Connection) -> NoReturn:
    try:
        threading.Thread(target=_heed_parent, args=(wakings,), daemon=True).start()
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
    finally:
        os._exit(1)


def _heed_parent(wakings: int) -> None:
    with open(wakings) as queues:
        for queue in queues:
            DBOS.wake_queue(queue.strip())
    os._exit(0)
