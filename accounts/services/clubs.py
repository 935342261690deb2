"""Clubs, and the ways into and out of them."""

from collections.abc import Mapping
from itertools import count

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import throttle
from accounts.access import Member, require
from accounts.errors import Conflict, Forbidden, Refused
from accounts.models import Club, Invitation, Player, Role, Standing, User
from accounts.names import NAME_LENGTH, checked_name, name_key
from accounts.services.users import create_guest_user, require_account

SLUG_TAKEN = gettext_lazy("Another club has this short name.")


@transaction.atomic
def create_club(user: User, club: Club) -> Member:
    require_account(user)
    throttle.CLUBS.spend(user.pk)
    try:
        with transaction.atomic():
            club.save()
    except IntegrityError as error:
        raise Refused("slug_taken", SLUG_TAKEN) from error
    return Member(club, club.players.create(user=user, name=free_name(club, user.username), role=Role.OWNER))


def change_settings(me: Member, fields: Mapping[str, object]) -> None:
    require(me.player, Role.OWNER)
    Club.objects.filter(pk=me.club.pk).update(**fields)


def invite(me: Member) -> Invitation:
    require(me.player, Role.ORGANISER)
    return me.club.invitations.create(created_by=me.player)


def revoke(me: Member, code: str) -> None:
    require(me.player, Role.ORGANISER)
    me.club.invitations.filter(code=code).delete()


@transaction.atomic
def join(invitation: Invitation, user: User | None, guest_name: str = "") -> Player:
    """Someone with an account is named by their username; anyone else joins as a guest, by the name that they give."""
    club = lock(invitation.club)
    if user and (player := club.players.filter(user=user).first()):
        if player.standing == Standing.REMOVED:
            raise Forbidden("removed", _("You were removed from this club. Only an organiser can let you back in."))
        if player.standing == Standing.MERGED:
            message = _("You are in this club under another name. Ask an organiser for your link back in.")
            raise Conflict("merged", message)
        return _set(player, standing=Standing.ACTIVE)
    if user and not user.is_guest:
        return club.players.create(user=user, name=free_name(club, user.username))
    name = checked_name(guest_name)
    if club.players.filter(name_key=name_key(name)).exists():
        message = _(
            "The club already has someone of this name. If that is you, ask an organiser for your link back in."
        )
        raise Conflict("name_taken", message)
    return club.players.create(user=user or create_guest_user(), name=name)


def practice_player(user: User) -> Player:
    name = _("Visitor") if user.is_guest else user.username[:NAME_LENGTH]
    return Player.objects.get_or_create(user=user, club=None, defaults={"name": name})[0]


@transaction.atomic
def set_role(me: Member, player: Player, role: Role) -> None:
    """A club has one owner: naming another hands the club over."""
    lock(me.club)
    me.player.refresh_from_db()
    require(me.player, Role.OWNER)
    if player == me.player:
        raise Refused("last_owner", _("Make someone else the owner first."))
    if role > Role.MEMBER and (player.is_guest or not player.is_active):
        raise Refused("guest", _("Only a member with an account can help to run the club."))
    if role == Role.OWNER:
        _set(me.player, role=Role.ORGANISER)
    _set(player, role=role)


def remove(me: Member, player: Player) -> None:
    """Their games and their balance stay in the book."""
    if player.is_owner:
        raise Refused("last_owner", _("Make someone else the owner first."))
    if player != me.player:
        require(me.player, Role.OWNER if player.is_organiser else Role.ORGANISER)
    if player.is_active:
        _set(player, standing=Standing.LEFT if player == me.player else Standing.REMOVED, role=Role.MEMBER)


def readmit(me: Member, player: Player) -> None:
    require(me.player, Role.ORGANISER)
    if player.standing == Standing.REMOVED:
        _set(player, standing=Standing.ACTIVE)


def lock(club: Club) -> Club:
    """Holds off the club's other writers until the transaction ends."""
    return Club.objects.select_for_update(no_key=True).get(pk=club.pk)


def free_name(club: Club, wanted: str) -> str:
    """A newcomer never inherits a namesake's history."""
    names = (f"{wanted[: NAME_LENGTH - 6]} ({n})" if n > 1 else wanted[:NAME_LENGTH] for n in count(1))
    return next(name for name in names if not club.players.filter(name=name, merged_into=None).exists())


def _set(player: Player, **fields: object) -> Player:
    for name, value in fields.items():
        setattr(player, name, value)
    player.save(update_fields=list(fields))
    return player
