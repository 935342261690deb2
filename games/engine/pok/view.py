"""What one seat, or a spectator, may see of a hand."""

from dataclasses import dataclass

from games.engine.cards import Card, Cards, by_rank
from games.engine.pok.bidding import Round
from games.engine.pok.hand import Hand
from games.engine.pok.log import Event, Stage, points, shown, sums
from games.engine.pok.rules import HouseRules
from games.engine.reading import Json


@dataclass(frozen=True, slots=True)
class TableView:
    rules: HouseRules
    dealer: int
    turn_up: Card
    stage: Stage
    to_act: int | None
    carried: dict[str, int]  # into this hand
    pools: dict[str, int]
    bidding: Round | None
    counts: tuple[int, ...]  # the cards that each seat holds
    events: tuple[Event, ...]
    fresh: int  # how many of the events came with the last move, or the deal
    seat: int | None = None  # the viewer's
    dealt: Cards = ()
    hand: Cards = ()  # what is left of them
    actions: tuple[str, ...] = ()  # on the viewer's turn to bid

    @property
    def seats(self) -> int:
        return len(self.counts)

    @property
    def trump(self) -> str:
        return self.turn_up[1]

    def as_json(self) -> Json:
        seats = zip(self.counts, shown(self.events, self.seats), points(self.events, self.seats), strict=True)
        return {
            "stage": self.stage,
            "dealer": self.dealer,
            "to_act": [] if self.to_act is None else [self.to_act],
            "turn_up": self.turn_up,
            "carried": dict(self.carried),
            "pools": dict(self.pools),
            "bidding": self.bidding and self.bidding.as_json(),
            "seats": [{"count": count, "shown": list(by_rank(cards)), "points": won} for count, cards, won in seats],
            "sums": sums(self.events, self.seats),
            "hand": list(self.hand),
            "log": [event.as_json() for event in self.events],
        }

    def prompt(self) -> Json | None:
        if self.seat is None or self.seat != self.to_act:
            return None
        if not self.bidding:
            return {"kind": "lead", "cards": list(self.hand)}
        stake = self.bidding.stake
        return {
            "kind": "bid",
            "actions": list(self.actions),
            "stake": stake,
            "min": stake + 1,
            "max": self.rules.ceiling,
        }


def view_of(hand: Hand, viewer: int | None) -> TableView:
    deal, held = hand.deal, hand.shedding.held
    actions: tuple[str, ...] = ()
    if hand.bidding and viewer == hand.bidding.speaker:
        actions = hand.bidding.actions if hand.may_bid(viewer) else ("pass",)
    return TableView(
        rules=deal.rules,
        dealer=deal.dealer,
        turn_up=deal.turn_up,
        stage=hand.stage,
        to_act=hand.to_act,
        carried=dict(deal.carried),
        pools=dict(hand.pools),
        bidding=hand.bidding,
        counts=tuple(map(len, held)),
        events=hand.log.events,
        fresh=len(hand.log.latest),
        seat=viewer,
        dealt=() if viewer is None else by_rank(deal.cards[viewer]),
        hand=() if viewer is None else by_rank(held[viewer]),
        actions=actions,
    )
