import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.people import found_club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active in the thread."""
    with translation.override("en"):
        yield


@pytest.fixture
def owner(db):
    """Vera, who owns the club `aces`."""
    return found_club()
