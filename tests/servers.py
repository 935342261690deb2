"""A PostgreSQL and a Redis of our own, each in a temporary folder, on a free loopback port."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.site import eventually

SEARCH_PATH = os.pathsep.join(
    [os.environ["PATH"], *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
)


def program(name):
    return shutil.which(name, path=SEARCH_PATH)


def require(*names):
    if missing := [name for name in names if not program(name)]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This needs PostgreSQL and Redis: no {missing[0]}.")


class Server:
    owner = {}
    ready = ""  # what it logs once it has bound its port: only then is it ours to connect to

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="cardclub-"))
        if self.owner:
            shutil.chown(self.folder, self.owner["user"])
        self.prepare()
        for _ in range(5):  # neither server takes port 0, and a free port may be taken before it binds
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.port = free.getsockname()[1]
            if self._launch():
                return self
        raise AssertionError(self.log.read_text())

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass

    def start(self):
        assert self._launch(), self.log.read_text()

    def stop(self):
        self.process.send_signal(signal.SIGINT)  # for PostgreSQL, a shutdown that doesn't wait for its clients
        self.process.wait(60)

    def _launch(self):
        self.log = self.folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(self.command(), cwd=self.folder, stdout=log, stderr=log, **self.owner)
        eventually(lambda: self.process.poll() is not None or self.ready in self.log.read_text())
        return self.process.poll() is None


class Postgres(Server):
    owner = {"user": "nobody"} if os.name == "posix" and os.geteuid() == 0 else {}  # it refuses to run as root
    ready = "ready to accept connections"

    def __init__(self, *, durable=True):
        self.durable, self._numbers = durable, count()

    def prepare(self):
        flags = ["--username=cardclub", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(
            [program("initdb"), *flags, "data"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL, **self.owner
        )

    def command(self):
        flags = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": self.durable,
        }
        return [program("postgres"), "-D", "data", *(f"--{name}={value}" for name, value in flags.items())]

    def url(self, database="postgres"):
        return f"postgres://cardclub@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of an empty one."""
        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    """Keeps nothing over a restart."""

    ready = "Ready to accept connections"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def url(self):
        return f"redis://127.0.0.1:{self.port}"
