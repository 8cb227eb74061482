"""A Postgres server of one test's own, which it can crash and restart."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp

from tests.support.service import free_port

# Debian keeps the server's programs off the PATH.
_PLACES = [*os.get_exec_path(), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
PG_CTL = shutil.which("pg_ctl", path=os.pathsep.join(_PLACES))
_USER = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root


class PostgresServer:
    def __enter__(self):
        self._folder, self._port = mkdtemp(), free_port()
        self.url = f"postgresql://postgres@127.0.0.1:{self._port}/postgres"
        if _USER:
            shutil.chown(self._folder, _USER)
        self._control("init", "-o", "-U postgres --auth=trust --encoding=UTF8 --no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        with suppress(subprocess.CalledProcessError):  # it has been crashed already
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-p {self._port} -k {self._folder} -c listen_addresses=127.0.0.1 -c max_connections=200"
        self._control("start", "--log", f"{self._folder}/log", "-o", options)

    def crash(self):
        """With no checkpoint, so that the next start recovers from the write-ahead log."""
        self._control("stop", "--mode=immediate")

    def _control(self, *arguments):
        subprocess.run([PG_CTL, "--silent", "-D", self._folder, *arguments], cwd=self._folder, user=_USER, check=True)
