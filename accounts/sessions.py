"""Django's database sessions, read by a prepared query: the table's every move brings one."""

from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import prepared, quick_json

_by_key = prepared.Select(lambda key: Session.objects.filter(pk=key))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _by_key(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(quick_json.loads(_verified(session_data)))


@lru_cache(maxsize=8192)
def _verified(session_data: bytes | str) -> str:
    """The row is read for every request, so a log-out holds at once. Its signature needs checking only once."""
    return quick_json.dumps(db.SessionStore().decode(session_data))
