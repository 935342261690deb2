"""What every level does alike."""

from games.engine.pok.bidding import Round
from games.engine.pok.moves import CALL, PASS, SHOW, Bid, bet
from games.engine.pok.view import TableView

PATIENCE = 10
"""The laps that a bot plays freely at a table that sets no number."""

LARGEST_OVERBET = 10  # times the pot


def pot(view: TableView, bidding: Round) -> int:
    return view.pools[view.stage] + bidding.bets


def bet_near(view: TableView, bidding: Round, amount: float) -> Bid:
    """The allowed bet nearest to this amount. A table without a limit gets no absurd ones."""
    highest = min(view.rules.ceiling, bidding.stake + LARGEST_OVERBET * pot(view, bidding))
    return bet(max(bidding.stake + 1, min(round(amount), highest)))


def settled(view: TableView, bidding: Round, wish: Bid, chance: float) -> Bid:
    """The wish, unless the cards forbid it, or it would keep a round without laps going for ever.

    Bots think first and come here last, so that a hand without a combination takes as long as any other.
    """
    if wish.action not in view.actions or wish == PASS:
        return PASS
    overtime = bidding.lap - PATIENCE
    if view.rules.laps is not None or overtime <= 0:
        return wish
    if "show" in view.actions:
        return SHOW
    # The bar rises until only a hand that can't lose clears it, and there is one such hand at most.
    return CALL if view.rules.equalise or chance >= 1 - 0.5**overtime else PASS
