"""What the commands on a site share."""

from django.conf import settings
from django.core.management.base import CommandError
from django.db import OperationalError, connection

from accounts.models import User


def require_site() -> None:
    try:
        tables = connection.introspection.table_names()
    except OperationalError as error:
        if connection.vendor != "sqlite":
            raise CommandError(f"Can't reach the database: {error}") from error
        tables = []
    if User._meta.db_table not in tables:
        where = settings.DATA_DIR if connection.vendor == "sqlite" else "DATABASE_URL"
        raise CommandError(f"There is no site in {where}. Start one with `cardclub serve`, or set CARDCLUB_DATA.")


def account_named(name: str) -> User:
    try:
        user = User.objects.get_by_natural_key(name)
    except User.DoesNotExist as error:
        raise CommandError(f"There is no user named {name!r}.") from error
    if user.is_guest:
        raise CommandError(f"{name!r} is a guest, and has no account.")
    return user
