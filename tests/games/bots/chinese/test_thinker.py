"""The compiled code against plain enumeration through the engine."""

from functools import cache
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest

from games.bots.chinese.compiled.layout import INPUTS, POINTS
from games.bots.chinese.compiled.rows import GRADES, numbers, rows_of
from games.bots.chinese.compiled.stakes import SWEEP, stakes_of
from games.bots.chinese.compiled.streets import describe
from games.bots.chinese.knowledge import Worth, net_for
from games.bots.chinese.thinker import Thinker
from games.bots.chinese.training.learner import forward
from games.engine.cards import DECK
from games.engine.chinese.board import Board, placements, without
from games.engine.chinese.fantasyland import enters
from games.engine.chinese.scoring import judge
from games.engine.chinese.variants import VARIANTS


def thinker_for(name):
    stakes = stakes_of(np.zeros((3, GRADES)), 0, Worth((10,) * 4).by_top)
    return Thinker(VARIANTS[name], net_for(VARIANTS[name]), stakes, np.random.default_rng(0))


@cache
def plain_value(board, unseen, street):
    if board.complete:
        verdict = judge(board)
        return 0 if verdict.fouled else SWEEP + verdict.royalties + 10 * enters(verdict)
    return fmean(
        max(
            plain_value(board.plus(move.added), without(unseen, hand), street)
            for move in placements(board, hand, street.discard)
        )
        for hand in combinations(unseen, street.dealt)
    )


def a_deck(board, size):
    """Short, and rich in the cards that matter."""
    useful = [card for card in without(DECK, board.cards) if card[0] in "Q9874" or card[1] == "h"]
    return tuple(Random(size).sample(useful, size))


@pytest.mark.parametrize("name", ["pineapple", "open"])
@pytest.mark.parametrize(
    "text",
    [
        "Qs / 4d 4s Kc Kd 2c / 9c 9d 9s 2d 3d",
        "Qs Qd 2c / 4d 4s 7c 8c / 9h 2h 3h Kh",
        "Qs 3c / 5h 6h 7h 8h / Kc Kd Ks 2d 2s",
        "Qs 2c / 4d 4s 7c 7d 3s / 9c 9d 8s 8d",
        "As 3c 2c / 4d 4s 7c 7d 3s / 6h 7h 8h",
        "As 3c 2c / 4d 8s 7c / 6s 7s 9s Ks 2s",
    ],
)
def test_the_last_two_cards_are_exact(name, text):
    board = Board.typed(text)
    unseen = a_deck(board, 14)
    value = thinker_for(name).worth(rows_of(board), np.array(numbers(unseen)))
    assert value == pytest.approx(plain_value(board, unseen, VARIANTS[name].streets[-1]), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "text", "size", "tolerance"),
    [
        ("turbo", "Qs Qd / 4d 4s 7c / 9h 2h 3h Kh", 12, 1e-4),
        ("open", "Qs Qd / 4d 4s 7c 8c / 9h 2h 3h Kh", 10, 1e-4),
        (
            "pineapple",
            "Qs Qd / 4d 4s 7c / 9h 2h 3h Kh",
            9,
            0.6,
        ),  # the discard's effect is sampled, and large in so short a deck
    ],
)
def test_the_lookahead_covers_every_draw(name, text, size, tolerance):
    board = Board.typed(text)
    unseen = a_deck(board, size)
    value = thinker_for(name).enumerated(rows_of(board), np.array(numbers(unseen)))
    assert value == pytest.approx(plain_value(board, unseen, VARIANTS[name].streets[-1]), abs=tolerance)


@pytest.mark.parametrize("name", ["pineapple", "turbo", "open"])
def test_the_compiled_net_is_the_net_that_was_trained(name):
    thinker, deck = thinker_for(name), np.random.default_rng(1).permutation(52)
    hand, unseen = deck[:5], deck[10:]
    moves, values = thinker.glance(rows_of(Board()), unseen, hand, 0)
    inputs = np.empty((len(moves), INPUTS), np.float32)
    for rows, row in zip([thinker.after(move) for move in moves], inputs, strict=True):
        describe(thinker.stakes, thinker.pad, rows, int((1 << unseen).sum()), row)
    assert len(moves) == 232
    assert values == pytest.approx(POINTS * forward(thinker.net, inputs)[-1].ravel().clip(0), abs=1e-3)
