"""A player's three rows, and the move that adds to them."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import Cards, by_rank, read_cards, require_distinct, split_cards
from games.engine.errors import IllegalMove, RuleError, gettext_noop
from games.engine.reading import Json, mapping

ROWS = ("top", "middle", "bottom")
SIZES = (3, 5, 5)
BOARD_SIZE = sum(SIZES)

_OVERFULL = (
    gettext_noop("The top row holds only 3 cards."),
    gettext_noop("The middle row holds only 5 cards."),
    gettext_noop("The bottom row holds only 5 cards."),
)


class Board(NamedTuple):
    top: Cards = ()
    middle: Cards = ()
    bottom: Cards = ()

    @classmethod
    def read(cls, given: object) -> "Board":
        """A board from JSON, finished or not."""
        rows = mapping(given, "board")
        return cls(*(read_cards(rows.get(row, []), row) for row in ROWS)).checked()

    @classmethod
    def typed(cls, text: str) -> "Board":
        """A board as people type it: `top / middle / bottom`."""
        rows = text.replace("|", "/").split("/")
        if len(rows) != len(ROWS):
            raise RuleError("malformed", gettext_noop("Write a board as three rows: top / middle / bottom."))
        return cls(*map(split_cards, rows)).checked()

    def checked(self) -> "Board":
        for free, message in zip(self.free, _OVERFULL, strict=True):
            if free < 0:
                raise IllegalMove("row_full", message)
        require_distinct(self.cards)
        return self

    @property
    def cards(self) -> Cards:
        return self.top + self.middle + self.bottom

    @property
    def free(self) -> tuple[int, int, int]:
        return 3 - len(self.top), 5 - len(self.middle), 5 - len(self.bottom)

    @property
    def complete(self) -> bool:
        return self.free == (0, 0, 0)

    def plus(self, added: "Board") -> "Board":
        return Board(self.top + added.top, self.middle + added.middle, self.bottom + added.bottom)

    def as_json(self) -> Json:
        return {name: list(row) for name, row in zip(ROWS, self, strict=True)}


class Placement(NamedTuple):
    """One turn: the cards added to each row, and those thrown away."""

    added: Board
    discard: Cards = ()

    @classmethod
    def read(cls, given: Json) -> "Placement":
        return cls(Board.read(given), read_cards(given.get("discard", []), "discard", unknown=True))

    def as_json(self) -> Json:
        return {
            name: list(by_rank(cards))
            for name, cards in zip((*ROWS, "discard"), (*self.added, self.discard), strict=True)
        }


def placements(board: Board, hand: Cards, discard: int) -> Iterator[Placement]:
    """Every legal way to play a street. A whole board has too many to list."""
    free_top, free_middle, free_bottom = board.free
    for thrown in combinations(hand, discard):
        kept = without(hand, thrown)
        for top in _subsets(kept, free_top):
            rest = without(kept, top)
            for middle in _subsets(rest, free_middle):
                if len(bottom := without(rest, middle)) <= free_bottom:
                    yield Placement(Board(top, middle, bottom), thrown)


def without(cards: Cards, taken: Cards) -> Cards:
    return tuple(card for card in cards if card not in taken)


def _subsets(cards: Cards, most: int) -> Iterator[Cards]:
    for size in range(most + 1):
        yield from combinations(cards, size)
