import pytest

from games.engine.pok.combinations import best, strength
from games.engine.pok.log import Stage
from games.engine.pok.rules import HouseRules


@pytest.mark.parametrize(
    ("hand", "stage", "sekans", "shown"),
    [
        ("As Ad 9c 9d 9s Kd", "pok", "suit", "9s 9d 9c"),
        ("As Ad Kc Kd 9s 8d", "pok", "suit", "As Ad"),
        ("As Kd Qc Jd 9s 8d", "pok", "suit", "As"),
        ("As Ks Qs 8d 9d Jd", "sekans", "suit", "As Ks Qs"),
        ("As Ks 8d 9d Jd Qd", "sekans", "suit", "Qd Jd 9d 8d"),
        ("As Ks 9s Ah Kh 9h", "sekans", "suit", "Ah Kh 9h"),
        ("As Ah Kd Kc 9s 9h", "sekans", "suit", "Ah"),
        ("Ad Kd Jd Td 9d 7d", "sekans", "run", "Jd Td 9d"),
        ("Ad Kd Qd 9d 8d 7d", "sekans", "run", "Ad Kd Qd"),
        ("Ad 2d 3d Ks Qs Jc", "sekans", "run", "Ad"),
    ],
)
def test_a_hand_shows_its_single_best(hand, stage, sekans, shown):
    assert best(tuple(hand.split()), Stage(stage), HouseRules(sekans=sekans), "h") == tuple(shown.split())


@pytest.mark.parametrize(
    "ladder",
    [
        ["Ks", "Kh", "As", "2s 2d", "Ks Kd", "Kh Kc", "As Ad", "2s 2d 2c", "2s 2h 2d 2c"],
        ["Ah", "4s 3s 2s", "As Qs Js", "As Ks 2s", "Ah Kh 2h", "As Ks 3s", "5d 4d 3d 2d"],
    ],
)
def test_more_cards_then_ranks_then_trump(ladder):
    strengths = [strength(tuple(cards.split()), "h") for cards in ladder]
    assert strengths == sorted(set(strengths))
