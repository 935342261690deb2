"""One hand in progress, with every card in it."""

from dataclasses import dataclass, replace

from games.engine.cards import UNKNOWN, Cards
from games.engine.errors import IllegalMove, gettext_noop, not_your_turn
from games.engine.pok.bidding import Round
from games.engine.pok.combinations import best, is_combination, strength
from games.engine.pok.deal import Deal
from games.engine.pok.deck import clockwise
from games.engine.pok.log import Event, Kind, Log, Stage, points
from games.engine.pok.moves import Bid, Lead, Move
from games.engine.pok.shedding import Shedding
from games.engine.protocol import Outcome

_NOTHING_TO_BID_ON = {
    Stage.POK: gettext_noop("Without a pok, two or more cards of one rank, a player can only pass."),
    Stage.SEKANS: gettext_noop("Without a sekans a player can only pass."),
}


@dataclass(frozen=True, slots=True)
class Hand:
    deal: Deal
    stage: Stage
    pools: dict[str, int]
    bidding: Round | None  # None in the shedding
    shedding: Shedding
    log: Log

    @classmethod
    def dealt(cls, deal: Deal) -> "Hand":
        pools, events = deal.opening()
        bidding = Round.opened(deal.rules, deal.dealer, deal.seats)
        return cls(deal, Stage.POK, pools, bidding, Shedding(deal.cards, deal.dealer, deal.turn_up), Log(events))

    @property
    def to_act(self) -> int | None:
        if self.bidding:
            return self.bidding.speaker
        return self.shedding.leader if self.shedding.loser is None else None

    @property
    def outcome(self) -> Outcome:
        left = {rank: amount for rank, amount in self.pools.items() if amount}
        carry = {"dealer": (self.deal.dealer + 1) % self.deal.seats, "pools": left}
        return Outcome(points(self.log.events, self.deal.seats), carry)

    def may_bid(self, seat: int) -> bool:
        # A downloaded record hides the cards that were never shown, and with them a combination that won unseen.
        return self.deal.rules.bluff or UNKNOWN in self.deal.cards[seat] or is_combination(self._best(seat))

    def play(self, seat: int, move: Move) -> "Hand":
        if seat != self.to_act:
            raise not_your_turn()
        if self.bidding and isinstance(move, Bid):
            return self._bid(self.bidding, move)
        if not self.bidding and isinstance(move, Lead):
            return self._lead(move)
        if self.bidding:
            raise IllegalMove("wrong_stage", gettext_noop("The bidding is still on: no card can be led yet."))
        raise IllegalMove("wrong_stage", gettext_noop("The bidding is over: lead a card."))

    def _best(self, seat: int) -> Cards:
        return best(self.deal.cards[seat], self.stage, self.deal.rules, self.deal.trump)

    def _bid(self, before: Round, bid: Bid) -> "Hand":
        seat = before.speaker
        if bid.action != "pass" and not self.may_bid(seat):
            raise IllegalMove("no_combination", _NOTHING_TO_BID_ON[self.stage])
        after = before.after(bid)
        said = Event(self.stage, Kind(bid.action), seat, amount=after.bets - before.bets, stake=after.stake)
        if not after.over:
            return replace(self, bidding=after, log=Log((said,), self.log))
        log, pools = Log((said, *self._settle(after)), self.log), self.pools | {self.stage.value: 0}
        if self.stage is Stage.SEKANS:
            return replace(self, stage=Stage.SHEDDING, pools=pools, bidding=None, log=log)
        afresh = Round.opened(self.deal.rules, self.deal.dealer, self.deal.seats)
        return replace(self, stage=Stage.SEKANS, pools=pools, bidding=afresh, log=log)

    def _settle(self, bidding: Round) -> list[Event]:
        # `max` keeps the first of equals, which is the seat nearest the dealer's left.
        shows = {
            seat: self._best(seat) for seat in clockwise(self.deal.dealer, self.deal.seats) if seat in bidding.queue
        }
        winner = max(shows, key=lambda seat: strength(shows[seat], self.deal.trump))
        win = Event(self.stage, Kind.WIN, winner, amount=self.pools[self.stage] + bidding.bets)
        if len(shows) == 1:
            return [win]
        for seat, cards in shows.items():
            if not (cards if self.deal.rules.bluff else is_combination(cards)):
                message = gettext_noop("Seat %(seat)s has to show, but the record hides its cards.")
                raise IllegalMove("hidden_cards", message, seat=seat)
        return [*(Event(self.stage, Kind.REVEAL, seat, cards) for seat, cards in shows.items()), win]

    def _lead(self, lead: Lead) -> "Hand":
        shedding, events = self.shedding.lead(lead.card)
        if (loser := shedding.loser) is not None:
            owed = self.deal.rules.penalty_for(len(shedding.held[loser]))
            events.append(Event(self.stage, Kind.PENALTY, loser, amount=owed))
        return replace(self, shedding=shedding, log=Log(tuple(events), self.log))
