"""Round-robin and Swiss draws. The same players and the same past always give the same draw."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from math import ceil, comb
from random import Random
from typing import NamedTuple

import numpy as np

from leagues.schedule import seating
from leagues.schedule.seating import BENCH, Grid

TABLE_SIZES = range(2, 9)
ATTEMPTS = 6
PATIENCE = 5  # times the fewest rounds; only so that the search is sure to end
WORK, EXTRA_WORK = 30_000_000, 1_000_000  # swaps weighed in one attempt, and for one further round


class Draw(NamedTuple):
    """One round."""

    tables: list[list[int]]
    byes: list[int]


def table_sizes(players: int, size: int, *, seat_all: bool = False) -> list[int]:
    """Full tables, with byes for those left over; or, to seat all, tables that differ by at most one."""
    count = ceil(players / size)
    if seat_all and players >= 2 * count:
        return [(players + number) // count for number in reversed(range(count))]
    return [size] * (players // size)


def rounds_to_meet(players: int, sizes: Sequence[int]) -> int:
    """No fewer rounds can give every pair a meeting. At tables of two, these do."""
    return ceil(comb(players, 2) / sum(comb(size, 2) for size in sizes))


def round_robin(players: Sequence[int], sizes: Sequence[int], rounds: int, past: Sequence[Draw] = ()) -> list[Draw]:
    """Rounds that spread meetings evenly, counting those of the `past`."""
    if max(sizes) == 2:
        circle = list(islice(cycle(_circle(players)), len(past) + rounds))
        if list(map(_unordered, circle[: len(past)])) == list(map(_unordered, past)):
            return circle[len(past) :]
    return _search(players, sizes, rounds, past, np.zeros((len(players), len(players))))


def until_all_meet(players: Sequence[int], sizes: Sequence[int], past: Sequence[Draw] = ()) -> list[Draw]:
    """A whole round robin. Where repeats can't be avoided, further rounds bring together those who have not met."""
    fewest, pairs = rounds_to_meet(len(players), sizes), np.triu_indices(len(players), 1)
    draws = round_robin(players, sizes, fewest, past)
    met, rests = _history(players, [*past, *draws])
    while not met[pairs].all() and len(draws) < fewest * PATIENCE:
        costs = met + (met > 0) * met.max() * max(sizes)
        plan = seating.greedy(costs, sizes, _benches(rests, len(players) - sum(sizes), 1, None))
        draws.append(_named(seating.improved(plan, costs, 0, Random(0), EXTRA_WORK)[0], players))
        met += _history(players, draws[-1:])[0]
    if len(draws) > fewest:  # so many rounds are usually more even when they are planned at once
        afresh = round_robin(players, sizes, len(draws), past)
        meetings = _history(players, [*past, *afresh])[0][pairs]
        if meetings.all() and meetings.var() < met[pairs].var():
            return afresh
    return draws


def swiss(ranking: Sequence[int], sizes: Sequence[int], past: Sequence[Draw] = ()) -> Draw:
    """The next round: as few repeat meetings as can be, and then neighbours in the ranking together."""
    place = np.arange(len(ranking))
    apart = (place[:, None] - place) ** 2
    return _search(ranking, sizes, 1, past, apart / (apart.max() * len(ranking) * max(sizes)))[0]  # under 1 in all


def _circle(players: Sequence[int]) -> Iterator[Draw]:
    """Every pair exactly once: one player stays put and the others move round."""
    seats: list[int | None] = [None, *players] if len(players) % 2 else [*players]
    for _ in range(len(seats) - 1):
        facing = ([seats[n], seats[-1 - n]] for n in range(len(seats) // 2))
        pairs = [[player for player in pair if player is not None] for pair in facing]
        yield Draw([pair for pair in pairs if len(pair) == 2], [pair[0] for pair in pairs if len(pair) == 1])
        seats.insert(1, seats.pop())


def _unordered(draw: Draw) -> set[frozenset[int]]:
    return set(map(frozenset, draw.tables))


def _history(players: Sequence[int], past: Sequence[Draw]) -> tuple[Grid, list[int]]:
    """How often each pair has met, and how often each player has sat out."""
    index = {player: number for number, player in enumerate(players)}
    met, rests = np.zeros((len(players), len(players))), [0] * len(players)
    for draw in past:
        for table in draw.tables:
            seated = [index[player] for player in table if player in index]
            met[np.ix_(seated, seated)] += 1
        for player in index.keys() & draw.byes:
            rests[index[player]] += 1
    np.fill_diagonal(met, 0)
    return met, rests


def _search(players: Sequence[int], sizes: Sequence[int], rounds: int, past: Sequence[Draw], bias: Grid) -> list[Draw]:
    met, rests = _history(players, past)
    chance, plans = Random(0), []
    floor = seating.least_cost(met, rounds * sum(comb(size, 2) for size in sizes))
    for attempt in range(ATTEMPTS if len(players) ** 2 * rounds < seating.SMALL else 1):
        benches = _benches(rests.copy(), len(players) - sum(sizes), rounds, chance if attempt else None)
        plan = seating.improved(seating.greedy(met + bias, sizes, benches), met + bias, floor, chance, WORK)
        plans.append((seating.cost(plan, met), attempt, plan))
        if min(plans)[0] <= floor:
            break
    return [_named(row, players) for row in min(plans)[2]]


def _benches(rests: list[int], count: int, rounds: int, chance: Random | None) -> list[list[int]]:
    """Who sits out each round: always those who have done so least, from the bottom of the list or by lot."""
    benches = []
    for _ in range(rounds):
        queue = chance.sample(range(len(rests)), len(rests)) if chance else reversed(range(len(rests)))
        benches.append(sorted(queue, key=rests.__getitem__)[:count])
        for player in benches[-1]:
            rests[player] += 1
    return benches


def _named(seats: Grid, players: Sequence[int]) -> Draw:
    tables: dict[int, list[int]] = {}
    for player, table in zip(players, seats.tolist(), strict=True):
        tables.setdefault(table, []).append(player)
    byes = tables.pop(BENCH, [])
    return Draw(list(tables.values()), byes)
