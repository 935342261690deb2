from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leagues.schedule.draws import Draw, round_robin, swiss, table_sizes, until_all_meet


def meetings(players, draws):
    met = Counter(frozenset(pair) for draw in draws for table in draw.tables for pair in combinations(table, 2))
    return [met[frozenset(pair)] for pair in combinations(players, 2)]


def check_seating(players, sizes, draws):
    for number, draw in enumerate(draws, 1):
        assert sorted(sum(draw.tables, draw.byes)) == sorted(players)
        assert sorted(map(len, draw.tables)) == sorted(sizes)
        byes = Counter(player for earlier in draws[:number] for player in earlier.byes)
        assert max(byes[player] for player in players) - min(byes[player] for player in players) <= 1


def test_table_sizes():
    assert table_sizes(10, 4) == [4, 4]
    assert table_sizes(10, 4, seat_all=True) == [4, 3, 3]
    assert table_sizes(5, 2, seat_all=True) == [2, 2]


@pytest.mark.parametrize(("count", "size"), [(2, 2), (5, 2), (12, 2), (31, 2), (9, 3), (16, 4), (4, 3), (8, 8)])
def test_where_a_perfect_schedule_exists_all_pairs_meet_equally_often(count, size):
    players, sizes = range(count), table_sizes(count, size)
    draws = round_robin(players, sizes, 4) if count == 4 else until_all_meet(players, sizes)
    check_seating(players, sizes, draws)
    assert set(meetings(players, draws)) == {2 if count == 4 else 1}


@settings(max_examples=8)
@given(st.integers(2, 8), st.integers(0, 7), st.booleans())
def test_all_meet_everyone_is_seated_once_a_round_and_byes_go_round(size, extra, seat_all):
    players = range(100, 100 + size + extra)
    sizes = table_sizes(len(players), size, seat_all=seat_all)
    draws = until_all_meet(players, sizes)
    assert min(meetings(players, draws)) >= 1
    check_seating(players, sizes, draws + round_robin(players, sizes, 1, draws))


def test_swiss_seats_neighbours_who_have_not_met_and_rests_the_last():
    first = swiss([1, 2, 3, 4, 5], [2, 2])
    assert first == Draw([[1, 2], [3, 4]], [5])
    assert swiss([1, 2, 3, 4, 5], [2, 2], [first]) == Draw([[1, 3], [2, 5]], [4])


@settings(max_examples=15)
@given(st.integers(6, 14), st.randoms())
def test_swiss_pairs_never_repeat_while_that_can_be_helped(count, chance):
    players, sizes, draws = range(count), table_sizes(count, 2), []
    for _ in range(count // 2 - 1):
        draws.append(swiss(chance.sample(players, count), sizes, draws))
    check_seating(players, sizes, draws)
    assert max(meetings(players, draws)) == 1
