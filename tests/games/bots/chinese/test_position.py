import pytest

from games.bots.chinese.position import read_position
from games.engine.errors import RuleError

BOARD = {"top": ["Qs"], "middle": ["4d", "4h"], "bottom": ["9c", "Tc"]}
THEIRS = {"top": [], "middle": ["2c", "3c"], "bottom": ["8d", "8h", "8s"]}
POSITION = {"game": "pineapple", "board": BOARD, "hand": ["Qh", "Jc", "2d"], "discards": [], "opponents": [THEIRS]}
CLUBS = [rank + "c" for rank in "23456789TJQKA"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "pok"}, "“game” must be one of"),
        ({"options": {"stay": "always"}}, "“stay” must be one of"),
        ({"hand": None}, "“hand” must be given as a list"),
        ({"hand": ["Qs", "Jc", "2d"]}, "Q♠ appears twice"),
        ({"hand": ["8d", "Jc", "2d"]}, "8♦ appears twice"),
        ({"hand": ["??", "Jc", "2d"]}, "is not a card"),
        ({"hand": ["Jc", "2d"]}, "The hand has 2 cards; on this turn it must have 3"),
        ({"board": {"top": CLUBS[3:7], "middle": ["As"]}}, "top row holds only 3"),
        ({"board": {"top": ["As"]}}, "The board has 1 cards"),
        ({"board": BOARD | {"mid": []}}, 'not "mid"'),
        ({"board": {"top": CLUBS[:3], "middle": CLUBS[3:8], "bottom": CLUBS[8:]}, "hand": [], "opponents": []}, "13"),
        ({"game": "turbo", "board": {}, "hand": [*CLUBS, "As"], "opponents": []}, "must have 5, 13"),
        ({"discards": ["As"]}, "Discards given: 1"),
        ({"opponents": [{}, {}, {}]}, "at most 2 opponents"),
        ({"opponents": [{"top": ["As"]}]}, "opponent's board has 1 cards"),
        ({"opponents": [THEIRS | {"fantasyland": True}]}, "face down"),
        ({"opponents": [{"fantasyland": True, "cards": 18}]}, "“cards” must be one of"),
        ({"opponents": ["fantasyland"]}, "must be given as an object"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(change, cause):
    with pytest.raises(RuleError, match=cause):
        read_position(POSITION | change)


def test_cards_may_be_typed_as_people_do():
    assert read_position(POSITION | {"hand": ["Д♥", "JC", "2♦"]}) == read_position(POSITION)


def test_a_whole_hand_discards_all_but_thirteen():
    assert read_position({"game": "pineapple", "hand": [*CLUBS, "As", "Ks", "Qs"]}).to_discard == 3
    assert read_position({"game": "classic", "hand": CLUBS}).to_discard == 0
