"""Fixtures as an iCalendar feed."""

from datetime import UTC, timedelta

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from accounts.links import shareable
from games.presenters.games import game_title
from leagues.models import Fixture
from leagues.queries.fixtures import Pairing, pairings

LOOKS_BACK = timedelta(days=60)
MOST_EVENTS = 900
LENGTH = timedelta(hours=2)


def feed(request: HttpRequest, name: str, fixtures: QuerySet[Fixture]) -> HttpResponse:
    calendar = Calendar()
    for key, value in {"prodid": "-//Cardclub//Fixtures//EN", "version": "2.0", "x-wr-calname": name}.items():
        calendar.add(key, value)
    recent = fixtures.filter(bye=False, round__date__gte=timezone.now().date() - LOOKS_BACK)
    for pairing in pairings(recent, MOST_EVENTS):
        calendar.add_component(_event(request, pairing))
    return HttpResponse(calendar.to_ical(), content_type="text/calendar; charset=utf-8")


def _event(request: HttpRequest, pairing: Pairing) -> Event:
    round_ = pairing.fixture.round
    season, starts = round_.season, round_.starts_at
    link, names = shareable(request, round_.get_absolute_url()), ", ".join(each.player.name for each in pairing.sitters)
    called_off = pairing.state == "forfeited" or (pairing.pending and season.closed_at)
    title = _("Round %(number)s") % {"number": round_.number}
    details = {
        "uid": f"{pairing.fixture.pk}.{season.club.created_at:%Y%m%d%H%M%S%f}@cardclub",  # the same under any address
        "dtstamp": timezone.now(),
        "dtstart": starts.astimezone(UTC) if starts else round_.date,
        "dtend": starts.astimezone(UTC) + LENGTH if starts else round_.date + timedelta(1),
        "summary": f"{game_title(season.league.game)}: {names}",
        "description": f"{season.club.name} · {season.name} · {title}\n{link}",
        "url": link,
        "status": "CANCELLED" if called_off else "CONFIRMED",
    }
    event = Event()
    for key, value in details.items():
        event.add(key, value)
    return event
