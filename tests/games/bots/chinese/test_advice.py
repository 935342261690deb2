from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest

from games.bots import LEVELS
from games.bots.arena import entered, estimates, play_deals
from games.bots.chinese import bot_named
from games.bots.chinese.advice import advise
from games.bots.chinese.knowledge import SHIPPED, worth_at
from games.bots.chinese.position import position_of, read_position
from games.engine import game_named
from games.engine.chinese.board import Board, placements
from games.engine.chinese.fantasyland import CHOICES, HouseRules
from games.engine.chinese.variants import VARIANTS
from tests.playing import deal, play_out

TABLES = [
    ("pineapple", {}, [0, 0]),
    ("pineapple", {"fantasyland": "progressive", "stay": "qq"}, [17, 0, 15]),
    ("pineapple", {"fantasyland": "off"}, [0, 0, 0]),
    ("turbo", {"stay": "never"}, [0, 13, 0, 0]),
    ("open", {"stay": "no_middle"}, [0, 0, 0, 0]),
    ("classic", {}, [0, 0, 0, 0]),
]


def views_of(name, options, fantasyland, seed=0, level="easy"):
    game, rng, bot, views = game_named(name), Random(seed), bot_named(level), []

    def choose(game, view, rng):
        views.append(view)
        return bot(view, rng)

    record = deal(game, len(fantasyland), rng, options, {"button": 0, "fantasyland": fantasyland})
    return play_out(game, record, rng, choose), views


@pytest.mark.parametrize("level", [*LEVELS, "random"])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_level_plays_every_table_to_the_end(table, level):
    states, _ = views_of(*table, level=level)
    assert all(seat.board.complete for seat in states[-1].seats)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_position_gets_the_same_answer_as_json_in_any_order_and_from_any_thread(table):
    views = views_of(*table)[1][::3]
    again = [read_position(position_of(replace(view, hand=view.hand[::-1]))) for view in views]
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(advise, again)) == list(map(advise, views))


@pytest.mark.parametrize("name", ["pineapple", "turbo", "open"])
def test_the_last_move_of_a_hand_is_valued_exactly(name):
    game = game_named(name)
    for seed in range(12):
        seats = game.seats[seed % len(game.seats)]
        states, views = views_of(name, {}, [0] * seats, seed)
        view, values = views[-1], {}
        for move in placements(view.board, view.hand, view.to_discard):
            outcome = game.outcome(game.apply(states[-2], view.seat, move))
            earned = [bool(cards) for cards in outcome.carry["fantasyland"]]
            carried = worth_at(view.variant, view.rules).stay * (seats * earned[view.seat] - sum(earned))
            values[str(move.as_json())] = outcome.points[view.seat] + carried
        ranked = advise(view)
        assert {str(move.as_json()): value for move, value in ranked} == pytest.approx(values)
        assert ranked[0][1] == pytest.approx(max(values.values()))


def test_the_gamble_for_fantasyland_follows_the_house_rule():
    board = Board.typed("Qs / Ad 7c 4s 3d / 9c 9d 8s 8d").as_json()

    def gambles(options):
        position = {"game": "pineapple", "options": options, "board": board, "hand": ["Qh", "7d", "2c"]}
        return "Qh" in advise(read_position(position))[0][0].added.top

    assert gambles({"stay": "qq"})
    assert not gambles({"fantasyland": "off"})


def test_strong_counts_the_dead_cards_and_club_does_not():
    def draws_to_the_flush(level, opponent):
        position = {"game": "open", "board": Board.typed("3c 4d / 8c 6d 2s / Kh 9h 5h 2h").as_json(), "hand": ["Kd"]}
        view = read_position(position | {"opponents": [Board.typed(opponent).as_json()]})
        return not advise(view, level)[0][0].added.bottom

    dead, live = "Ah / Qh Jh Th / 8h 7h 6h 4h 3h", "As / Qs Js Ts / 8s 7s 6s 4s 3s"
    assert draws_to_the_flush("strong", live)
    assert not draws_to_the_flush("strong", dead)
    assert draws_to_the_flush("club", dead) == draws_to_the_flush("club", live)


@pytest.mark.parametrize(
    ("name", "levels", "deals"), [("pineapple", ["strong", "easy"], 20), ("classic", ["strong", "club"], 80)]
)
def test_the_higher_level_wins(name, levels, deals):
    game = game_named(name)
    with entered(game, levels) as entrants:
        higher, _ = estimates(list(play_deals(game, entrants, game.read_options({}), deals, seed=0)))
    assert higher.mean > 2 * higher.error


@pytest.mark.parametrize("name", ["pineapple", "turbo", "open"])
def test_an_easier_stay_makes_fantasyland_worth_more(name):
    worths = {stay: worth_at(VARIANTS[name], HouseRules(stay=stay)).stay for stay in CHOICES["stay"]}
    assert 0 < worths["never"] <= worths["standard"] < worths["qq"]


def test_the_weights_are_small():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 5_000_000
