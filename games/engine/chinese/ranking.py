"""How strong a row is."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from games.engine.cards import RANK, Card

Strength = tuple[int, ...]
"""A category, then the ranks that decide within it.

Tuple order is the rule for three cards against five too: a top row that runs out while level is the lower.
"""

ACE, QUEEN = 14, 12
WHEEL = (ACE, 5, 4, 3, 2)


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


_BY_REPEATS: dict[tuple[int, ...], Category] = {
    (): Category.HIGH_CARD,
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.TRIPS,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.QUADS,
}


def strength(row: Sequence[Card]) -> Strength:
    """What a row has made so far; straights and flushes need all five cards."""
    flush = len(row) == 5 and len({card[1] for card in row}) == 1
    return strength_of_ranks(tuple(sorted(RANK[card] for card in row)), flush)


@cache  # under 10,000 different rows exist
def strength_of_ranks(ascending: tuple[int, ...], flush: bool) -> Strength:
    groups = sorted(((ascending.count(rank), rank) for rank in set(ascending)), reverse=True)
    ranks = tuple(rank for _, rank in groups)
    if len(ranks) == 5 and (ranks == WHEEL or ranks[0] - ranks[4] == 4):
        high = 5 if ranks == WHEEL else ranks[0]
        if flush:
            return (Category.ROYAL_FLUSH if high == ACE else Category.STRAIGHT_FLUSH, high)
        return (Category.STRAIGHT, high)
    if flush:
        return (Category.FLUSH, *ranks)
    return (_BY_REPEATS[tuple(count for count, _ in groups if count > 1)], *ranks)
