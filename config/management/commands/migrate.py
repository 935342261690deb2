from typing import Any

from django.core.management.commands import migrate

from config.schema import schema_lock


class Command(migrate.Command):
    """Django's own, after making the data folder, and one process at a time."""

    def execute(self, *args: Any, **options: Any) -> None:
        with schema_lock():  # around the checks too, which open the database
            super().execute(*args, **options)
