"""A hand's state is rebuilt from its record. This remembers the last one, so that only the newer moves are replayed."""

from functools import lru_cache
from typing import Any

from games.engine.protocol import AnyGame
from games.engine.reading import Json
from games.engine.records import last_state
from games.models import Hand


class Memory:
    last: tuple[Json, Any] = {"moves": []}, None  # a record, and the state that it leads to


@lru_cache(maxsize=2048)
def _memory(room_id: str) -> Memory:
    return Memory()


def state_of(game: AnyGame, hand: Hand) -> Any:
    """The records themselves are compared, so neither a rollback nor another process can make it wrong."""
    record, (known, state) = hand.record, _memory(hand.room_id).last
    moves, done = record["moves"], len(known["moves"])
    if record == known:
        return state
    if record | {"moves": moves[:done]} == known:
        for move in moves[done:]:
            state = game.apply(state, move["seat"], game.read_move(move))
    else:
        state = last_state(record)
    remember(hand, state)
    return state


def remember(hand: Hand, state: Any) -> None:
    _memory(hand.room_id).last = hand.record | {"moves": hand.record["moves"][:]}, state
