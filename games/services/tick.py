"""What a table does by itself: bots' turns, timeouts and the next deal. All of it is safe to repeat."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import DatabaseError, InterfaceError
from django.http import Http404
from django.utils import timezone

from games.engine.errors import RuleError
from games.engine.protocol import Move
from games.live import broadcast
from games.models import Room, Seat
from games.services import downtime, match, thinking
from games.services.faults import report
from games.services.table import Table

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=thinking.PATIENCE_SECONDS + 1)  # if a worker dies, the sweep finds the room after this
SLACK = timedelta(milliseconds=20)  # a countdown can fire a hair early
RETRY = timedelta(seconds=0.5)


def overdue() -> list[str]:
    return list(Room.objects.filter(wake_at__lte=timezone.now()).values_list("pk", flat=True))


def tick(room_id: str) -> None:
    now = timezone.now() + SLACK
    if not Room.objects.filter(pk=room_id, wake_at__lte=now).update(wake_at=now + LEASE):
        return
    try:
        thoughts = _think(Table.load(room_id), now)  # outside the lock, so that people can move meanwhile
        with Table.locked(room_id) as table:
            if _act(table, now, thoughts):
                table.save()
            else:
                Room.objects.filter(pk=room_id).update(wake_at=table.wake_at and max(table.wake_at, now + RETRY))
    except (DatabaseError, InterfaceError):
        raise  # not this room's fault
    except Exception as error:
        report(logger, f"Room {room_id} is set aside", error)
        Room.objects.filter(pk=room_id).update(set_aside=True, wake_at=None)
        broadcast.announce(room_id)


def give_hint(room_id: str, number: int, turn: str) -> bool:
    """False if the strong bot isn't ready to answer yet."""
    if not thinking.ready("strong"):
        return False
    with suppress(Http404):
        table = Table.load(room_id)
        current = number in table.to_act and table.turn(number) == turn
        if current and (move := thinking.think(table.game, "strong", table.view(number))):
            with Table.locked(room_id) as table:
                table.room.seats.filter(number=number).update(hint={"turn": turn, "move": move.as_json()})
                table.save()
    return True


def _due(table: Table, now: datetime) -> list[tuple[Seat, str]]:
    return [
        (seat, timer.turn)
        for seat, timer in zip(table.seats, table.timers, strict=False)  # a finished room has no timers
        if timer.due is not None and timer.due <= now.timestamp()
    ]


def _think(table: Table, now: datetime) -> dict[str, Move | None]:
    """One bot's move, by its turn: the lease has time for no more."""
    for seat, turn in _due(table, now):
        if seat.bot and thinking.ready(seat.bot):
            return {turn: thinking.think(table.game, seat.bot, table.view(seat.number))}
    return {}


def _act(table: Table, now: datetime, thoughts: dict[str, Move | None]) -> bool:
    if table.room.next_deal_at and table.room.next_deal_at <= now:
        match.deal_next(table)
        return True
    for seat, turn in _due(table, now):
        if move := thoughts.get(turn):
            try:
                match.play(table, seat, move)
            except RuleError as error:
                report(logger, f"The {seat.bot} bot made an illegal move", error)
            else:
                return True
        if turn in thoughts if seat.bot else table.room.clock == Room.Clock.NONE or downtime.site_is_up():
            match.play(table, seat, table.game.timeout_move(table.view(seat.number)), timed_out=True)
            return True
    return False
