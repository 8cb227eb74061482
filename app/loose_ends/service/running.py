"""Starting the service's processes."""

import gc
import os
import signal
import socket
from functools import partial

import uvicorn
from starlette.types import ASGIApp

from loose_ends.core.errors import InputError
from loose_ends.service.app import create_app
from loose_ends.service.context import Service, load_service
from loose_ends.service.jobs.process import JobProcess
from loose_ends.service.jobs.schedule import start_catching_up
from loose_ends.service.jobs.worker import start_jobs
from loose_ends.service.settings import ServiceSettings, load_settings
from loose_ends.service.setup.gate import Gate
from loose_ends.service.setup.saved import NotSetUp, wait_for_credentials
from loose_ends.service.store.database import Database
from loose_ends.service.store.queue import allow_enqueueing
from loose_ends.service.telemetry import note, start_telemetry

_SECONDS_TO_FINISH = 5  # for the requests that have begun, well within a supervisor's usual patience


def serve(host: str, port: int) -> None:
    settings = _prepare_process()
    listener = listen(host, port)
    os.register_at_fork(after_in_child=listener.close)
    app: ASGIApp
    try:
        service = load_service()
    except NotSetUp as missing:
        jobs = _job_process(missing.database)
        app = gate = Gate(settings, missing.database, lambda: _web_app(load_service(), jobs))
        print(f"There is no GitHub App yet. To create it, open\n\n    {gate.link(host, port)}\n", flush=True)
    else:
        app = _web_app(service, _job_process(service.database))
    note("serving", host=host, port=port)
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=_SECONDS_TO_FINISH)
    uvicorn.Server(config).run([listener])


def work() -> None:
    _start_jobs_once_set_up(serving=False)
    note("working")
    while True:
        signal.pause()


def listen(host: str, port: int) -> socket.socket:
    """Before any job starts, so that a port in use stops the process at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]  # the rest repeats the address
        raise InputError(f"Cannot listen on {host} port {port}: {cause}.") from None
    # asyncio sets this only on sockets that it made. Without it, each reply on a kept connection waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare_process() -> ServiceSettings:
    settings = load_settings()
    start_telemetry(settings)
    gc.freeze()  # or each full collection stops every thread for a quarter of a second, to look at what was imported
    # Python would wait for the running jobs. They are resumed instead, by the next start or by another worker.
    # uvicorn first finishes the requests that it has begun, and then passes the signal on.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
    return settings


def _start_jobs_once_set_up(*, serving: bool) -> None:
    _prepare_process()
    try:
        service = load_service()
    except NotSetUp as missing:
        note("waiting for the App to be set up, through the link that `loose-ends serve` prints")
        wait_for_credentials(missing.database)
        service = load_service()
    start_jobs(service, serving=serving)


def _job_process(database: Database) -> JobProcess:
    database.engine.dispose()
    return JobProcess(partial(_start_jobs_once_set_up, serving=True))


def _web_app(service: Service, jobs: JobProcess) -> ASGIApp:
    jobs.started.wait()  # it makes the queues' tables
    allow_enqueueing(service.database, jobs.wake)
    start_catching_up(service)
    return create_app(service, lambda: jobs.figures)
