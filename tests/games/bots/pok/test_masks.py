"""The bots' fast ranking and shedding must be the engine's."""

from random import Random

import numpy as np
import pytest

from games.bots.pok.leads import shed
from games.bots.pok.masks import BIT, WEAKEST_COMBINATION, mask, strengths
from games.engine import GAMES
from games.engine.cards import RANK, SUITS
from games.engine.pok.combinations import best, is_combination, strength
from games.engine.pok.log import Stage
from games.engine.pok.rules import HouseRules
from games.engine.pok.shedding import Shedding
from tests.playing import deal

POK = GAMES["pok"]


@pytest.mark.parametrize("seats", [2, 4, 8])
@pytest.mark.parametrize(("stage", "sekans"), [(Stage.POK, "suit"), (Stage.SEKANS, "suit"), (Stage.SEKANS, "run")])
def test_hands_rank_as_in_the_engine(seats, stage, sekans):
    rng, rules = Random(seats), HouseRules(sekans=sekans)
    hands = [tuple(rng.sample(POK.deck(seats), 6)) for _ in range(600)]
    fast = strengths(np.array([mask(hand) for hand in hands]), stage, rules, "d").tolist()
    shown = [best(hand, stage, rules, "d") for hand in hands]
    exact = [strength(cards, "d") for cards in shown]
    fast_order, exact_order = sorted(set(fast)), sorted(set(exact))
    assert list(map(fast_order.index, fast)) == list(map(exact_order.index, exact))
    assert [value >= WEAKEST_COMBINATION for value in fast] == list(map(is_combination, shown))


@pytest.mark.parametrize("seats", POK.seats)
def test_shedding_ends_as_in_the_engine(seats):
    rng = Random(seats)
    records = [deal(POK, seats, rng) for _ in range(30)]
    held = np.array([[mask(hand) for hand in record["cards"]] for record in records]).T
    left = shed(held, np.array([BIT[record["cards"][0][0]] for record in records]))
    for record, fast in zip(records, left.T.tolist(), strict=True):
        table, _ = Shedding(tuple(record["cards"]), 0, record["turn_up"]).lead(record["cards"][0][0])
        while table.loser is None:
            table, _ = table.lead(min(table.held[table.leader], key=lambda card: (RANK[card], SUITS.index(card[1]))))
        assert fast == list(map(mask, table.held))
