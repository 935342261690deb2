"""`python -m tests.on_postgres [pytest's arguments]`: the tests that use a database, on a PostgreSQL of their own."""

import os
import subprocess
import sys

from tests.servers import Postgres


def pytest_collection_modifyitems(items):
    fixtures = {"db", "transactional_db"}
    items[:] = [item for item in items if item.get_closest_marker("django_db") or fixtures & set(item.fixturenames)]


if __name__ == "__main__":
    with Postgres(durable=False) as postgres:
        command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgres", *sys.argv[1:]]
        sys.exit(subprocess.run(command, env=os.environ | {"DATABASE_URL": postgres.url()}).returncode)
