"""The real `loose-ends serve` and `loose-ends worker` processes, pointed at the loopback GitHub."""

import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

# Shared between runs, because the secret scanner takes seconds to compile its rules.
SCANNER_CACHE = Path(__file__).resolve().parents[2] / ".pytest_cache" / "scanner"


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


def eventually(condition, timeout=300):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {timeout} seconds")
        time.sleep(0.05)
    return value


class Service:
    """One `serve` process. Keywords are settings, without their prefix: `guard_model="m"`."""

    def __init__(self, github, folder, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.github = github
        self.folder = folder
        self.settings = {
            "github_app_id": github.app_id,
            "github_private_key": github.private_key,
            "github_webhook_secret": github.webhook_secret,
            "github_api_url": github.url,
            "database_url": f"sqlite:///{folder / 'loose-ends.sqlite'}",
            "guard_delay_seconds": 0,
            **settings,
        }
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.webhook_url = f"{self.url}/webhooks/github"
        self.process = None
        self._output = folder / f"output-{self.port}.txt"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.launch("serve", "--port", str(self.port))
        try:
            eventually(self.is_up)
        except BaseException:
            self.kill()
            raise

    def launch(self, *arguments):
        with self._output.open("ab") as output:
            self.process = subprocess.Popen(
                _command(arguments), stdout=output, stderr=output, process_group=0, **self._place()
            )

    def kill(self):
        self.process.kill()
        self.process.wait()

    def freeze(self):
        """Stops its jobs where they stand. `serve` goes on answering."""
        os.killpg(self.process.pid, signal.SIGSTOP)
        if "serve" in self.process.args:
            self.process.send_signal(signal.SIGCONT)

    def thaw(self):
        os.killpg(self.process.pid, signal.SIGCONT)

    def run(self, *arguments):
        """Another `loose-ends` command with the same settings."""
        return subprocess.run(_command(arguments), capture_output=True, text=True, timeout=120, **self._place())

    def deliver(self, event):
        response = self.github.deliver(self.webhook_url, event)
        assert response.status_code == 202, response.text

    def output(self):
        return self._output.read_text()

    def _place(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("LOOSE_ENDS_")}
        own = {f"LOOSE_ENDS_{name.upper()}": str(value) for name, value in self.settings.items() if value is not None}
        caches = {"XDG_CACHE_HOME": str(self.folder / "cache"), "KF_RULE_CACHE_DIR": str(SCANNER_CACHE)}
        return {"cwd": self.folder, "env": {**inherited, **own, **caches}}

    def is_up(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"the service stopped:\n{self.output()}")
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False


def _command(arguments):
    return [sys.executable, "-m", "loose_ends", *arguments]
