"""Django's database sessions, read by a prepared query: the table's every move brings one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts import prepared

_by_key = prepared.Select(lambda key: Session.objects.filter(pk=key))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _by_key(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None
