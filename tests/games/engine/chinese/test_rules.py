from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb, prod

import pytest

from games.engine import GAMES
from games.engine.cards import RANKS
from games.engine.chinese.board import Board
from games.engine.chinese.fantasyland import HouseRules
from games.engine.chinese.fouls import needless_foul
from games.engine.chinese.ranking import strength
from games.engine.chinese.scoring import judge
from games.engine.chinese.variants import VARIANTS
from tests.tables import PLAIN, QUEENS, as_move, streets

PINEAPPLE = GAMES["pineapple"]


def test_every_five_card_hand_falls_in_its_category():
    """By patterns of ranks, each counted as often as suits can dress it."""
    counts, strengths = Counter(), set()
    for ranks in combinations_with_replacement(RANKS, 5):
        if ways := prod(comb(4, count) for count in Counter(ranks).values()):
            made = strength(tuple(rank + "cdhs"[place % 4] for place, rank in enumerate(ranks)))
            counts[made[0]] += ways - 4 * (len(set(ranks)) == 5)
            strengths.add(made)
    for ranks in combinations(RANKS, 5):
        made = strength(tuple(rank + "s" for rank in ranks))
        counts[made[0]] += 4
        strengths.add(made)
    assert [counts[kind] for kind in range(10)] == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4]
    assert len(strengths) == 7462


def test_a_top_row_is_never_padded():
    ace_five, ace_three = strength(("As", "4s", "5d")), strength(("Ah", "2s", "3c"))
    assert ace_five[0] == ace_three[0] == 0
    assert ace_five > ace_three


QQ = "Qs Qh 2c / Kc Kd 5s 4s 3c / 9h 8h 6h 3h 2h"
ACES = "As Ah 2c / Kc Kd 5s 5d 3c / 9h 8h 6h 3h 2h"
TRIPS = "4s 4h 4c / Kc Kd Ks 5d 3c / 9h 8h 6h 3h 2h"
HOUSE = "Js 4h 4c / 5c 5h 5s Kd Kc / 9h 9d 9c 3h 3d"


@pytest.mark.parametrize(
    ("game", "options", "board", "was_in", "cards"),
    [
        ("pineapple", {}, QQ, False, 14),
        ("pineapple", {}, QQ, True, 0),
        ("pineapple", {}, HOUSE, False, 0),
        ("pineapple", {}, HOUSE, True, 14),
        ("pineapple", {"stay": "no_middle"}, HOUSE, True, 0),
        ("pineapple", {"stay": "qq"}, QQ, True, 14),
        ("pineapple", {"stay": "qq"}, HOUSE, True, 0),
        ("pineapple", {"stay": "never"}, TRIPS, True, 0),
        ("pineapple", {"fantasyland": "off"}, TRIPS, False, 0),
        ("pineapple", {"fantasyland": "progressive"}, ACES, False, 16),
        ("pineapple", {"fantasyland": "progressive"}, TRIPS, False, 17),
        ("pineapple", {"fantasyland": "progressive"}, TRIPS, True, 14),
        ("turbo", {}, QQ, False, 13),
        ("classic", {}, TRIPS, False, 0),
    ],
)
def test_who_gets_fantasyland(game, options, board, was_in, cards):
    rules = HouseRules.read(options, VARIANTS[game])
    assert rules.next_cards(VARIANTS[game], judge(Board.typed(board)), was_in) == cards


def last_street(cards):
    """Seat 0 has queens on top and two places left in the middle, beside these cards."""
    script = QUEENS[0].replace("Kd Kc", "Kd Jc").replace("5s 2d 6c", cards), QUEENS[1]
    record = {"game": "pineapple", "button": 1, "cards": [script[0].split(), PLAIN[0].split()], "moves": []}
    state = PINEAPPLE.start(record)
    for pair in list(zip(streets(script), streets(PLAIN), strict=True))[:-1]:
        for seat, street in enumerate(pair):
            state = PINEAPPLE.apply(state, seat, PINEAPPLE.read_move(as_move(street)))
    return PINEAPPLE.view(state, 0)


def test_only_a_foul_that_could_be_avoided_is_needless():
    fouling = PINEAPPLE.read_move({"middle": ["5s", "2d"], "discard": ["Kh"]})
    assert needless_foul(last_street("5s 2d Kh"), fouling)
    hopeless = PINEAPPLE.read_move({"middle": ["5s", "2d"], "discard": ["6c"]})
    assert not needless_foul(last_street("5s 2d 6c"), hopeless)


def test_the_timeout_move_avoids_a_foul():
    assert "Kh" in PINEAPPLE.timeout_move(last_street("5s 2d Kh")).added.middle
