from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.evening import NAMES
from tests.servers import Postgres, Redis, require
from tests.site import Site, Worker


@pytest.fixture(scope="session")
def postgres():
    require("initdb", "postgres")
    with Postgres(durable=False) as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    require("redis-server")
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def cluster(postgres, redis, tmp_path_factory):
    """All four start at once on an empty database, each with a data folder of its own, as on four machines."""
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url(), "CARDCLUB_SECRET_KEY": "k" * 50}
    webs = [Site(tmp_path_factory.mktemp("web"), **shared) for _ in range(2)]
    workers = [Worker(tmp_path_factory.mktemp("worker"), "--queue=tables", **shared) for _ in range(2)]
    try:
        with ThreadPoolExecutor(4) as starter:
            list(starter.map(lambda each: each.start(), webs + workers))
        yield SimpleNamespace(webs=webs, workers=workers, keys=webs[0].run("token", *NAMES, "--create").split())
    finally:
        for each in webs + workers:
            each.kill()
