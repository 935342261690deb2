"""Leagues and their seasons."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.access import Member, require
from accounts.errors import Refused
from accounts.models import Role
from accounts.names import checked_name
from leagues.models import Formula, League, Season


def create_league(me: Member, name: str) -> League:
    require(me.player, Role.ORGANISER)
    return League.objects.create(club=me.club, name=checked_name(name))


def save_season(me: Member, season: Season) -> Season:
    require(me.player, Role.ORGANISER)
    season.name = checked_name(season.name)
    if season.ends < season.starts:
        raise Refused("ends_before_start", _("A season can't end before it starts."))
    if season.formula == Formula.PLACES and not season.places:
        raise Refused("no_places", _("This formula needs a list of what each place scores, such as 10, 7, 5, 3."))
    season.save()
    return season


@transaction.atomic
def open_first_season(owner: Member) -> Season:
    """So that a new club's first game already counts."""
    league, today = create_league(owner, _("Club league")), owner.club.today()
    return save_season(owner, Season(league=league, name=_("First season"), starts=today, ends=today + timedelta(364)))
