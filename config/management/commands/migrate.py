from typing import Any

from django.conf import settings
from django.core.management.commands import migrate
from filelock import FileLock

from config.data import make_folder


class Command(migrate.Command):
    """Django's own, after making the data folder, and one process at a time."""

    def handle(self, *args: Any, **options: Any) -> None:
        make_folder(settings.DATA_DIR)
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            super().handle(*args, **options)
