from itertools import combinations
from random import Random

import pytest

from games.bots.chinese.advice import advise
from games.bots.chinese.position import read_position
from games.bots.chinese.solver import solve
from games.engine.cards import DECK, split_cards
from games.engine.chinese.board import without
from games.engine.chinese.fantasyland import CHOICES, HouseRules
from games.engine.chinese.ranking import strength
from games.engine.chinese.scoring import Verdict, judge


def every_verdict(hand):
    """Plain exhaustive search. Kickers decide fouls, and after that a verdict needs only its leading ranks."""
    made = {cards: strength(cards) for size in (3, 5) for cards in combinations(hand, size)}
    tops, found = {}, set()
    for bottom in combinations(hand, 5):
        left = without(hand, bottom)
        for middle in combinations(left, 5):
            if made[middle] <= made[bottom]:
                rest = without(left, middle)
                if rest not in tops:
                    tops[rest] = {made[top] for top in combinations(rest, 3)}
                found |= {(top[:2], made[middle][:1], made[bottom][:1]) for top in tops[rest] if top <= made[middle]}
    return [Unfouled(*rows) for rows in found]


class Unfouled(Verdict):
    fouled = False


def hands():
    rng = Random(4)
    decks = (DECK, DECK[-24:], [card for card in DECK if card[1] in "hs"])  # the short ones are rich in royalties
    yield from (tuple(rng.sample(deck, size)) for deck in decks for size in (13, 14))
    yield split_cards("2c 2d 2h 3c 3d 3h 4c 4d 4h 5c 5d 5h Ac")


@pytest.mark.parametrize("hand", list(hands()), ids="".join)
def test_the_solver_agrees_with_exhaustive_search(hand):
    verdicts = every_verdict(hand)
    for rules in (HouseRules(stay=stay) for stay in CHOICES["stay"]):
        for worth in (0, 2.5, 10, 1000):
            board, discard = solve(hand, rules, worth)
            assert board.complete
            assert sorted(board.cards + discard) == sorted(hand)
            mine, *all_others = (each.royalties + worth * rules.stays(each) for each in (judge(board), *verdicts))
            assert not judge(board).fouled
            assert mine == max(all_others)
        free_stay = max((each.royalties, rules.stays(each)) for each in verdicts)[1]
        assert rules.stays(judge(solve(hand, rules).added)) == free_stay


@pytest.mark.parametrize("size", [15, 16, 17])
def test_a_large_hand_is_as_good_as_the_best_without_one_card(size):
    """With the search above, this carries exactness up to 17 cards, where plain search takes a minute a hand."""
    rng, rules = Random(size), HouseRules()

    def worth(hand):
        verdict = judge(solve(hand, rules, 8).added)
        return verdict.royalties + 8 * rules.stays(verdict)

    for _ in range(25):
        hand = tuple(rng.sample(DECK, size))
        assert worth(hand) == max(map(worth, combinations(hand, size - 1)))


@pytest.mark.parametrize("stay", ["standard", "qq"])
def test_in_play_a_stay_is_sought_only_where_the_table_allows_it(stay):
    rng = Random(0)
    hands = [rng.sample(DECK, 14) for _ in range(60)]

    def stays(rule):
        views = (read_position({"game": "pineapple", "hand": hand, "options": {"stay": rule}}) for hand in hands)
        return sum(HouseRules(stay=stay).stays(judge(advise(view)[0][0].added)) for view in views)

    assert stays(stay) > stays("never")
