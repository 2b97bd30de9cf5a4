"""`tortuga serve` as a real process on a free loopback port, and a plain client for it."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
TORTUGA = (sys.executable, "-m", "analyzer.cli")


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def ask(connection, method, path, body=None, headers=None):
    connection.request(method, path, body, headers or {})
    response = connection.getresponse()
    return Reply(response.status, response.headers, response.read())


@dataclass
class Served:
    process: subprocess.Popen
    log: Path
    port: int = 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)

    def ask(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            return ask(connection, method, path, body, headers)
        finally:
            connection.close()

    def stop(self):
        """Sends SIGTERM, and gives the exit status."""
        self.process.terminate()
        return self.process.wait(60)


@contextmanager
def served(store, *flags, env=None, command=(*TORTUGA, "serve"), cwd=ROOT):
    own = {"TORTUGA_HOST": "127.0.0.1", "TORTUGA_PORT": "0", "TORTUGA_STORE": str(store)}
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(
            [*command, *flags], stdout=log, stderr=log, cwd=cwd, env=os.environ | (env or {}) | own
        )
        server = Served(process, Path(log.name))
        try:
            deadline = time.monotonic() + 120
            while not (found := re.search(r"is at http://127\.0\.0\.1:(\d+)\n", server.output)):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"The server did not start:\n{server.output}")
                time.sleep(0.05)
            server.port = int(found[1])
            yield server
        finally:
            try:
                server.stop()
            finally:
                process.kill()
