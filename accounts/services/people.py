"""Renaming a player, and forgetting one."""

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import notes, throttle
from accounts.access import Member, require
from accounts.errors import Conflict, Refused
from accounts.models import Club, Player, Role, Standing, User
from accounts.names import checked_name, name_key
from accounts.roster import accounts_of
from accounts.services.clubs import free_name, lock


@transaction.atomic
def rename(me: Member, player: Player, name: str) -> None:
    require(me.player, Role.ORGANISER)
    lock(me.club)
    name = checked_name(name)
    namesakes = me.club.players.filter(name_key=name_key(name), merged_into=None).exclude(pk=player.pk)
    if name != player.name and namesakes.exists():
        raise Conflict("name_taken", _("The club already has someone of this name. If it is one person, merge them."))
    player.name = name
    player.save(update_fields=["name", "name_key"])


@transaction.atomic
def delete_account(user: User, password: str = "") -> None:
    """Their games and balances stay in each club's book, under a name that says nothing."""
    throttle.GUESSES.spend(user.pk)
    if user.has_usable_password() and not user.check_password(password):
        raise Refused("wrong_password", _("That is not your password."))
    for club in Club.objects.filter(players__user=user).order_by("pk"):
        _leave_nameless(lock(club), club.players.get(user=user))
    user.players.filter(club=None).update(name="?", name_key="?")
    user.delete()


def _leave_nameless(club: Club, player: Player) -> None:
    heirs = club.players.filter(standing=Standing.ACTIVE, user__is_guest=False).exclude(pk=player.pk)
    if player.is_owner and heirs.exists():
        raise Refused("last_owner", _("Make someone else the owner of “%(club)s” first.") % {"club": club.name})
    if player.is_owner:
        club.invitations.all().delete()
    accounts = club.players.filter(pk__in=accounts_of(club, player))
    names = dict(accounts.values_list("pk", "name"))
    with translation.override(club.language):
        for each in accounts:
            each.name, each.role = free_name(club, _("Former player %(number)s") % {"number": each.pk}), Role.MEMBER
            each.standing, each.standing_before_merge = (
                (Standing.MERGED, Standing.LEFT) if each.merged_into_id else (Standing.LEFT, "")
            )
            each.save()
    notes.replace_names(club, {names[each.pk]: each.name for each in accounts})
