"""Starting the service's processes."""

import os
import signal
import socket

import uvicorn

from loose_ends.core.errors import InputError
from loose_ends.service.context import Service, load_service
from loose_ends.service.jobs.schedule import start_catching_up
from loose_ends.service.jobs.worker import start_jobs
from loose_ends.service.telemetry import note, start_telemetry
from loose_ends.service.web.app import create_app


def serve(host: str, port: int) -> None:
    service = load_service()
    listener = listen(host, port)
    _start(service)
    start_catching_up(service)
    note("serving", host=host, port=port)
    uvicorn.Server(uvicorn.Config(create_app(service), log_config=None, access_log=False)).run([listener])


def work() -> None:
    _start(load_service())
    note("working")
    while True:
        signal.pause()


def listen(host: str, port: int) -> socket.socket:
    """Before any job starts, so that a port in use stops the process at once."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(f"Cannot listen on {host} port {port}: {error.strerror}.") from None


def _start(service: Service) -> None:
    start_telemetry(service.settings)
    # Python would wait for the running jobs. They are resumed instead, by the next start or by another worker.
    # uvicorn first finishes the requests that it has begun, and then passes the signal on.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: os._exit(0))
    start_jobs(service)
