"""A decent club player, with a person's faults.

It looks at its own board only, so it chases cards that lie dead on the table. It judges by feel, a little
differently each time. In a whole board it cares too much for the lower rows and too little for the top.
"""

from zlib import crc32

import numpy as np

from games.bots.chinese.compiled.rows import numbers
from games.bots.chinese.forecast import Forecast, typical
from games.bots.chinese.position import opponents_in
from games.bots.chinese.strong import Valued, weigh_against
from games.engine.cards import DECK, by_rank
from games.engine.chinese.board import without
from games.engine.chinese.view import TableView

FEEL = 0.08  # the spread of its judgement, as a share of what the board is worth over a foul


def weigh(view: TableView) -> Valued:
    own = view.board.cards + view.hand
    rivals = [_imagined(typical(view.variant, view.rules), whole=not view.board.cards and len(own) > 5)] * len(
        opponents_in(view)
    )
    valued = weigh_against(view, rivals, np.array(numbers(without(DECK, own + view.discards))), look=False)
    if view.board.plus(valued[0][0].added).complete:
        return valued
    foul = -sum(rival.takings for rival in rivals)
    feel = np.random.default_rng(crc32("".join(by_rank(own)).encode())).lognormal(0, FEEL, len(valued))
    return [(move, foul + (value - foul) * factor) for (move, value), factor in zip(valued, feel.tolist(), strict=True)]


def _imagined(rival: Forecast, *, whole: bool) -> Forecast:
    """An opponent whose top row is mostly too weak to be worth a thought."""
    if not whole:
        return rival
    boards = rival.boards.copy()
    boards[np.arange(len(boards)) % 4 > 0, 0] = 0
    return Forecast(boards, rival.takings)
