import pytest
from django.contrib.sessions.models import Session

from accounts.sessions import SessionStore


@pytest.fixture
def key(db):
    """Of a session that has been read once already."""
    session = SessionStore()
    session["seen"] = ["Олег"]
    session.create()
    assert SessionStore(session.session_key)["seen"] == ["Олег"]
    return session.session_key


def test_an_unsaved_change_stays_in_its_request(key):
    SessionStore(key)["seen"].append("Дина")
    assert SessionStore(key)["seen"] == ["Олег"]


def test_an_ended_session_is_empty_at_once(key):
    SessionStore(key).flush()
    assert SessionStore(key).load() == {}


def test_an_altered_session_is_empty(key):
    Session.objects.update(session_data=Session.objects.get().session_data + "x")
    assert SessionStore(key).load() == {}
