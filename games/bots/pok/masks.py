"""Hands as 64-bit masks, so that numpy ranks thousands at once. A suit has 16 bits, the two being the lowest."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import DECK, RANK, RANKS, SUITS, Card
from games.engine.pok.combinations import FEWEST
from games.engine.pok.log import Stage
from games.engine.pok.rules import HouseRules

Masks = NDArray[np.int64]
Reals = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]

SUIT_BITS = 16
WHOLE_SUIT = (1 << len(RANKS)) - 1
EVERY_SUIT = sum(1 << SUIT_BITS * suit for suit in range(len(SUITS)))
BIT = {card: 1 << SUIT_BITS * SUITS.index(card[1]) + RANK[card] - 2 for card in DECK}

# A strength packs, from the top: the number of cards, their ranks as a mask, and whether one is a trump.
_COUNT = 1 << len(RANKS) + 1
WEAKEST_COMBINATION = 2 * _COUNT


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in set(cards))


def _tables() -> tuple[Masks, dict[str, Masks]]:
    """For every set of ranks in a suit: its top rank, and its strength as a sekans under each house rule."""
    ranks = np.arange(WHOLE_SUIT + 1, dtype=np.int64)
    top, run = np.zeros_like(ranks), np.zeros_like(ranks)
    for rank in range(len(RANKS)):
        top[1 << rank :] = 1 << rank
    for length in range(FEWEST[Stage.SEKANS], len(RANKS) + 1):
        for lowest in range(len(RANKS) - length + 1):  # weakest first, so that the best is written last
            wanted = (1 << length) - 1 << lowest
            run[ranks & wanted == wanted] = length * _COUNT + 2 * wanted
    count = np.bitwise_count(ranks).astype(np.int64)
    return top, {"suit": np.where(count >= FEWEST[Stage.SEKANS], count * _COUNT + 2 * ranks, 0), "run": run}


_TOP, _SEKANS = _tables()


def strengths(hands: Masks, stage: Stage, rules: HouseRules, trump: str) -> Masks:
    """Numbers that order these hands as the engine does."""
    suits = c, d, h, s = [hands >> SUIT_BITS * suit & WHOLE_SUIT for suit in range(len(SUITS))]
    trumps = suits[SUITS.index(trump)]

    def of_a_rank(count: int, ranks: Masks) -> Masks:
        top = _TOP[ranks]
        return np.where(top, count * _COUNT + 2 * top + (top & trumps > 0), 0)

    found = [of_a_rank(1, c | d | h | s)]
    if stage is Stage.POK:
        found += [
            of_a_rank(2, c & d | h & s | (c | d) & (h | s)),
            of_a_rank(3, c & d & (h | s) | h & s & (c | d)),
            of_a_rank(4, c & d & h & s),
        ]
    else:
        found += [_SEKANS[rules.sekans][ranks] + (suit == trump) for suit, ranks in zip(SUITS, suits, strict=True)]
    best: Masks = np.maximum.reduce(found)
    return best


def lowest(hands: Masks) -> Masks:
    """Each hand's card of the lowest rank."""
    ranks = (hands | hands >> SUIT_BITS | hands >> 2 * SUIT_BITS | hands >> 3 * SUIT_BITS) & WHOLE_SUIT
    cards = hands & (ranks & -ranks) * EVERY_SUIT
    return cards & -cards
