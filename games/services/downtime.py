"""Nobody's clock runs while the site is down.

Web processes keep a pulse. A gap in it is given back to every running clock, and until then nobody is timed out.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Pulse, Room
from games.services.faults import report
from games.services.table import Table

logger = logging.getLogger(__name__)

BEAT_SECONDS = 1
GAP = timedelta(seconds=3)


def site_is_up() -> bool:
    return Pulse.objects.filter(at__gte=timezone.now() - GAP).exists()


def beat(*, starting: bool = False) -> None:
    """A process that is `starting` counts even a short gap: it may be the only one."""
    if not _timed_rooms().exists():
        return  # an idle site writes nothing
    with transaction.atomic():
        pulse = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": timezone.now()})[0]
        if starting or timezone.now() - pulse.at > GAP:
            for room_id in list(_timed_rooms().values_list("pk", flat=True)):
                _excuse(room_id, pulse.at)
        pulse.at = timezone.now()
        pulse.save()


def _timed_rooms() -> QuerySet[Room]:
    return Room.objects.filter(
        status=Room.Status.PLAYING, clock__in=[Room.Clock.LIVE, Room.Clock.SLOW], set_aside=False
    )


def _excuse(room_id: str, since: datetime) -> None:
    try:
        with Table.locked(room_id) as table:
            for seat in table.people if table.room.playing else ():
                table.timers[seat.number].excuse(since.timestamp(), timezone.now().timestamp())
            table.save()
    except (TypeError, ValueError, LookupError) as error:  # one damaged room must not stop every clock
        report(logger, f"Room {room_id} has unreadable timers", error)
