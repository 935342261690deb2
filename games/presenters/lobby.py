"""A room as one line of a list."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.models import Room, Seat
from games.presenters.frame import terms


@dataclass(frozen=True, slots=True)
class Listing:
    room: Room
    names: str
    terms: str
    free: int
    seat: Seat | None
    my_turn: bool


def listings(rooms: Iterable[Room], user_id: int | None) -> list[Listing]:
    """Tables that wait for this user come first."""
    made = []
    for room in rooms:
        seats = list(room.seats.all())
        seat = next((seat for seat in seats if seat.player and user_id and seat.player.user_id == user_id), None)
        my_turn = bool(seat and room.playing and not room.set_aside and room.timers[seat.number]["turn"])
        made.append(
            Listing(room, ", ".join(map(str, seats)), " · ".join(terms(room)), room.size - len(seats), seat, my_turn)
        )
    return sorted(made, key=lambda listing: not listing.my_turn)
