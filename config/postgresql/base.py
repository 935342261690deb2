"""Django's PostgreSQL backend, with less work for each query on a busy site."""

import time
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Cursor

TRUST_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    checked_at = 0.0

    def init_connection_state(self) -> None:
        super().init_connection_state()
        self._kept: dict[str, Cursor[Any]] = {}

    def preparing_cursor(self, sql: str) -> Any:
        """Django's sends each query as new text to plan. This one prepares it, and keeps how to read its columns."""
        self.close_if_health_check_failed()
        self.ensure_connection()
        if sql not in self._kept:
            self._kept[sql] = Cursor(self.connection)
        return self._prepare_cursor(self._kept[sql])  # type: ignore[attr-defined]

    def close_if_health_check_failed(self) -> None:
        """Once a second, and not before every request. A query that fails still has the connection replaced."""
        if time.monotonic() - self.checked_at < TRUST_SECONDS:
            self.health_check_done = True  # or it would come later, in the middle of a transaction
        elif not self.health_check_done:
            super().close_if_health_check_failed()
            self.checked_at = time.monotonic()
