"""Playing a fixture: online, at a real table, or not at all."""

from datetime import date

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access import Member, require
from accounts.codes import short_code
from accounts.errors import Conflict, Forbidden, Refused
from accounts.models import Player, Role
from accounts.roster import Roster, accounts_of
from games.models import Result, Room
from games.services import results, rooms
from leagues.models import Fixture
from leagues.queries import fixtures as queries
from leagues.queries.fixtures import Pairing
from leagues.services.seasons import hold


@transaction.atomic
def play(me: Member, fixture: Fixture) -> Room:
    """The fixture's room, opened by the league's house rules if need be. A player of the fixture takes their seat."""
    pairing = _pending(fixture)
    seated = me.player in pairing.present
    if room := pairing.room:
        return rooms.sit(room.pk, me.player.user).room if seated and me.player.user else room
    if not seated and not me.player.is_organiser:
        raise Forbidden("not_in_fixture", _("Only its players and the organisers can open a fixture's table."))
    for player in pairing.present:
        if not player.is_active:
            message = _("%(name)s is no longer in the club. An organiser can mark a forfeit.")
            raise Conflict("player_left", message % {"name": player.name})
    league, players = pairing.fixture.round.season.league, pairing.present
    setup = rooms.Setup(league.game, len(players), (), league.options, league.orbits, league.clock, stake=league.stake)
    room = rooms.open_room(me.player, setup, players).room
    Fixture.objects.filter(pk=fixture.pk).update(room=room)
    return room


@transaction.atomic
def record(me: Member, fixture: Fixture, points: results.Points, day: date, hands: int | None = None) -> Result:
    """A real-table result, at the league's stake."""
    require(me.player, Role.ORGANISER)
    pairing, roster = _pending(fixture), Roster(me.club)
    _refuse_in_play(pairing)
    if {roster.find(name) for name, _won in points} != set(pairing.present):
        names = ", ".join(player.name for player in pairing.present)
        raise Refused("wrong_players", _("This fixture needs the points of exactly: %(names)s.") % {"names": names})
    _close_room(me, pairing)
    league = pairing.fixture.round.season.league
    result, _new = results.record_game(
        me, results.Occasion(short_code(), league.game, day, league.stake, hands), points
    )
    Fixture.objects.filter(pk=fixture.pk).update(table_result=result)
    return result


@transaction.atomic
def set_forfeit(me: Member, fixture: Fixture, player: Player, forfeited: bool) -> None:
    require(me.player, Role.ORGANISER)
    pairing = _held(fixture)
    _refuse_in_play(pairing)
    if pairing.state in ("played", "bye"):
        raise decided()
    seats = fixture.seats.filter(player__in=accounts_of(me.club, player))
    if not seats.exists():
        raise Refused("not_in_fixture", _("%(name)s is not in this fixture.") % {"name": player.name})
    if seats.exclude(forfeited=forfeited).update(forfeited=forfeited):
        _close_room(me, pairing)  # it was laid for another line-up


def _held(fixture: Fixture) -> Pairing:
    hold(fixture.round.season)
    return queries.pairing(fixture)


def _pending(fixture: Fixture) -> Pairing:
    if not (pairing := _held(fixture)).pending:
        raise decided()
    return pairing


def decided() -> Conflict:
    return Conflict("fixture_decided", _("This fixture is already decided. To play it again, void its result."))


def _refuse_in_play(pairing: Pairing) -> None:
    if pairing.state == "playing":
        raise Conflict("fixture_in_play", _("This fixture is being played online. Close its table first."))


def _close_room(me: Member, pairing: Pairing) -> None:
    if pairing.room and me.player.user:
        rooms.close(pairing.room.pk, me.player.user)
