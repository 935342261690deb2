import json
from pathlib import Path

import pytest

from games.engine import GAMES
from games.engine.errors import IllegalMove, RuleError
from games.engine.pok.log import Kind, Stage, sums
from games.engine.pok.moves import bet
from games.engine.pok.rules import TRADITIONAL, HouseRules
from games.engine.records import MAX_MOVES, last_state, replay
from tests.playing import pok_record

POK = GAMES["pok"]
CASES = [json.loads(line) for line in (Path(__file__).parents[3] / "cases/hands.jsonl").read_text().splitlines()]
# Hearts are trump, and K♣ lies in the stock. Seat 2 deals, and has no sekans.
THREE = ("As Ad Ks Qs Th Tc", "Ah Ac Kd Qd Jd Td", "Kh Qh Qc Jc Js Ts")


def hand(moves="", **options):
    return last_state(pok_record(THREE, "Jh", moves, **options))


def prompt(state):
    return POK.view(state, state.to_act).prompt()


def told(state):
    return [(event.kind, event.seat, *event.cards) for event in state.log.latest]


@pytest.mark.parametrize("case", [case for case in CASES if case["game"] == "pok"])
def test_known_hands(case):
    assert replay(case).as_json() == case["result"]
    assert replay(POK.conceal(case, 0)).as_json() == case["result"]


@pytest.mark.parametrize(("seats", "cards"), [(2, 16), (3, 20), (4, 28), (5, 32), (6, 40), (7, 44), (8, 52)])
def test_the_deck_grows_with_the_table(seats, cards):
    assert len(POK.deck(seats)) == cards


def test_trumps_take_their_pools_and_the_dealer_the_turn_ups():
    state = hand(pools={"A": 6}, ante=2)
    paid = sums(state.log.events, 3)
    assert paid[Stage.ANTE] == [-14, -14, -14]
    assert paid[Stage.TRUMPS] == [6, 12, 18]
    assert {name for name, amount in state.pools.items() if amount} == {"pok", "sekans"}
    assert POK.beats(state) > 0


def test_a_player_without_a_combination_gets_a_turn_and_can_only_pass():
    state = hand("pass pass 2 call")
    assert prompt(state) == {"kind": "bid", "actions": ["pass"], "stake": 2, "min": 3, "max": 20}
    with pytest.raises(IllegalMove, match="Without a sekans"):
        hand("pass pass 2 call call")
    assert prompt(hand("pass pass 2 call", bluff=True))["actions"] == ["pass", "call", "bet"]


def test_the_dealer_wins_unseen_when_everyone_passes():
    assert told(hand("pass pass")) == [("pass", 1), ("win", 2)]


def test_a_showdown_reveals_combinations_and_the_trump_breaks_a_tie():
    state = hand("1 call pass show")
    assert told(state) == [("show", 0), ("reveal", 0, "As", "Ad"), ("reveal", 1, "Ah", "Ac"), ("win", 1)]
    assert sums(state.log.events, 3)[Stage.POK] == [-2, 5, 0]


@pytest.mark.parametrize(("dealer", "winner"), [(0, 1), (1, 0)])
def test_equal_sekanses_go_to_the_seat_nearest_the_dealers_left(dealer, winner):
    state = last_state(pok_record(["As Ks Qs Ac Kh Jd", "Ad Kd Qd Kc Ah Js"], "Jh", "pass 1 show", dealer=dealer))
    assert told(state)[-1] == ("win", winner)


def test_the_last_lap_has_no_raise_and_ends_in_a_showdown():
    assert prompt(hand("1 call 2", laps=2))["actions"] == ["pass", "call"]
    assert [kind for kind, *_ in told(hand("1 call 2 call call call", laps=2))].count("reveal") == 3


def test_equalising_credits_what_was_paid():
    state = hand("1 3 call call", betting="equalise")
    assert sums(state.log.events, 3)[Stage.POK] == [-3, 9, -3]


@pytest.mark.parametrize("amount", [2.5, 3.0, -3, 0, 2, 21, 10**400, "5", None, True, [3], float("nan")])
def test_a_bad_bet_is_refused_with_the_range(amount):
    with pytest.raises(IllegalMove, match="from 3 to 20"):
        POK.apply(hand("2"), 1, POK.read_move({"action": "bet", "amount": amount}))


def test_an_unlimited_bet_stops_at_the_limit_on_amounts():
    assert prompt(hand("1000000000", **TRADITIONAL))["actions"] == ["pass", "call"]
    with pytest.raises(IllegalMove, match="from 1 to 1000000000"):
        POK.apply(hand(**TRADITIONAL), 0, bet(1_000_000_001))


@pytest.mark.parametrize(
    ("moves", "options", "code"),
    [
        ("call", {}, "no_stake"),
        ("pass show", {}, "no_stake"),
        ("1 show", {}, "too_many_in"),
        ("1 pass show", {"betting": "equalise"}, "no_show"),
        ("20 20", {}, "at_the_limit"),
        ("1 call call 2", {"laps": 2}, "no_more_raises"),
        ("As", {}, "wrong_stage"),
        ("pass pass pass pass pass", {}, "wrong_stage"),
        ("pass pass pass pass As", {}, "not_in_hand"),
    ],
)
def test_illegal_moves(moves, options, code):
    with pytest.raises(IllegalMove) as refusal:
        hand(moves, **options)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("leads", "followers", "why", "leader"),
    [
        ("Ts", [2, 0, 0, 0], "ace", 0),
        ("Jc", [2], "stock", 2),
        ("Ts Th", [], "turn_up", 0),
        ("Js Tc Ts", [], "played", 2),
    ],
)
def test_a_run_plays_itself_and_says_why_it_stopped(leads, followers, why, leader):
    state = hand(f"pass pass pass pass {leads}")
    assert [event.seat for event in state.log.latest if event.kind is Kind.FOLLOW] == followers
    assert (state.log.latest[-1].why, state.to_act) == (why, leader)


@pytest.mark.parametrize(
    ("options", "paid"), [({}, 1), ({"penalty": 2, "penalty_per_card": True}, 12), ({"penalty": 0}, 0)]
)
def test_play_ends_in_the_middle_of_a_run(options, paid):
    hands = ["Ac Kc Qc Jc Ks As", "Ad Kd Qd Jd Js Qs"]
    state = last_state(pok_record(hands, "Jh", "pass pass Jd Js", **options))
    assert told(state) == [("lead", 1, "Js"), ("follow", 1, "Qs"), ("penalty", 0)]
    assert sums(state.log.events, 2)[Stage.SHEDDING] == [-paid, paid]
    assert POK.outcome(state).carry == {"dealer": 0, "pools": {"Q": 2, "K": 2, "A": 2}}


def test_the_timeout_passes_or_leads_the_lowest_card():
    assert POK.timeout_move(POK.view(hand(), 0)).as_json() == {"action": "pass"}
    assert POK.timeout_move(POK.view(hand("pass pass pass pass"), 2)).as_json() == {"action": "lead", "card": "Ts"}


def test_the_longest_record_replays():
    ending = "pass pass pass pass Ts Tc Kh Ac Td Th"
    record = pok_record(THREE, "Jh", "1 " + "call " * 9987 + "pass pass", laps=None)
    record["moves"] += pok_record(THREE, "Jh", ending)["moves"][2:]
    assert MAX_MOVES - 5 < len(record["moves"]) <= MAX_MOVES
    assert sum(replay(record).points) == 0


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"turn_up": "As"}, "A♠ appears twice"),
        ({"turn_up": "9h"}, "9♥ is not in the deck: at 3 seats its lowest rank is 10"),
        ({"turn_up": "??"}, "is not a card"),
        ({"dealer": 3}, "“dealer” must be a whole number from 0 to 2"),
        ({"pools": {"9": 3}}, "“pools” must be one of"),
        ({"pools": {"A": -3}}, "“pools.A” must be a whole number from 0"),
        ({"cards": [["As"], ["Ks"], ["Qs"]]}, "1 instead of 6"),
        ({"cards": [[]] * 9}, "from 2 to 8"),
        ({"options": {"laps": 1}}, "“laps” must be a whole number from 2"),
        ({"options": {"ante": None}}, "“ante” must be a whole number from 1"),
        ({"options": {"bluff": 1}}, "“bluff” must be one of false, true"),
        ({"options": {"stay": "qq"}}, "no house rule"),
        ({"cards": [["??"] * 6] * 3}, "Seat 0 has to show, but the record hides its cards"),
        ({}, "unfinished"),
    ],
)
def test_bad_records(change, complaint):
    with pytest.raises(RuleError, match=complaint):
        replay(pok_record(THREE, "Jh", "1 call pass show") | change)


@pytest.mark.parametrize(
    ("options", "total"),
    [
        ({}, 9 + 400 + 3),
        ({"betting": "equalise", "laps": None, "penalty_per_card": True}, 9 + 40 + 18),
        ({"laps": None}, None),
        ({"max_bet": None}, None),
    ],
)
def test_what_a_hand_can_cost_at_four_seats(options, total):
    assert HouseRules(**options).cost(4).total == total


def test_the_cost_of_bidding_is_reached_but_not_passed():
    state = hand("5 " + "call " * 8, max_bet=5, laps=3)
    assert state.stage is Stage.SEKANS
    assert -2 * sums(state.log.events, 3)[Stage.POK][0] == state.deal.rules.cost(3).bidding
