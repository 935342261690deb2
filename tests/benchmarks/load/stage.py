"""The servers that a run measures."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import django
import psutil

from tests.benchmarks.load.clients import Door
from tests.servers import Postgres, Redis
from tests.site import ROOT, Site, Worker


class Stage:
    def __init__(self, ports, processes, site=None):
        self.ports, self.roots, self.site = ports, [psutil.Process(each.pid) for each in processes], site

    def join(self):
        """Sets this process up on the site's database."""
        os.environ.clear()
        os.environ.update(self.site.environment, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()

    def doors(self):
        return [Door(port) for port in self.ports]

    def cpu(self):
        """Seconds so far, children included."""
        return sum(self._each(lambda process: sum(process.cpu_times()[:4])))

    def megabytes(self):
        """Resident, with each shared page counted once."""
        return sum(self._each(lambda process: process.memory_full_info().pss)) / 2**20

    def settle(self, limit=600):
        """Waits out the start, while the bots are compiled and loaded."""
        for _ in range(limit // 2):
            before = self.cpu()
            time.sleep(2)
            if self.cpu() - before < 0.06:
                return

    def _each(self, measure):
        for root in self.roots:
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    yield measure(process)


@contextmanager
def cardclub(*, cluster, copy_of=None):
    """The embedded site; or two web processes, a worker, PostgreSQL and Redis."""
    with ExitStack() as stack:
        folder, servers, environment = stack.enter_context(tempfile.TemporaryDirectory()), [], {}
        if cluster:
            postgres, redis = servers = [stack.enter_context(Postgres()), stack.enter_context(Redis())]
            environment = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        if copy_of:
            copy_of.site.run("backup", backup := Path(folder) / "copy.zip")
            Site(folder, **environment).run("restore", backup)
        sites = [stack.enter_context(Site(folder, **environment)) for _ in range(1 + cluster)]
        if cluster:
            servers = [*servers, stack.enter_context(Worker(folder, **environment))]
        stage = Stage([site.port for site in sites], [each.process for each in (*sites, *servers)], sites[0])
        stage.settle()
        try:
            yield stage
        finally:
            sys.stderr.write("".join(log.read_text() for log in Path(folder).glob("*.log")))


@contextmanager
def bare(frame, answer):
    command = [sys.executable, "-m", "tests.benchmarks.load.bare", json.dumps([frame, answer])]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        try:
            yield Stage([int(process.stdout.readline())], [process])
        finally:
            process.kill()
