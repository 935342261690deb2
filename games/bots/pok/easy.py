"""Looks at its own cards only, and gives each kind of combination a budget."""

from random import Random

from games.bots.pok.manners import bet_near, settled
from games.engine.cards import RANK
from games.engine.pok.combinations import FEWEST, best
from games.engine.pok.moves import CALL, PASS, SHOW, Lead, Move
from games.engine.pok.view import TableView

# In antes: the stake that it bids up to, and the most that it pays in a round.
LONG, HIGH, LOW = (3, 24), (2, 6), (1, 2)
KING = 13


def move(view: TableView, chance: Random) -> Move:
    if not (bidding := view.bidding):
        return Lead(view.hand[-1])
    cards = best(view.dealt, view.stage, view.rules, view.trump)
    spare = len(cards) - FEWEST[view.stage]
    thresholds = LONG if spare > 0 else HIGH if spare == 0 and RANK[cards[0]] >= KING else LOW
    stake, budget = (antes * view.rules.ante for antes in thresholds)
    if bidding.stake < stake and "bet" in bidding.actions:
        wish = bet_near(view, bidding, stake)
    elif bidding.paid[bidding.speaker] + bidding.price(bidding.stake) <= budget:
        wish = SHOW if "show" in bidding.actions else CALL
    else:
        wish = PASS
    return settled(view, bidding, wish, 0)
