import pytest

from tests.servers import Postgres, Redis, require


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
