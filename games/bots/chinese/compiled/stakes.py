"""What a finished board pays against one average opponent, counted from what a foul pays.

A live board gets its royalties, its Fantasyland, the six points that a foul would cost it, and the rows that it
can expect to win. The other boards enter only through this record, so one value net serves every size of table.
"""

import numpy as np

from games.bots.chinese.compiled.machinery import Array, Record, blank, inner
from games.bots.chinese.compiled.rows import GRADES, MIDDLE_OF_RUNG, ROYALTY, RUNGS
from games.engine.chinese.scoring import SCOOP

SWEEP = 3 + SCOOP

STAKES = np.dtype(
    [
        ("rung_bonus", "f4", (3, RUNGS)),
        ("rung_beats", "f4", (3, RUNGS)),
        ("bonus", "f4", (3, GRADES)),  # royalties, and on top the worth of entering Fantasyland
        ("beats", "f4", (3, GRADES)),  # the chance of winning the row against a live board; a tie counts half
        ("live", "f4"),  # the chance that the opponent doesn't foul
    ],
    align=True,
)


def stakes_of(beats: Array, live: float, entry: Array) -> Record:
    """`entry` is Fantasyland's worth for each grade of the top row."""
    stakes = blank(STAKES)
    stakes["beats"], stakes["live"], stakes["bonus"] = beats, live, ROYALTY
    stakes["bonus"][0] += entry
    stakes["rung_bonus"], stakes["rung_beats"] = stakes["bonus"][:, MIDDLE_OF_RUNG], beats[:, MIDDLE_OF_RUNG]
    return stakes


def chances_against(grades: Array) -> Array:
    """For each grade, the share of these that it beats."""
    counts = np.bincount(grades, minlength=GRADES)
    return np.asarray((counts.cumsum() - counts / 2) / max(len(grades), 1), np.float32)


@inner
def payoff(stakes: Record, top: int, middle: int, bottom: int) -> float:
    a, b, c = stakes.beats[0, top], stakes.beats[1, middle], stakes.beats[2, bottom]
    rows = 2 * (a + b + c) - 3 + SCOOP * (a * b * c - (1 - a) * (1 - b) * (1 - c))
    bonus = stakes.bonus[0, top] + stakes.bonus[1, middle] + stakes.bonus[2, bottom]
    return float((SWEEP + bonus + stakes.live * rows) * ((top <= middle) & (middle <= bottom)))
