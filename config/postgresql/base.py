"""Django's PostgreSQL backend, with fewer round trips on a busy site."""

import time

from django.db.backends.postgresql import base

TRUST_SECONDS = 1


class DatabaseWrapper(base.DatabaseWrapper):
    checked_at = 0.0

    def close_if_health_check_failed(self) -> None:
        """Once a second, and not before every request. A query that fails still has the connection replaced."""
        if time.monotonic() - self.checked_at < TRUST_SECONDS:
            self.health_check_done = True  # or it would come later, in the middle of a transaction
        elif not self.health_check_done:
            super().close_if_health_check_failed()
            self.checked_at = time.monotonic()
