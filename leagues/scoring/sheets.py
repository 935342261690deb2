"""A sheet is many games as one array, with a line for each player of each game.

Lines run by day, then by game, then from the game's winner down. Arrays let a whole club's history be ranked at once.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Sheet: TypeAlias = NDArray[np.void]
Column: TypeAlias = NDArray[Any]


class Line(NamedTuple):
    game: int
    day: int  # a date's ordinal
    player: int
    points: float  # nan: the game is known only in money
    outcome: float  # what places follow: the points or, without them, the money
    hands: int = 0  # 0: not known
    kind: int = 0  # which of the card games it was
    void: bool = False
    field: int = 0  # how many played,
    above: int = 0  # how many of them did better,
    level: int = 0  # and how many share this place, the player included


LAYOUT = np.dtype(
    list(zip(Line._fields, ["i8", "i4", "i8", "f8", "f8", "i4", "i1", "?", "i4", "i4", "i4"], strict=True)), align=True
)


def sheet_of(lines: Iterable[Line]) -> Sheet:
    """Lines in any order, sorted and given their places."""
    sheet = np.fromiter(lines, LAYOUT)
    return placed(sheet.take(np.lexsort((sheet["player"], -sheet["outcome"], sheet["game"], sheet["day"]))))


def placed(sheet: Sheet) -> Sheet:
    """Fills in each line's place among the lines of its game that are on this sheet."""
    game_start, sheet["field"] = runs(sheet["game"])
    place_start, sheet["level"] = runs(sheet["game"], sheet["outcome"])
    sheet["above"] = place_start - game_start
    return sheet


def joined(first: Sheet, second: Sheet) -> Sheet:
    """Two sheets with no game in common, as one."""
    if not len(second):
        return first
    both = np.concatenate((first, second), dtype=LAYOUT)
    return both.take(np.lexsort((both["game"], both["day"])))


def where(sheet: Sheet, keep: Column) -> Sheet:
    """As `sheet[keep]`, which is several times slower on records."""
    return sheet if keep.all() else sheet.compress(keep)


def runs(*columns: Column) -> tuple[Column, Column]:
    """For each row, the start and the length of its run of neighbours that are equal in every column."""
    new = np.zeros(len(columns[0]), bool)
    new[:1] = True
    for column in columns:
        new[1:] |= column[1:] != column[:-1]
    starts = np.flatnonzero(new)
    lengths = np.diff(starts, append=len(new))
    return starts.repeat(lengths), lengths.repeat(lengths)


def numbered(column: Column) -> tuple[list[int], Column]:
    """The distinct values, and each row's index among them."""
    values = np.unique(column)
    return values.tolist(), values.searchsorted(column)


def totals(sheet: Sheet, values: Column | None = None) -> dict[int, float]:
    """Each player's sum of a value that is given line by line; without one, their number of lines."""
    players, index = numbered(sheet["player"])
    return dict(zip(players, np.bincount(index, values).tolist(), strict=True))


def lines_of(sheet: Sheet) -> list[Line]:
    return [Line(*line) for line in sheet.tolist()]
