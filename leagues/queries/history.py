"""A club's results as a sheet, kept in memory and brought up to date by reading only those that have changed."""

from datetime import datetime
from functools import lru_cache
from threading import Lock

import numpy as np

from accounts.models import Club
from games.engine import GAMES
from games.models import Result, ResultLine
from leagues.models import Snapshot
from leagues.scoring.sheets import LAYOUT, Sheet, joined, ordered, placed, unpacked, where

KINDS = ("", *GAMES)  # an imported file may not say which game was played
CLUBS_KEPT = 32


class _Kept:
    def __init__(self) -> None:
        self.lock, self.revision, self.sheet = Lock(), -1, np.zeros(0, LAYOUT)


@lru_cache(CLUBS_KEPT)
def _kept(club_id: int, created_at: datetime) -> _Kept:
    return _Kept()


def of(club: Club) -> Sheet:
    """Every game that stands, as of the club's revision or later. The sheet is shared, and so read-only."""
    kept = _kept(club.pk, club.created_at)
    with kept.lock:
        if kept.revision < club.revision:
            for snapshot in Snapshot.objects.filter(club=club, revision__gt=kept.revision):
                kept.revision, kept.sheet = snapshot.revision, unpacked(bytes(snapshot.packed))
            changed, fresh = _changes(club, kept.revision)
            sheet = joined(where(kept.sheet, ~np.isin(kept.sheet["game"], changed)), fresh)
            sheet.flags.writeable = False
            kept.revision, kept.sheet = max(kept.revision, club.revision), sheet
        return kept.sheet


def _changes(club: Club, since: int) -> tuple[list[int], Sheet]:
    """The results that have changed, and the lines of those that stand."""
    changed = Result.objects.filter(club=club, revision__gt=since)
    results = list(changed.values_list("pk", "date", "hands", "game", "voided_at"))
    kinds = {name: number for number, name in enumerate(KINDS)}
    standing = [
        (pk, day.toordinal(), hands or 0, kinds.get(game, 0)) for pk, day, hands, game, void in results if not void
    ]
    games, days, hands, kind = np.array(sorted(standing), np.int64).reshape(-1, 4).T

    rows = ResultLine.objects.filter(result__in=changed).values_list("result", "player", "points", "amount")
    lines = np.array(list(rows), float).reshape(-1, 4)  # None becomes nan
    game, player, points, amount = lines[np.isin(lines[:, 0], games)].T  # not those stored between the two queries
    sheet, result = np.zeros(len(game), LAYOUT), games.searchsorted(game)
    sheet["game"], sheet["day"], sheet["kind"], sheet["opponent_hands"] = (
        game,
        days[result],
        kind[result],
        hands[result],
    )
    sheet["player"], sheet["points"] = player, points
    sheet["outcome"] = np.nan_to_num(np.where(np.isnan(points), amount, points))
    sheet = placed(ordered(sheet))
    sheet["opponent_hands"] *= sheet["field"] - 1
    return [result[0] for result in results], sheet
