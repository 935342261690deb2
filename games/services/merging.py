"""Two players who are one person.

A merge moves nothing in the ledger: balances follow `merged_into` when they are read. Result lines are pointed at the
survivor, and remember their own account, so an unmerge is exact whatever was voided or added in between.
"""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.access import Member, memberships, require
from accounts.errors import Conflict, Refused
from accounts.models import Club, Payment, Player, Role, Standing, User
from accounts.roster import accounts_of
from accounts.services import guests
from accounts.services.clubs import free_name, lock
from games.models import ResultLine, Room
from games.services.scoresheets import UNDECIDED
from games.services.settlement import revise


def aliases_of(club: Club, player: Player) -> QuerySet[Player]:
    """Everyone who was merged into the player, or into one of those."""
    aliases = club.players.filter(pk__in=accounts_of(club, player)[1:])
    return aliases.select_related("merged_by").order_by("merged_at")


@transaction.atomic
def merge(me: Member, player: Player, into: Player) -> None:
    require(me.player, Role.ORGANISER)
    _merge(me, player, into)


@transaction.atomic
def unmerge(me: Member, player: Player) -> None:
    """They get back what was theirs before. What was recorded since stays with the other."""
    require(me.player, Role.ORGANISER)
    lock(me.club)
    player.refresh_from_db()
    if player.merged_into_id:
        player.name, player.standing = free_name(me.club, player.name), player.standing_before_merge
        player.merged_into = player.merged_by = player.merged_at = None
        player.standing_before_merge = ""
        player.save()
        _point_lines(me.club, accounts_of(me.club, player), player)


@transaction.atomic
def claim(code: str, user: User | None) -> User:
    """Use a guest's one-time link. For someone who is in the club already, the guest's history joins their own."""
    guest = guests.returning_guest(code)
    mine = memberships(user).filter(club=guest.club).exclude(pk=guest.pk).first() if user else None
    if not (user and mine and mine.club):
        return guests.come_back(code, user)
    _merge(Member(mine.club, mine), guest, mine)
    guests.spend(code)
    return user


def _merge(me: Member, player: Player, into: Player) -> None:
    lock(me.club)
    player.refresh_from_db()
    into.refresh_from_db()
    if player.merged_into_id == into.pk:
        return
    _check(me.club, player, into)
    player.standing_before_merge, player.standing = player.standing, Standing.MERGED
    player.merged_into, player.merged_by, player.merged_at = into, me.player, timezone.now()
    player.save()
    _point_lines(me.club, accounts_of(me.club, player), into)


def _check(club: Club, player: Player, into: Player) -> None:
    names = {"name": player.name, "other": into.name}
    if player == into:
        raise Refused("same_player", _("Choose two different players."))
    if player.merged_into_id or into.merged_into_id:
        raise Conflict("merged", _("One of the two has already been merged into someone else."))
    if player.is_active and not player.is_guest:
        message = _("%(name)s has an account. Merge the other way round, or remove them from the club first.")
        raise Refused("has_account", message % names)
    if shared := club.results.filter(voided_at=None, lines__player=player).filter(lines__player=into).first():
        message = _("%(name)s and %(other)s both sat in a game on %(date)s, so they are two people.")
        raise Conflict("same_game", message % (names | {"date": formats.date_format(shared.date)}))
    if _busy(club, player):
        message = _("%(name)s has an unfinished game or an unconfirmed payment. Merge when that is done.")
        raise Conflict("busy", message % names)


def _busy(club: Club, player: Player) -> bool:
    return (
        player.seats.exclude(room__status=Room.Status.FINISHED).exists()
        or club.scoresheets.filter(status__in=UNDECIDED, seats__player=player).exists()
        or club.payments.filter(Q(payer=player) | Q(payee=player), status__in=Payment.OPEN).exists()
    )


def _point_lines(club: Club, accounts: list[int], player: Player) -> None:
    lines = ResultLine.objects.filter(account__in=accounts)
    club.results.filter(pk__in=lines.values("result")).update(revision=revise(club))
    lines.update(player=player)
