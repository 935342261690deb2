"""Changing the database's tables, one process at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management.base import CommandError
from django.db import OperationalError, connection
from filelock import FileLock

from config.data import make_folder

LOCK = 0xCA4DC1B  # any number that no other program uses in this database


@contextmanager
def schema_lock() -> Iterator[None]:
    make_folder(settings.DATA_DIR)
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    try:
        cursor = connection.cursor()
    except OperationalError as error:
        raise CommandError(f"Can't reach the database that DATABASE_URL names: {error}") from error
    with cursor:  # in the database, since the other process may be on another machine
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])
