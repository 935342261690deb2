"""The deck and the pools, which both grow with the table."""

from games.engine.cards import DECK, RANK, RANKS, Card, Cards

HAND_SIZE = 6
LOWEST_RANK = {2: "J", 3: "T", 4: "8", 5: "7", 6: "5", 7: "4", 8: "2"}
SEATS = range(min(LOWEST_RANK), max(LOWEST_RANK) + 1)

ABOVE: dict[Card, Card] = {
    low: high for low in DECK for high in DECK if high[1] == low[1] and RANK[high] == RANK[low] + 1
}
"""The card that follows in a run. An ace has none."""


def ranks_for(seats: int) -> str:
    return RANKS[RANKS.index(LOWEST_RANK[seats]) :]


def deck_for(seats: int) -> Cards:
    ranks = ranks_for(seats)
    return tuple(card for card in DECK if card[0] in ranks)


def pools_for(seats: int) -> tuple[str, ...]:
    return (*ranks_for(seats), "pok", "sekans")


def clockwise(after: int, seats: int) -> tuple[int, ...]:
    """Every seat, from the left of `after` round to `after` itself."""
    return tuple((after + step) % seats for step in range(1, seats + 1))
