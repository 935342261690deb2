"""A search for the seating with the fewest repeat meetings. No formula is known for most sizes of table.

A plan has a row for each round, which gives each player's table. A pair's meeting costs as much as they have met
before, so the cheapest plan is the one whose meetings are spread most evenly.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Grid: TypeAlias = NDArray[Any]

BENCH = -1
SMALL = 20_000  # swaps to choose from; larger plans get one attempt
MOST_STEPS = 1500


def greedy(costs: Grid, sizes: Sequence[int], benches: Sequence[Sequence[int]]) -> Grid:
    """Fills one table after another, each seat with whoever costs least there."""
    costs, plan = costs.copy(), np.full((len(benches), len(costs)), BENCH)
    for seats, bench in zip(plan, benches, strict=True):
        taken = np.zeros(len(costs))
        taken[list(bench)] = np.inf
        for table, size in enumerate(sizes):
            price = taken.copy()
            for _ in range(size):
                player = price.argmin()
                seats[player], taken[player], price[player] = table, np.inf, np.inf
                price += costs[player]
        costs += _together(seats)
    return plan


def improved(plan: Grid, costs: Grid, floor: float, chance: Random, work: int) -> Grid:
    """Tabu search: make the best swap even if it hurts, and don't undo it for a while."""
    rounds, players = plan.shape
    steps = min(MOST_STEPS, work // (rounds * players**2), 10 * rounds * players)
    if not steps:
        return plan
    plan, best, together = plan.copy(), plan, _together(plan).astype(float)
    now = least = cost(plan, costs)
    playing = plan != BENCH
    free_at = np.where(playing[:, :, None] & playing[:, None, :], 0, steps)
    for step in range(steps):
        if least <= floor:
            break
        price = costs + together.sum(axis=0) - together
        price[:, range(players), range(players)] = 0
        at_table_of = price @ together
        gain = at_table_of - price - at_table_of.diagonal(axis1=1, axis2=2)[:, :, None]
        change = gain + gain.transpose(0, 2, 1)
        change[(together > 0) | (free_at > step)] = np.inf
        if (lowest := change.min()) == np.inf:
            continue
        choices = np.flatnonzero(change == lowest)
        row, one, other = np.unravel_index(choices[chance.randrange(len(choices))], change.shape)
        plan[row, [one, other]] = plan[row, [other, one]]
        together[row] = _together(plan[row])
        free_at[row, one, other] = free_at[row, other, one] = step + chance.randint(4, 30)
        now += lowest
        if now < least - 1e-12:
            best, least = plan.copy(), now
    return best


def cost(plan: Grid, costs: Grid) -> float:
    meetings = np.triu(sum(map(_together, plan), np.zeros_like(costs)), 1)
    return float((meetings * costs + meetings * (meetings - 1) / 2).sum())


def least_cost(met: Grid, meetings: int) -> float:
    """What so many meetings would cost if each could go to a pair that has met least."""
    counts, total, level = met[np.triu_indices(len(met), 1)], 0, 0
    while meetings:
        placed = min(meetings, int((counts <= level).sum()))
        total, meetings, level = total + placed * level, meetings - placed, level + 1
    return total


def _together(seats: Grid) -> Grid:
    together: Grid = (seats[..., :, None] == seats[..., None, :]) & (seats[..., None] != BENCH)
    return together
